// The tools as a script starts them, from `run_tool` to the picture on air. tests/solvers has their accuracy.
#include "tests/host/fixture.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace tintwarp::test {
namespace {

using testing::HasSubstr;

ON_EACH_BACKEND(Tools);

// Once a tool that has just been asked for is over.
std::string outcomeOf(obs_source_t *filter, Screen &screen)
{
	screen.run(3);
	return settled(filter)["message"];
}

bool isGrey(const cv::Vec4b &pixel)
{
	return std::max({pixel[0], pixel[1], pixel[2]}) - std::min({pixel[0], pixel[1], pixel[2]}) <= 1;
}

cv::Mat dualFisheye(double fov)
{
	return throughFfmpeg(photoLike({2048, 1024}),
			     fmt::format("v360=e:dfisheye:h_fov={0}:v_fov={0}:w=1280:h=640", fov), {1280, 640});
}

TEST_P(Tools, ANewFilterBalancesWhatIsAtAPointOfItsOutputAndCanUndoIt)
{
	const cv::Vec4b warm = {170, 140, 105, 255};
	const OBSSource still = makeStill(paintBytes(
				{160, 90},
				[&](int x, int) { return x >= 80 && x < 120 ? warm : cv::Vec4b(40, 90, 200, 255); })),
			filter = addTintwarp(still, {{"view_projection", "flat"},
						     {"crop_left", 80},
						     {"run_tool", "white_balance"},
						     {"tool_x", 20},
						     {"tool_y", 50}});
	Screen screen(still);
	expectReady(filter);
	const auto onAir = [&] { return screen.grab().at<cv::Vec4b>(45, 10); };
	EXPECT_TRUE(isGrey(onAir())) << onAir();
	EXPECT_EQ(storedSettings(filter)["run_tool"], "");

	change(filter, {{"run_tool", "undo"}});
	outcomeOf(filter, screen);
	EXPECT_EQ(onAir(), warm);
}

TEST_P(Tools, MatchesACameraThatIsOffAirAsItIsGraded)
{
	const cv::Mat scene = photoLike({320, 180});
	const OBSSource still = makeStill(scene), filter = addTintwarp(still, Json::object()),
			reference = makeStill(scene),
			grade = addTintwarp(reference, {{"exposure", -0.6}, {"temperature", 25}});
	const cv::Mat wanted = shot(reference, grade);
	Screen screen(still);
	change(filter, {{"run_tool", "match"}, {"tool_reference", obs_source_get_name(reference)}});
	const std::string outcome = outcomeOf(filter, screen);
	EXPECT_LT(cv::norm(screen.grab(), wanted, cv::NORM_L1), 0.1 * cv::norm(scene, wanted, cv::NORM_L1)) << outcome;
	waitUntil([&] { return !obs_source_showing(reference); }, "the reference has been let go");
}

TEST_P(Tools, StitchesWhatFfmpegDrewWithNoRims)
{
	SKIP_IF_SHADING_IS_SLOW();
	const OBSSource still = makeStill(dualFisheye(200)),
			filter = addTintwarp(still,
					     {{"output_width", 64}, {"output_height", 36}, {"run_tool", "stitch"}});
	Screen screen(still);
	expectReady(filter);
	const Json stored = storedSettings(filter);
	EXPECT_EQ(stored["source_projection"], "dual_fisheye");
	for (const std::string lens : {"front", "back"})
		EXPECT_NEAR(stored.value(lens + "_fov", 0.), 200, 1);
	for (const char *angle : {"back_yaw", "back_pitch", "back_roll"})
		EXPECT_NEAR(stored.value(angle, 9.), 0, 0.5) << angle;
}

TEST_P(Tools, LevelsACalibratedCameraForItsViewsAndLeavesItAsItComes)
{
	const std::string lens = folder.write(
		"lens.yaml", "image_width: 400\nimage_height: 400\ndistortion_model: plumb_bob\n"
			     "camera_matrix: {rows: 3, cols: 3, data: [300, 0, 199.5, 0, 300, 199.5, 0, 0, 1]}\n"
			     "distortion_coefficients: {rows: 1, cols: 5, data: [-0.001, 0, 0, 0, 0]}\n");
	const OBSSource camera = makeStill(noise({400, 400})),
			filter = addTintwarp(camera, {{"source_projection", "lens_file"}, {"lens_file", lens}}),
			view = makeView(camera, {{"output_width", 64}});
	Screen screen(view);
	settled(view);
	screen.run(3);
	change(filter, {{"run_tool", "level"}, {"tool_points", "20 10 12 90; 88 10 80 90"}});
	const std::string outcome = outcomeOf(filter, screen);
	EXPECT_NEAR(std::abs(storedSettings(filter).value("level_roll", 0.)), std::atan(0.1) * 180 / M_PI, 0.1)
		<< outcome;
	EXPECT_EQ(storedSettings(filter).value("view_projection", "none"), "none");
}

TEST_P(Tools, LevelsTwoPostsThatLeanAlike)
{
	const OBSSource large = makeStill(noise({1000, 1000})),
			filter = addTintwarp(large,
					     {{"run_tool", "level"}, {"tool_points", "20 10 12 90; 88 10 80 90"}});
	Screen screen(large);
	expectReady(filter);
	EXPECT_NEAR(std::abs(storedSettings(filter).value("level_roll", 0.)), std::atan(0.1) * 180 / M_PI, 0.01);
}

using ToolRuns = ObsTest;

TEST_F(ToolRuns, ARefusalNamesItsCauseAndChangesNothing)
{
	const cv::Mat black = solid({640, 320}, {0, 0, 0, 255});
	const OBSSource still = makeStill(black), filter = addFilter(still, {{"backend", "cpu"}});
	Screen screen(still);
	const std::pair<Json, const char *> refusals[] = {
		{{{"run_tool", "sharpen"}}, "no tool 'sharpen'"},
		{{{"run_tool", "stitch"}}, "blank"},
		{{{"run_tool", "white_balance"}}, "dark"},
		{{{"run_tool", "level"}}, "two things"},
		{{{"run_tool", "level"}, {"tool_points", "1 2 3"}}, "pairs of numbers"},
		{{{"run_tool", "level"}, {"tool_points", "1 2 3 400"}}, "outside the picture"},
		{{{"run_tool", "match"}}, "another source"},
		{{{"run_tool", "match"}, {"tool_reference", "<b>{}"}}, "'<b>{}'"}};
	for (const auto &[request, cause] : refusals) {
		change(filter, request);
		EXPECT_THAT(outcomeOf(filter, screen), HasSubstr(cause));
		EXPECT_EQ(worstDifference(screen.grab(), black), 0);
	}
	for (const Json stored = storedSettings(filter); const auto &[key, value] : stored.items())
		EXPECT_THAT(key, testing::MatchesRegex("backend|instance_id|.*version|run_tool|tool_.*"));
}

TEST_F(ToolRuns, FramesGoOnWhileOneRunsUntilItIsCancelled)
{
	const cv::Mat scene = photoLike({320, 180});
	const OBSSource still = makeStill(scene), filter = addFilter(still, {{"backend", "cpu"}, {"run_tool", "lens"}});
	Screen screen(still);
	waitUntil([&] { return says(statusOf(filter), "board"); }, "the tool asks for a board");
	for (const cv::Mat &frame : screen.record(20))
		EXPECT_EQ(worstDifference(frame, scene), 0);
	EXPECT_EQ(statusOf(filter)["state"], "loading");
	EXPECT_EQ(statusOf(filter)["tool"], "lens");

	change(filter, {{"run_tool", "cancel"}});
	outcomeOf(filter, screen);
	EXPECT_EQ(statusOf(filter)["state"], "ready");
	EXPECT_EQ(statusOf(filter)["tool"], "");
}

// The sanitizers judge the rest.
TEST_F(ToolRuns, AFilterMayGoAtAnyMomentOfASolve)
{
	const OBSSource still = makeStill(dualFisheye(195)), reference = makeStill(photoLike({320, 180}));
	Screen screen(reference);
	for (const char *tool : {"stitch", "match", "lens"}) {
		for (const int frames : {1, 4, 8, 30}) {
			OBSSource filter = addFilter(still, {{"backend", "cpu"},
							     {"run_tool", tool},
							     {"tool_reference", obs_source_get_name(reference)}});
			const OBSWeakSource watched = OBSGetWeakRef(filter);
			screen.run(frames);
			obs_source_filter_remove(still, filter);
			filter = nullptr;
			waitUntil([&] { return !OBSGetStrongRef(watched) && !obs_source_showing(still); },
				  "the filter has gone and its source is at rest");
		}
	}
}

} // namespace
} // namespace tintwarp::test
