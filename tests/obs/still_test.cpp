// OBS's own images, colours, text and paused media: processed only when they change, and then in that very frame.
#include "tests/host/png.h"
#include "tests/obs/driver_fixture.h"
#include "tests/support/program.h"

namespace tintwarp::test {
namespace {

namespace fs = std::filesystem;

class Stills : public DriverTest {
protected:
	// OBS notices a saved file by its time, in whole seconds.
	std::string save(const std::string &name, const std::string &bytes)
	{
		const fs::path fresh = folder.write("fresh", bytes);
		fs::last_write_time(fresh, fs::file_time_type::clock::now() + std::chrono::seconds(2 * ++saves));
		fs::rename(fresh, folder / name);
		return folder / name;
	}

	std::string saveImage(const cv::Mat &image, const std::string &name = "image.png")
	{
		return save(name, pngOf(image));
	}

	void show(const OBSSource &still, const Json &settings)
	{
		source = still;
		filter = addFilter(source, settings);
		screen.emplace(source);
		expectOn(filter, "cuda");
		screen->run(3);
	}

	// Does something, and judges every frame until the source has changed that often. Gives the number of launches.
	//
	// Between two frames the filter is turned off for a screenshot, which shows what the first was made from. Only
	// a media source changes between a frame and that screenshot, so its frame may also match the one before.
	int watch(int changes, const std::function<void()> &cause = {}, const ColorMap &look = inverted)
	{
		const bool media = obs_source_get_output_flags(source) & OBS_SOURCE_ASYNC;
		const int launches = driver::calls("cuLaunchKernel");
		std::vector<cv::Mat> plain;
		const auto beforeTick = [&](int) {
			obs_source_set_enabled(filter, false);
			plain.push_back(screenshot(source));
			obs_source_set_enabled(filter, true);
			if (plain.size() == 1 && cause)
				cause();
		};
		const auto hasChanged = [&] {
			const size_t first = plain.size();
			const std::vector<cv::Mat> take = screen->record(40, beforeTick);
			for (size_t i = first; i + 1 < plain.size(); i++) {
				const auto error = [&](size_t which) {
					return worstDifference(take[i - first], mapCodes(plain[which], look));
				};
				EXPECT_EQ(media ? std::min(error(i), error(i + 1)) : error(i + 1), 0) << "frame " << i;
			}
			for (size_t i = std::max<size_t>(first, 1); i < plain.size(); i++)
				changes -= worstDifference(plain[i - 1], plain[i]) > 0;
			return changes <= 0;
		};
		waitUntil(hasChanged, "the source has changed");
		screen->run(2);
		return driver::calls("cuLaunchKernel") - launches;
	}

	void update(const Json &settings) const { obs_source_update(source, toData(settings)); }

	int saves = 0;
	OBSSource source, filter;
	std::optional<Screen> screen;
};

TEST_F(Stills, AnImageIsProcessedOnceForEachChange)
{
	show(makeSource("image_source", {{"file", saveImage(picture)}}), invert);
	EXPECT_EQ(watch(0), 0);
	EXPECT_EQ(watch(1, [&] { update({{"file", saveImage(noise({64, 32}, 2))}}); }), 1);
	for (const int seed : {3, 4})
		EXPECT_EQ(watch(1, [&] { saveImage(noise({64, 32}, seed)); }), 1) << "saved again";
	EXPECT_EQ(watch(0, [&] { obs_source_update(filter, toData({{"lut_amount", 0}})); }, unchanged), 1);
}

TEST_F(Stills, AGifShowsEachFrame)
{
	const std::string gif = folder / "counter.GIF";
	runProgram({"ffmpeg", "-v", "error", "-f", "lavfi", "-i",
		    "color=size=64x32:rate=20:duration=0.5,format=gbrp,geq=r=25*N:g=0:b=255", "-f", "gif", gif});
	show(makeSource("image_source", {{"file", gif}}), invert);
	EXPECT_GE(watch(12), 12);
}

TEST_F(Stills, AColorIsProcessedOnceForEachChange)
{
	show(makeSource("color_source_v3", {{"color", 0xff204080}, {"width", 64}, {"height", 32}}), invert);
	EXPECT_EQ(watch(0), 0);
	EXPECT_EQ(watch(1, [&] { update({{"color", 0xff804020}}); }), 1);
	EXPECT_EQ(watch(1, [&] { update({{"width", 32}}); }), 1);
}

TEST_F(Stills, ATextIsProcessedOnceForEachChange)
{
	if (!fs::exists(fs::path(TINTWARP_OBS_PLUGINS) / "text-freetype2.so"))
		GTEST_SKIP() << "this OBS has no text source";
	if (!obs_source_get_display_name("text_ft2_source_v2"))
		ObsHost::loadStockModule("text-freetype2");
	// Its width is fixed, so that only the letters change.
	show(makeSource("text_ft2_source_v2", {{"text", "10"},
					       {"font", {{"face", "DejaVu Sans"}, {"size", 24}}},
					       {"custom_width", 64},
					       {"outline", true}}),
	     {{"lut_file", writeCube(2, unchanged)}});
	EXPECT_EQ(watch(0, {}, unchanged), 0);
	EXPECT_EQ(watch(1, [&] { update({{"text", "01"}}); }, unchanged), 1);
	watch(1, [&] { update({{"from_file", true}, {"text_file", save("score.txt", "11")}}); }, unchanged);
	// It reads a file once more after it has first opened it.
	EXPECT_LE(watch(1, [&] { save("score.txt", "00"); }, unchanged), 2);
}

TEST_F(Stills, PausedMediaRestsAndShowsEachSeek)
{
	const std::string clip = folder / "clip.mkv";
	runProgram({"ffmpeg", "-v", "error", "-f", "lavfi", "-i",
		    "color=size=64x32:rate=30:duration=100,format=gbrp,geq=r=2*T:g=2*T:b=2*T", "-c:v", "libx264", "-g",
		    "1", "-pix_fmt", "yuv420p", clip});
	show(makeSource("ffmpeg_source", {{"local_file", clip}}), invert);
	waitUntil([&] { return obs_source_media_get_time(source) > 200; }, "the clip plays");
	obs_source_media_play_pause(source, true);
	for (const int second : {80, 30, 60}) {
		waitUntil([&] { return watch(0) < 8; }, "it rests");
		watch(1, [&] { obs_source_media_set_time(source, second * 1000); });
		EXPECT_NEAR(screen->grab().at<cv::Vec4b>(0)[0], 255 - 2 * second, 4);
	}
}

TEST_F(Stills, AFilterAheadMayChangeAnyFrame)
{
	const OBSSource image = makeSource("image_source", {{"file", saveImage(picture)}}),
			ahead = addFilter(image, {{"mirror", true}, {"backend", "cpu"}});
	show(image, invert);
	settled(ahead);
	EXPECT_GE(watch(0), 40);
	obs_source_set_enabled(ahead, false);
	screen->run(3);
	EXPECT_EQ(watch(0), 0);
	watch(1, [&] { obs_source_set_enabled(ahead, true); });
}

// The scheduler and a view draw a source unseen, and it is looked at inside that pass.
TEST_F(Stills, SeveralImagesAndAViewOfOneRestTogether)
{
	const Json file = {{"file", saveImage(picture)}}, other = {{"file", saveImage(negative, "other.png")}};
	const OBSSource images[] = {makeSource("image_source", file), makeSource("image_source", file)};
	const OBSSource running[] = {addFilter(images[0], invert), addFilter(images[1], invert), makeView(images[0])};
	const OBSSource scene = sceneOf({images[0], images[1], running[2]});
	for (const OBSSource &each : running)
		expectOn(each, "cuda");
	EXPECT_EQ(worstDifference(Screen(running[2]).record(3).back(), negative), 0) << "the view alone";

	Screen together(scene);
	together.run(3);
	const int launches = driver::calls("cuLaunchKernel");
	const std::vector<cv::Mat> frames = together.record(10, [&](int frame) {
		if (frame == 5)
			obs_source_update(images[0], toData(other));
	});
	for (int i = 0; i < 30; i++)
		EXPECT_LE(worstDifference(slot(frames[i / 3], i % 3), i / 3 >= 5 && i % 3 != 1 ? picture : negative),
			  i % 3 == 2 ? 1 : 0)
			<< i;
	EXPECT_EQ(driver::calls("cuLaunchKernel") - launches, 2);
}

TEST_F(Stills, AViewMovesOverAllOfAStillPanorama)
{
	const cv::Mat sphere = photoLike({1024, 512});
	const Json view = {{"source_projection", "equirect"}, {"view_projection", "flat"}, {"output_width", 64}};
	const OBSSource live = makeStill(sphere), reference = addFilter(live, view), shelf = sceneOf({live});
	expectOn(reference, "cuda");
	show(makeSource("image_source", {{"file", saveImage(sphere)}}), view);
	std::vector<cv::Mat> expected;
	const std::vector<cv::Mat> frames = screen->record(25, [&](int frame) {
		expected.push_back(screenshot(live));
		for (const OBSSource &each : {filter, reference})
			obs_source_update(each, toData({{"yaw", 17 * frame}, {"pitch", 3 * frame}}));
	});
	for (size_t i = 0; i + 1 < frames.size(); i++)
		EXPECT_EQ(worstDifference(frames[i], expected[i + 1]), 0) << i;
}

TEST_F(Stills, AnAutomaticRangeEasesAllTheWayToANewImage)
{
	const auto ramp = [](int darkest) {
		return paintBytes({64, 32},
				  [=](int x, int) { return cv::Vec4b(darkest + x, darkest + x, darkest + x, 255); });
	};
	show(makeSource("image_source", {{"file", saveImage(ramp(60))}}),
	     {{"false_color", "white_hot"}, {"range_auto", true}});
	change(source, {{"file", saveImage(ramp(120))}});
	const auto middle = [&] { return screen->grab().at<cv::Vec4b>(5, 32)[0]; };
	waitUntil([&] { return middle() > 190; }, "the new image shows");
	waitUntil([&] { return middle() < 140; }, "the range has caught up");
}

} // namespace
} // namespace tintwarp::test
