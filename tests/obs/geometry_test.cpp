// Source positions, against FFmpeg's v360 and OpenCV.
#include "plugin/formats/registry.h"
#include "tests/formats/images.h"
#include "tests/obs/position_fixture.h"

#include <fmt/format.h>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/stitching/detail/warpers.hpp>

namespace tintwarp::test {
namespace {

namespace fs = std::filesystem;

constexpr double degrees = 180 / M_PI;

using Geometry = PositionTest;
INSTANTIATE_ON_EACH_BACKEND(Geometry);

// Except in its cube maps, v360 spreads a chart's -1 to 1 over the centres of its outer pixels, not their edges.
Positions v360(cv::Size source, cv::Size output, const std::string &options, cv::Size charts)
{
	Positions positions = measurePositions(source, [&](const cv::Mat &waves) {
		cv::Mat words, result;
		waves.convertTo(words, CV_16U, 65535);
		throughFfmpeg(words,
			      fmt::format("v360={}:w={}:h={}:alpha_mask=1", options, output.width, output.height),
			      output)
			.convertTo(result, CV_32F, 1 / 65535.0);
		return result;
	});
	if (charts.area() == 6)
		return positions;
	const cv::Vec2d chart = {double(source.width) / charts.width, double(source.height)};
	return positionsFrom(output, [&](int x, int y) {
		cv::Vec2d at = positions(y, x);
		for (const int i : {0, 1}) {
			const double start = std::floor((at[i] + 0.5) / chart[i]) * chart[i];
			at[i] = start + (at[i] - start) * chart[i] / (chart[i] - 1) - 0.5;
		}
		return at;
	});
}

TEST_P(Geometry, EverySourceMatchesV360)
{
	struct Source {
		const char *ours;
		std::string theirs;
		double fov;
		cv::Size size, charts = {1, 1};
	};
	const auto square = [](const char *name, int fov) {
		return fmt::format("{}:ih_fov={}:iv_fov={}", name, fov, fov);
	};
	const Source sources[] = {
		{"flat", square("flat", 110), 110, {384, 384}},
		{"equirect", "e", 0, {1024, 512}},
		{"half_equirect", "hequirect", 0, {512, 512}},
		{"cylindrical",
		 fmt::format("cylindrical:ih_fov=200:iv_fov={}", 2 * std::atan(100 / degrees) * degrees),
		 200,
		 {512, 512}},
		{"fisheye", square("fisheye", 200), 200, {512, 512}},
		{"equisolid", square("equisolid", 190), 190, {512, 512}},
		{"stereographic", square("sg", 200), 200, {512, 512}},
		{"orthographic", square("og", 170), 170, {448, 448}},
		{"dual_fisheye", square("dfisheye", 190), 190, {1024, 512}, {2, 1}},
		{"cubemap_3x2", "c3x2", 0, {576, 384}, {3, 2}},
		{"cubemap_6x1", "c6x1", 0, {1152, 192}, {6, 1}},
		{"eac", "eac", 0, {768, 512}, {3, 2}},
	};
	for (const Source &source : sources) {
		std::vector<cv::Vec3d> poses = {{17, -11, 23}};
		if (source.charts.area() > 1 || source.ours == std::string("equirect"))
			poses.insert(poses.end(), {{140, 40, -10}, {-115, -42, 0}});
		for (const cv::Vec3d &pose : poses) {
			SCOPED_TRACE(testing::Message() << source.ours << pose);
			const Json settings = {{"source_projection", source.ours},
					       {"source_fov", source.fov},
					       {"view_projection", "flat"},
					       {"view_fov", 70},
					       {"dual_feather", 0},
					       {"yaw", pose[0]},
					       {"pitch", pose[1]},
					       {"roll", pose[2]},
					       {"output_width", 400},
					       {"output_height", 400}};
			const std::string options =
				fmt::format("input={}:output=flat:h_fov=70:v_fov=70:yaw={}:pitch={}:roll={}",
					    source.theirs, pose[0], pose[1], pose[2]);
			Positions expected = v360(source.size, {400, 400}, options, source.charts);
			// Where two lenses meet, either may win.
			const Positions measured = ours(source.size, settings);
			if (source.charts.area() == 2)
				expected.forEach([](cv::Vec2f &at, const int *) {
					at[0] = std::hypot(std::fmod(at[0], 512) - 255.5, at[1] - 255.5) < 242 ? at[0]
													       : NAN;
				});
			expectAgreement(measured, expected, source.size, source.charts);
		}
	}
}

TEST_P(Geometry, EveryViewMatchesV360)
{
	struct View {
		const char *ours;
		std::string theirs;
		double fov;
		cv::Size size;
	};
	const View views[] = {
		{"flat", "flat:h_fov=120:v_fov=120", 120, {400, 400}},
		{"cylindrical",
		 fmt::format("cylindrical:h_fov=150:v_fov={}", 2 * std::atan(75 / degrees) * degrees),
		 150,
		 {400, 400}},
		{"panini", "pannini:h_fov=1", 4 * std::atan(0.5) * degrees, {400, 400}},
		{"equirect", "e", 0, {800, 400}},
		{"fisheye", "fisheye:h_fov=120:v_fov=120", 120, {400, 400}},
		{"stereographic", "sg:h_fov=200:v_fov=200", 200, {500, 500}},
		{"mercator", "mercator", 360, {600, 600}},
		{"cubemap_3x2", "c3x2", 0, {600, 400}},
		{"eac", "eac", 0, {600, 400}},
	};
	const cv::Size source = {256, 128};
	for (const View &view : views) {
		SCOPED_TRACE(view.ours);
		const Json settings = {{"source_projection", "equirect"},
				       {"view_projection", view.ours},
				       {"view_fov", view.fov},
				       {"yaw", 31},
				       {"pitch", 14},
				       {"roll", -8},
				       {"output_width", view.size.width},
				       {"output_height", view.size.height}};
		Positions expected =
			v360(source, view.size, "input=e:output=" + view.theirs + ":yaw=31:pitch=14:roll=-8", {1, 1});
		// EAC's padding is not part of the picture. Ours continues each face's own angles into it, and v360
		// does not.
		if (view.ours == std::string("eac"))
			expected.forEach([](cv::Vec2f &at, const int *i) {
				at[0] = (i[0] + 2) % 200 < 4 || (i[1] + 2) % 600 < 4 ? NAN : at[0];
			});
		expectAgreement(ours(source, settings), expected, source);
	}
}

TEST_P(Geometry, CylinderMatchesOpenCvsWarper)
{
	cv::Mat maps[2];
	const cv::Matx33f camera = {700, 0, 959.5f, 0, 700, 539.5f, 0, 0, 1};
	cv::detail::CylindricalWarper(700).buildMaps({1920, 1080}, camera, cv::Matx33f::eye(), maps[0], maps[1]);
	Positions expected;
	cv::merge(maps, 2, expected);
	const Json settings = {{"view_projection", "cylindrical"},
			       {"source_focal_px", 700},
			       {"view_fov", 1317.0 / 700 * degrees},
			       {"output_width", 1317},
			       {"output_height", 1079}};
	expectAgreement(ours({1920, 1080}, settings), expected, {1920, 1080});
}

// Where OpenCV looks for each pixel of a flat view.
Positions openCv(const Calibration &lens, bool fisheye, cv::Size output, double fov)
{
	const double focal = output.width / 2.0 / std::tan(fov / 2 / degrees);
	const cv::Matx33d camera = {lens.fx, lens.skew, lens.cx, 0, lens.fy, lens.cy, 0, 0, 1};
	const cv::Matx33d view = {focal, 0, (output.width - 1) / 2.0, 0, focal, (output.height - 1) / 2.0, 0, 0, 1};
	const std::vector<double> coefficients(lens.coefficients.begin(),
					       lens.coefficients.begin() + (fisheye ? 4 : 14));
	cv::Mat maps[2];
	if (fisheye)
		cv::fisheye::initUndistortRectifyMap(camera, coefficients, cv::Matx33d::eye(), view, output, CV_32FC1,
						     maps[0], maps[1]);
	else
		cv::initUndistortRectifyMap(camera, coefficients, cv::noArray(), view, output, CV_32FC1, maps[0],
					    maps[1]);
	Positions positions;
	cv::merge(maps, 2, positions);
	return positions;
}

// The Hero 6's SuperView as Gyroflow measured it: from the 16:9 frame to the 4:3 sensor.
cv::Vec2d sensorOfSuperView(cv::Vec2d frame, cv::Size frameSize, Size sensor)
{
	double x = (frame[0] + 0.5) / frameSize.width - 0.5, y = (frame[1] + 0.5) / frameSize.height - 0.5;
	x *= 1 - 0.48 * std::abs(x);
	x *= 0.943396 * (1 + 0.157895 * std::abs(x));
	y *= 0.943396 * (1 + 0.06 * std::abs(2 * y));
	return {(x * 4 / 3 + 0.5) * sensor.width - 0.5, (y + 0.5) * sensor.height - 0.5};
}

// A profile's calibration at one focal length, straight from its JSON and centred as Gyroflow centres it.
Calibration asGyroflowReads(const fs::path &path, double focalLengthMm)
{
	const Json profile = Json::parse(readText(path)), steps = profile.value("interpolations", Json());
	Json stored = profile["fisheye_params"];
	for (const auto &step : steps.items())
		if (step.value().value("focal_length", std::stod(step.key())) == focalLengthMm)
			stored = step.value();
	const Json k = stored["camera_matrix"], d = stored["distortion_coeffs"], &size = profile["calib_dimension"];
	const bool centred = !profile.value("asymmetrical", false);
	return {k[0][0],
		k[1][1],
		centred ? size["w"].get<double>() / 2 : k[0][2].get<double>(),
		centred ? size["h"].get<double>() / 2 : k[1][2].get<double>(),
		0,
		{d[0], d[1], d[2], d[3]},
		focalLengthMm};
}

TEST_P(Geometry, EveryCalibrationMatchesOpenCv)
{
	SKIP_IF_SHADING_IS_SLOW();
	SKIP_WITHOUT_SAMPLES();
	int cameras = 0;
	for (const fs::path &path : fs::recursive_directory_iterator(samplesDir() / "lenses")) {
		const ReadResult<LensFile> file = readLens(path);
		for (int index = 0; file && index < int(file->cameras.size()); index++, cameras++) {
			SCOPED_TRACE(testing::Message() << path << index);
			const LensCamera &camera = file->cameras[index];
			// formats-test holds the other kinds' numbers to what OpenCV's parser reads.
			const Calibration &read = camera.zoomTable[camera.zoomTable.size() / 2];
			const Calibration lens = path.parent_path().filename() == "gyroflow"
							 ? asGyroflowReads(path, read.focalLengthMm)
							 : read;
			const bool fisheye = camera.model != LensModel::Pinhole,
				   superView = camera.digitalLens != DigitalLens::None;
			const cv::Size calibrated = {camera.size.width, camera.size.height};
			const cv::Size source =
				superView ? cv::Size(1920, 1080)
					  : cv::Size(cvRound(calibrated.width / camera.stretch.x), calibrated.height);
			const cv::Size output = source.width > 2000 ? source / 2 : source;
			const double fov =
				std::min(2 * std::atan(calibrated.width / 2.0 / lens.fx) * degrees, 100.0) * 0.9;

			Positions measured =
				ours(source, {{"source_projection", "lens_file"},
					      {"lens_file", path},
					      {"lens_camera", index},
					      {"lens_focal_mm", lens.focalLengthMm},
					      {"lens_model", camera.model == LensModel::Auto ? "fisheye" : "auto"},
					      {"view_projection", "flat"},
					      {"view_fov", fov},
					      {"output_width", output.width},
					      {"output_height", output.height}});
			measured.forEach([&](cv::Vec2f &at, const int *) {
				at = superView ? sensorOfSuperView(at, source, camera.size)
					       : cv::Vec2d((at[0] + 0.5) * camera.stretch.x - 0.5, at[1]);
			});
			expectAgreement(measured, openCv(lens, fisheye, output, fov), calibrated);
		}
	}
	EXPECT_GE(cameras, 21);
}

TEST_P(Geometry, ACalibrationIsRescaledToTheCapture)
{
	const std::string file = folder.write(
		"lens.yaml", "image_width: 640\nimage_height: 480\ndistortion_model: plumb_bob\n"
			     "camera_matrix: {rows: 3, cols: 3, data: [500, 0, 330, 0, 505, 235, 0, 0, "
			     "1]}\ndistortion_coefficients: {rows: 1, cols: 5, data: [-0.2, 0.05, 0.002, 0, 0]}\n");
	const Json settings = {
		{"source_projection", "lens_file"}, {"lens_file", file}, {"view_projection", "flat"}, {"view_fov", 60}};
	// Twice the size, and then also cut to 16:9.
	for (const int height : {960, 720}) {
		const Calibration scaled = {1000, 1010, 660.5, 470.5 - (960 - height) / 2.0, 0, {-0.2, 0.05, 0.002}};
		expectAgreement(ours({1280, height}, settings), openCv(scaled, false, {1280, height}, 60),
				{1280, height});
	}
}

TEST_P(Geometry, CornerPinMatchesOpenCvsHomography)
{
	const cv::Size size = {640, 480};
	const std::vector<cv::Point2f> frame = {{0, 0}, {640, 0}, {640, 480}, {0, 480}},
				       pinned = {{64, 24}, {608, 72}, {672, 432}, {-32, 480}};
	const cv::Matx33d map = cv::getPerspectiveTransform(pinned, frame);
	const Positions expected = positionsFrom(size, [&](int x, int y) {
		const cv::Vec3d at = map * cv::Vec3d(x + 0.5, y + 0.5, 1);
		return cv::Vec2d(at[0] / at[2] - 0.5, at[1] / at[2] - 0.5);
	});
	expectAgreement(ours(size, {{"pin_top_left_x", 10},
				    {"pin_top_left_y", 5},
				    {"pin_top_right_x", -5},
				    {"pin_top_right_y", 15},
				    {"pin_bottom_right_x", 5},
				    {"pin_bottom_right_y", -10},
				    {"pin_bottom_left_x", -5}}),
			expected, size);
}

TEST_P(Geometry, StMapAndViewComposeIntoOneLookUp)
{
	const cv::Size source = {512, 256}, output = {320, 240};
	// Where an output position looks in the view, from the top left.
	const auto warp = [](double u, double v) {
		return cv::Vec2d(0.1 + 0.8 * u + 0.05 * v * v, 0.15 + 0.7 * v + 0.1 * u * v);
	};
	const Painter paintMap = [&](int x, int y) {
		const cv::Vec2d to = warp((x + 0.5) / 160, (y + 0.5) / 120);
		return Vec4{float(to[0]), float(1 - to[1]), 0, 1};
	};
	const Positions expected = positionsFrom(output, [&](int x, int y) {
		const cv::Vec2d view = warp((x + 0.5) / output.width, (y + 0.5) / output.height);
		const double a = 2 * view[0] - 1, b = (2 * view[1] - 1) * 0.75;
		return cv::Vec2d(std::atan(a) + 20 / degrees + M_PI, std::atan2(b, std::hypot(a, 1)) + M_PI / 2) *
			       (256 / M_PI) -
		       cv::Vec2d(0.5, 0.5);
	});
	for (const fs::path &file : {folder.write("map.exr", encodeExr({160, 120}, paintMap)),
				     folder.write("map.png", encodePng({160, 120}, paintMap, {16}))})
		expectAgreement(ours(source, {{"source_projection", "equirect"},
					      {"view_projection", "flat"},
					      {"yaw", 20},
					      {"warp_file", file},
					      {"output_width", output.width},
					      {"output_height", output.height}}),
				expected, source);
}

TEST_P(Geometry, WebcamStrengthFollowsTheDivisionModel)
{
	const cv::Size size = {640, 360};
	const Json settings = {{"view_projection", "flat"},
			       {"source_focal_px", 400},
			       {"view_fov", 2 * std::atan(0.8) * degrees},
			       {"lens_strength", 0.4}};
	const cv::Vec2d centre = {319.5, 179.5};
	const auto withStrength = [&](double strength, int x, int y) {
		const cv::Vec2d ideal = cv::Vec2d(x, y) - centre;
		cv::Vec2d seen = ideal;
		for (int i = 0; i < 50; i++)
			seen = ideal * (1 - strength / 2 * seen.dot(seen) / (320 * 320 + 180 * 180));
		return centre + seen;
	};
	expectAgreement(ours(size, with(settings, {{"lens_trim_vertical", -0.3}, {"lens_trim_horizontal", 0.1}})),
			positionsFrom(size,
				      [&](int x, int y) {
					      return cv::Vec2d(withStrength(0.5, x, y)[0], withStrength(0.1, x, y)[1]);
				      }),
			size);
}

} // namespace
} // namespace tintwarp::test
