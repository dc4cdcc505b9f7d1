// Translucent pixels through the kernels, with no OBS, for both ways in which a source may premultiply.
#include "plugin/engine/planner.h"
#include "plugin/settings/setting_table.h"
#include "tests/engine/rendering.h"
#include "tests/host/pictures.h"

#include <gtest/gtest.h>

namespace tintwarp::test {
namespace {

// A two-point cube, which is exact for a look that is linear in each channel.
Assets lookOf(const ColorMap &look)
{
	Lut lut = {{{StageKind::Cube, 2}}};
	for (int corner = 0; corner < 8; corner++) {
		const cv::Vec3f code = look(cv::Vec3d(corner & 1, corner >> 1 & 1, corner >> 2));
		lut.table.emplace_back(code[0], code[1], code[2], 0);
	}
	return {.look = std::make_shared<Lut>(lut)};
}

// The bytes of a straight colour under an alpha, and then under a coverage.
cv::Vec4b premultiplied(const cv::Vec3d &code, double alpha, bool inCodes, double coverage = 1)
{
	cv::Vec4d stored = {0, 0, 0, alpha * coverage};
	for (int c = 0; c < 3; c++)
		stored[c] =
			encodeSrgb((inCodes ? decodeSrgb(code[c] * alpha) : decodeSrgb(code[c]) * alpha) * coverage);
	return stored * 255;
}

// The parameter is whether the source premultiplies in codes.
class Alpha : public testing::TestWithParam<bool> {
protected:
	Settings settings = defaultSettings();

	Plan planWith(const Assets &assets, const cv::Mat &input, ColorSpace space = ColorSpace::Srgb) const
	{
		return Planner().plan(settings, assets, {0, 0, 0, 1},
				      {{input.cols, input.rows}, {}, space, 300, GetParam()});
	}

	// On both builds of the CPU's loops, and as a GPU's threads do it.
	static void expectPicture(const Plan &plan, const cv::Mat &input, const cv::Mat &expected, int tolerance)
	{
		EXPECT_LE(worstDifference(rendered(plan, input), expected), tolerance);
		EXPECT_LE(worstDifference(rendered(plan, input, Instructions::Baseline), expected), tolerance);
		EXPECT_LE(worstDifference(renderedSinglyAsOnGpu(plan, input), expected), tolerance);
		if (plan.resamples) {
			EXPECT_LE(worstDifference(renderedInQuads(plan, input), expected), tolerance);
		}
	}
};
INSTANTIATE_TEST_SUITE_P(InCodes, Alpha, testing::Bool());

double catmullRom(double distance)
{
	const double d = std::abs(distance);
	return d < 1 ? 1 + d * d * (1.5 * d - 2.5) : d < 2 ? 2 + d * (-4 + d * (2.5 - 0.5 * d)) : 0;
}

// Upright stripes with hard and soft edges, stretched to three times their width.
TEST_P(Alpha, AResampledPixelHasTheColorOfItsSourcePixels)
{
	const double alphas[] = {0, 0, 1, 1, 0.4, 0.4, 0.8, 0, 0.2, 1, 0.6, 0};
	const auto alphaAt = [&](int x) { return alphas[x / 3 % std::size(alphas)]; };
	const auto colorAt = [](int x) { return x / 7 % 2 ? cv::Vec3d(0.4, 0.6, 0.8) : cv::Vec3d(0.6, 0.4, 0.6); };
	const cv::Mat input =
		paintBytes({80, 48}, [&](int x, int) { return premultiplied(colorAt(x), alphaAt(x), GetParam()); });
	settings.view.width = 3 * input.cols;
	settings.view.height = input.rows;

	const auto resampled = [&](const ColorMap &look) {
		return paintBytes({settings.view.width, input.rows}, [&](int x, int) {
			const double position = (x + 0.5) / 3 - 0.5;
			cv::Vec3d light, code;
			double alpha = 0;
			for (int tap = int(position) - 2; tap <= int(position) + 2; tap++) {
				const int column = std::clamp(tap, 0, input.cols - 1);
				const double weight = catmullRom(tap - position), a = alphaAt(column);
				for (int c = 0; c < 3 && a > 0; c++) {
					const double stored = input.at<cv::Vec4b>(0, column)[c] / 255.0;
					light[c] +=
						weight * (GetParam() ? decodeSrgb(stored / a) * a : decodeSrgb(stored));
				}
				alpha += weight * a;
			}
			if (alpha < 1e-6)
				return cv::Vec4b();
			for (int c = 0; c < 3; c++)
				code[c] = encodeSrgb(std::clamp(light[c] / alpha, 0.0, 1.0));
			return premultiplied(look(code), std::min(alpha, 1.0), GetParam());
		});
	};
	expectPicture(planWith({}, input), input, resampled(unchanged), 1);
	expectPicture(planWith(lookOf(unchanged), input), input, resampled(unchanged), 1);
	expectPicture(planWith(lookOf(inverted), input), input, resampled(inverted), 1);
}

TEST_P(Alpha, InvertingAShrunkCutOutEqualsShrinkingItsInverse)
{
	const auto disc = [&](const cv::Vec3d &code) {
		return paintBytes({250, 200}, [&](int x, int y) {
			return premultiplied(code,
					     std::hypot(x - 120, y - 100) >= 80 ? 0
					     : x < 120                          ? 1
										: 0.6,
					     GetParam());
		});
	};
	const cv::Vec3d code = cv::Vec3d(100, 60, 200) / 255;
	const cv::Mat input = disc(code);
	settings.view.width = 110;
	expectPicture(planWith(lookOf(inverted), input), input, rendered(planWith({}, input), disc(inverted(code))), 1);
}

// The picture's left edge is pinned to the middle of the first column.
TEST_P(Alpha, CoverageMultipliesLight)
{
	const cv::Vec3d code = cv::Vec3d(100, 60, 200) / 255;
	const cv::Mat input = paintBytes({50, 16}, [&](int, int) { return premultiplied(code, 0.6, GetParam()); });
	settings.projector.corners[0].x = settings.projector.corners[3].x = 1;
	for (const Assets &assets : {Assets{}, lookOf(unchanged)}) {
		const cv::Mat output = rendered(planWith(assets, input), input);
		EXPECT_LE(cv::norm(output.at<cv::Vec4b>(8, 0), premultiplied(code, 0.6, GetParam(), 0.5), cv::NORM_INF),
			  1);
	}
}

TEST_P(Alpha, AnIdentityLutChangesNoPixelOfAnyCodeAndAlpha)
{
	const cv::Mat input = paintBytes({256, 256}, [](int x, int y) { return cv::Vec4b(x, x / 3, 255 - x, y); });
	expectPicture(planWith(lookOf(unchanged), input), input, input, 0);
}

TEST_P(Alpha, LightAboveAlphaIsAddedToTheLook)
{
	const cv::Mat input = solid({9, 1}, {200, 0, 0, 102});
	const double white = GetParam() ? decodeSrgb(0.4) : 0.4;
	const cv::Scalar expected(encodeSrgb(decodeSrgb(200 / 255.0) - white), encodeSrgb(white), encodeSrgb(white),
				  0.4);
	expectPicture(planWith(lookOf(inverted), input), input, solid(input.size(), expected * 255), 0);
}

// Colours and alphas from below 0 to above 1.
TEST_P(Alpha, AnIdentityLutChangesNo16BitPixel)
{
	cv::RNG random(1);
	const auto any = [&] { return random(9) == 0 ? 1 : random.uniform(-0.2f, 1.5f); };
	cv::Mat input, stored, output;
	paint({256, 256}, [&](int, int) { return cv::Vec4f(any(), any(), any(), any()); }).convertTo(input, CV_16F);
	input.convertTo(stored, CV_32F);
	for (const ColorSpace space : {ColorSpace::Srgb16F, ColorSpace::Extended709, ColorSpace::ScRgb}) {
		rendered(planWith(lookOf(unchanged), input, space), input).convertTo(output, CV_32F);
		// HDR's channels share one offset and scale around the look, whose rounding can move one near 0.
		const cv::Mat moved = cv::abs(output - stored) > (space == ColorSpace::Srgb16F ? 0 : 1e-5);
		EXPECT_EQ(cv::countNonZero(moved.reshape(1)), 0)
			<< int(space) << " " << worstDifference(output, stored);
	}
}

} // namespace
} // namespace tintwarp::test
