#include "tests/gui/panel.h"

#include "tests/host/fixture.h"

#include <gmock/gmock.h>

#include <atomic>
#include <utility>

namespace tintwarp::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class PanelTest : public ObsTest {
protected:
	// Checks the colour on air, once the filter is ready.
	void expectColor(const cv::Scalar &color)
	{
		EXPECT_EQ(settled(filter)["state"], "ready");
		EXPECT_LE(worstDifference(screen.grab(), solid(size, color)), 1);
	}

	const cv::Size size = {64, 32};
	const cv::Scalar plain = {200, 100, 40, 255}, negative = {55, 155, 215, 255};
	OBSSource source = makeStill(solid(size, plain)), filter = addFilter(source, {{"backend", "cpu"}});
	Screen screen{source};
	Panel panel{filter};
};

TEST_F(PanelTest, ShowsOneSectionWithTheJobsControlNearItsTop)
{
	panel.edit("start_from", "webcam");
	std::vector<std::string> names = panel.visibleNames();
	EXPECT_THAT(names, Contains(testing::StartsWith("use_")).Times(1));
	names.resize(8);
	EXPECT_THAT(names, ElementsAre("status", "start_from", "panel_section", "open_editor", "use_projection",
				       "view_projection", "source_projection", "lens_strength"));
}

TEST_F(PanelTest, AnOlderSceneOpensOnWhatItUsesAndLooksTheSame)
{
	const OBSSource older = addFilter(source, {{"false_color", "black_hot"}, {"show_monitor", false}});
	EXPECT_THAT(Panel(older).visibleNames(), Contains("false_color"));
	settled(older);
	EXPECT_GT(worstDifference(screen.grab(), solid(size, plain)), 50);
}

TEST_F(PanelTest, AnAutomaticValueIsShownWithoutBeingStored)
{
	const auto shown = [&](const char *key) {
		return obs_data_get_double(OBSDataAutoRelease(obs_source_get_settings(filter)), key);
	};
	change(filter, {{"source_fov", 0}});
	panel.edit("start_from", "webcam");
	panel.edit("lens_strength", 0.0);
	panel.edit("source_projection", "flat");
	for (const auto &[key, value] : {std::pair("source_fov", 70.0),
					 {"view_fov", 70},
					 {"output_width", 64},
					 {"output_height", 32},
					 {"preset_1_seconds", 1.5}}) {
		EXPECT_EQ(shown(key), value) << key;
		EXPECT_TRUE(panel.stored(key).is_null()) << key;
	}
	EXPECT_NEAR(shown("source_focal_px"), 32 / std::tan(35 * M_PI / 180), 0.05);
	// One click on the arrow.
	panel.edit("source_fov", shown("source_fov") + 0.1);
	expectColor(plain);

	panel.edit("source_fov", 0.0);
	EXPECT_TRUE(panel.edit("source_projection", "dual_fisheye"));
	EXPECT_EQ(shown("back_fov"), 190);
	EXPECT_EQ(shown("output_width"), testVideo.canvas.width);
}

TEST_F(PanelTest, AnItemKeepsItsPlaceWhenAJobChangesItsSize)
{
	const OBSSource scene = sceneOf({source, source});
	obs_scene_enum_items(
		obs_scene_from_source(scene),
		[](obs_scene_t *, obs_sceneitem_t *item, void *) {
			const bool flipped = obs_sceneitem_get_id(item) == 2;
			const vec2 scale = {{{flipped ? -2.f : 2.f, 2}}}, place = {{{flipped ? 300.f : 20.f, 40}}};
			obs_sceneitem_set_scale(item, &scale);
			obs_sceneitem_set_pos(item, &place);
			return true;
		},
		nullptr);
	panel.edit("start_from", "360");
	settled(filter);
	screen.run(2);
	EXPECT_EQ(obs_source_get_width(source), testVideo.canvas.width);
	// Each had 128x64 pixels, in the middle of which a picture of 16:9 is 114 wide.
	cv::Mat expected = solid({320, 180}, cv::Scalar::all(0));
	for (const int left : {20, 300 - 128})
		expected({left + 7, 40, 114, 64}) = plain;
	// libobs rounds a place to a pixel.
	EXPECT_LE(cv::countNonZero(cv::Mat(screenshot(scene) != expected).reshape(1)), 2 * 64 * 4);
}

TEST_F(PanelTest, AStatusThatHasGoneStaleIsShownAgainOnceTheHandRests)
{
	panel.edit("panel_section", "projector");
	const PanelReloads reloads(filter);
	panel.edit("pin_top_left_x", 100.0);
	EXPECT_EQ(reloads.count(), 0);
	waitUntil([&] { return reloads.count() > 0; }, "the panel is told");
	EXPECT_THAT(Panel(filter).information("status"), HasSubstr("convex"));
	screen.run(20);
	EXPECT_EQ(reloads.count(), 1);
}

TEST_F(PanelTest, ShowsOnlyWhatTheChosenModesUse)
{
	EXPECT_TRUE(panel.edit("panel_section", "projection"));
	EXPECT_THAT(panel.visibleNames(), AllOf(Contains("view_projection"), Not(Contains("source_projection"))));
	EXPECT_TRUE(panel.edit("view_projection", "flat"));
	EXPECT_THAT(panel.visibleNames(), AllOf(Contains("lens_strength"), Contains("fit")));
	EXPECT_TRUE(panel.edit("source_projection", "dual_fisheye"));
	EXPECT_THAT(panel.visibleNames(), AllOf(Contains("dual_feather"), Not(Contains("lens_strength"))));
	EXPECT_TRUE(panel.edit("source_projection", "eac"));
	EXPECT_THAT(panel.visibleNames(), AllOf(Not(Contains("fit")), Not(Contains("source_fov"))));
}

TEST_F(PanelTest, NoSliderRebuildsIt)
{
	change(filter, {{"lut_file", writeCube(2, inverted)}, {"view_projection", "flat"}, {"false_color", "iron"}});
	settled(filter);
	screen.run(3);

	const PanelReloads reloads(filter);
	int sliders = 0;
	for (const char *section : {"color", "monitor", "projection", "quad", "motion", "projector", "advanced"}) {
		panel.edit("panel_section", section);
		for (obs_property_t *field : panel.fields(true)) {
			const obs_property_type type = obs_property_get_type(field);
			if (type != OBS_PROPERTY_FLOAT && type != OBS_PROPERTY_INT)
				continue;
			const double least = obs_property_float_min(field), most = obs_property_float_max(field);
			const Json value = type == OBS_PROPERTY_INT ? Json(8) : Json(std::lerp(least, most, 0.52));
			EXPECT_FALSE(panel.edit(obs_property_name(field), value)) << obs_property_name(field);
			settled(filter);
			sliders++;
		}
	}
	EXPECT_GT(sliders, 40);
	EXPECT_EQ(reloads.count(), 0);

	panel.edit("panel_section", "color");
	panel.edit("lut_file", writeCube(3, inverted));
	waitUntil([&] { return reloads.count() > 0; }, "a new file to reload the panel");
}

TEST_F(PanelTest, EveryStarterLeavesTheFilterWithoutErrorsAndOpensOneSection)
{
	obs_property_t *list = panel["start_from"];
	ASSERT_GT(obs_property_list_item_count(list), 4u);
	for (size_t i = 1; i < obs_property_list_item_count(list); i++) {
		const std::string starter = obs_property_list_item_string(list, i);
		EXPECT_TRUE(panel.edit("start_from", starter)) << starter;
		EXPECT_EQ(panel.stored("start_from"), starter);
		EXPECT_THAT(panel.visibleNames(), Contains(testing::StartsWith("reset_")).Times(1)) << starter;
		// That one waits for its file.
		if (const Json status = settled(filter); starter != "calibrated") {
			EXPECT_EQ(status["state"], "ready") << starter << status;
		}
	}
}

TEST_F(PanelTest, AViewListsCamerasAndHasNoLookOrLensOfItsOwn)
{
	const OBSSource view = makeView(nullptr);
	const Panel own(view);
	std::vector<std::string> listed;
	for (size_t i = 1; i < obs_property_list_item_count(own["camera"]); i++)
		listed.emplace_back(obs_property_list_item_string(own["camera"], i));
	EXPECT_THAT(listed, AllOf(Contains(obs_source_get_name(source)), Not(Contains(obs_source_get_name(view)))));
	EXPECT_THAT(own.information("status"), HasSubstr("choose a camera"));
	own.edit("camera", obs_source_get_name(source));
	own.edit("panel_section", "projection");
	EXPECT_THAT(own.visibleNames(),
		    AllOf(Contains("view_fov"), Not(Contains("use_color")), Not(Contains("source_projection"))));
	own.click("reset_projection");
	EXPECT_EQ(settled(view)["state"], "ready");

	// The camera's filter has no view of its own, yet the lens is set there.
	panel.edit("panel_section", "projection");
	EXPECT_THAT(panel.visibleNames(),
		    AllOf(Contains("source_projection"), Contains("level_roll"), Not(Contains("view_fov"))));
}

TEST_F(PanelTest, TwoSlidersMoveTheChosenGridPoint)
{
	panel.edit("panel_section", "projector");
	panel.edit("grid_rows", 2);
	panel.edit("grid_point", 1);
	EXPECT_TRUE(panel.stored("grid_points").is_null());
	EXPECT_FALSE(panel.edit("grid_point_y", 8.0));
	EXPECT_EQ(panel.stored("grid_points"), "3x2 0 0 0 8 0 0 0 0 0 0 0 0");
	EXPECT_TRUE(panel.edit("grid_point", 0));
	EXPECT_EQ(panel.stored("grid_point_y"), 0);

	// A quarter of the way along a parabola, it has three quarters of its height.
	EXPECT_TRUE(panel.edit("grid_columns", 5));
	panel.edit("grid_point", 1);
	EXPECT_NEAR(panel.stored("grid_point_y").get<double>(), 6, 1e-4);
	EXPECT_EQ(panel.stored("grid_points"), "3x2 0 0 0 8 0 0 0 0 0 0 0 0");

	// A script's change is not undone by what the sliders last showed.
	change(filter, {{"grid_points", "2x2 0 4 0 4 0 0 0 0"}});
	EXPECT_EQ(Panel(filter).stored("grid_points"), "2x2 0 4 0 4 0 0 0 0");
}

TEST_F(PanelTest, SavesAndLoadsTheTickedSections)
{
	change(filter, {{"lut_file", writeCube(2, inverted)}, {"pin_top_left_x", 10}});
	panel.edit("panel_section", "files");
	panel.edit("save_setup_file", folder / "show");
	panel.click("save_setup");
	EXPECT_THAT(panel.information("save_result"), HasSubstr("saved"));

	change(filter, {{"lut_file", ""}, {"pin_top_left_x", 0}});
	panel.edit("setup_projector", false);
	panel.edit("load_setup_file", folder / "show.json");
	panel.click("load_setup");
	expectColor(negative);

	panel.edit("load_setup_file", folder.write("<b>.json", "[]"));
	panel.click("load_setup");
	EXPECT_THAT(panel.information("load_result"), HasSubstr("&lt;b&gt;.json: not a Tintwarp set-up"));
}

TEST_F(PanelTest, AJobThatIsRememberedIsNotStartedAgain)
{
	panel.edit("start_from", "webcam");
	panel.edit("lens_strength", 0.5);
	// As when OBS opens the panel.
	Panel(filter).edit("start_from", "webcam");
	EXPECT_EQ(panel.stored("lens_strength"), 0.5);
}

TEST_F(PanelTest, ABundledLookLoads)
{
	panel.edit("start_from", "monochrome");
	settled(filter);
	const cv::Vec4b pixel = screen.grab().at<cv::Vec4b>(0, 0);
	EXPECT_EQ(pixel[0], pixel[2]);
}

TEST_F(PanelTest, AFileCanBeRemoved)
{
	panel.edit("panel_section", "color");
	EXPECT_THAT(panel.visibleNames(), Not(Contains("remove_lut_file")));
	panel.edit("lut_file", writeCube(2, inverted));
	expectColor(negative);
	panel.click("remove_lut_file");
	expectColor(plain);
	EXPECT_THAT(panel.visibleNames(), Not(Contains("lut_amount")));
}

TEST_F(PanelTest, TheTickBoxBypassesAndTheListOnlyShows)
{
	const auto listed = [&](size_t index) {
		return std::string(obs_property_list_item_name(panel["panel_section"], index));
	};
	panel.edit("lut_file", writeCube(2, inverted));
	panel.edit("panel_section", "monitor");
	expectColor(negative);
	EXPECT_EQ(listed(0), "Colour (in use)");
	panel.edit("false_color", "iron");
	panel.edit("use_monitor", false);
	expectColor(negative);
	EXPECT_THAT(listed(1), HasSubstr("(off)"));
	EXPECT_EQ(panel.stored("false_color"), "iron");

	// A view takes its camera's colour as it is on air.
	const OBSSource view = makeView(source);
	change(filter, {{"use_color", false}});
	expectColor(plain);
	settled(view);
	EXPECT_LE(worstDifference(screenshot(view), solid(size, plain)), 1);
}

TEST_F(PanelTest, ResetKeepsOtherSectionsAndPresets)
{
	change(filter, {{"exposure", 1}, {"preset_2_stored", true}});
	panel.edit("start_from", "360");
	panel.edit("yaw", 30);
	panel.edit("move_seconds", 9);
	panel.click("reset_motion");
	EXPECT_EQ(callProc(filter, "get_pose", Json::object(), {{"yaw", 1.0}})["yaw"], 0);
	EXPECT_TRUE(panel.stored("move_seconds").is_null());
	EXPECT_EQ(panel.stored("exposure"), 1);
	EXPECT_EQ(panel.stored("preset_2_stored"), true);
}

TEST_F(PanelTest, APresetIsSavedVisitedAndCleared)
{
	const auto listed = [&] { return std::string(obs_property_list_item_name(panel["preset_shown"], 2)); };
	panel.edit("start_from", "360");
	panel.edit("preset_shown", 3);
	panel.edit("yaw", 75);
	panel.edit("preset_3_name", "Guest");
	EXPECT_EQ(listed(), "3: empty");
	panel.click("store_preset");
	EXPECT_EQ(listed(), "3: Guest");
	panel.edit("yaw", -10);
	panel.click("go_to_preset");
	EXPECT_EQ(panel.stored("yaw"), 75);
	panel.click("clear_preset");
	EXPECT_EQ(listed(), "3: empty");
	EXPECT_THAT(panel.visibleNames(), Not(Contains("go_to_preset")));
}

TEST_F(PanelTest, ImportsApplyLutAndTurnsItOff)
{
	const OBSSource stock =
		addFilter(source, {{"image_path", writeCube(2, inverted)}, {"clut_amount", 0.25}}, "clut_filter");
	Panel(filter).click("import_lut");
	EXPECT_FALSE(obs_source_enabled(stock));
	expectColor(plain * 0.75 + negative * 0.25);
	EXPECT_THAT(Panel(filter).visibleNames(), AllOf(Contains("lut_file"), Not(Contains("import_lut"))));
}

TEST_F(PanelTest, TheExportedGradeGivesTheSamePicture)
{
	change(filter, {{"lut_file", writeCube(2, inverted)}, {"lut_amount", 0.75}});
	panel.edit("panel_section", "files");
	settled(filter);
	panel.click("export_cube");
	EXPECT_THAT(panel.information("export_result"), HasSubstr("Choose a file"));
	panel.edit("export_file", folder / "grade");
	panel.click("export_cube");
	change(filter, {{"lut_file", folder / "grade.cube"}, {"lut_amount", 1}});
	expectColor(plain * 0.25 + negative * 0.75);
}

TEST_F(PanelTest, ExportAsksBeforeReplacingAFileThatWasNotChosen)
{
	const std::filesystem::path older = folder.write("grade.cube", "older");
	panel.edit("panel_section", "files");
	panel.edit("export_file", folder / "grade");
	panel.click("export_cube");
	EXPECT_EQ(readText(older), "older");
	panel.click("export_cube");
	EXPECT_THAT(readText(older), HasSubstr("LUT_3D_SIZE"));
}

TEST_F(PanelTest, TheStatusNamesTheBackEndTheFileAndTheCost)
{
	change(filter, {{"lut_file", writeCube(5, inverted)}});
	settled(filter);
	panel.edit("panel_section", "advanced");
	panel.click("refresh");
	EXPECT_THAT(panel.information("status"),
		    AllOf(HasSubstr("Ready: CPU"), HasSubstr("5-point cube"), Not(HasSubstr(" ms"))));
	EXPECT_THAT(panel.information("cost"), HasSubstr(" ms"));
}

TEST_F(PanelTest, MarkupInAFileNameShowsAsText)
{
	change(filter, {{"lut_file", folder.write("<img src=a>&amp;.cube", "")}});
	settled(filter);
	EXPECT_THAT(Panel(filter).information("status"),
		    AllOf(HasSubstr("&lt;img src=a&gt;&amp;amp;.cube"), Not(HasSubstr("<img"))));
}

TEST_F(PanelTest, ACopyWorksWithoutItsOriginal)
{
	change(filter, {{"lut_file", writeCube(2, inverted)}});
	expectColor(negative);
	const OBSSourceAutoRelease copy = obs_source_duplicate(filter, "Copy", true);
	obs_source_filter_add(source, copy);
	obs_source_filter_remove(source, std::exchange(filter, copy.Get()));
	expectColor(negative);
}

} // namespace
} // namespace tintwarp::test
