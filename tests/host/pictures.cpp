#include "tests/host/pictures.h"

#include "tests/support/files.h"
#include "tests/support/program.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

namespace tintwarp::test {

namespace {

cv::Mat opaque(cv::Mat picture)
{
	cv::bitwise_or(picture, cv::Scalar(0, 0, 0, 255), picture);
	return picture;
}

cv::Mat ffmpegResult(std::vector<std::string> arguments, cv::Size size, int type)
{
	const TempDir folder;
	arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-v", "error"});
	arguments.insert(arguments.end(),
			 {"-f", "rawvideo", "-pix_fmt", type == CV_8UC4 ? "rgba" : "rgba64le", folder / "out"});
	runProgram(arguments);
	std::string bytes = readText(folder / "out");
	if (bytes.size() != size_t(size.area()) * CV_ELEM_SIZE(type))
		throw std::runtime_error("FFmpeg gave a picture of another size");
	return cv::Mat(size, type, bytes.data()).clone();
}

template <class Pixel> cv::Mat paintWith(cv::Size size, const std::function<Pixel(int, int)> &color)
{
	cv::Mat_<Pixel> picture(size);
	for (int y = 0; y < size.height; y++)
		for (int x = 0; x < size.width; x++)
			picture(y, x) = color(x, y);
	return picture;
}

} // namespace

cv::Mat noise(cv::Size size, int seed)
{
	cv::Mat picture(size, CV_8UC4);
	cv::RNG(seed).fill(picture, cv::RNG::UNIFORM, 0, 256);
	return opaque(picture);
}

cv::Mat photoLike(cv::Size size, int seed)
{
	cv::Mat picture, layer;
	cv::resize(noise({12, 7}, seed), picture, size, 0, 0, cv::INTER_CUBIC);
	cv::resize(noise(size / 12 + cv::Size(1, 1), seed + 1), layer, size, 0, 0, cv::INTER_LINEAR);
	cv::addWeighted(picture, 0.75, layer, 0.25, 0, picture);
	cv::addWeighted(picture, 0.97, noise(size, seed + 2), 0.03, 0, picture);
	return opaque(picture);
}

cv::Mat allColors()
{
	return paintBytes({4096, 4096},
			  [](int x, int y) { return cv::Vec4b(x & 255, y & 255, (y >> 8) << 4 | x >> 8, 255); });
}

cv::Mat solid(cv::Size size, const cv::Scalar &color)
{
	return {size, CV_8UC4, color};
}
cv::Mat paint(cv::Size size, const std::function<cv::Vec4f(int, int)> &color)
{
	return paintWith(size, color);
}
cv::Mat paintBytes(cv::Size size, const std::function<cv::Vec4b(int, int)> &color)
{
	return paintWith(size, color);
}

double worstDifference(const cv::Mat &a, const cv::Mat &b)
{
	const bool comparable =
		!a.empty() && a.size() == b.size() && a.type() == b.type() && cv::checkRange(a) && cv::checkRange(b);
	return comparable ? cv::norm(a, b, cv::NORM_INF) : INFINITY;
}

cv::Vec3d eachChannel(const cv::Vec3d &color, const std::function<double(double)> &function)
{
	return {function(color[0]), function(color[1]), function(color[2])};
}

std::string cubeText(int size, const ColorMap &look)
{
	std::string text = fmt::format("LUT_3D_SIZE {}\n", size);
	for (int b = 0; b < size; b++)
		for (int g = 0; g < size; g++)
			for (int r = 0; r < size; r++) {
				const cv::Vec3d value = look(cv::Vec3d(r, g, b) / (size - 1.0));
				fmt::format_to(std::back_inserter(text), "{:.6f} {:.6f} {:.6f}\n", value[0], value[1],
					       value[2]);
			}
	return text;
}

cv::Vec3d sampleLook(const cv::Vec3d &c)
{
	return {0.05 + 0.9 * c[0] * c[0] * (1 - 0.3 * c[2]), std::sqrt(0.02 + 0.7 * c[1] + 0.2 * c[0]),
		0.5 + 0.45 * std::sin(3 * c[2] - 2 * c[1])};
}

cv::Vec3d inverted(const cv::Vec3d &code)
{
	return cv::Vec3d::all(1) - code;
}
cv::Vec3d unchanged(const cv::Vec3d &code)
{
	return code;
}

cv::Mat mapCodes(const cv::Mat &picture, const ColorMap &look)
{
	return paintBytes(picture.size(), [&](int x, int y) {
		const auto &pixel = picture.at<cv::Vec4b>(y, x);
		const cv::Vec3b mapped = look(cv::Vec3d(pixel[0], pixel[1], pixel[2]) / 255) * 255;
		return cv::Vec4b(mapped[0], mapped[1], mapped[2], pixel[3]);
	});
}

cv::Mat throughFfmpeg(const cv::Mat &picture, const std::string &filters, cv::Size resultSize)
{
	const TempDir folder;
	const auto input = folder.write("in", {picture.ptr<char>(), picture.total() * picture.elemSize()});
	return ffmpegResult({"-f", "rawvideo", "-pix_fmt", picture.type() == CV_8UC4 ? "rgba" : "rgba64le", "-s",
			     fmt::format("{}x{}", picture.cols, picture.rows), "-i", input, "-vf", filters},
			    resultSize, picture.type());
}

cv::Mat loadPicture(const std::filesystem::path &path, cv::Size size)
{
	return ffmpegResult({"-f", "image2", "-i", path}, size, CV_8UC4);
}

} // namespace tintwarp::test
