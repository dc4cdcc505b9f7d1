// The source tintwarp_view: its picture, and its tie to a camera.
#include "tests/formats/images.h"
#include "tests/host/fixture.h"

#include <gmock/gmock.h>

#include <future>
#include <thread>
#include <utility>

namespace tintwarp::test {
namespace {

using testing::Contains;
using testing::Not;

ON_EACH_BACKEND(Views);

TEST_P(Views, EachIsTheFiltersPictureWithItsSettingsWhateverTheFilterShows)
{
	const cv::Mat sphere = noise({512, 256});
	const Json camera = {{"source_projection", "equirect"},
			     {"level_pitch", 7},
			     {"level_roll", -4},
			     {"lut_file", writeCube(9, sampleLook)},
			     {"exposure", -0.3}};
	const Json shots[] = {{{"view_projection", "flat"}, {"yaw", 170}, {"zoom", 3}},
			      {{"view_projection", "stereographic"}, {"pitch", -90}, {"output_width", 200}},
			      {{"view_projection", "none"}, {"mirror", true}}};
	for (const Json &shown : {Json::object(), Json{{"view_projection", "flat"},
						       {"yaw", 20},
						       {"zoom", 4},
						       {"output_width", 32},
						       {"wipe", 50},
						       {"pin_top_left_x", 9}}}) {
		const OBSSource still = makeStill(sphere), filter = addTintwarp(still, with(camera, shown));
		const Screen alsoShown(still);
		for (const Json &settings : shots) {
			const OBSSource view = makeView(still, settings);
			EXPECT_EQ(worstDifference(shot(view, view), filtered(sphere, with(camera, settings))), 0)
				<< settings << shown;
		}
	}
}

TEST_P(Views, ACameraWithNoFilterIsFlatAndReadAtFullResolution)
{
	// Larger than the canvas.
	const cv::Mat picture = noise({1024, 512});
	const OBSSource still = makeStill(picture);
	const OBSSource whole = makeView(still, {{"backend", GetParam()}}),
			close = makeView(still, {{"backend", GetParam()}, {"zoom", 4}, {"output_width", 256}});
	EXPECT_EQ(obs_source_get_width(close), 256) << "before any tick";
	EXPECT_LE(worstDifference(shot(whole, whole), picture), onShaders() ? 1 : 0);
	EXPECT_LE(worstDifference(shot(close, close), picture({384, 192, 256, 128})), onShaders() ? 1 : 0);

	const OBSSource plain = makeView(still, {{"view_projection", "none"}});
	EXPECT_EQ(worstDifference(Screen(plain).record(2).back(), picture), 0);
}

TEST_P(Views, SeeTheFiltersAheadOfTintwarpAndLeaveThoseAfterItAlone)
{
	const cv::Mat picture = noise({128, 32}), negative = mapCodes(picture, inverted);
	const OBSSource still = makeStill(picture, GS_CS_SRGB, true);
	addFilter(still, {{"left", 64}}, "crop_filter");
	addTintwarp(still, {{"lut_file", writeCube(2, inverted)}});
	addFilter(still, {{"right", 32}}, "crop_filter");
	const OBSSource view = makeView(still);
	for (const bool viewFirst : {true, false}) {
		const OBSSource scene = viewFirst ? sceneOf({view, still}) : sceneOf({still, view});
		const cv::Mat frame = shot(scene, view);
		EXPECT_LE(worstDifference(slot(frame, !viewFirst), negative.colRange(64, 128)), 1);
		EXPECT_LE(worstDifference(slot(frame, viewFirst).colRange(0, 32), negative.colRange(64, 96)), 1);
	}
}

TEST_P(Views, KeepHdrAndSoftEdges)
{
	const cv::Mat bright(32, 64, CV_32FC4, {4, 2, 0.5, 1});
	const OBSSource hdr = makeStill(bright, GS_CS_709_EXTENDED), filter = addTintwarp(hdr, {{"exposure", 1}}),
			view = makeView(hdr);
	EXPECT_LT(worstDifference(shot(view, view), cv::Mat(32, 64, CV_32FC4, {8, 4, 1, 1})), 0.02);

	// An Image source multiplies codes by alpha, and a filter on its view must undo just that.
	const auto image = [&](Vec4 color) {
		const std::string file =
			folder.write(freshName() + ".png",
				     encodePng({64, 32}, [&](int, int) { return color; }, {8, PngColor::Rgba}));
		return makeSource("image_source", {{"file", file}});
	};
	const OBSSource soft = image({0.8f, 0.4f, 0.2f, 0.4f}), inverse = image({0.2f, 0.6f, 0.8f, 0.4f});
	const OBSSource ofSoft = makeView(soft), onView = addTintwarp(ofSoft, {{"lut_file", writeCube(2, inverted)}});
	settled(ofSoft);
	EXPECT_LE(worstDifference(shot(ofSoft, onView), Screen(inverse).grab()), 2);
}

class Link : public ObsTest {
protected:
	static std::string cameraName(obs_source_t *view)
	{
		return obs_data_get_string(OBSDataAutoRelease(obs_source_get_settings(view)), "camera");
	}

	static void expectProblem(obs_source_t *view, const std::string &cause)
	{
		const Json status = settled(view);
		EXPECT_EQ(status["state"], "error");
		EXPECT_TRUE(says(status, cause)) << status;
	}

	const cv::Mat picture = noise({64, 32});
	OBSSource still = makeStill(picture);
};

TEST_F(Link, KeepsTheCameraPlayingJustWhileTheViewIs)
{
	OBSSource view = makeView(still);
	const auto waitFor = [&](bool showing, bool active) {
		waitUntil([&] { return obs_source_showing(still) == showing && obs_source_active(still) == active; },
			  "the camera follows its view");
	};
	settled(view);
	EXPECT_FALSE(obs_source_showing(still));
	obs_source_inc_showing(view);
	waitFor(true, false);
	obs_set_output_source(1, view);
	waitFor(true, true);

	// libobs mixes the sound of whatever is in this tree.
	int children = 0;
	obs_source_enum_active_tree(
		view, [](obs_source_t *, obs_source_t *, void *count) { ++*static_cast<int *>(count); }, &children);
	EXPECT_EQ(children, 0);
	EXPECT_FALSE(obs_source_get_output_flags(view) & OBS_SOURCE_AUDIO);

	obs_set_output_source(1, nullptr);
	view = nullptr;
	waitFor(false, false);
}

TEST_F(Link, FollowsARenameWithNoBreak)
{
	const OBSSource view = makeView(still);
	Screen screen(view);
	settled(view);
	for (const cv::Mat &frame : screen.record(
		     6, [&](int turn) { obs_source_set_name(still, ("<Desk> " + std::to_string(turn)).c_str()); }))
		EXPECT_EQ(worstDifference(frame, picture), 0);
	EXPECT_EQ(cameraName(view), "<Desk> 5");

	// A filter of that name is another thing.
	const OBSSourceAutoRelease filter = obs_source_create("crop_filter", "<Desk> 5", nullptr, nullptr);
	obs_source_set_name(filter, "Crop");
	EXPECT_EQ(cameraName(view), "<Desk> 5");
}

TEST_F(Link, WaitsForACameraThatIsMissingOrRemoved)
{
	expectProblem(makeView(nullptr), "choose a camera");
	const OBSSource view = makeView(nullptr, {{"camera", "Stage"}}), scene = sceneOf({view}, {64, 32});
	Screen screen(scene);
	for (int turn = 0; turn < 2; turn++) {
		expectProblem(view, "no video source called 'Stage'");
		EXPECT_EQ(cv::sum(screen.grab())[3], 0);
		const OBSSource stage = makeStill(picture);
		obs_source_set_name(stage, "Stage");
		EXPECT_EQ(settled(view)["state"], "ready");
		EXPECT_EQ(worstDifference(screen.grab(), picture), 0);
		obs_source_remove(stage);
	}
}

TEST_F(Link, NeverShowsACameraThatIsStillLoadingItsLook)
{
	const OBSSource view = makeView(nullptr, {{"camera", "Late"}}), scene = sceneOf({view}, {64, 32});
	const std::string slow = writeCube(65, inverted);
	Screen screen(scene);
	settled(view);
	int graded = 0;
	const auto arrive = [&](int frame) {
		if (frame == 0) {
			addFilter(still, {{"lut_file", slow}});
			obs_source_set_name(still, "Late");
		}
	};
	for (bool first = true; graded == 0; first = false) {
		for (const cv::Mat &frame : screen.record(10, [&](int i) { arrive(first ? i : 1); })) {
			graded += cv::sum(frame)[3] > 0;
			ASSERT_TRUE(graded == 0 || worstDifference(frame, mapCodes(picture, inverted)) <= 1);
		}
	}
}

// A tick holds libobs's list of sources while it waits for the graphics context, and a source's last release needs
// that list.
TEST_F(Link, AScreenshotDoesNotWaitForLibobsWhenItsCameraGoesMeanwhile)
{
	static std::function<void()> onDraw; // guarded by the graphics lock
	registerMarker("vanishing", [](void *, gs_effect_t *) {
		if (onDraw)
			std::exchange(onDraw, nullptr)();
	});
	OBSSourceAutoRelease camera = obs_source_create("vanishing", freshName().c_str(), nullptr, nullptr);
	const OBSSource view = makeView(camera), shelf = sceneOf({view});
	settled(view);

	struct Signals {
		std::promise<void> listTaken, shotTaken;
		bool inTime = false;
	} signals;
	std::jthread lister;
	obs_enter_graphics();
	onDraw = [&] {
		lister = std::jthread([&] {
			obs_enum_sources(
				[](void *data, obs_source_t *) {
					Signals &shared = *static_cast<Signals *>(data);
					shared.listTaken.set_value();
					shared.inTime = shared.shotTaken.get_future().wait_for(
								std::chrono::seconds(10)) == std::future_status::ready;
					return false;
				},
				&signals);
		});
		signals.listTaken.get_future().wait();
		camera = nullptr;
	};
	screenshot(view);
	onDraw = nullptr;
	obs_leave_graphics();
	signals.shotTaken.set_value();
	ASSERT_TRUE(lister.joinable()) << "the camera was not drawn";
	lister.join();
	EXPECT_TRUE(signals.inTime);
	expectProblem(view, "no video source");
}

TEST_F(Link, RefusesACycleAndRecovers)
{
	const OBSSource inner = sceneOf({still}, {64, 32}), view = makeView(inner), outer = sceneOf({view}, {64, 32});
	Screen screen(outer);
	EXPECT_EQ(settled(view)["state"], "ready");
	obs_sceneitem_t *item = obs_scene_add(obs_scene_from_source(inner), view);
	ASSERT_TRUE(item);
	expectProblem(view, "cycle");
	obs_sceneitem_remove(item);
	EXPECT_EQ(settled(view)["state"], "ready");
	EXPECT_EQ(worstDifference(screen.grab(), picture), 0);

	const OBSSource second = makeView(view);
	for (const OBSSource &camera : {view, second, outer}) {
		change(view, {{"camera", obs_source_get_name(camera)}});
		expectProblem(view, "cycle");
	}
}

TEST_F(Link, HasItsOwnPresetsKeysAndProcs)
{
	const OBSSource filter = addFilter(still, {{"source_projection", "equirect"}, {"view_projection", "flat"}});
	const OBSSource view = makeView(still, {{"preset_2_stored", true}, {"preset_2_yaw", 90}, {"move_seconds", 30}}),
			other = makeView(still);
	const auto labels = [&] {
		std::vector<std::string> all;
		for (const auto &[name, key] : hotkeysOf(view))
			all.push_back(key.second);
		return all;
	};
	settled(view);
	EXPECT_THAT(labels(), Contains("Cut to preset 2"));
	change(view, {{"preset_2_name", "Choir"}});
	settled(view);
	EXPECT_THAT(labels(), testing::AllOf(Contains("Cut to preset 2 (Choir)"), Contains("Go to preset 2 (Choir)"),
					     Not(Contains("Go to preset 2"))));

	// Studio Mode's copy starts from the live pose, and the original's keys reach it.
	pressHotkey(view, "cut_2");
	settled(view);
	EXPECT_EQ(poseOf(view)["yaw"], 90);
	const OBSSourceAutoRelease copy = obs_source_duplicate(view, "copy", true);
	EXPECT_EQ(worstDifference(screenshot(copy), screenshot(view)), 0);
	callProc(view, "move_to", {{"yaw", -30.0}, {"seconds", 0.0}});
	settled(view);
	EXPECT_EQ(poseOf(copy)["yaw"], -30);
	change(view, {{"cut_to_preset", "Choir"}});
	settled(view);
	EXPECT_EQ(poseOf(copy)["yaw"], 90);
	for (const OBSSource &untouched : {filter, other})
		EXPECT_EQ(poseOf(untouched)["yaw"], 0);
}

TEST_F(Link, AHeldKeyStopsAtThePicturesEdge)
{
	const OBSSource view = makeView(still, {{"zoom", 2}, {"pan_speed", 360}});
	Screen screen(view);
	settled(view);
	pressHotkey(view, "hold_right");
	const double edge = 35 - std::atan(std::tan(35 * M_PI / 180) / 2) * 180 / M_PI;
	waitUntil([&] { return poseOf(view)["yaw"] > edge - 0.05; }, "the camera is at the edge");
	EXPECT_EQ(cv::mean(screen.record(30).back())[3], 255);
	EXPECT_LT(poseOf(view)["yaw"], edge + 0.01);
}

} // namespace
} // namespace tintwarp::test
