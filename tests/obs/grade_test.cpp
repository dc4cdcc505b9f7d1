// The grading controls, against the formulas in docs/color.md.
#include "tests/formats/ocio_reference.h"
#include "tests/host/fixture.h"

#include <opencv2/imgproc.hpp>

namespace tintwarp::test {
namespace {

ON_EACH_BACKEND(Grading);

double luma(const cv::Vec3d &light)
{
	return light.dot({0.2126, 0.7152, 0.0722});
}

cv::Vec3d corrected(const cv::Vec3d &code, const Json &settings)
{
	const double warmth = std::exp2(settings.value("temperature", 0.0) / 100);
	const cv::Vec3d balance = {warmth, std::exp2(-settings.value("tint", 0.0) / 100), 1 / warmth};
	cv::Vec3d light, result;
	for (int c = 0; c < 3; c++) {
		const double exposed =
			decodeSrgb(code[c]) * std::exp2(settings.value("exposure", 0.0)) * balance[c] / luma(balance);
		light[c] = 0.18 * std::pow(exposed / 0.18, settings.value("contrast", 1.0));
	}
	for (int c = 0; c < 3; c++)
		result[c] = std::clamp(encodeSrgb(std::lerp(luma(light), light[c], settings.value("saturation", 1.0))),
				       0.0, 1.0);
	return result;
}

const Json everyControl = {
	{"exposure", 0.4}, {"temperature", 20}, {"tint", -15}, {"contrast", 1.2}, {"saturation", 0.8}};

TEST_P(Grading, EachControlFollowsItsFormula)
{
	const cv::Mat input = noise({128, 128});
	for (const Json &settings : {Json{{"exposure", -1.5}}, Json{{"exposure", 1}}, Json{{"temperature", -60}},
				     Json{{"tint", 40}}, Json{{"contrast", 0.5}}, Json{{"contrast", 1.8}},
				     Json{{"saturation", 0}}, Json{{"saturation", 1.7}}, everyControl}) {
		const cv::Mat expected =
			mapCodes(input, [&](const cv::Vec3d &code) { return corrected(code, settings); });
		EXPECT_LE(worstDifference(filtered(input, settings), expected), 1) << settings;
	}
}

TEST_P(Grading, CameraLutThenCorrectionThenLook)
{
	const cv::Mat input = noise({128, 128});
	const auto flattened = [](const cv::Vec3d &c) { return 0.7 * c + cv::Vec3d(0.1, 0.2, 0); };
	const Json settings =
		with(everyControl, {{"input_lut_file", writeCube(2, flattened)}, {"lut_file", writeCube(2, inverted)}});
	const cv::Mat expected = mapCodes(
		input, [&](const cv::Vec3d &code) { return inverted(corrected(flattened(code), everyControl)); });
	EXPECT_LE(worstDifference(filtered(input, settings), expected), 1);
}

TEST_P(Grading, RegionAndWipeLimitTheGrade)
{
	const cv::Mat input = noise({200, 100});
	const Json region = {{"lut_file", writeCube(2, inverted)},
			     {"region_left", 10},
			     {"region_top", 20},
			     {"region_right", 80},
			     {"region_bottom", 70}};
	for (const auto &[wipe, graded] : {std::pair(0, cv::Rect(20, 20, 140, 50)), {45, {90, 20, 70, 50}}}) {
		const cv::Mat expected = input.clone();
		mapCodes(input(graded), inverted).copyTo(expected(graded));
		EXPECT_EQ(worstDifference(filtered(input, with(region, {{"wipe", wipe}})), expected), 0) << wipe;
	}
}

TEST_P(Grading, DitherKeepsFractionsOfACode)
{
	const cv::Mat input = solid({128, 128}, {100, 100, 100, 255});
	const Json settings = {{"dither", true}, {"lut_file", writeCube(2, [](const cv::Vec3d &c) {
							  return c + cv::Vec3d(0.3, 0, -0.4) / 255;
						  })}};
	const cv::Mat output = filtered(input, settings);
	const cv::Scalar mean = cv::mean(output);
	EXPECT_NEAR(mean[0], 100.3, 0.02);
	EXPECT_EQ(mean[1], 100);
	EXPECT_NEAR(mean[2], 99.6, 0.02);
	EXPECT_EQ(worstDifference(output, input), 1);
}

TEST_P(Grading, ExposureScaleMarksGreyAndClipping)
{
	const cv::Mat ramp = paintBytes({256, 1}, [](int x, int) { return cv::Vec4b(x, x, x, 255); });
	const cv::Mat_<cv::Vec4b> output = filtered(ramp, {{"false_color", "exposure"}});
	const auto at = [&](double light) { return output(int(std::lround(255 * encodeSrgb(light)))); };
	EXPECT_EQ(at(0), cv::Vec4b(128, 0, 191, 255));
	EXPECT_EQ(at(0.18), cv::Vec4b(0, 204, 0, 255));
	EXPECT_EQ(at(0.36), cv::Vec4b(255, 153, 191, 255));
	EXPECT_EQ(at(1), cv::Vec4b(255, 0, 0, 255));
	EXPECT_EQ(output(80), cv::Vec4b(80, 80, 80, 255));
}

TEST_P(Grading, ThermalPalettesUseTheSourcesFullDepth)
{
	// 41 ten-bit levels, which are 11 eight-bit ones.
	const auto level = [](int x) { return (400 + x) / 1023.0; };
	const cv::Mat input = paint({41, 1}, [&](int x, int) {
		return cv::Vec4f(1, 1, 1, 0) * decodeSrgb(level(x)) + cv::Vec4f(0, 0, 0, 1);
	});
	const Json range = {{"range_low", 100 * level(0)}, {"range_high", 100 * level(40)}};
	const auto shown = [&](const char *palette) {
		return cv::Mat_<cv::Vec4f>(filtered(input, with(range, {{"false_color", palette}}), GS_CS_SRGB_16F));
	};
	const auto white = shown("white_hot"), black = shown("black_hot"), rainbow = shown("rainbow"),
		   iron = shown("iron");
	for (int x = 0; x <= 40; x++) {
		EXPECT_NEAR(encodeSrgb(white(x)[0]), x / 40.0, 0.006);
		EXPECT_NEAR(encodeSrgb(black(x)[0]), 1 - x / 40.0, 0.006);
	}
	EXPECT_LT(cv::norm(rainbow(20) - cv::Vec4f(0, 1, 0, 1)), 0.01);
	EXPECT_NEAR(encodeSrgb(iron(30)[1]), 0.65, 0.01);
}

TEST_P(Grading, AutomaticRangeFollowsPercentilesSmoothly)
{
	const auto ramp = [](int from) {
		// One pixel in 200 is far brighter, which must not count.
		return paintBytes({128, 72}, [=](int x, int y) {
			const int v = y == 0 && x < 46 ? 255 : from + x / 2;
			return cv::Vec4b(v, v, v, 255);
		});
	};
	const OBSSource still = makeStill(ramp(60)),
			filter = addTintwarp(still, {{"false_color", "white_hot"}, {"range_auto", true}});
	Screen screen(still);
	expectReady(filter);
	const auto code = [](const cv::Mat &picture, int x) { return int(picture.at<cv::Vec4b>(40, x)[0]); };
	const cv::Mat first = screen.grab();
	EXPECT_LE(code(first, 0), 1);
	EXPECT_NEAR(code(first, 64), 255 * 32 / 63.0, 2);
	EXPECT_GE(code(first, 127), 254);

	setStill(still, ramp(84));
	std::vector<int> seen;
	waitUntil([&] { return seen.push_back(code(screen.grab(), 64)), seen.size() > 10 && seen.back() < 140; },
		  "the range has caught up");
	EXPECT_GT(*std::max_element(seen.begin(), seen.end()), 190);
}

TEST_P(Grading, ExportedCubeGivesTheSameGrade)
{
	const cv::Mat input = photoLike({160, 90});
	const OBSSource still = makeStill(input);
	const OBSSource filter = addTintwarp(still, {{"exposure", -0.4},
						     {"saturation", 0.7},
						     {"lut_file", writeCube(17, sampleLook)},
						     {"lut_amount", 0.8}});
	const cv::Mat graded = shot(still, filter);
	const std::string path = folder / "grade é $x %s.cube";
	ASSERT_EQ(callFileProc(filter, "export_cube", path), "");
	std::filesystem::copy(path, folder / "plain.cube");
	const ReferenceLut exported = *ocioReference(folder / "plain.cube");
	const cv::Mat expected = mapCodes(input, [&](const cv::Vec3d &code) {
		cv::Vec3f color = code;
		exported(color.val);
		return cv::Vec3d(color);
	});
	EXPECT_LE(worstDifference(graded, expected), 1);
	EXPECT_NE(callFileProc(filter, "export_cube", folder / "no/such/folder.cube"), "");
}

} // namespace
} // namespace tintwarp::test
