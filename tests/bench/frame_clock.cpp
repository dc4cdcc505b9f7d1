#include "tests/bench/frame_clock.h"

#include "tests/host/sources.h"

#include <GL/glew.h>
#include <util/platform.h>

#include <ctime>
#include <future>
#include <utility>

namespace tintwarp::bench {

namespace {

constexpr int warmUpFrames = 12;

double microsecondsOn(clockid_t clock)
{
	timespec now = {};
	clock_gettime(clock, &now);
	return double(now.tv_sec) * 1e6 + double(now.tv_nsec) / 1e3;
}

struct Run {
	int frames;
	Pace pace;
	const std::function<void(int)> &beforeTick;
	int frame = -warmUpFrames - 1;
	bool begun = false;
	GLuint stamps[2] = {};
	double cpuStart = 0, wallStart = 0;
	FrameTimes times = {};
	std::promise<void> done;

	void tick()
	{
		if (++frame < frames)
			beforeTick(frame + warmUpFrames);
		if (frame == 0)
			times.lagged = obs_get_lagged_frames();
		if (frame >= 0 && frame < frames)
			begin();
	}

	// Each frame starts on an idle GPU. The GL context is kept until the end, so that retaking it is not timed.
	void begin()
	{
		obs_enter_graphics();
		begun = true;
		glGenQueries(2, stamps);
		glFinish();
		glQueryCounter(stamps[0], GL_TIMESTAMP);
		glFlush();
		cpuStart = microsecondsOn(CLOCK_THREAD_CPUTIME_ID);
		wallStart = microsecondsOn(CLOCK_MONOTONIC);
	}

	void end()
	{
		if (!std::exchange(begun, false))
			return;
		times.threadWall.push_back(microsecondsOn(CLOCK_MONOTONIC) - wallStart);
		times.threadCpu.push_back(microsecondsOn(CLOCK_THREAD_CPUTIME_ID) - cpuStart);
		glQueryCounter(stamps[1], GL_TIMESTAMP);
		GLuint64 before = 0, after = 0;
		glGetQueryObjectui64v(stamps[0], GL_QUERY_RESULT, &before);
		glGetQueryObjectui64v(stamps[1], GL_QUERY_RESULT, &after);
		glDeleteQueries(2, stamps);
		obs_leave_graphics();
		times.gpu.push_back(double(after - before) / 1000);
		if (frame == frames - 1) {
			times.lagged = obs_get_lagged_frames() - times.lagged;
			done.set_value();
		} else if (pace == Pace::Spinning) {
			while (os_gettime_ns() < obs_get_video_frame_time() + obs_get_frame_interval_ns()) {
			}
		}
	}
};

Run *current = nullptr; // guarded by the graphics lock

void setCurrent(Run *run)
{
	obs_enter_graphics();
	current = run;
	obs_leave_graphics();
}

// A source that draws nothing, on the output channel after the scene's.
OBSSourceAutoRelease makeFinishLine()
{
	constexpr const char *id = "finish_line";
	if (!obs_source_get_display_name(id)) {
		test::registerMarker(id, [](void *, gs_effect_t *) {
			if (current)
				current->end();
		});
	}
	return obs_source_create_private(id, id, nullptr);
}

} // namespace

FrameTimes timeFrames(obs_source_t *scene, int frames, Pace pace, const std::function<void(int)> &beforeTick)
{
	const auto onTick = [](void *run, float) { static_cast<Run *>(run)->tick(); };
	Run run = {frames, pace, beforeTick};
	setCurrent(&run);
	obs_set_output_source(0, scene);
	obs_set_output_source(1, makeFinishLine());

	obs_add_tick_callback(onTick, &run);
	run.done.get_future().wait();
	obs_remove_tick_callback(onTick, &run);

	setCurrent(nullptr);
	for (const int channel : {0, 1})
		obs_set_output_source(channel, nullptr);
	return std::move(run.times);
}

} // namespace tintwarp::bench
