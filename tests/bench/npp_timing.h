// The same work as a plan's, done by NPP.
#pragma once

#include "tests/bench/kernel_clock.h"
#include "tests/bench/workloads.h"

#include <opencv2/core.hpp>

namespace tintwarp::bench {

// Empty where NPP has no such work, or is not installed. It does no blend, no fade and no antialiasing.
std::vector<double> timeNpp(const KernelClock &clock, PlannedWork &planned, const cv::Mat &pixels);

} // namespace tintwarp::bench
