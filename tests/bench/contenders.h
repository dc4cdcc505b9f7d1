// Those that are timed side by side in libobs's frame loop, and what each adds to a frame.
#pragma once

#include "tests/bench/frame_clock.h"
#include "tests/bench/results.h"
#include "tests/host/filters.h"

namespace tintwarp::bench {

using test::Json;
using Chain = std::vector<std::pair<const char *, Json>>;

struct Contender {
	const char *name;
	Chain chain;
	FrameTimes added = {};

	void addRound(const FrameTimes &times, const FrameTimes &bare);
};

void reportAll(const Case &which, const std::vector<Contender> &contenders, Pace pace);

// Each one's name as a contender, and its setting. Nobody would choose shaders on a software renderer, or the CPU for
// 8K.
std::vector<std::pair<const char *, const char *>> backendsFor(Size size);

// Waits for a filter or a view to settle, and throws unless it runs on that back end.
void requireRunning(obs_source_t *instance, const Json &backend);

} // namespace tintwarp::bench
