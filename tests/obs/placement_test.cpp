// A scene collection that moves to another machine or canvas, and messages that say which source they are about.
#include "tests/host/fixture.h"

#include <gmock/gmock.h>

namespace tintwarp::test {
namespace {

using Moving = ObsTest;

Json savedSettings(obs_source_t *filter)
{
	obs_source_save(filter);
	return storedSettings(filter);
}

TEST_F(Moving, ABundledLookIsStoredByNameAndFoundFromAnyOldPath)
{
	const std::string here = ObsHost::dataFolder() / "looks/monochrome.cube";
	for (const std::string &stored :
	     {here, std::string("bundled:monochrome.cube"),
	      std::string("/home/absent/.config/obs-studio/plugins/tintwarp/data/looks/monochrome.cube"),
	      std::string("/absent/share/obs/obs-plugins/tintwarp//looks/monochrome.cube")}) {
		const OBSSource still = makeStill(solid({8, 8}, {200, 100, 40, 255})),
				filter = addFilter(still, {{"lut_file", stored}});
		Screen screen(still);
		EXPECT_EQ(settled(filter)["state"], "ready") << stored;
		const cv::Vec4b pixel = screen.grab().at<cv::Vec4b>(0, 0);
		EXPECT_EQ(pixel, cv::Vec4b(pixel[1], pixel[1], pixel[1], 255)) << stored;
		EXPECT_EQ(savedSettings(filter)["lut_file"], "bundled:monochrome.cube");
		obs_missing_files_t *missing = obs_source_get_missing_files(filter);
		EXPECT_EQ(obs_missing_files_count(missing), 0);
		obs_missing_files_destroy(missing);
	}
}

TEST_F(Moving, AUsersOwnFileIsNeverTakenForABundledLook)
{
	std::filesystem::create_directories(folder / "data/looks");
	const std::string own = folder.write("data/looks/warm.cube", cubeText(2, inverted));
	for (const std::string &stored : {own, std::string("/home/absent/looks/warm.cube")}) {
		const OBSSource still = makeStill({}), filter = addFilter(still, {{"lut_file", stored}});
		EXPECT_EQ(settled(filter)["state"], stored == own ? "ready" : "error");
		EXPECT_EQ(savedSettings(filter)["lut_file"], stored);
	}
}

TEST_F(Moving, TheLogAndTheMissingFilesDialogNameTheSource)
{
	const OBSSource still = makeStill({}), filter = addFilter(still, {{"lut_file", folder / "gone.cube"}});
	const std::string name = obs_source_get_name(still);
	callProc(filter, "recall_preset", {{"preset", "Nowhere"}});
	settled(filter);
	for (const char *topic : {"gone.cube", "Nowhere"})
		EXPECT_THAT(logLines(topic), testing::ElementsAre(testing::HasSubstr("on '" + name + "'")));
	obs_missing_files_t *missing = obs_source_get_missing_files(filter);
	EXPECT_EQ(obs_missing_file_get_source_name(obs_missing_files_get_file(missing, 0)), name);
	obs_missing_files_destroy(missing);
}

const Json view360 = {{"source_projection", "equirect"}, {"view_projection", "flat"}};

cv::Size sizeOf(obs_source_t *source)
{
	return {int(obs_source_get_width(source)), int(obs_source_get_height(source))};
}

TEST_F(Moving, AViewTakesTheSizeOfItsScenesCanvas)
{
	const OBSSource still = makeStill(photoLike({256, 128})), upright = sceneOf({still}, {90, 160});
	settled(addFilter(still, view360));
	EXPECT_EQ(sizeOf(still), cv::Size(90, 160));
	EXPECT_EQ(cv::mean(Screen(upright).grab())[3], 255);

	const OBSSource main = sceneOf({still});
	waitUntil([&] { return sizeOf(still) == cv::Size(320, 180); }, "the main canvas wins");
}

TEST_F(Moving, AViewInNoSceneTakesTheSizeOfTheCanvasThatDrawsIt)
{
	const OBSSource still = makeStill(photoLike({256, 128}));
	settled(addFilter(still, view360));
	obs_video_info video = {};
	obs_get_video_info(&video);
	video.base_width = video.output_width = 96;
	video.base_height = video.output_height = 160;
	obs_view_t *second = obs_view_create();
	ASSERT_NE(obs_view_add2(second, &video), nullptr);
	obs_view_set_source(second, 0, still);
	EXPECT_NO_THROW(waitUntil([&] { return sizeOf(still) == cv::Size(96, 160); }, "it has that size"));
	obs_view_remove(second);
	obs_view_destroy(second);
}

} // namespace
} // namespace tintwarp::test
