// The editor's source in libobs. tests/editor has its maths, and tests/gui the real window.
#include "tests/host/editor_window.h"
#include "tests/obs/driver_fixture.h"

#include <opencv2/imgproc.hpp>

#include <thread>

namespace tintwarp::test {
namespace {

ON_EACH_BACKEND(EditorWindow);

// Left of the column of controls, the pixels of one colour.
cv::Rect areaOf(const cv::Mat &window, const cv::Scalar &color)
{
	cv::Mat same;
	cv::inRange(window.colRange(0, 950), color - cv::Scalar::all(2), color + cv::Scalar::all(2), same);
	return cv::boundingRect(same);
}

TEST_P(EditorWindow, ShowsBeforeAndAfterAndTheColourUnderThePointer)
{
	const cv::Scalar plain = {200, 100, 40, 255}, negative = {55, 155, 215, 255};
	for (const gs_color_space space : {GS_CS_SRGB, GS_CS_SRGB_16F}) {
		const cv::Mat light(36, 64, CV_32FC4,
				    {decodeSrgb(200 / 255.0), decodeSrgb(100 / 255.0), decodeSrgb(40 / 255.0), 1});
		const OBSSource still = makeStill(space == GS_CS_SRGB ? solid({64, 36}, plain) : light, space),
				filter = addTintwarp(still, {{"lut_file", writeCube(2, inverted)}});
		const OBSSource editor = openEditor(filter);
		EXPECT_TRUE(obs_source_showing(still)) << "a camera that is off air plays for the editor";
		Screen screen(editor);
		moveTo(editor, 300, 300, false);
		cv::Mat window;
		// The two swatches beside the numbers.
		const auto shows = [&](int y, const cv::Scalar &color) {
			return worstDifference(window({968, y, 4, 4}), solid({4, 4}, color)) <= 1;
		};
		waitUntil([&] { return window = screen.grab(), shows(172, plain) && shows(200, negative); },
			  "the colours have been read");
		const cv::Rect before = areaOf(window, plain), after = areaOf(window, negative);
		EXPECT_NEAR(before.width, after.width, 2);
		EXPECT_NEAR(after.x, before.br().x, 4);
		EXPECT_NEAR((after.br().x - before.x) / double(before.height), 16 / 9.0, 0.01);
	}
}

TEST_P(EditorWindow, ADragIsOnAirInTheNextFrameAndNoHandleIs)
{
	const cv::Scalar grey = {120, 120, 120, 255};
	const OBSSource still = makeStill(solid({320, 180}, grey)),
			filter = addTintwarp(still, {{"panel_section", "projector"}, {"exposure", 0.001}});
	const OBSSource editor = openEditor(filter);
	Screen screen(still);
	expectReady(filter);
	cv::Rect picture;
	waitUntil([&] { return !(picture = areaOf(screenshot(editor), grey)).empty(); },
		  "the editor shows the picture");
	pressAt(editor, picture.x, picture.y);
	const auto drag = [&](int frame) {
		moveTo(editor, picture.x + (frame + 1) * picture.width / 16, picture.y);
		screenshot(editor);
	};
	for (int i = 1; const cv::Mat &frame : screen.record(6, drag)) {
		std::vector<cv::Mat> channels;
		cv::split(frame, channels);
		EXPECT_NEAR(cv::boundingRect(channels[3].row(1) > 127).x, 20 * i++, 2);
		EXPECT_EQ(cv::countNonZero(channels[0] != channels[2]), 0);
	}
}

TEST_P(EditorWindow, ClosesWhenItsFilterOrViewGoes)
{
	for (int turn = 0; turn < 6; turn++) {
		OBSSource still = makeStill(noise({64, 32})),
			  filter = addTintwarp(still,
					       {{"source_projection", "dual_fisheye"}, {"view_projection", "flat"}}),
			  view = makeView(still);
		const OBSSource editor = openEditor(turn % 3 == 2 ? view : filter);
		Screen screen(editor);
		screen.run(1);
		pressAt(editor, 300, 300);
		std::jthread remover([&] {
			turn % 3 == 0 ? obs_source_filter_remove(still, filter)
				      : obs_source_remove(turn % 3 == 1 ? still : view);
			if (turn >= 3)
				still = filter = view = nullptr;
		});
		waitUntil(
			[&] {
				return screen.run(1, [&](int) { moveTo(editor, 310 + turn, 300); }),
				       obs_source_removed(editor);
			},
			"the editor has closed");
	}
}

using EditorCost = DriverTest;

// OBS draws its windows after its scene, as this scene draws the editor after the source.
TEST_F(EditorCost, TheProjectorTabShowsThePictureOnAirWithoutMakingItAgain)
{
	if (!TINTWARP_BUILT_WITH_CUDA)
		GTEST_SKIP() << "this build has no CUDA, whose launches are counted";
	const cv::Scalar grey = {120, 120, 120, 255};
	const OBSSource still = makeStill(solid({64, 32}, grey)),
			filter = addFilter(still, {{"panel_section", "projector"}, {"pin_top_left_x", 1}});
	const OBSSource scene = sceneOf({still, openEditor(filter)}, {1280, 752});
	Screen screen(scene);
	expectOn(filter, "cuda");
	const auto shownIn = [&](const cv::Mat &frame) { return areaOf(frame.rowRange(32, frame.rows), grey); };
	cv::Rect whole;
	waitUntil([&] { return !(whole = shownIn(screen.grab())).empty(); }, "the editor shows the picture");

	std::vector<int> launches;
	const auto squeeze = [&](int frame) {
		launches.push_back(driver::calls("cuLaunchKernel"));
		obs_source_update(filter, toData({{"pin_top_left_x", 25 * frame}, {"pin_bottom_left_x", 25 * frame}}));
	};
	const std::vector<cv::Mat> frames = screen.record(4, squeeze);
	EXPECT_EQ(launches[3] - launches[1], 2);
	// The editor magnifies each of the 64 columns, and with it the soft edge.
	for (const int i : {1, 2, 3})
		EXPECT_NEAR(shownIn(frames[i]).x, whole.x + whole.width * i / 4.0, whole.width / 32.0) << i;
}

TEST_F(EditorCost, OnceClosedItHoldsNothing)
{
	const OBSSource still = makeStill(noise({64, 32})), filter = addFilter(still, {{"exposure", 1}});
	const OBSWeakSource editor = OBSGetWeakRef(openEditor(filter));
	finishDestroying();
	EXPECT_FALSE(OBSGetStrongRef(editor));
	EXPECT_FALSE(obs_source_showing(still));
}

} // namespace
} // namespace tintwarp::test
