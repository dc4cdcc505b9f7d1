// Deep and HDR sources, against references in doubles.
#include "tests/host/fixture.h"

#include <opencv2/imgproc.hpp>

namespace tintwarp::test {
namespace {

ON_EACH_BACKEND(Hdr);

constexpr double whiteNits = 300;
const cv::Matx33d to2020 = {0.627403896, 0.329283038, 0.043313066, 0.069097289, 0.919540395,
			    0.011362316, 0.016391439, 0.088013308, 0.895595253};

cv::Vec3d pqOf(const cv::Vec3d &light)
{
	return eachChannel(to2020 * light, [](double v) {
		const double y = std::pow(std::clamp(v * whiteNits / 10000, 0.0, 1.0), 0.1593017578125);
		return std::pow((0.8359375 + 18.8515625 * y) / (1 + 18.6875 * y), 78.84375);
	});
}

cv::Vec3d lightOfPq(const cv::Vec3d &code)
{
	return to2020.inv() * eachChannel(code, [](double v) {
		       const double e = std::pow(v, 1 / 78.84375);
		       return std::pow(std::max(e - 0.8359375, 0.0) / (18.8515625 - 18.6875 * e), 1 / 0.1593017578125) *
			      10000 / whiteNits;
	       });
}

cv::Vec3d lightOfHlg(const cv::Vec3d &code)
{
	const cv::Vec3d scene = eachChannel(code, [](double v) {
		return v <= 0.5 ? v * v / 3 : (std::exp((v - 0.55991073) / 0.17883277) + 0.28466892) / 12;
	});
	return to2020.inv() * (scene * std::pow(scene.dot({0.2627, 0.6780, 0.0593}), 0.2) * 1000 / whiteNits);
}

// Codes that are not too saturated, since a half float of Rec. 709 cannot hold Rec. 2020's deepest colours to a PQ
// code.
cv::Vec3d codeAt(int x, int y)
{
	cv::RNG random(x * 1000 + y + 1);
	random.next();
	return cv::Vec3d::all(0.02 + 0.85 * x / 256) +
	       cv::Vec3d(random.uniform(0.0, 0.12), random.uniform(0.0, 0.12), random.uniform(0.0, 0.12));
}

cv::Mat pictureOf(const ColorMap &light, double scale = 1)
{
	cv::Mat halves, rounded;
	paint({256, 32}, [&](int x, int y) {
		const cv::Vec3d v = light(codeAt(x, y)) * scale;
		return cv::Vec4f(v[0], v[1], v[2], 1);
	}).convertTo(halves, CV_16F);
	halves.convertTo(rounded, CV_32F);
	return rounded;
}

// The largest difference in ten-bit PQ codes.
double worstInPq(const cv::Mat &input, const cv::Mat &output, const ColorMap &expected, double scale = 1)
{
	double worst =
		output.size() == input.size() && output.type() == CV_32FC4 && cv::checkRange(output) ? 0 : INFINITY;
	const auto lightAt = [&](const cv::Mat &picture, int i) {
		const auto &p = picture.at<cv::Vec4f>(i);
		return cv::Vec3d(p[0], p[1], p[2]) / scale;
	};
	for (int i = 0; i < int(input.total()) && std::isfinite(worst); i++)
		worst = std::max(worst, 1023 * cv::norm(pqOf(lightAt(output, i)) - pqOf(expected(lightAt(input, i))),
							cv::NORM_INF));
	return worst;
}

// A cube holds this exactly.
cv::Vec3d affineLook(const cv::Vec3d &c)
{
	return cv::Matx33d(0.8, 0.1, 0, 0.05, 0.85, 0, 0, 0.1, 0.75) * c + cv::Vec3d(0.03, 0.02, 0.05);
}

TEST_P(Hdr, PqLookIsWithinOneCode)
{
	const Json settings = {{"lut_file", writeCube(17, affineLook)},
			       {"lut_expects", "pq"},
			       {"lut_produces", "pq"},
			       {"lut_amount", 0.75}};
	const auto expected = [](const cv::Vec3d &light) {
		return lightOfPq(0.25 * pqOf(light) + 0.75 * affineLook(pqOf(light)));
	};
	for (const auto &[space, scale] : {std::pair(GS_CS_709_EXTENDED, 1.0), {GS_CS_709_SCRGB, whiteNits / 80}}) {
		const cv::Mat input = pictureOf(lightOfPq, scale);
		EXPECT_LE(worstInPq(input, filtered(input, settings, space), expected, scale), 1) << space;
	}
}

TEST_P(Hdr, ALutMayChangeTheSignal)
{
	const std::string identity = writeCube(2, unchanged);
	const auto through = [&](const cv::Mat &input, const char *expects, const char *produces) {
		return filtered(input,
				{{"input_lut_file", identity},
				 {"input_lut_expects", expects},
				 {"input_lut_produces", produces}},
				GS_CS_709_EXTENDED);
	};
	const cv::Mat pq = pictureOf(lightOfPq), hlg = pictureOf(lightOfHlg);
	const cv::Mat codes = pictureOf(unchanged);
	EXPECT_LE(worstInPq(pq, through(pq, "pq", "srgb"),
			    [](const cv::Vec3d &light) { return eachChannel(pqOf(light), decodeSrgb); }),
		  1);
	EXPECT_LE(worstInPq(codes, through(codes, "linear", "hlg"), lightOfHlg), 1);
	EXPECT_LE(worstInPq(hlg, through(hlg, "hlg", "hlg"), unchanged), 1);
}

TEST_P(Hdr, IdentityChangesNothingInAnyColorSpace)
{
	const Json identity = {{"lut_file", writeCube(33, unchanged)}};
	const cv::Mat sdr = pictureOf([](const cv::Vec3d &code) { return eachChannel(code, decodeSrgb); }),
		      hdr = pictureOf(lightOfPq);
	double darkest = 0;
	cv::minMaxLoc(hdr.reshape(1), &darkest);
	ASSERT_LT(darkest, 0) << "the picture must leave Rec. 709";
	for (const auto &[space, input] :
	     {std::pair(GS_CS_SRGB_16F, sdr), {GS_CS_709_EXTENDED, hdr}, {GS_CS_709_SCRGB, hdr}}) {
		EXPECT_LE(worstInPq(input, filtered(input, identity, space), unchanged), 0.1) << space;
		EXPECT_LE(worstInPq(input, filtered(input, {{"view_projection", "flat"}}, space), unchanged), 0.1)
			<< space;
	}
}

TEST_P(Hdr, AnSdrLookGradesHdrAndKeepsItsHighlights)
{
	const cv::Mat input = pictureOf(lightOfPq);
	const auto expected = [](const cv::Vec3d &light) {
		const cv::Vec3d lift = cv::Vec3d::all(-std::min({light[0], light[1], light[2], 0.0}));
		const double headroom = std::max(cv::norm(light + lift, cv::NORM_INF), 1.0);
		return eachChannel(affineLook(eachChannel((light + lift) / headroom, encodeSrgb)), decodeSrgb) *
			       headroom -
		       lift;
	};
	const cv::Mat output = filtered(input, {{"lut_file", writeCube(9, affineLook)}}, GS_CS_709_EXTENDED);
	EXPECT_LE(worstInPq(input, output, expected), 1);
	EXPECT_GT(output.at<cv::Vec4f>(0, 255)[1], 5);
}

// One infinite pixel would spread through any blur or scaling that follows.
TEST_P(Hdr, LightThatALookTakesPastHalfPrecisionStaysFinite)
{
	const auto brighter = [](const cv::Vec3d &code) { return code * 1.2; };
	const cv::Mat glare(8, 64, CV_32FC4, {60000, 50, -2, 1});
	const cv::Mat output = filtered(glare, {{"lut_file", writeCube(9, brighter)}}, GS_CS_709_EXTENDED);
	EXPECT_TRUE(cv::checkRange(output));
	EXPECT_EQ(output.at<cv::Vec4f>(4, 32)[0], 65504);
}

TEST_P(Hdr, CorrectionIsWithinOneCode)
{
	const cv::Mat input = pictureOf(lightOfPq);
	const auto expected = [](const cv::Vec3d &light) {
		return eachChannel(
			light, [](double v) { return std::copysign(0.18 * std::pow(std::abs(v) / 2 / 0.18, 1.1), v); });
	};
	EXPECT_LE(
		worstInPq(input, filtered(input, {{"exposure", -1}, {"contrast", 1.1}}, GS_CS_709_EXTENDED), expected),
		1);
}

TEST_P(Hdr, ATenBitCameraKeepsItsLevelsBehindAFrameFilter)
{
	cv::Mat_<uint16_t> luma(2, 64), chroma(1, 32, 512);
	for (int i = 0; i < 128; i++)
		luma(i) = 400 + i % 64;
	const OBSSource camera = makeCamera();
	addFilter(camera, {}, "async_delay_filter");
	const OBSSource filter = addTintwarp(camera, {{"lut_file", writeCube(2, inverted)}});
	Screen screen(camera);
	screen.run(20, [&](int) {
		obs_source_frame frame = frameOf(luma);
		frame.format = VIDEO_FORMAT_I010;
		frame.data[1] = frame.data[2] = chroma.data;
		frame.linesize[1] = frame.linesize[2] = uint32_t(chroma.step);
		frame.trc = VIDEO_TRC_SRGB;
		video_format_get_parameters_for_format(VIDEO_CS_709, VIDEO_RANGE_FULL, frame.format, frame.color_matrix,
						       frame.color_range_min, frame.color_range_max);
		obs_source_output_video(camera, &frame);
	});
	expectReady(filter);
	const cv::Mat output = screen.grab();
	ASSERT_EQ(output.type(), CV_32FC4);
	for (int x = 0; x < 64; x++)
		EXPECT_NEAR(1023 * encodeSrgb(output.at<cv::Vec4f>(0, x)[1]), 1023 - 400 - x, 0.6);
}

TEST_P(Hdr, ResamplingAHighlightLeavesNoNegativeLight)
{
	const cv::Mat input = paint({32, 32}, [](int x, int y) {
		return x == 16 && y == 16 ? cv::Vec4f(30, 30, 30, 1) : cv::Vec4f(0.1f, 0.1f, 0.1f, 1);
	});
	for (const char *sampling : {"bicubic", "lanczos", "bilinear"}) {
		double least = 0, most = 0;
		cv::minMaxLoc(
			filtered(input, {{"output_width", 150}, {"sampling", sampling}}, GS_CS_709_EXTENDED).reshape(1),
			&least, &most);
		EXPECT_GE(least, 0) << sampling;
		EXPECT_GT(most, 20) << sampling;
	}
}

} // namespace
} // namespace tintwarp::test
