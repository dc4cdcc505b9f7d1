// Soft edges, from every kind of source. Each is judged over a background, against OBS drawing the source with no
// filter.
#include "tests/host/fixture.h"
#include "tests/host/png.h"

#include <fstream>

namespace tintwarp::test {
namespace {

using MakeSource = std::function<OBSSource(const cv::Mat &straight)>;

class SoftEdges : public EachBackend {
protected:
	// An identity LUT changes no pixel, and an inverting one gives what an inverted source would.
	void expectRight(const MakeSource &make)
	{
		const cv::Mat plain = shown(make(ramp), {});
		ASSERT_GT(worstDifference(plain.col(5), plain.col(250)), 30) << "the source is not drawn";
		EXPECT_LE(worstDifference(shown(make(ramp), identity), plain), 1);
		// Over a background, any filter's 8-bit texture costs a rounding.
		EXPECT_EQ(worstDifference(shown(make(ramp), identity, {}), shown(make(ramp), {}, {})), 0);
		EXPECT_LE(worstDifference(shown(make(ramp), invert), shown(make(mapCodes(ramp, inverted)), {})), 2);
	}

	cv::Mat shown(const OBSSource &source, const Json &settings, const cv::Scalar &behind = {40, 120, 90, 255})
	{
		const OBSSource background = makeStill(solid({256, 32}, behind)),
				scene = sceneOf({background}, {256, 32});
		obs_scene_add(obs_scene_from_source(scene), source);
		Screen screen(scene);
		screen.run(4, [&](int) { feed ? feed() : void(); });
		if (!settings.is_null())
			expectReady(addTintwarp(source, settings));
		return screen.record(3, [&](int) { feed ? feed() : void(); }).back();
	}

	OBSSource imageOf(const cv::Mat &straight, bool linearAlpha) const
	{
		const std::string file = folder.write(freshName() + ".png", pngOf(straight));
		return makeSource("image_source", {{"file", file}, {"linear_alpha", linearAlpha}});
	}

	OBSSource videoOf(const cv::Mat &straight, bool linearAlpha)
	{
		OBSSource camera = makeCamera();
		feed = [camera, straight, linearAlpha] {
			obs_source_frame frame = frameOf(straight);
			frame.flags = linearAlpha ? OBS_SOURCE_FRAME_LINEAR_ALPHA : 0;
			obs_source_output_video(camera, &frame);
		};
		return camera;
	}

	void TearDown() override { feed = nullptr; }

	// Its colours run from dark to bright down the picture, and its alpha across.
	const cv::Mat ramp = paintBytes({256, 32}, [](int x, int y) { return cv::Vec4b(250 - y, 8 * y, 200, x); });
	const Json identity = {{"lut_file", writeCube(2, unchanged)}}, invert = {{"lut_file", writeCube(2, inverted)}};
	std::function<void()> feed;
};

INSTANTIATE_ON_EACH_BACKEND(SoftEdges);

TEST_P(SoftEdges, OfAnImageOrAVideoBehindAnyFilterThatKeepsAlpha)
{
	const std::pair<const char *, Json> filters[] = {
		{nullptr, {}},
		{"crop_filter", {{"bottom", 16}}},
		{"tintwarp_filter", with(identity, {{"backend", GetParam()}})}};
	for (const bool linearAlpha : {false, true}) {
		for (const bool video : {false, true}) {
			for (const auto &ahead : filters) {
				SCOPED_TRACE(Json({linearAlpha, video, ahead.second}));
				expectRight([&](const cv::Mat &straight) {
					OBSSource source =
						video ? videoOf(straight, linearAlpha) : imageOf(straight, linearAlpha);
					if (ahead.first)
						addFilter(source, ahead.second, ahead.first);
					return source;
				});
			}
		}
	}
}

TEST_P(SoftEdges, OfAnImageWhoseOptionChanges)
{
	const OBSSource image = imageOf(ramp, false);
	shown(image, invert);
	change(image, {{"linear_alpha", true}});
	EXPECT_LE(worstDifference(shown(image, {}), shown(imageOf(mapCodes(ramp, inverted), true), {})), 2);
}

TEST_P(SoftEdges, OfADeinterlacedVideo)
{
	expectRight([&](const cv::Mat &straight) {
		OBSSource camera = videoOf(straight, false);
		obs_source_set_deinterlace_mode(camera, OBS_DEINTERLACE_MODE_DISCARD);
		return camera;
	});
}

// No filter sees the frame of a video that is paused or preloaded.
TEST_P(SoftEdges, OfAPausedVideo)
{
	for (const bool linearAlpha : {false, true}) {
		SCOPED_TRACE(linearAlpha);
		expectRight([&](const cv::Mat &straight) {
			OBSSource camera = makeCamera();
			obs_source_frame frame = frameOf(straight);
			frame.flags = linearAlpha ? OBS_SOURCE_FRAME_LINEAR_ALPHA : 0;
			obs_source_preload_video(camera, &frame);
			obs_source_show_preloaded_video(camera);
			return camera;
		});
	}
}

TEST_P(SoftEdges, OfAnOpaqueImageThatAFilterFades)
{
	const cv::Mat opaque = ramp | cv::Scalar(0, 0, 0, 255);
	const auto faded = [&](const cv::Mat &straight) {
		OBSSource image = imageOf(straight, false);
		addFilter(image, {{"opacity", 0.4}}, "color_filter_v2");
		return image;
	};
	EXPECT_LE(worstDifference(shown(faded(opaque), invert), shown(faded(mapCodes(opaque, inverted)), {})), 2);
}

TEST_P(SoftEdges, OfASceneOfImages)
{
	expectRight([&](const cv::Mat &straight) { return sceneOf({imageOf(straight, false)}, {256, 32}); });
}

TEST_P(SoftEdges, OfASourceThatKnowsNoLinearLight)
{
	expectRight(makeLegacyStill);
}

} // namespace
} // namespace tintwarp::test
