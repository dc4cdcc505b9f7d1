// Source layouts that no reference program has. Each source is painted with the direction that its pixels look in, so
// every pixel of an equirectangular view has a known colour.
#include "tests/host/fixture.h"

namespace tintwarp::test {
namespace {

constexpr double degree = M_PI / 180;

// x is right, y down and z forward. A pixel that sees nothing is black.
using Directions = std::function<std::optional<cv::Vec3d>(double x, double y)>;

cv::Vec4f colorOf(const cv::Vec3d &direction)
{
	const cv::Vec3f code = cv::normalize(direction) * 0.4 + cv::Vec3d::all(0.5);
	return {code[0], code[1], code[2], 1};
}

class Layouts : public EachBackend {
protected:
	cv::Mat_<cv::Vec4f> unwrapped(const cv::Mat &source, const Json &settings)
	{
		const Json view = {{"view_projection", "equirect"},
				   {"fit", "manual"},
				   {"output_width", 720},
				   {"output_height", 360}};
		return filtered(source, with(view, settings), GS_CS_SRGB_16F);
	}

	static cv::Mat painted(cv::Size size, const Directions &directions)
	{
		return paint(size, [&](int x, int y) {
			const std::optional<cv::Vec3d> direction = directions(x + 0.5, y + 0.5);
			return direction ? colorOf(*direction) : cv::Vec4f(0, 0, 0, 1);
		});
	}

	// In degrees, over the directions within `reach` degrees of straight ahead.
	double worstError(cv::Size size, const Directions &directions, const Json &settings, double reach = 180)
	{
		const cv::Mat_<cv::Vec4f> output = unwrapped(painted(size, directions), settings);
		if (!cv::checkRange(output))
			return INFINITY;
		double worst = 0;
		for (int y = 0; y < output.rows; y++) {
			for (int x = 0; x < output.cols; x++) {
				const double around = ((x + 0.5) / 2 - 180) * degree,
					     down = ((y + 0.5) / 2 - 90) * degree;
				const cv::Vec3d ray = {std::cos(down) * std::sin(around), std::sin(down),
						       std::cos(down) * std::cos(around)};
				if (ray[2] >= std::cos(reach * degree))
					worst = std::max(worst, cv::norm(output(y, x) - colorOf(ray)) / 0.4 / degree);
			}
		}
		return worst;
	}
};
INSTANTIATE_ON_EACH_BACKEND(Layouts);

// Rounding to half floats, on the way in and out, moves a direction by up to a quarter of a degree. A source pixel is
// about 0.6 degrees in the fisheyes, and a GoPro's band is 4.
constexpr double tolerance = 0.35;

std::optional<cv::Vec3d> equidistant(const cv::Vec2d &offCentre, double radius, double fov)
{
	const double distance = cv::norm(offCentre), angle = distance / radius * fov / 2 * degree;
	if (distance > radius + 3)
		return std::nullopt;
	const cv::Vec2d across = offCentre * (std::sin(angle) / distance);
	return cv::Vec3d(across[0], across[1], std::cos(angle));
}

TEST_P(Layouts, AFisheyesCircleMayBeSmallAndOffCentre)
{
	const Directions circle = [](double x, double y) { return equidistant({x - 360, y - 162}, 144, 180); };
	const Json settings = {
		{"source_projection", "fisheye"}, {"fisheye_x", 56.25}, {"fisheye_y", 45}, {"fisheye_radius", 45}};
	EXPECT_LT(worstError({640, 360}, circle, settings, 87), tolerance);
}

TEST_P(Layouts, DualFisheyesMayBeStacked)
{
	const auto stacked = [](double width, bool frontOnTop) -> Directions {
		return [=](double x, double y) {
			std::optional<cv::Vec3d> ray = equidistant({x - width / 2, std::fmod(y, 256) - 128}, 128, 190);
			return ray && (y < 256) != frontOnTop ? ray->mul({-1, 1, -1}) : ray;
		};
	};
	const Json dual = {{"source_projection", "dual_fisheye"}};
	EXPECT_LT(worstError({256, 512}, stacked(256, true), dual), tolerance);
	EXPECT_LT(worstError({600, 512}, stacked(600, false),
			     with(dual, {{"dual_layout", "over_under"}, {"dual_swap", true}})),
		  tolerance);
}

// From the widths of the middle faces, of the others, and of the band that those repeat.
Directions goProMax(int middle, int side, int band, int height)
{
	return [=](double x, double y) {
		const int stored = side + band, column = x < stored ? 0 : x < stored + middle ? 1 : 2;
		const double inCell = x - (column > 0 ? stored : 0) - (column > 1 ? middle : 0);
		const double across =
			column == 1 ? inCell / middle : (inCell - (inCell > stored / 2.0 ? band : 0)) / side;
		const double u = std::tan((across - 0.5) * M_PI / 2),
			     v = std::tan((std::fmod(y, height) / height - 0.5) * M_PI / 2);
		const cv::Vec3d faces[] = {{-1, v, u}, {u, v, 1}, {1, v, -u}, {-v, 1, -u}, {-v, -u, -1}, {-v, -1, u}};
		return faces[column + (y < height ? 0 : 3)];
	};
}

TEST_P(Layouts, GoProMaxsRepeatedBandsAreShownOnce)
{
	// A quarter of the size of its 5.6K and 3K modes, and the first of those squeezed.
	for (const char *source : {"gopro_max", "eac"}) {
		EXPECT_LT(worstError({1024, 672}, goProMax(336, 328, 16, 336), {{"source_projection", source}}),
			  tolerance);
		EXPECT_LT(worstError({568, 368}, goProMax(184, 184, 8, 184), {{"source_projection", source}}),
			  tolerance);
	}
	EXPECT_LT(worstError({1024, 576}, goProMax(336, 328, 16, 288), {{"source_projection", "gopro_max"}}),
		  tolerance);
}

TEST_P(Layouts, GoProMaxsLensesAreMixedAcrossTheBand)
{
	// The front lens sees white, and the back one black. The band is 4.4 degrees wide.
	const cv::Mat source = paint({1024, 672}, [](int x, int y) {
		const auto light = float((x >= 172 && x < 852) == (y < 336));
		return cv::Vec4f(light, light, light, 1);
	});
	const cv::Mat_<cv::Vec4f> output = unwrapped(source, {{"source_projection", "gopro_max"}});
	for (const auto &[x, light] : {std::pair{173, 0.0}, {177, 0.11}, {182, 0.89}, {186, 1.0}})
		EXPECT_NEAR(output(180, x)[0], light, 0.03) << x;
}

} // namespace
} // namespace tintwarp::test
