// Times libobs's real frames, from before any source's tick until after the scene is.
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

// Puts `scene` on air. `beforeTick` runs on the graphics thread with each frame's index.
FrameTimes timeFrames(obs_source_t *scene, int frames, const std::function<void(int)> &beforeTick);

} // namespace tintwarp::bench
