// Sizes, fits, crops, mounts and projector controls.
#include "tests/host/fixture.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <fstream>

namespace tintwarp::test {
namespace {

ON_EACH_BACKEND(Framing);

cv::Mat alphaOf(const cv::Mat &picture)
{
	cv::Mat alpha;
	cv::extractChannel(picture, alpha, 3);
	return alpha;
}

double covered(const cv::Mat &picture)
{
	return cv::mean(picture)[3] / 255;
}

TEST_P(Framing, AutomaticSizesFollowTheContract)
{
	const OBSSource still = makeStill(noise({600, 200}));
	const std::pair<Json, cv::Size> cases[] = {
		{{{"view_projection", "cylindrical"}}, {600, 200}},
		{{{"view_projection", "flat"}, {"source_projection", "fisheye"}}, {320, 180}},
		{{{"view_projection", "equirect"}, {"source_projection", "eac"}}, {600, 300}},
		{{{"view_projection", "eac"}, {"source_projection", "equirect"}}, {600, 400}},
		{{{"view_projection", "flat"}, {"source_projection", "equirect"}, {"output_height", 90}}, {160, 90}},
		{{{"view_projection", "flat"}, {"output_width", 90}, {"output_height", 160}}, {90, 160}},
		{{{"source_projection", "equirect"}, {"output_width", 300}}, {300, 100}},
	};
	for (const auto &[settings, size] : cases) {
		const OBSSource filter = addTintwarp(still, settings);
		EXPECT_EQ(shot(still, filter).size(), size) << settings;
		obs_source_filter_remove(still, filter);
	}
}

TEST_P(Framing, EverySourceTypeFillsEveryViewUntouched)
{
	SKIP_IF_SHADING_IS_SLOW();
	const cv::Mat input = solid({384, 256}, {90, 160, 220, 255});
	const OBSSource still = makeStill(input), filter = addTintwarp(still, {});
	for (const std::string source :
	     {"flat", "equirect", "half_equirect", "cylindrical", "fisheye", "equisolid", "stereographic",
	      "orthographic", "dual_fisheye", "cubemap_3x2", "cubemap_6x1", "eac", "gopro_max"}) {
		for (const std::string view : {"flat", "cylindrical", "panini", "equirect", "fisheye", "stereographic",
					       "mercator", "cubemap_3x2", "eac"}) {
			change(filter,
			       {{"source_projection", source}, {"view_projection", view}, {"output_width", 96}});
			const cv::Mat output = shot(still, filter);
			const bool wholeSphere = source == "equirect" || source == "dual_fisheye" || source == "eac" ||
						 source == "gopro_max" || source.starts_with("cube");
			// A cube has no field of view to narrow. A corner may touch the outline, which shaders place to
			// 0.05 px.
			if (wholeSphere || !(view == "eac" || view == "cubemap_3x2"))
				EXPECT_LE(worstDifference(output, solid(output.size(), {90, 160, 220, 255})),
					  onShaders() ? 2 : 1)
					<< source << " to " << view;
			else
				EXPECT_GT(covered(output), 0.03) << source << " to " << view;
		}
	}
}

TEST_P(Framing, FillNarrowsOnlyAsFarAsItMustAndContainShowsAll)
{
	const cv::Mat input = solid({960, 540}, {200, 200, 200, 255});
	const Json cylinder = {
		{"view_projection", "cylindrical"}, {"source_focal_px", 350}, {"view_fov", 960.0 / 350 * 180 / M_PI}};
	EXPECT_NEAR(covered(filtered(input, with(cylinder, {{"fit", "manual"}}))), 0.59, 0.01);
	EXPECT_EQ(covered(filtered(input, cylinder)), 1);
	EXPECT_LT(covered(filtered(input, with(cylinder, {{"zoom", 0.99}}))), 1);

	// The picture is 540 high in the middle, so that is where it touches.
	const cv::Mat contained = filtered(input, with(cylinder, {{"fit", "contain"}, {"view_fov", 30}}));
	EXPECT_EQ(cv::boundingRect(alphaOf(contained) > 128), cv::Rect(151, 0, 658, 540));
}

TEST_P(Framing, PanningNeverZooms)
{
	const cv::Mat input = photoLike({400, 300});
	const Json narrowed = {
		{"view_projection", "flat"}, {"source_fov", 60}, {"view_fov", 100}, {"zoom", 2}, {"yaw", 12}};
	const cv::Mat expected = filtered(input, with(narrowed, {{"view_fov", 60}, {"fit", "manual"}}));
	EXPECT_LE(worstDifference(filtered(input, narrowed), expected), 1);
}

TEST_P(Framing, CropStereoAndMirrorPickTheRightPixels)
{
	const cv::Mat input = noise({140, 90});
	const Json crop = {{"crop_left", 10}, {"crop_top", 5}, {"crop_right", 30}, {"crop_bottom", 25}};
	EXPECT_EQ(worstDifference(filtered(input, crop), input({10, 5, 100, 60})), 0);
	EXPECT_EQ(worstDifference(filtered(input, with(crop, {{"stereo", "side_by_side"}, {"eye", "right"}})),
				  input({60, 5, 50, 60})),
		  0);
	EXPECT_EQ(worstDifference(filtered(input, with(crop, {{"stereo", "over_under"}})), input({10, 5, 100, 30})), 0);

	// A letterboxed panorama wraps round inside its bars.
	const Json sphere = {
		{"source_projection", "equirect"}, {"view_projection", "flat"}, {"yaw", 175}, {"pitch", 60}};
	EXPECT_LE(worstDifference(filtered(input, with(crop, sphere)), filtered(input({10, 5, 100, 60}), sphere)), 1);
}

TEST_P(Framing, ACeilingFisheyePansRoundTheRoom)
{
	// Red holds the angle off the lens's axis, and green the angle round it.
	const cv::Mat input = paint({400, 400}, [](int x, int y) {
		return cv::Vec4f(std::hypot(x - 199.5, y - 199.5) / 400,
				 0.5 + std::atan2(x - 199.5, 199.5 - y) / (2 * M_PI), 0, 1);
	});
	for (const auto &[mount, yaw, round] : {std::tuple("ceiling", 0, 0), {"ceiling", 70, 70}, {"desk", 70, 110}}) {
		const cv::Mat output = filtered(input,
						{{"source_projection", "fisheye"},
						 {"view_projection", "flat"},
						 {"mount", mount},
						 {"yaw", yaw},
						 {"output_width", 161},
						 {"output_height", 91}},
						GS_CS_SRGB_16F);
		const auto &middle = output.at<cv::Vec4f>(45, 80);
		EXPECT_NEAR(middle[0] * 180, 45, 0.2) << mount;
		EXPECT_NEAR(middle[1] * 360 - 180, round, 0.3) << mount;
		// The horizon, at the lens's rim, is up from a ceiling and down from a desk.
		EXPECT_EQ(output.at<cv::Vec4f>(0, 80)[0] > middle[0], mount == std::string("ceiling"));
	}
}

TEST_P(Framing, ALensThatNamesNoModelIsAskedAboutAndNothingShowsPastItsFold)
{
	// As a fisheye, the radius angle (1 - 0.25 angle^2) turns back at 2 / sqrt(3) radians.
	const std::string file = folder.write(
		"lens.json",
		R"({"image_width": 400, "image_height": 400, "camera_matrix": [[200, 0, 199.5], [0, 200, 199.5], [0, 0, 1]],
		"distortion_coefficients": [-0.25, 0, 0, 0]})");
	const cv::Mat input = noise({400, 400});
	const OBSSource still = makeStill(input);
	const OBSSource filter = addTintwarp(still, {{"source_projection", "lens_file"},
						     {"lens_file", file},
						     {"view_projection", "fisheye"},
						     {"view_fov", 200},
						     {"fit", "manual"}});
	Screen screen(still);
	const Json status = settled(filter);
	EXPECT_EQ(status["state"], "error");
	EXPECT_TRUE(says(status, "pinhole or a fisheye")) << status;
	EXPECT_EQ(worstDifference(screen.grab(), input), 0);

	change(filter, {{"lens_model", "fisheye"}});
	expectReady(filter);
	const cv::Mat alpha = alphaOf(screen.grab());
	const double fold = 2 / std::sqrt(3) * 180 / M_PI * 2;
	alpha.forEach<uchar>([&](uchar value, const int *at) {
		const double radius = std::hypot(at[0] - 199.5, at[1] - 199.5);
		EXPECT_TRUE(radius > fold ? value == 0 : radius > fold - 1.7 || value == 255) << radius;
	});
}

TEST_P(Framing, ALensThatFoldsNearItsCentreIsCalledFaulty)
{
	// The radius r (1 - 4 r^2) turns back at 0.192, which is 96 of the 320 pixels to the edge.
	const std::string file =
		folder.write("lens.yaml", "K: [500, 500, 320, 240]\nD: [-4, 0, 0, 0, 0]\nDIM: [640, 480]\n");
	const OBSSource still = makeStill(noise({64, 48}));
	const OBSSource filter = addTintwarp(
		still, {{"source_projection", "lens_file"}, {"lens_file", file}, {"view_projection", "flat"}});
	const Screen screen(still);
	const Json status = settled(filter);
	EXPECT_EQ(status["state"], "error");
	EXPECT_TRUE(says(status, "lens.yaml: the calibration is faulty: its distortion folds back 30%")) << status;
}

TEST_P(Framing, TheDomeMeshGivesItsPositionsAndIntensities)
{
	SKIP_WITHOUT_SAMPLES();
	const std::filesystem::path file = samplesDir() / "lenses/dome/standard_16x9.data";
	const cv::Mat input = paint({512, 512}, [](int x, int y) {
		return cv::Vec4f(decodeSrgb((x + 0.5) / 512), decodeSrgb(1 - (y + 0.5) / 512), 1, 1);
	});
	// Ten pixels to a cell, so that a cell's middle is the corner of four.
	const cv::Mat_<cv::Vec4f> output =
		filtered(input, {{"warp_file", file}, {"output_width", 990}, {"output_height", 590}}, GS_CS_SRGB_16F);
	std::ifstream text(file);
	std::vector<double> numbers(std::istream_iterator<double>(text), {});
	const cv::Mat_<cv::Vec<double, 5>> nodes(60, 100, reinterpret_cast<cv::Vec<double, 5> *>(&numbers[3]));
	int compared = 0;
	for (int row = 0; row < 59; row++)
		for (int column = 0; column < 99; column++) {
			cv::Mat lows, highs;
			const cv::Mat corners = nodes({column, row, 2, 2}).clone().reshape(1, 4);
			cv::reduce(corners, lows, 0, cv::REDUCE_MIN);
			cv::reduce(corners, highs, 0, cv::REDUCE_MAX);
			if (std::min({lows.at<double>(2), lows.at<double>(3), lows.at<double>(4),
				      1 - highs.at<double>(2), 1 - highs.at<double>(3)}) < 0.02)
				continue;
			const cv::Scalar light = cv::mean(output({column * 10 + 4, (58 - row) * 10 + 4, 2, 2}));
			const double intensity = cv::mean(corners.col(4))[0];
			ASSERT_NEAR(encodeSrgb(light[2]), intensity, 0.002) << row << " " << column;
			ASSERT_NEAR(encodeSrgb(light[0]), cv::mean(corners.col(2))[0] * intensity, 0.002);
			ASSERT_NEAR(encodeSrgb(light[1]), cv::mean(corners.col(3))[0] * intensity, 0.002);
			compared++;
		}
	EXPECT_GT(compared, 2000);
}

TEST_P(Framing, TwoBlendedProjectorsAddUpToOne)
{
	const cv::Mat input = paint({200, 10}, [](int, int) { return cv::Vec4f(0.6f, 0.6f, 0.6f, 1); });
	const cv::Mat left = filtered(input, {{"blend_right", 20}}, GS_CS_SRGB_16F),
		      right = filtered(input, {{"blend_left", 20}}, GS_CS_SRGB_16F);
	EXPECT_LT(worstDifference(left.colRange(160, 200) + right.colRange(0, 40),
				  cv::Mat(10, 40, CV_32FC4, {0.6, 0.6, 0.6, 2})),
		  1e-3);
	EXPECT_LT(worstDifference(left.colRange(0, 160), input.colRange(0, 160)), 1e-3);
	EXPECT_LT(left.at<cv::Vec4f>(0, 199)[0], 0.01);
}

TEST_P(Framing, TestPicturesFollowTheWarpAndTheView)
{
	const cv::Mat input = noise({320, 160});
	const cv::Mat board =
		filtered(input, {{"test_pattern", "checkerboard"}, {"pin_top_left_x", 50}, {"pin_bottom_left_x", 50}});
	const cv::Mat expected = paintBytes(input.size(), [](int x, int y) {
		const auto code = cv::saturate_cast<uchar>(255 * encodeSrgb((x / 10 + y / 20) % 2 ? 0.02 : 0.8));
		return x < 160 ? cv::Vec4b() : cv::Vec4b(code, code, code, 255);
	});
	// Outside the picture, inside its circle, and between that and its border.
	for (const cv::Rect part : {cv::Rect(0, 0, 160, 160), {216, 32, 48, 96}, {162, 20, 40, 120}})
		EXPECT_EQ(worstDifference(board(part), expected(part)), 0) << part;
	const cv::Vec4b orange(255, 124, 0, 255);
	for (const auto &[x, y, color] : {std::tuple(161, 3, cv::Vec4b(255, 0, 0, 255)),
					  {318, 3, {0, 255, 0, 255}},
					  {318, 156, {0, 0, 255, 255}},
					  {161, 156, {255, 255, 0, 255}},
					  {200, 0, orange},
					  {200, 159, orange}})
		EXPECT_EQ(board.at<cv::Vec4b>(y, x), color) << x << " " << y;
	EXPECT_LT(board.at<cv::Vec4b>(8, 242)[2], board.at<cv::Vec4b>(8, 242)[0] - 50) << "the circle";

	const cv::Mat_<cv::Vec4b> grid = filtered(input, {{"test_pattern", "grid"},
							  {"source_projection", "equirect"},
							  {"view_projection", "equirect"},
							  {"yaw", 30},
							  {"output_width", 1440}});
	EXPECT_EQ(grid(360, 10), cv::Vec4b(0, 255, 0, 255));
	EXPECT_EQ(grid(330, 600), cv::Vec4b(255, 0, 0, 255));
	EXPECT_EQ(grid(300, 10), cv::Vec4b(255, 255, 255, 255));
	EXPECT_LT(grid(330, 630)[0], 40);
}

TEST_P(Framing, TheTestPictureIsBentByTheLensCorrectionAsTheSourceWouldBe)
{
	const cv::Mat input = noise({320, 180}), board = filtered(input, {{"test_pattern", "checkerboard"}});
	const Json lens = {{"view_projection", "flat"}, {"lens_strength", 0.5}, {"fit", "contain"}};
	const cv::Mat bent = filtered(input, with(lens, {{"test_pattern", "checkerboard"}}));
	const auto meanDifference = [&](const cv::Mat &other) {
		return cv::norm(bent, other, cv::NORM_L1) / double(bent.total() * 4);
	};
	EXPECT_LT(meanDifference(filtered(board, lens)), 5);
	EXPECT_GT(meanDifference(board), 40);
}

TEST_P(Framing, FillShowsNoEmptyEdgeAtAnyPoseOrLevel)
{
	SKIP_IF_SHADING_IS_SLOW();
	const cv::Mat input = solid({320, 180}, {200, 200, 200, 255});
	const std::string lens =
		folder.write("lens.yaml", "K: [200, 200, 150, 95]\nD: [-0.25, 0.07, 0.002, 0, 0]\nDIM: [320, 180]\n");
	const Json sources[] = {Json::object(),
				{{"lens_strength", 0.5}},
				{{"lens_strength", -0.3}},
				{{"source_projection", "lens_file"}, {"lens_file", lens}}};
	cv::RNG random(1);
	const auto maybe = [&](double most) { return random(2) ? random.uniform(-most, most) : 0; };
	for (const Json &source : sources) {
		const OBSSource still = makeStill(input), filter = addTintwarp(still, source);
		Screen screen(still);
		for (int turn = 0; turn < 15; turn++) {
			const Json pose = {{"view_projection", turn % 3 ? "flat" : "panini"},
					   {"yaw", maybe(120)},
					   {"pitch", maybe(60)},
					   {"roll", maybe(60)},
					   {"zoom", 1 + std::abs(maybe(3))},
					   {"level_pitch", maybe(40)},
					   {"level_roll", maybe(20)}};
			change(filter, pose);
			expectReady(filter);
			double least = 0;
			cv::minMaxLoc(alphaOf(screen.grab()), &least);
			EXPECT_GE(least, onShaders() ? 245 : 254) << source << pose;
		}
	}
}

TEST_P(Framing, AShapeThatFoldsKeepsTheLastGoodOneAndSaysWhy)
{
	const cv::Mat input = noise({64, 32});
	const std::tuple<Json, Json, const char *> cases[] = {
		{{{"pin_top_left_x", 20}}, {{"pin_top_left_x", 80}, {"pin_top_left_y", 80}}, "pinned corners cross"},
		{{{"quad_top_left_x", 20}}, {{"quad_top_left_x", 120}}, "board's corners cross"},
		{{{"grid_points", "3x2 0 0 10 0 0 0 0 0 0 0 0 0"}},
		 {{"grid_points", "3x2 0 0 60 0 0 0 0 0 0 0 0 0"}},
		 "grid folds"}};
	for (const auto &[good, folded, cause] : cases) {
		const OBSSource still = makeStill(input), filter = addTintwarp(still, good);
		Screen screen(still);
		expectReady(filter);
		const cv::Mat before = screen.grab();
		EXPECT_GT(worstDifference(before, input), 50);
		const Json &bad = folded;
		for (const cv::Mat &frame : screen.record(4, [&](int) { obs_source_update(filter, toData(bad)); }))
			EXPECT_EQ(worstDifference(frame, before), 0) << folded;
		const Json status = settled(filter);
		EXPECT_EQ(status["state"], "error");
		EXPECT_TRUE(says(status, cause)) << status;
		const OBSSourceAutoRelease copy = obs_source_duplicate(still, "copy", true);
		setStill(copy, input);
		EXPECT_EQ(worstDifference(Screen(copy).grab(), before), 0) << "Studio Mode's copy, " << folded;

		// With no good shape before it, the picture is left alone.
		const OBSSource other = makeStill(input), opened = addTintwarp(other, folded);
		Screen second(other);
		EXPECT_TRUE(says(settled(opened), cause));
		EXPECT_EQ(worstDifference(second.grab(), input), 0) << folded;
	}
}

} // namespace
} // namespace tintwarp::test
