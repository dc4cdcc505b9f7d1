// The pictures that are worked on.
#pragma once

#include "tests/bench/workloads.h"
#include "tests/host/pictures.h"

#include <opencv2/imgproc.hpp>

#include <map>

namespace tintwarp::bench {

// Bytes of sRGB, or floats of linear light for the deep colour spaces. Kept, since large ones are slow to make.
inline const cv::Mat &inputPicture(const Workload &work, Size output)
{
	static std::map<std::tuple<int, int, Content, ColorSpace>, cv::Mat> made;
	const Size size = work.inputFor(output);
	cv::Mat &picture = made[{size.width, size.height, work.content, work.space}];
	if (!picture.empty())
		return picture;
	if (work.content == Content::Footage) {
		cv::Mat enlarged, grain(size.height, size.width, CV_8SC4);
		cv::resize(test::loadPicture(footageFile(), {1024, 512}), enlarged, grain.size(), 0, 0,
			   cv::INTER_CUBIC);
		cv::RNG(1).fill(grain, cv::RNG::NORMAL, 0, cv::Scalar(2, 2, 2, 0));
		cv::add(enlarged, grain, picture, cv::noArray(), CV_8U);
	} else {
		picture =
			(work.content == Content::Noise ? test::noise : test::photoLike)({size.width, size.height}, 1);
	}
	if (work.content == Content::Dark)
		cv::multiply(picture, cv::Scalar(0.1, 0.1, 0.1, 1), picture);
	if (work.space != ColorSpace::Srgb) {
		const double peak = work.space == ColorSpace::Srgb16F ? 1 : 3;
		picture.convertTo(picture, CV_32F, 1 / 255.0);
		cv::multiply(picture.mul(picture), cv::Scalar(peak, peak, peak, 1), picture);
	}
	return picture;
}

// As a frame stores them.
inline cv::Mat storedPixels(const cv::Mat &picture)
{
	cv::Mat stored = picture;
	if (picture.depth() == CV_32F)
		picture.convertTo(stored, CV_16F);
	return stored;
}

} // namespace tintwarp::bench
