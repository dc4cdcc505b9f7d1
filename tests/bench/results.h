// Timings, as JSON lines that scripts/bench-report turns into tables and a plot.
#pragma once

#include "kernels/vec.h"
#include "tests/support/files.h"

#include <nlohmann/json.hpp>

#include <chrono>
#include <vector>

namespace tintwarp::bench {

struct Case {
	std::string group, work;
	Size size; // of the output
};

// Whether the command line asked for this case.
bool wanted(const Case &which);

void report(const Case &which, const std::string &contender, std::vector<double> microseconds,
	    const nlohmann::json &extra = {});

double median(std::vector<double> values);
double mean(const std::vector<double> &values);

template <class Action> std::vector<double> timeOnHost(int runs, Action action)
{
	std::vector<double> microseconds;
	for (int run = -1; run < runs; run++) {
		const auto begun = std::chrono::steady_clock::now();
		action(run + 1);
		if (run >= 0)
			microseconds.push_back(
				std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - begun)
					.count());
	}
	return microseconds;
}

inline constexpr Size hd = {1280, 720}, fullHd = {1920, 1080}, uhd = {3840, 2160}, uhd8k = {7680, 4320},
		      sphere8k = {7680, 3840};
inline constexpr std::array everySize = {hd, fullHd, uhd, uhd8k};

// Each runs one group of cases.
void benchKernels();
void benchFilters();
void benchViewsAndTools();
void benchCpu();
void benchLoading();

} // namespace tintwarp::bench
