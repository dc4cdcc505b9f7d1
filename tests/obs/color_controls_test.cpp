// Camera log, white balance in kelvin, the channel mix, wheels and curves, against their formulas in doubles.
#include "tests/formats/ocio_reference.h"
#include "tests/host/fixture.h"
#include "tests/host/scenes.h"
#include "tests/kernels/maker_logs.h"
#include "tests/obs/collections.h"

namespace tintwarp::test {
namespace {

ON_EACH_BACKEND(ColorControls);

double shownCode(double light)
{
	return std::clamp(encodeSrgb(light), 0., 1.);
}

double toneMapped(double light)
{
	return shownCode(light <= 0.18 ? light : 1 - 0.82 * 0.82 / (light + 0.64));
}

// Every grey, with colours round it. Codes drawn at random would be light far outside any gamut.
cv::Mat logPicture()
{
	const cv::Mat tints = noise({256, 8});
	return paintBytes(tints.size(), [&](int x, int y) {
		const auto channel = [&](int c) {
			return cv::saturate_cast<uchar>(x + (tints.at<cv::Vec4b>(y, x)[c] - 128) * y / 40);
		};
		return cv::Vec4b(channel(0), channel(1), channel(2), 255);
	});
}

// In the camera's own primaries.
cv::Vec3d sceneLight(const MakerLog &maker, const cv::Vec3d &code)
{
	return eachChannel(code, [&](double value) { return maker.decode(value); });
}

// One camera of each kind of toe: straight, mirrored, square root and cubic.
TEST_P(ColorControls, LogIsExposedInSceneLightAndThenRolledOff)
{
	const cv::Mat input = logPicture();
	for (const MakerLog &maker : {sLog3Cine, canonLog3, appleLog, nLog}) {
		const cv::Mat expected = mapCodes(input, [&](const cv::Vec3d &code) {
			return eachChannel(maker.to709() * sceneLight(maker, code) * std::exp2(0.5), toneMapped);
		});
		EXPECT_LE(worstDifference(filtered(input, {{"camera_log", maker.key}, {"exposure", 0.5}}), expected), 1)
			<< maker.key;
	}
}

TEST_P(ColorControls, LogKeepsItsHighlightsInHdr)
{
	const auto scene = [](int x) { return 0.18 * std::exp2(x - 3); };
	const cv::Mat input = paint({10, 1}, [&](int x, int) {
		const auto stored = float(decodeSrgb(sLog3Cine.encode(scene(x))));
		return cv::Vec4f(stored, stored, stored, 1);
	});
	const cv::Mat_<cv::Vec4f> output = filtered(input, {{"camera_log", "slog3_cine"}}, GS_CS_709_EXTENDED);
	for (int x = 0; x < input.cols; x++)
		EXPECT_NEAR(output(x)[1] / scene(x), 1, 0.009) << x; // one 10-bit code of S-Log3
}

TEST_P(ColorControls, AnEightBitLogCameraKeepsItsHighlightsOnAnHdrCanvas)
{
	ObsHost::resetVideo({testVideo.canvas, testVideo.fps, true});
	const OBSSource still = makeStill(solid({8, 8}, {200, 200, 200, 255}));
	const cv::Mat output = shot(sceneOf({still}), addTintwarp(still, {{"camera_log", "slog3_cine"}}));
	ObsHost::resetVideo(testVideo);
	ASSERT_EQ(output.type(), CV_32FC4);
	EXPECT_NEAR(output.at<cv::Vec4f>(4, 4)[1] / sLog3Cine.decode(200 / 255.), 1, 0.009);
}

TEST_P(ColorControls, ExposureAndBalanceComeBeforeACameraLut)
{
	const cv::Mat input = logPicture();
	const cv::Vec3d cast = {std::exp2(0.1), 1, std::exp2(-0.1)};
	const cv::Vec3d gain = cast * (0.5 / cast.dot({0.2126, 0.7152, 0.0722}));
	for (const MakerLog &maker : {sLog3Cine, canonLog3, appleLog}) {
		const cv::Matx33d balance = maker.to709().inv() * cv::Matx33d::diag(gain) * maker.to709();
		const cv::Mat expected = mapCodes(input, [&](const cv::Vec3d &signal) {
			const cv::Vec3d light = balance * sceneLight(maker, (signal * 876 + cv::Vec3d::all(64)) / 1023);
			return inverted(eachChannel(light, [&](double value) {
				return std::clamp((maker.encode(value) * 1023 - 64) / 876, 0., 1.);
			}));
		});
		const Json settings = {{"camera_log", maker.key},
				       {"camera_log_range", "limited"},
				       {"exposure", -1},
				       {"temperature", 10},
				       {"input_lut_file", writeCube(2, inverted)}};
		EXPECT_LE(worstDifference(filtered(input, settings), expected), 1) << maker.key;
	}
}

TEST_P(ColorControls, KelvinAdaptsAndThenChannelsMix)
{
	const cv::Matx33d bradford = {0.8951, 0.2664, -0.1614, -0.7502, 1.7135, 0.0367, 0.0389, -0.0685, 1.0296};
	const auto cones = [&](double x, double y) { return bradford * cv::Vec3d(x / y, 1, (1 - x - y) / y); };
	// From a black body at 4,000 K to one at 6,500 K.
	const cv::Matx33d adapt = (bradford * xyzFrom709).inv() *
				  cv::Matx33d::diag(cones(0.31353, 0.32363).div(cones(0.38045, 0.37676))) * bradford *
				  xyzFrom709;
	const cv::Matx33d mix = {0.7, 0.1, 0.2, 0.15, 0.8, 0.05, 0.25, 0.3, 0.45};
	const cv::Mat input = noise({64, 64});
	const cv::Mat expected = mapCodes(input, [&](const cv::Vec3d &code) {
		return eachChannel(mix * adapt * eachChannel(code, decodeSrgb), shownCode);
	});
	const Json settings = {{"white_kelvin", 4000},  {"mix_red_green", 0.1},   {"mix_red_blue", 0.2},
			       {"mix_green_red", 0.15}, {"mix_green_blue", 0.05}, {"mix_blue_red", 0.25},
			       {"mix_blue_green", 0.3}};
	EXPECT_LE(worstDifference(filtered(input, settings), expected), 1);
}

const Json wheels = {{"lift", 0.2},   {"lift_red", 0.1},  {"lift_green", -0.1},  {"lift_blue", -0.4},
		     {"gamma", -0.2}, {"gamma_red", 0.5}, {"gamma_green", 0.1},  {"gamma_blue", -0.3},
		     {"gain", 0.1},   {"gain_red", -0.3}, {"gain_green", -0.15}, {"gain_blue", 0.2}};

cv::Vec3d throughWheels(cv::Vec3d code)
{
	for (int c = 0; const char *channel : {"_red", "_green", "_blue"}) {
		const auto total = [&](const std::string &key) {
			return wheels[key].get<double>() + wheels[key + channel].get<double>();
		};
		const double lifted = code[c] + total("lift") / 4 * (1 - code[c]);
		code[c++] = std::pow(std::clamp(lifted * std::exp2(total("gain")), 0., 1.), std::exp2(-total("gamma")));
	}
	return code;
}

// Red is inverted, green has eight points on a line, and blue is stretched. The master is a step between two level
// parts, and so is the smoothstep polynomial.
const Json curves = {{"curve_master", "0 0.1 0.1 0.1 0.9 0.9 1 0.9"},
		     {"curve_red", "0 1 1 0"},
		     {"curve_green", "0 0 0.2 0.1 0.3 0.15 0.4 0.2 0.5 0.25 0.6 0.3 0.7 0.35 1 0.5"},
		     {"curve_blue", "0.25 0 0.75 1"}};

cv::Vec3d throughCurves(const cv::Vec3d &code)
{
	const cv::Vec3d master = eachChannel(code, [](double x) {
		const double t = std::clamp((x - 0.1) / 0.8, 0., 1.);
		return 0.1 + 0.8 * t * t * (3 - 2 * t);
	});
	return {1 - master[0], master[1] / 2, std::clamp(2 * master[2] - 0.5, 0., 1.)};
}

TEST_P(ColorControls, WheelsThenCurvesThenTheLook)
{
	const cv::Mat input = noise({64, 64});
	EXPECT_LE(worstDifference(filtered(input, wheels), mapCodes(input, throughWheels)), 1);
	EXPECT_LE(worstDifference(filtered(input, curves), mapCodes(input, throughCurves)), 1);

	const Json all = with(with(wheels, curves), {{"lut_file", writeCube(2, inverted)}});
	const cv::Mat expected =
		mapCodes(input, [](const cv::Vec3d &code) { return inverted(throughCurves(throughWheels(code))); });
	EXPECT_LE(worstDifference(filtered(input, all), expected), 1);

	// A mirror takes the same grade through the resampling kernels.
	cv::Mat mirrored;
	cv::flip(input, mirrored, 1);
	EXPECT_LE(worstDifference(filtered(mirrored, with(all, {{"mirror", true}})), expected), onShaders() ? 2 : 1);
}

TEST_P(ColorControls, HdrHighlightsPassAroundACurve)
{
	const cv::Mat input = paint({4, 1}, [](int, int) { return cv::Vec4f(4, 2, 1, 1); });
	const cv::Mat output = filtered(input, {{"curve_master", "0 0 0.5 0.3 1 1"}}, GS_CS_709_EXTENDED);
	EXPECT_LE(worstDifference(output, input), 0.01);
}

TEST_P(ColorControls, TheExportedCubeHoldsThemAll)
{
	const cv::Mat input = mapCodes(photoLike({96, 54}), [](const cv::Vec3d &code) {
		return eachChannel(sLog3Cine.to709().inv() * eachChannel(code * 0.6 + cv::Vec3d::all(0.35), decodeSrgb),
				   sLog3Cine.encode);
	});
	const OBSSource still = makeStill(input);
	const OBSSource filter = addTintwarp(still, with(wheels, {{"camera_log", "slog3_cine"},
								  {"white_kelvin", 5600},
								  {"curve_master", "0 0 0.5 0.45 1 0.9"}}));
	const cv::Mat graded = shot(still, filter);
	const std::string path = folder / "grade.cube";
	ASSERT_EQ(callFileProc(filter, "export_cube", path), "");
	const std::optional<ReferenceLut> exported = ocioReference(path);
	if (!exported)
		FAIL() << "OpenColorIO cannot read the cube";
	const cv::Mat expected = mapCodes(input, [&lut = *exported](const cv::Vec3d &code) {
		cv::Vec3f color = code;
		lut(color.val);
		return cv::Vec3d(color);
	});
	EXPECT_LE(worstDifference(graded, expected), 2);
}

// The stored values are those of `wheels` and `curves`, on a Canon camera.
TEST_P(ColorControls, TheStoredCollectionKeepsItsMeaning)
{
	const Json stored = firstFilterIn("color.json");
	const cv::Mat input = logPicture();
	const cv::Matx33d mix = {0.95, 0.1, -0.05, 0.02, 0.94, 0.04, -0.03, 0.06, 0.97};
	const cv::Mat expected = mapCodes(input, [&](const cv::Vec3d &signal) {
		const cv::Vec3d light = sceneLight(canonLog3, (signal * 876 + cv::Vec3d::all(64)) / 1023);
		return throughCurves(throughWheels(eachChannel(mix * canonLog3.to709() * light, [](double value) {
			return value < 0 ? encodeSrgb(value) : toneMapped(value);
		})));
	});
	EXPECT_LE(worstDifference(filtered(input, stored), expected), 1);
}

} // namespace
} // namespace tintwarp::test
