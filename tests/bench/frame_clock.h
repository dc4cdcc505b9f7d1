// Times libobs's real frames, from before any source's tick until the scene has been drawn.
#pragma once

#include <obs.hpp>

#include <functional>
#include <vector>

namespace tintwarp::bench {

// Microseconds, one entry a frame.
struct FrameTimes {
	std::vector<double> gpu, threadCpu, threadWall;
	uint32_t lagged;
};

// What the graphics thread does between frames. A core that has slept runs the next frame several times slower, and the
// more so the longer it slept. At a high frame rate that would slow the cheapest scene most.
enum class Pace { Sleeping, Spinning };

// Puts `scene` on air. `beforeTick` runs on the graphics thread with each frame's index.
FrameTimes timeFrames(obs_source_t *scene, int frames, Pace pace, const std::function<void(int)> &beforeTick);

} // namespace tintwarp::bench
