// Runs a plan on a picture, in each of the ways that the kernels can be run with no GPU.
#pragma once

#include "kernels/cpu/render.h"
#include "kernels/sampling/patch.h"

#include <opencv2/core.hpp>

namespace tintwarp::test {

// As the CPU back end does.
cv::Mat rendered(const Plan &plan, const cv::Mat &input, Instructions instructions = Instructions::Fastest);

// The rest are for 8-bit pictures and the bicubic filter.

// One pixel at a time, with no patch.
cv::Mat renderedSingly(const Plan &plan, const cv::Mat &input);

// The same as a GPU's thread does it, whose texture unit converts no alpha.
cv::Mat renderedSinglyAsOnGpu(const Plan &plan, const cv::Mat &input);

// Of the tile with that corner, in a plan with no rough map.
Patch patchAt(const Plan &plan, int left, int top);

// As a GPU's thread does a quad of a patch that is not wholly opaque. Every tile must take a patch.
cv::Mat renderedInQuads(const Plan &intent, const cv::Mat &input);

} // namespace tintwarp::test
