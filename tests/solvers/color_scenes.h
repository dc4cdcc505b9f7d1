// What the tests of the colour tools share: jobs, noise, and the picture that a solution gives.
#pragma once

#include "kernels/cpu/render.h"
#include "tests/host/pictures.h"
#include "tests/solvers/solutions.h"

namespace tintwarp::test {

inline ToolJob colorJob(const cv::Mat &source, const cv::Mat &reference = {}, const Values &present = {})
{
	ToolJob job = {};
	job.settings = withValues(defaultSettings(), present);
	const auto frameOf = [](const cv::Mat &pixels) {
		return Frame{pixels, pixels.depth() == CV_8U ? ColorSpace::Srgb : ColorSpace::Srgb16F, 300};
	};
	job.sourceFrame = [=] { return frameOf(source); };
	job.referenceFrame = [=] { return frameOf(reference); };
	job.report = [](const ToolProgress &) {};
	return job;
}

// An 8-bit picture through the CPU back end, with the job's settings and then these values.
inline cv::Mat gradedPicture(const cv::Mat &picture, const ToolJob &job, const Values &values)
{
	const Settings settings = withValues(job.settings, values);
	const Size size = {picture.cols, picture.rows};
	Planner planner;
	const Plan plan =
		planner.plan(settings, job.assets, settings.motion.pose, {size, size, ColorSpace::Srgb, 300, false});
	cv::Mat result(picture.size(), CV_8UC4);
	renderOnCpu(bindForCpu(plan), {picture.data, picture.step}, {result.data, result.step}, false);
	return result;
}

// With a sensor's noise, of about one code.
inline cv::Mat withGrain(const cv::Mat &picture, int seed)
{
	cv::Mat grain(picture.size(), CV_32FC4), result;
	cv::RNG(seed + 1).fill(grain, cv::RNG::NORMAL, cv::Scalar::all(0), cv::Scalar(1, 1, 1, 0));
	cv::add(picture, grain, result, cv::noArray(), CV_8U);
	return result;
}

} // namespace tintwarp::test
