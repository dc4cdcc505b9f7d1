// Saving and loading set-ups, through the procs.
#include "plugin/settings/setting_table.h"
#include "tests/host/fixture.h"
#include "tests/obs/collections.h"
#include "tests/support/text.h"

#include <gmock/gmock.h>

namespace tintwarp::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class SetupFile : public ObsTest {
protected:
	static Json stored(obs_source_t *instance)
	{
		settled(instance);
		Json all = storedSettings(instance);
		all.erase("instance_id");
		return all;
	}

	const OBSSource still = makeStill(noise({64, 32})), filter = addFilter(still, {});
};

// It holds the settings of collections/views.json, so it must give that picture for good.
TEST_F(SetupFile, VersionOneOpensWhole)
{
	const fs::path fixtures = sourceDir() / "tests/obs";
	const fs::path file = folder.write("show.json", readText(fixtures / "setups/version1.json"));
	create_directory(folder / "luts");
	folder.write("luts/look.cube", cubeText(5, sampleLook));
	setStill(still, paintBytes({256, 128}, [](int x, int y) {
			 const auto code = [](double value) { return cv::saturate_cast<uchar>(255 * value); };
			 return cv::Vec4b(x, code(0.5 + 0.4 * std::sin(x / 9.0) * std::cos(y / 7.0)), code(y / 127.0),
					  255);
		 }));
	ASSERT_EQ(callFileProc(filter, "load_setup", file), "");
	Screen screen(still);
	EXPECT_EQ(settled(filter)["state"], "ready");
	EXPECT_LE(worstDifference(screen.grab(), loadPicture(fixtures / "collections/views.png", {96, 64})), 3);

	ASSERT_EQ(callFileProc(filter, "save_setup", folder / "again.json"), "");
	EXPECT_EQ(Json::parse(readText(folder / "again.json")), Json::parse(readText(file)));
}

TEST_F(SetupFile, EverySettingOfEveryCollectionComesBack)
{
	for (const char *name : {"version1.json", "files.json", "views.json"}) {
		const std::string text =
			replaced(readText(collectionsDir() / name), "@FILES@", canonical(folder / "").string());
		for (const Json &source : Json(Json::parse(text)["sources"])) {
			for (const Json &saved : source.value("filters", Json::array())) {
				const OBSSource original =
					addFilter(still, with(saved["settings"], {{"backend", "auto"}}));
				ASSERT_EQ(callFileProc(original, "save_setup", folder / "one.json"), "");
				// On top of whatever the last one left.
				ASSERT_EQ(callFileProc(filter, "load_setup", folder / "one.json"), "");
				const Json before = stored(original), after = stored(filter);
				for (const Setting &setting : settingTable()) {
					const Json fallback = std::visit([](const auto &value) { return Json(value); },
									 setting.fallback);
					EXPECT_EQ(after.value(setting.key, fallback),
						  before.value(setting.key, fallback))
						<< setting.key;
				}
				obs_source_filter_remove(still, original);
			}
		}
	}
}

TEST_F(SetupFile, MovesWithItsFilesAndKeepsBundledLooksByName)
{
	create_directories(folder / "here/setups");
	change(filter, {{"lut_file", folder.write("here/mine.cube", cubeText(2, inverted))},
			{"input_lut_file", "bundled:warm.cube"}});
	ASSERT_EQ(callFileProc(filter, "save_setup", folder / "here/setups/a.json", "look"), "");
	EXPECT_EQ(Json::parse(readText(folder / "here/setups/a.json")),
		  (Json{{"tintwarp_setup", 1},
			{"look", {{"lut_file", "../mine.cube"}, {"input_lut_file", "bundled:warm.cube"}}}}));
	rename(folder / "here", folder / "thère");
	ASSERT_EQ(callFileProc(filter, "load_setup", folder / "thère/setups/a.json"), "");
	EXPECT_EQ(stored(filter)["lut_file"], canonical(folder / "thère/mine.cube").string());
}

TEST_F(SetupFile, LoadsOnlyTheSectionsAskedForAndAViewOnlyItsOwn)
{
	// With a byte order mark and Windows's line ends.
	const fs::path file = folder.write(
		"a.json",
		"\xEF\xBB\xBF{\"tintwarp_setup\": 1,\r\n\"look\": {\"exposure\": 1}, \"shots\": {\"zoom\": 2}}\r\n");
	change(filter, {{"contrast", 2}, {"pin_top_left_x", 5}});
	ASSERT_EQ(callFileProc(filter, "load_setup", file, "look projector"), "");
	const Json now = stored(filter);
	EXPECT_EQ(now["exposure"], 1);
	EXPECT_EQ(now["contrast"], 1);
	EXPECT_EQ(now["pin_top_left_x"], 5);
	EXPECT_FALSE(now.contains("zoom"));
	EXPECT_THAT(callFileProc(filter, "load_setup", file, "lens"), HasSubstr("none of the sections"));
	EXPECT_THAT(callFileProc(filter, "load_setup", file, "looks"), HasSubstr("'looks' is not a section"));

	const OBSSource view = makeView(still);
	ASSERT_EQ(callFileProc(view, "load_setup", file), "");
	EXPECT_EQ(stored(view), (Json{{"camera", obs_source_get_name(still)},
				      {"view_projection", "none"},
				      {"zoom", 2},
				      {"settings_version", 1}}));
}

TEST_F(SetupFile, ABadOneChangesNothingAndNamesItsFault)
{
	const auto after = [](const std::string &rest) {
		return R"({"tintwarp_setup": 1, "look": {"exposure": 1}, )" + rest + "}";
	};
	const std::pair<std::string, const char *> cases[] = {
		{"", "empty"},
		{after("\n\"lens\": {,}"), "line 2"},
		{R"({"name": "Scenes", "sources": []})", "not a Tintwarp set-up"},
		{std::string(100000, '['), "nested too deeply"},
		{std::string(2 << 20, ' '), "limit"},
		{R"({"tintwarp_setup": 2})", "newer Tintwarp"},
		{R"({"tintwarp_setup": "1"})", "whole number"},
		{after(R"("lenses": {})"), "\"lenses\" is not a section"},
		{after(R"("lens": [])"), "in braces"},
		{after(R"("lens": {"yaw": 3})"), "\"lens\" has no setting \"yaw\""},
		{after(R"("shots": {"zoom": 50})"), "zoom must be a number from 0.1 to 20"},
		{after(R"("shots": {"zoom": 1e999})"), "not valid JSON"},
		{after(R"("shots": {"mirror": "yes"})"), "mirror must be true or false"},
		{after(R"("shots": {"fit": null})"), "fit must be one of fill, contain, manual"},
		{after(R"("projector": {"grid_points": "3x3 1 2"})"), "grid_points must be"},
		{after(R"("shots": {"quad_top_left_x": 120})"), "convex"}};
	const Json before = stored(filter);
	for (const auto &[text, cause] : cases)
		EXPECT_THAT(callFileProc(filter, "load_setup", folder.write("bad.json", text)),
			    testing::AllOf(HasSubstr("bad.json: "), HasSubstr(cause)));
	EXPECT_THAT(callFileProc(filter, "load_setup", folder / "gone.json"), HasSubstr("gone.json: "));
	EXPECT_EQ(stored(filter), before);
}

TEST_F(SetupFile, ReplacesOnlyAnotherSetup)
{
	const std::string scenes = R"({"name": "Scenes"})";
	EXPECT_EQ(callFileProc(filter, "save_setup", folder.write("Untitled.json", scenes)),
		  "Untitled.json: not a Tintwarp set-up, so it was not replaced");
	EXPECT_EQ(readText(folder / "Untitled.json"), scenes);
	for (int turn = 0; turn < 2; turn++)
		EXPECT_EQ(callFileProc(filter, "save_setup", folder / "mine.json"), "");
}

} // namespace
} // namespace tintwarp::test
