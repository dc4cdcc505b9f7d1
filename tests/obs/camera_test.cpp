// Steering the virtual camera through procs, hotkeys and settings.
#include "tests/host/fixture.h"

#include <future>
#include <thread>
#include <utility>

namespace tintwarp::test {
namespace {

class VirtualCamera : public ObsTest {
protected:
	void waitFor(const char *axis, double value, obs_source_t *of = nullptr) const
	{
		waitUntil([&] { return std::abs(poseOf(of ? of : filter.Get())[axis].get<double>() - value) < 1e-3; },
			  axis + (" is " + std::to_string(value)));
	}

	void press(const std::string &action, bool down = true) const { pressHotkey(still, action, down); }

	// Of the source and its filter. Studio Mode's are private.
	std::pair<OBSSource, OBSSource> copyOf(obs_source_t *source, bool isPrivate) const
	{
		const OBSSourceAutoRelease copy = obs_source_duplicate(source, freshName().c_str(), isPrivate);
		setStill(copy, sphere);
		return {copy.Get(),
			OBSSourceAutoRelease(obs_source_get_filter_by_name(copy, obs_source_get_name(filter))).Get()};
	}

	using Properties = std::unique_ptr<obs_properties_t, void (*)(obs_properties_t *)>;
	Properties openPanel() const { return {obs_source_properties(filter), obs_properties_destroy}; }

	const cv::Mat sphere = noise({256, 128});
	const OBSSource still = makeStill(sphere);
	const OBSSource filter = addFilter(still, {{"source_projection", "equirect"},
						   {"view_projection", "equirect"},
						   {"move_seconds", 0.05},
						   {"pan_speed", 300},
						   {"preset_2_stored", true},
						   {"preset_2_name", "Stage"},
						   {"preset_2_yaw", 90},
						   {"preset_5_stored", true},
						   {"preset_5_yaw", -45},
						   {"preset_5_zoom", 2}});
	const Json status = settled(filter);
};

TEST_F(VirtualCamera, ARecalledPresetTurnsThePictureAndReachesTheSettingsOnSave)
{
	Screen screen(still);
	callProc(filter, "recall_preset", {{"preset", "Stage"}});
	waitFor("yaw", 90);
	cv::Mat turned;
	cv::hconcat(sphere.colRange(64, 256), sphere.colRange(0, 64), turned);
	waitUntil([&] { return worstDifference(screen.grab(), turned) == 0; }, "the picture has turned");

	// Another setting does not send the camera back.
	change(filter, {{"pan_step", 5}});
	settled(filter);
	const OBSDataAutoRelease data = obs_source_get_settings(filter);
	EXPECT_EQ(obs_data_get_double(data, "yaw"), 0);
	obs_source_save(filter);
	EXPECT_EQ(obs_data_get_double(data, "yaw"), 90);
	change(filter, {{"yaw", 0}});
	waitFor("yaw", 0);
}

// OBS holds a source's list of filters while it saves them, and the tick that registers the hotkeys waits for that
// list.
TEST_F(VirtualCamera, SavingDoesNotWaitForTheHotkeysToBeRegistered)
{
	const OBSSource live = makeStill(sphere), added = addFilter(live, {{"backend", "cpu"}});
	std::future<void> saved;
	obs_source_enum_filters(
		live,
		[](obs_source_t *, obs_source_t *held, void *data) {
			obs_source_update(held, toData({{"view_projection", "flat"}}));
			std::this_thread::sleep_for(std::chrono::milliseconds(200));
			auto &saving = *static_cast<std::future<void> *>(data);
			saving = std::async(std::launch::async, obs_source_save, held);
			EXPECT_EQ(saving.wait_for(std::chrono::seconds(10)), std::future_status::ready);
		},
		&saved);
	EXPECT_TRUE(saved.valid());
}

TEST_F(VirtualCamera, AFilterDrawnBeforeItsFirstTickHasItsPose)
{
	const OBSSource live = makeStill(sphere);
	Screen screen(live);
	// This runs between the ticks and the drawing.
	const auto addOnce = [](void *parent, uint32_t, uint32_t) {
		if (obs_source_filter_count(static_cast<obs_source_t *>(parent)) == 0)
			addFilter(static_cast<obs_source_t *>(parent), {{"backend", "cpu"},
									{"source_projection", "equirect"},
									{"view_projection", "equirect"},
									{"yaw", 180},
									{"mirror", true}});
	};
	cv::Mat turned;
	cv::hconcat(sphere.colRange(128, 256), sphere.colRange(0, 128), turned);
	cv::flip(turned, turned, 1);
	const std::vector<cv::Mat> frames = screen.record(200, [&](int frame) {
		if (frame == 1)
			obs_add_main_render_callback(addOnce, live);
	});
	obs_remove_main_render_callback(addOnce, live);
	for (const cv::Mat &frame : frames)
		ASSERT_TRUE(worstDifference(frame, sphere) == 0 || worstDifference(frame, turned) == 0);
	EXPECT_EQ(worstDifference(frames.back(), turned), 0);
}

TEST_F(VirtualCamera, ASettingRecallsAPresetAgainAndAgain)
{
	for (const Json &preset : {Json("5"), Json("5"), Json(5)}) {
		change(filter, {{"recall_preset", preset}});
		waitFor("yaw", -45);
		waitFor("zoom", 2);
		callProc(filter, "move_to", {{"yaw", 10.0}, {"seconds", 0.0}});
		waitFor("yaw", 10);
	}
}

TEST_F(VirtualCamera, ProcsStoreStepAndTour)
{
	callProc(filter, "move_to", {{"yaw", 400.0}, {"pitch", 20.0}, {"zoom", std::nan("")}});
	waitFor("yaw", 40);
	callProc(filter, "store_preset", {{"number", 8}});
	callProc(filter, "step", {{"axis", "pitch"}, {"direction", -1}});
	waitFor("pitch", 10);
	EXPECT_EQ(poseOf(filter)["zoom"], 1);
	change(filter, {{"tour_hold_seconds", 0.2}});
	callProc(filter, "set_tour", {{"on", true}});
	for (const double yaw : {90, -45, 40, 90})
		waitFor("yaw", yaw);
}

TEST_F(VirtualCamera, HotkeysRecallStepAndHold)
{
	press("preset_2");
	waitFor("yaw", 90);
	press("step_left");
	press("step_left");
	waitFor("yaw", 70);
	press("step_in");
	waitFor("zoom", std::exp2(0.25));
	press("hold_up");
	waitFor("pitch", 90);
	press("hold_up", false);
	press("hold_down");
	waitFor("pitch", -90);
}

TEST_F(VirtualCamera, HotkeyNamesSurviveRenamingAndCopiesGetTheirOwn)
{
	const auto names = [](obs_source_t *source) {
		std::vector<std::string> list;
		for (const auto &entry : hotkeysOf(source))
			list.push_back(entry.first);
		return list;
	};
	const std::vector<std::string> original = names(still);
	EXPECT_EQ(original.size(), 29);
	obs_source_set_name(filter, "renamed");
	const OBSSourceAutoRelease copy = obs_source_duplicate(still, freshName().c_str(), false);
	waitUntil([&] { return names(copy) == original; }, "the copy of the source has its hotkeys");

	obs_source_copy_single_filter(still, filter);
	waitUntil([&] { return names(still).size() == 58; }, "the copy of the filter has its own");
	obs_source_filter_remove(still, filter);
	EXPECT_EQ(names(still).size(), 29);
}

TEST_F(VirtualCamera, ACopyShowsTheLivePoseOnItsFirstFrame)
{
	press("preset_2");
	waitFor("yaw", 90);
	cv::Mat turned;
	cv::hconcat(sphere.colRange(64, 256), sphere.colRange(0, 64), turned);
	for (const bool isPrivate : {true, false})
		EXPECT_EQ(worstDifference(screenshot(copyOf(still, isPrivate).first), turned), 0) << isPrivate;
}

// OBS saves its scenes as Studio Mode starts, just after it has put a copy on air.
TEST_F(VirtualCamera, ACopyKeepsTheLivePoseIfItsOriginalIsSavedOrChangedBeforeItsFirstTick)
{
	Screen screen(still);
	for (const auto &[preset, yaw, pitch] : {std::tuple("preset_2", 90, 0), {"preset_5", -45, 20}}) {
		press(preset);
		waitFor("yaw", yaw);
		std::pair<OBSSource, OBSSource> onAir;
		screen.run(1, [&, newPitch = pitch](int) {
			onAir = copyOf(still, true);
			obs_source_update(filter, toData({{"pitch", newPitch}}));
			obs_source_save(filter);
			obs_source_save(filter);
		});
		screen.run(2);
		EXPECT_EQ(poseOf(onAir.second)["yaw"], yaw);
		EXPECT_EQ(poseOf(onAir.second)["pitch"], pitch);
	}
}

TEST_F(VirtualCamera, ACopyCarriesOnAMoveInStep)
{
	Screen screen(still);
	callProc(filter, "move_to", {{"yaw", 170.0}, {"seconds", 20.0}});
	screen.run(20);
	const auto copy = copyOf(still, true);
	double last = 0;
	screen.run(20, [&](int) {
		EXPECT_EQ(poseOf(copy.second), poseOf(filter));
		EXPECT_GT(poseOf(copy.second)["yaw"], std::exchange(last, poseOf(copy.second)["yaw"]) - 1e-9);
	});
	EXPECT_GT(last, 0);
}

TEST_F(VirtualCamera, EveryControlReachesTheCopyOnAirButNoDuplicate)
{
	const auto onAir = copyOf(still, true), duplicate = copyOf(still, false);
	press("preset_2");
	waitFor("yaw", 90, onAir.second);
	callProc(filter, "step", {{"axis", "yaw"}, {"direction", 1}});
	waitFor("yaw", 100, onAir.second);
	change(filter, {{"recall_preset", "5"}});
	waitFor("yaw", -45, onAir.second);
	change(filter, {{"pitch", 30}});
	waitFor("pitch", 30, onAir.second);
	change(filter, {{"preset_7_stored", true}, {"preset_7_yaw", 12}, {"recall_preset", "7"}});
	waitFor("yaw", 12, onAir.second);
	EXPECT_EQ(poseOf(duplicate.second), Json({{"yaw", 0}, {"pitch", 0}, {"roll", 0}, {"zoom", 1}}));

	// The duplicate has the same stored identifier as its original, and copies of its own.
	const auto second = copyOf(duplicate.first, true);
	EXPECT_EQ(poseOf(second.second)["yaw"], 0);
	callProc(duplicate.second, "recall_preset", {{"preset", "2"}});
	waitFor("yaw", 90, second.second);
	EXPECT_EQ(poseOf(onAir.second)["yaw"], 12);
}

TEST_F(VirtualCamera, ThePanelFramesPreviewAndLeavesTheAirAlone)
{
	const auto onAir = copyOf(still, true);
	const Properties panel = openPanel();
	change(filter, {{"yaw", 40}, {"auto_rotate", 1}});
	settled(filter);
	settled(onAir.second);
	EXPECT_GE(poseOf(filter)["yaw"], 40);
	EXPECT_EQ(poseOf(onAir.second)["yaw"], 0);
	press("preset_2");
	waitFor("yaw", 90, onAir.second);
}

TEST_F(VirtualCamera, AnOpenPanelFollowsAHotkeyAndStepsFromThere)
{
	change(filter, {{"preset_2_yaw", 91.5}});
	settled(filter);
	Properties panel = openPanel();
	const PanelReloads reloads(filter);
	press("preset_2");
	waitUntil([&] { return reloads.count() > 0; }, "the panel is told");
	// A click that comes before the panel has been rebuilt.
	change(filter, {{"yaw", 0.1}});
	waitFor("yaw", 91.6);
	panel = openPanel();
	EXPECT_NEAR(obs_data_get_double(OBSDataAutoRelease(obs_source_get_settings(filter)), "yaw"), 91.6, 1e-4);
}

TEST_F(VirtualCamera, ALoadedFilterStartsFromWhatWasSaved)
{
	const std::string saved = obs_data_get_json(OBSDataAutoRelease(obs_save_source(filter)));
	press("preset_2");
	waitFor("yaw", 90);
	const OBSSourceAutoRelease loaded =
		obs_load_source(OBSDataAutoRelease(obs_data_create_from_json(saved.c_str())));
	EXPECT_EQ(poseOf(loaded)["yaw"], 0);
}

} // namespace
} // namespace tintwarp::test
