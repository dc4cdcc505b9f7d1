#include "plugin/solvers/geometry/luminance.h"

#include "kernels/color/transfer.h"

#include <opencv2/imgproc.hpp>

namespace tintwarp::geometry {

Luminance luminanceOf(const Frame &frame, Rect rect)
{
	// In bands, since a whole frame of four floats would take hundreds of megabytes.
	constexpr int bandRows = 16;
	constexpr float brightestHdr = 1000;
	const bool hdr = isHdr(frame.space);
	const float white = storedWhite(frame.space, frame.whiteNits);
	const cv::Matx14f weights = cv::Matx14f(0.2126f, 0.7152f, 0.0722f, 0) * (1 / white); // BT.709's

	cv::Mat1f lightOfCode(1, 256);
	for (int code = 0; code < lightOfCode.cols; code++)
		lightOfCode(code) = linearFromSrgb(splat(float(code) / 255)).x;

	const cv::Mat pixels = frame.pixels(cv::Rect(rect.left, rect.top, rect.width(), rect.height()));
	Luminance picture = {cv::Mat1f(pixels.size()), hdr ? brightestHdr : 1};
	cv::Mat colors;
	for (int top = 0; top < pixels.rows; top += bandRows) {
		const cv::Range rows(top, std::min(top + bandRows, pixels.rows));
		cv::Mat band = picture.light.rowRange(rows);
		if (pixels.depth() == CV_8U) {
			cv::LUT(pixels.rowRange(rows), lightOfCode, colors);
			cv::transform(colors, band, weights);
		} else {
			pixels.rowRange(rows).convertTo(colors, CV_32F);
			cv::transform(colors, band, weights);
			cv::patchNaNs(band);
			band = cv::max(cv::min(band, brightestHdr), 0);
		}
	}
	return picture;
}

cv::Mat1b codesOf(const cv::Mat1f &light)
{
	cv::Mat1f root;
	cv::sqrt(light, root);
	cv::Mat1b codes;
	root.convertTo(codes, CV_8U, 255);
	return codes;
}

void requireDetail(const Luminance &picture)
{
	// A standard deviation in codes; a part of the pixels that are not black; and the light of code 20.
	constexpr double leastContrast = 3, mostClipped = 0.9, black = 0.007;
	cv::Mat1f samples;
	cv::resize(picture.light, samples, {256, 256}, 0, 0, cv::INTER_NEAREST);
	const cv::Mat lit = samples > black;
	if (cv::countNonZero(samples > 0.98 * picture.ceiling) > mostClipped * cv::countNonZero(lit))
		throw CannotTell("the picture is clipped to white; lower the camera's exposure");
	cv::Scalar mean, deviation;
	cv::meanStdDev(codesOf(samples / std::max(cv::mean(samples)[0] * 2, 1.)), mean, deviation, lit);
	if (deviation[0] < leastContrast)
		throw CannotTell("the picture is blank; check that the camera is on, uncovered and lit");
}

} // namespace tintwarp::geometry
