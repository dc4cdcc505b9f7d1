// Whole filters inside libobs's frame loop: what each adds to a frame of the same scene with no filter.
#include "plugin/capture/chain.h"
#include "tests/bench/contenders.h"
#include "tests/bench/inputs.h"
#include "tests/bench/shader_filter.h"
#include "tests/host/png.h"
#include "tests/host/scenes.h"
#include "tests/host/screen.h"
#include "tests/host/sources.h"

namespace tintwarp::bench {
namespace {

enum class Feed {
	Capture, // a new picture every tick, which a filter must first draw to a texture
	Image,   // OBS's image source, which its own filters can read directly
	Camera,  // NV12 frames at half the canvas's rate
};

struct Scenario {
	std::string name;
	Workload work;
	const char *peerName = nullptr;
	Chain peer;
	Feed feed = Feed::Capture;
	int sources = 1;
	Chain after; // follows each contender, and is in the bare scene too
	bool dragsAmount = false;
	Pace pace = Pace::Spinning;
	int rounds = 6, framesInRound = 20;

	int fps() const { return pace == Pace::Sleeping ? 60 : 240; }
};

void sendNv12(obs_source_t *camera, const cv::Mat &picture)
{
	// The picture's bytes serve as the two planes; what they show does not matter to the timing.
	obs_source_frame frame = test::frameOf(picture);
	frame.format = VIDEO_FORMAT_NV12;
	frame.data[1] = picture.data + picture.total();
	frame.linesize[0] = frame.linesize[1] = picture.cols;
	video_format_get_parameters(VIDEO_CS_709, VIDEO_RANGE_FULL, frame.color_matrix, frame.color_range_min,
				    frame.color_range_max);
	obs_source_output_video(camera, &frame);
}

OBSSource imageSourceOf(const cv::Mat &picture)
{
	const std::string file = scratchFile("image.png", test::pngOf(picture));
	return test::makeSource("image_source", {{"file", file}});
}

// The scenario's sources, which take each contender's filters in turn.
class Scene {
public:
	Scene(const Scenario &chosen, Size size) : scenario(chosen), picture(inputPicture(chosen.work, size))
	{
		const auto space = std::array{GS_CS_SRGB, GS_CS_SRGB_16F, GS_CS_709_EXTENDED}[int(scenario.work.space)];
		for (int i = 0; i < scenario.sources; i++) {
			sources.push_back(scenario.feed == Feed::Camera  ? test::makeCamera()
					  : scenario.feed == Feed::Image ? imageSourceOf(picture)
									 : test::makeStill(picture, space, true));
			obs_scene_add(scene, sources.back());
		}
	}

	FrameTimes timeWith(const Chain &chain) const
	{
		test::finishDestroying();
		const std::vector<OBSSource> filters = add(chain);
		FrameTimes times = timeFrames(obs_scene_get_source(scene), scenario.framesInRound, scenario.pace,
					      [&](int frame) { beforeTick(frame, filters); });
		for (const OBSSource &filter : filters)
			obs_source_filter_remove(obs_filter_get_parent(filter), filter);
		return times;
	}

private:
	std::vector<OBSSource> add(const Chain &chain) const
	{
		std::vector<OBSSource> filters;
		for (const OBSSource &source : sources) {
			for (const auto &[id, settings] : chain)
				filters.push_back(test::addFilter(source, settings, id));
			if (!chain.empty() && chain[0].first == filterId)
				requireRunning(filters.back(), chain[0].second["backend"]);
			for (const auto &[id, settings] : scenario.after)
				filters.push_back(test::addFilter(source, settings, id));
		}
		return filters;
	}

	void beforeTick(int frame, const std::vector<OBSSource> &filters) const
	{
		if (scenario.feed == Feed::Camera && frame % 2 == 0)
			sendNv12(sources[0], picture);
		const double amount = frame % 100 / 100.0;
		for (const OBSSource &filter : filters) {
			if (scenario.dragsAmount)
				obs_source_update(filter, toData({{"lut_amount", amount}, {"clut_amount", amount}}));
			if (scenario.work.moves)
				obs_source_update(filter,
						  toData({{"yaw", poseAt(frame).yaw}, {"pitch", poseAt(frame).pitch}}));
		}
	}

	const Scenario &scenario;
	const cv::Mat &picture;
	const OBSSceneAutoRelease scene = obs_scene_create_private("scene");
	std::vector<OBSSource> sources;
};

void run(const Scenario &scenario, Size size)
{
	const Case which = {"filter", scenario.name, size};
	if (!wanted(which))
		return;
	test::finishDestroying();
	ObsHost::resetVideo({size, scenario.fps(), scenario.work.space == ColorSpace::Extended709});
	const Scene scene(scenario, size);
	std::vector<Contender> contenders;
	for (const auto &[name, backend] : backendsFor(size))
		contenders.push_back(
			{name, {{filterId, test::with(scenario.work.settingsFor(size), {{"backend", backend}})}}});
	if (scenario.peerName)
		contenders.push_back({scenario.peerName, scenario.peer});

	// A host's speed drifts, so the contenders and the bare scene take turns.
	for (int round = 0; round < scenario.rounds; round++) {
		const FrameTimes bare = scene.timeWith({});
		for (Contender &contender : contenders)
			contender.addRound(scene.timeWith(contender.chain), bare);
	}
	reportAll(which, contenders, scenario.pace);
}

} // namespace

void benchFilters()
{
	registerShaderFilter();
	// Keeps the CUDA context from one scenario to the next.
	const OBSSource anchor = test::sceneOf({});
	test::addFilter(anchor, {{"exposure", 1}});

	const auto stockLut = [](int points) {
		return std::pair<const char *, Json>("clut_filter", {{"image_path", cubeFile(points)}});
	};
	const Workload lut = workNamed("LUT 33");
	const Chain one = {stockLut(33)},
		    three = {stockLut(17), {"color_filter_v2", {{"contrast", 0.1}, {"saturation", 0.2}}}, stockLut(33)};
	for (const Size size : everySize)
		run({"one LUT", lut, "OBS", one}, size);
	for (const Size size : {fullHd, uhd}) {
		run({"one LUT, image source", lut, "OBS", one, Feed::Image}, size);
		run({.name = "one LUT, 30 fps camera",
		     .work = lut,
		     .peerName = "OBS",
		     .peer = one,
		     .feed = Feed::Camera,
		     .pace = Pace::Sleeping},
		    size);
		run({"two LUTs and correction", workNamed("two LUTs and correction"), "OBS", three}, size);
		run({"four sources", lut, "OBS", one, Feed::Capture, 4}, size);
		run({"four keyed sources", lut, "OBS", one, Feed::Capture, 4, {{"chroma_key_filter_v2", {}}}}, size);
		for (const char *name : {"360 bilinear, moving", "360 bicubic, moving"})
			run({name, workNamed(name), "GL shader", {{shaderFilterId, {}}}}, size);
	}
	benchViewsAndTools();
	run({.name = "one LUT, sleeping between frames",
	     .work = lut,
	     .peerName = "OBS",
	     .peer = one,
	     .pace = Pace::Sleeping,
	     .rounds = 12},
	    fullHd);
	run({.name = "dragging the amount, LUT 65",
	     .work = workNamed("LUT 65"),
	     .peerName = "OBS",
	     .peer = {stockLut(65)},
	     .dragsAmount = true,
	     .pace = Pace::Sleeping,
	     .rounds = 1,
	     .framesInRound = 120},
	    fullHd);
	for (const Workload &work : featureWork()) {
		for (const Size size : everySize)
			run({.name = "a filter, " + work.name, .work = work, .rounds = 1, .framesInRound = 12}, size);
	}
}

} // namespace tintwarp::bench
