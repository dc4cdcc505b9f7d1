// Finds out where in its source each pixel of a resampled picture came from, to about 0.005 px, by sending
// through it waves whose phase is the position.
#pragma once

#include <opencv2/core.hpp>

#include <functional>

namespace tintwarp::test {

// In OpenCV's terms, where pixel centres are integers. NaN where the picture is not opaque, or too blurred to tell.
using Positions = cv::Mat_<cv::Vec2f>;

// `resample` takes and gives CV_32FC4.
Positions measurePositions(cv::Size source, const std::function<cv::Mat(const cv::Mat &)> &resample);

struct Agreement {
	double worst; // pixels; infinite where `measured` has no position and `expected` has one
	int compared;
	cv::Point where;
};

// Leaves out positions near the edges of the source's grid of charts, where filters read across.
Agreement compare(const Positions &measured, const Positions &expected, cv::Size source, cv::Size charts = {1, 1});

} // namespace tintwarp::test
