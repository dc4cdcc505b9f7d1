// Pictures for tests: RGBA, as bytes of sRGB (CV_8UC4) or floats of linear light (CV_32FC4).
#pragma once

#include "tests/support/srgb.h"

#include <opencv2/core.hpp>

#include <filesystem>
#include <functional>
#include <string>

namespace tintwarp::test {

// Opaque, and the same for the same seed.
cv::Mat noise(cv::Size size, int seed = 1);

// Soft shapes at several scales with a little grain, which caches treat as they do a photo.
cv::Mat photoLike(cv::Size size, int seed = 1);

// 4096x4096, each 8-bit colour once.
cv::Mat allColors();

cv::Mat solid(cv::Size size, const cv::Scalar &color);
cv::Mat paint(cv::Size size, const std::function<cv::Vec4f(int x, int y)> &color);
cv::Mat paintBytes(cv::Size size, const std::function<cv::Vec4b(int x, int y)> &color);

// The largest difference in any channel; infinite if the sizes or types differ, or a value is not finite.
double worstDifference(const cv::Mat &a, const cv::Mat &b);

using ColorMap = std::function<cv::Vec3d(const cv::Vec3d &)>;

cv::Vec3d eachChannel(const cv::Vec3d &color, const std::function<double(double)> &function);

// The text of a .cube file.
std::string cubeText(int size, const ColorMap &look);

// A strong look that is not linear and mixes its channels.
cv::Vec3d sampleLook(const cv::Vec3d &code);
cv::Vec3d inverted(const cv::Vec3d &code);
cv::Vec3d unchanged(const cv::Vec3d &code);

// Applies a map of codes from 0 to 1 to an 8-bit picture.
cv::Mat mapCodes(const cv::Mat &picture, const ColorMap &look);

// Runs a picture (CV_8UC4 or CV_16UC4) through FFmpeg filters.
cv::Mat throughFfmpeg(const cv::Mat &picture, const std::string &filters, cv::Size resultSize);
cv::Mat loadPicture(const std::filesystem::path &path, cv::Size size);

} // namespace tintwarp::test
