#include "tests/solvers/geometry_rig.h"

#include "tests/host/pictures.h"
#include "tests/solvers/geometry_jobs.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

#include <opencv2/imgproc.hpp>

namespace tintwarp::test::geometry {

namespace {

// The pixel on the lens's disc, whose rim is at 1.
cv::Vec2d onDisc(const RigLens &lens, cv::Point2d pixel)
{
	return cv::Vec2d(pixel.x - lens.centre.x, (pixel.y - lens.centre.y) / (1 + lens.squeeze)) / lens.radius;
}

// The light of each pixel of a lens's half, from 0 to 1.
cv::Mat4f expose(const RigLens &lens, const cv::Mat &panorama)
{
	// Rays and light are smooth, so they are worked out at every fourth pixel, with a border, and interpolated.
	constexpr int step = 4;
	cv::Mat4f nodes(lens.half.height / step + 3, lens.half.width / step + 3), fields;
	nodes.forEach([&](cv::Vec4f &node, const int *at) {
		const cv::Point2d pixel = cv::Point2d(lens.half.tl()) + cv::Point2d(at[1] - 0.5, at[0] - 0.5) * step;
		const cv::Vec3f ray = lens.worldRay(pixel);
		node = {ray[0], ray[1], ray[2], float(lens.transmission(pixel))};
	});
	cv::resize(nodes, fields, nodes.size() * step);
	fields = fields({{step, step}, lens.half.size()});

	cv::Mat2f map(fields.size());
	map.forEach([&](cv::Vec2f &place, const int *at) {
		const cv::Vec4f &ray = fields(at[0], at[1]);
		const float longitude = std::atan2(ray[0], ray[2]), latitude = std::asin(std::clamp(ray[1], -1.f, 1.f));
		place = {float((longitude / (2 * M_PI) + 0.5) * panorama.cols - 0.5),
			 std::clamp(float((latitude / M_PI + 0.5) * panorama.rows - 0.5), 0.f,
				    float(panorama.rows - 1))};
	});
	cv::Mat1f decoding(1, 256);
	for (int code = 0; code < 256; code++)
		decoding(code) = float(decodeSrgb(code / 255.));
	cv::Mat codes;
	cv::remap(panorama, codes, map, cv::noArray(), cv::INTER_LINEAR, cv::BORDER_WRAP);
	cv::Mat4f light;
	cv::LUT(codes, decoding, light);
	light.forEach([&](cv::Vec4f &color, const int *at) {
		const cv::Point2d pixel = cv::Point2d(lens.half.tl()) + cv::Point2d(at[1] + 0.5, at[0] + 0.5);
		// The rim fades over three pixels.
		color *= fields(at[0], at[1])[3] * std::clamp((1 - lens.distanceOut(pixel)) * lens.radius / 3, 0., 1.);
	});
	return light;
}

} // namespace

double RigLens::distanceOut(cv::Point2d pixel) const
{
	return cv::norm(onDisc(*this, pixel));
}

cv::Vec3d RigLens::worldRay(cv::Point2d pixel) const
{
	const cv::Vec2d disc = onDisc(*this, pixel);
	const double out = std::max(cv::norm(disc), 1e-9);
	const double nearness = parallax == 0 ? 0 : std::exp(-std::pow(std::atan2(disc[1], disc[0]) / 0.4, 2));
	const double angle =
		(fovDegrees / 2 * (1 + distortion * (out * out - 1)) + parallax * nearness) * out * M_PI / 180;
	return turn * cv::Vec3d(disc[0] / out * std::sin(angle), disc[1] / out * std::sin(angle), std::cos(angle));
}

double RigLens::transmission(cv::Point2d pixel) const
{
	return std::exp2(exposure - falloff * std::pow(distanceOut(pixel), 3));
}

DualRig seededRig(int seed, cv::Size size)
{
	cv::RNG random(0x9e3779b97f4a7c15 * uint64_t(seed + 1));
	const auto within = [&](double most) { return random.uniform(-most, most); };
	const auto anyTurn = [&](double yaw, double tilt) {
		const cv::Vec3d angles{within(yaw), within(tilt), within(tilt)};
		return turnOf(angles[0], angles[1], angles[2]);
	};
	const bool stacked = size.height > size.width;
	const cv::Size half = stacked ? cv::Size(size.width, size.height / 2) : cv::Size(size.width / 2, size.height);
	const double inscribed = std::min(half.width, half.height) / 2., falloff = random.uniform(0., 0.8);
	const cv::Matx33d heading = anyTurn(180, 20);

	DualRig rig = {size};
	for (const int i : {0, 1}) {
		const cv::Point corner = stacked ? cv::Point(0, i * half.height) : cv::Point((1 - i) * half.width, 0);
		rig.lenses[i] = {.half = {corner, half},
				 .centre = {corner.x + half.width / 2. + within(0.03) * inscribed,
					    corner.y + half.height / 2. + within(0.03) * inscribed},
				 .radius = inscribed * (0.97 + within(0.03)),
				 .fovDegrees = 195 * (1 + within(0.03)),
				 .distortion = within(0.03),
				 .squeeze = within(0.002),
				 .turn = i == 0 ? heading : heading * turnOf(180, 0, 0) * anyTurn(3, 3),
				 .exposure = i == 0 ? 0 : within(0.5),
				 .falloff = falloff};
	}
	return rig;
}

cv::Mat photograph(const DualRig &rig, const cv::Mat &panorama)
{
	constexpr int levels = 16384;
	constexpr double noiseCodes = 1.5;
	std::vector<float> encoding(levels + 1);
	for (int level = 0; level <= levels; level++)
		encoding[level] = float(255 * encodeSrgb(double(level) / levels));

	cv::Mat4b frame(rig.size, {0, 0, 0, 255});
	cv::RNG random;
	for (const RigLens &lens : rig.lenses) {
		const cv::Mat4f light = expose(lens, panorama);
		cv::Mat1f grain(light.size());
		random.fill(grain, cv::RNG::NORMAL, 0, noiseCodes);
		cv::Mat4b(frame(lens.half)).forEach([&](cv::Vec4b &pixel, const int *at) {
			for (int channel = 0; channel < 3; channel++)
				pixel[channel] = cv::saturate_cast<uchar>(
					encoding[cvRound(std::min(light(at[0], at[1])[channel], 1.f) * levels)] +
					grain(at[0], at[1]));
		});
	}
	return frame;
}

cv::Mat loadPanorama(const std::filesystem::path &path)
{
	const TempDir folder;
	const std::filesystem::path scaled = folder / "scaled.bmp";
	runProgram({"ffmpeg", "-i", path, "-vf", "scale=4096:2048", scaled});
	return loadPicture(scaled, {4096, 2048});
}

cv::Mat paintedPanorama(int seed)
{
	cv::RNG random(seed);
	cv::Mat panorama = solid({2048, 1024}, {120, 120, 120, 255});
	for (int disc = 0; disc < 6000; disc++) {
		const cv::Point centre{random.uniform(0, panorama.cols), random.uniform(0, panorama.rows)};
		const cv::Vec3i color{random.uniform(30, 220), random.uniform(30, 220), random.uniform(30, 220)};
		cv::circle(panorama, centre, 4 + 12000 / (disc + 100), cv::Scalar(color[0], color[1], color[2], 255),
			   cv::FILLED, cv::LINE_AA);
	}
	cv::GaussianBlur(panorama, panorama, {}, 1);
	return panorama;
}

} // namespace tintwarp::test::geometry
