#include "tests/bench/contenders.h"

#include "tests/host/screen.h"

namespace tintwarp::bench {
namespace {

// A camera's frames with and without a new picture differ, so each kind has its median.
double typical(const std::vector<double> &values)
{
	std::vector<double> halves[2];
	for (size_t i = 0; i < values.size(); i++)
		halves[i % 2].push_back(values[i]);
	return (median(halves[0]) + median(halves[1])) / 2;
}

} // namespace

void Contender::addRound(const FrameTimes &times, const FrameTimes &bare)
{
	for (const auto clock : {&FrameTimes::gpu, &FrameTimes::threadCpu, &FrameTimes::threadWall}) {
		const double usual = typical(bare.*clock);
		for (const double time : times.*clock)
			(added.*clock).push_back(time - usual);
	}
	added.lagged += times.lagged;
}

void reportAll(const Case &which, const std::vector<Contender> &contenders, Pace pace)
{
	for (const auto &[name, chain, added] : contenders)
		report(which, name, added.gpu,
		       {{"median", typical(added.gpu)},
			{"thread_cpu", typical(added.threadCpu)},
			{"thread_wall", typical(added.threadWall)},
			{"lagged", pace == Pace::Sleeping ? Json(added.lagged) : Json()}});
}

std::vector<std::pair<const char *, const char *>> backendsFor(Size size)
{
	std::vector<std::pair<const char *, const char *>> all;
	if (test::hasNvidiaGl())
		all.emplace_back("Tintwarp", "cuda");
	if (!test::hasSoftwareGl())
		all.emplace_back("Tintwarp, shaders", "shader");
	if (size != uhd8k)
		all.emplace_back("Tintwarp, CPU", "cpu");
	return all;
}

void requireRunning(obs_source_t *instance, const Json &backend)
{
	if (const Json status = test::settled(instance); status["backend"] != backend || status["state"] != "ready")
		throw std::runtime_error(status.dump());
}

} // namespace tintwarp::bench
