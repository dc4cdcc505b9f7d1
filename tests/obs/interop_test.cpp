// How frames pass between GL and CUDA: how often, by which route, and with nothing stale.
#include "tests/formats/images.h"
#include "tests/obs/driver_fixture.h"

#include <map>
#include <set>
#include <thread>

namespace tintwarp::test {
namespace {

using Interop = DriverTest;

cv::Mat frameNumber(int number)
{
	return noise({64, 32}, number + 10);
}

std::map<std::string, int> callCounts()
{
	std::map<std::string, int> counts;
	for (const std::string &name : driver::functionNames())
		counts[name] = driver::calls(name);
	return counts;
}

// The calls of a function during some frames, counted on the graphics thread from the second to the last.
int callsDuring(
	Screen &screen, const char *function, int frames, const std::function<void(int)> &beforeTick = [](int) {})
{
	int calls = 0;
	screen.run(frames + 3, [&](int frame) {
		calls += frame == 2 ? -driver::calls(function) : frame == frames + 2 ? driver::calls(function) : 0;
		beforeTick(frame);
	});
	return calls;
}

TEST_F(Interop, DefaultSettingsTouchNeitherThePictureNorCuda)
{
	const OBSSource still = makeStill(picture), filter = addFilter(still, {});
	Screen screen(still);
	expectOn(filter, "none");
	EXPECT_EQ(worstDifference(screen.record(10).back(), picture), 0);
	EXPECT_EQ(driver::calls("cuInit"), 0);
}

TEST_F(Interop, ASteadyFrameIsOneLaunchWithNoTransferAndNoAllocation)
{
	const OBSSource still = makeStill(picture),
			filter = addFilter(still,
					   with(invert, {{"view_projection", "cylindrical"}, {"auto_rotate", 5}}));
	Screen screen(still);
	expectOn(filter, "cuda");
	screen.run(5);
	const std::map<std::string, int> before = callCounts();
	EXPECT_EQ(callsDuring(screen, "cuLaunchKernel", 100), 100);
	EXPECT_EQ(callsDuring(screen, "cuGraphicsMapResources", 100), 100);

	std::set<std::string> called;
	for (const auto &[name, count] : callCounts()) {
		if (count != before.at(name))
			called.insert(name);
	}
	EXPECT_EQ(called, (std::set<std::string>{"cuCtxPushCurrent", "cuCtxPopCurrent", "cuGraphicsMapResources",
						 "cuGraphicsSubResourceGetMappedArray", "cuLaunchKernel",
						 "cuGraphicsUnmapResources", "cuEventRecord", "cuEventQuery",
						 "cuEventElapsedTime"}));
	// With no pixel buffer, GL has nothing to copy either.
	EXPECT_EQ(driver::calls("cuGraphicsGLRegisterBuffer"), 0);
}

TEST_F(Interop, FourSourcesCrossOnceAFrameWithNoDelay)
{
	std::vector<OBSSource> cameras, filters;
	for (int i = 0; i < 4; i++)
		filters.push_back(addFilter(cameras.emplace_back(makeCamera()), invert));
	const OBSSource scene = sceneOf(cameras);
	// A second item of one source costs nothing more.
	const vec2 place = {{{100, 0}}};
	obs_sceneitem_set_pos(obs_scene_add(obs_scene_from_source(scene), cameras[0]), &place);
	Screen screen(scene);
	const auto feed = [&](int frame) {
		for (int i = 0; i < 4; i++)
			sendFrame(cameras[i], frameNumber(4 * frame + i));
	};
	for (const OBSSource &filter : filters)
		expectOn(filter, "cuda");
	screen.run(3, feed);

	EXPECT_EQ(callsDuring(screen, "cuGraphicsMapResources", 30, feed), 30);
	EXPECT_EQ(callsDuring(screen, "cuLaunchKernel", 30, feed), 120);
	const std::vector<cv::Mat> frames = screen.record(8, feed);
	for (int i = 0; i < 32; i++)
		EXPECT_EQ(worstDifference(slot(frames[i / 4], i % 4), mapCodes(frameNumber(i), inverted)), 0) << i;
	EXPECT_EQ(driver::calls("cuMemcpyHtoDAsync"), 3 + 1) << "one copy of the LUT's tables, and room for ranges";
}

TEST_F(Interop, StockFiltersAfterOursCostNoFurtherTrip)
{
	using Chain = std::vector<std::pair<const char *, Json>>;
	const auto stripes = [](int x, int) { return Vec4{1, 1, 1, float(x % 2)}; };
	const Json mask = {{"image_path", folder.write("mask.png", encodePng({8, 8}, stripes, {8, PngColor::Rgba}))},
			   {"type", "mask_alpha_filter.effect"},
			   {"stretch", false}};
	const Json crop = {{"left", 8}}, key = {{"similarity", 200}};
	// Each with the trips that it and a source with no later filter take together.
	const std::pair<Chain, int> cases[] = {
		{{{"chroma_key_filter_v2", key}}, 1},
		{{{"chroma_key_filter", key}, {"color_filter", {{"gamma", 0.5}}}}, 1},
		{{{"color_key_filter_v2", key}, {"luma_key_filter_v2", {{"luma_max", 0.7}}}, {"crop_filter", crop}}, 1},
		{{{"sharpness_filter_v2", {}}, {"clut_filter", {{"image_path", invert["lut_file"]}}}}, 1},
		{{{"mask_filter_v2", mask}, {"hdr_tonemap_filter", {}}, {"scroll_filter", {}}}, 1},
		{{{"color_filter_v2", {{"contrast", 1}}},
		  {"scale_filter", {{"resolution", "32x16"}, {"sampling", "bilinear"}}}},
		 1},
		{{{"crop_filter", crop}, {"chroma_key_filter_v2", key}}, 2},
		{{{"gpu_delay", {{"delay_ms", 5}}}}, 2}};
	for (const auto &[chain, trips] : cases) {
		SCOPED_TRACE(Json(chain));
		// The last has no Tintwarp, and is sent what the first's gives.
		const std::vector<OBSSource> cameras = {makeCamera(), makeCamera(), makeCamera()};
		const OBSSource filters[] = {addFilter(cameras[0], invert), addFilter(cameras[1], invert)};
		for (const auto &[id, settings] : chain) {
			for (const int i : {0, 2})
				addFilter(cameras[i], settings, id);
		}
		Screen screen(sceneOf(cameras));
		const auto feed = [&](int frame) {
			for (const int i : {0, 1, 2})
				sendFrame(cameras[i], mapCodes(frameNumber(frame), i == 2 ? inverted : unchanged));
		};
		for (const OBSSource &filter : filters)
			expectOn(filter, "cuda");
		screen.run(4, feed);
		EXPECT_EQ(callsDuring(screen, "cuGraphicsMapResources", 10, feed), 10 * trips);
		for (const cv::Mat &frame : screen.record(4, feed)) {
			EXPECT_GT(cv::sum(slot(frame, 2))[3], 0);
			EXPECT_LE(worstDifference(slot(frame, 0), slot(frame, 2)), 1);
		}
	}
}

TEST_F(Interop, FourViewsShareOneCaptureOneTableAndOneTrip)
{
	const OBSSource camera = makeCamera(), filter = addFilter(camera, invert);
	const std::vector<OBSSource> views = {makeView(camera), makeView(camera), makeView(camera),
					      makeView(camera, {{"mirror", true}})};
	const OBSSource scene = sceneOf({views[0], views[1], views[2], views[3], camera});
	Screen screen(scene);
	const auto feed = [&](int frame) { sendFrame(camera, frameNumber(frame)); };
	for (const OBSSource &view : views)
		expectOn(view, "cuda");
	screen.run(3, feed);

	EXPECT_EQ(callsDuring(screen, "cuGraphicsMapResources", 30, feed), 30);
	EXPECT_EQ(callsDuring(screen, "cuLaunchKernel", 30, feed), 150);
	EXPECT_EQ(driver::calls("cuGraphicsGLRegisterImage"), 1 + 5) << "one input, and an output each";
	EXPECT_EQ(driver::calls("cuMemcpyHtoDAsync"), 3 + 1);
	for (int i = 0; const cv::Mat &frame : screen.record(4, feed)) {
		const cv::Mat expected = mapCodes(frameNumber(i++), inverted);
		cv::Mat mirrored;
		cv::flip(expected, mirrored, 1);
		for (int item = 0; item < 5; item++)
			EXPECT_EQ(worstDifference(slot(frame, item), item == 3 ? mirrored : expected), 0) << item;
	}
}

TEST_F(Interop, EachGridInOneTripKeepsItsOwnShape)
{
	// An eighth of the picture is 8 pixels.
	const OBSSource still = makeStill(picture);
	const OBSSource views[] = {makeView(still, {{"grid_points", "2x2 12.5 0 12.5 0 12.5 0 12.5 0"}}),
				   makeView(still, {{"grid_points", "2x2 25 0 25 0 25 0 25 0"}})};
	const OBSSource scene = sceneOf({views[0], views[1]});
	Screen screen(scene);
	for (const OBSSource &view : views)
		expectOn(view, "cuda");
	const cv::Mat frame = screen.record(4).back();
	for (const int i : {0, 1})
		EXPECT_LE(worstDifference(slot(frame, i).colRange(8 + 8 * i, 64), picture.colRange(0, 56 - 8 * i)), 1)
			<< i;
}

TEST_F(Interop, FiltersAnywhereInChainsAndScenesStayRight)
{
	std::vector<OBSSource> cameras = {makeCamera(), makeCamera(), makeCamera(), makeCamera(), makeCamera()}, ours;
	// A stock filter after ours, one ahead of ours, two of ours, and ours inside a scene and a group that have
	// ours.
	ours.push_back(addFilter(cameras[0], invert));
	addFilter(cameras[0], {}, "crop_filter");
	addFilter(cameras[1], {}, "crop_filter");
	for (const int i : {1, 2, 2, 3, 4})
		ours.push_back(addFilter(cameras[i], invert));
	const OBSSource inner = sceneOf({cameras[3]});
	ours.push_back(addFilter(inner, with(invert, {{"crop_right", 256}, {"crop_bottom", 148}})));
	const OBSSource scene = sceneOf({cameras[0], cameras[1], cameras[2], inner, cameras[4]});
	obs_sceneitem_t *member = obs_scene_sceneitem_from_source(obs_scene_from_source(scene), cameras[4]);
	ours.push_back(addFilter(obs_sceneitem_get_source(obs_scene_insert_group(obs_scene_from_source(scene),
										 freshName().c_str(), &member, 1)),
				 invert));
	obs_sceneitem_release(member);

	Screen screen(scene);
	const auto feed = [&](int frame) {
		for (const OBSSource &camera : cameras)
			sendFrame(camera, frameNumber(frame));
	};
	screen.run(5, feed);
	for (const OBSSource &filter : ours)
		expectOn(filter, "cuda");
	const std::vector<cv::Mat> frames = screen.record(5, feed);
	// The last three are inverted twice. Software GL does not draw a 320x180 scene exactly.
	for (int i = 0; i < 25; i++) {
		const cv::Mat sent = frameNumber(i / 5);
		EXPECT_LE(worstDifference(slot(frames[i / 5], i % 5), i % 5 < 2 ? mapCodes(sent, inverted) : sent), 1)
			<< i;
	}
}

TEST_F(Interop, SdrAndHdrSourcesCrossTogetherOnAnHdrCanvas)
{
	ObsHost::resetVideo({testVideo.canvas, testVideo.fps, true});
	{
		const std::vector<OBSSource> stills = {
			makeStill(picture),
			makeStill(paint({64, 32}, [](int, int) { return cv::Vec4f(6, 2, 0.5f, 1); }),
				  GS_CS_709_EXTENDED)};
		const OBSSource sdr = addFilter(stills[0], invert), hdr = addFilter(stills[1], {{"exposure", -1}});
		const OBSSource scene = sceneOf(stills);
		Screen screen(scene);
		expectOn(sdr, "cuda");
		expectOn(hdr, "cuda");
		EXPECT_EQ(callsDuring(screen, "cuGraphicsMapResources", 10), 10);
		const cv::Mat frame = screen.grab();
		EXPECT_NEAR(255 * encodeSrgb(frame.at<cv::Vec4f>(5, 5)[0]), negative.at<cv::Vec4b>(5, 5)[0], 0.6);
		EXPECT_LT(cv::norm(frame.at<cv::Vec4f>(40, 5) - cv::Vec4f(3, 1, 0.25f, 1)), 0.01);
	}
	ObsHost::resetVideo(testVideo);
}

TEST_F(Interop, ACameraAtHalfRateCostsHalfTheLaunches)
{
	const OBSSource camera = makeCamera(), filter = addFilter(camera, invert);
	Screen screen(camera);
	const auto feed = [&](int frame) {
		if (frame % 2 == 0)
			sendFrame(camera, frameNumber(frame / 2));
	};
	screen.run(2, feed);
	expectOn(filter, "cuda");
	// A tick that comes very late is redrawn, so a loaded machine may make a few more.
	EXPECT_NEAR(callsDuring(screen, "cuLaunchKernel", 100, feed), 55, 5);
	const std::vector<cv::Mat> frames = screen.record(12, feed);
	for (int i = 0; i < 12; i++)
		EXPECT_EQ(worstDifference(frames[i], mapCodes(frameNumber(i / 2), inverted)), 0) << i;
}

TEST_F(Interop, NothingStaleIsDrawnBetweenACamerasFrames)
{
	const OBSSource camera = makeCamera(), ahead = addFilter(camera, {{"mirror", true}}),
			filter = addFilter(camera, invert);
	obs_source_set_enabled(ahead, false);
	Screen screen(camera);
	sendFrame(camera, picture);
	expectOn(filter, "cuda");
	cv::Mat mirrored;
	cv::flip(negative, mirrored, 1);
	// The picture after a frame, and then a tick with no frame on which something else changes.
	const auto after = [&](const std::function<void()> &action) {
		return screen.record(3, [&](int frame) { frame < 2 ? sendFrame(camera, picture) : action(); }).back();
	};
	EXPECT_EQ(worstDifference(after([&] { obs_source_set_enabled(ahead, true); }), mirrored), 0);
	EXPECT_EQ(worstDifference(after([&] { obs_source_set_enabled(ahead, false); }), negative), 0);
	EXPECT_EQ(worstDifference(after([&] { obs_source_update(filter, toData({{"lut_amount", 0}})); }), picture), 0);
	EXPECT_EQ(worstDifference(after([&] { obs_source_update(filter, toData({{"lut_amount", 1}})); }), negative), 0);
	EXPECT_EQ(worstDifference(after([&] { sendFrame(camera, noise({32, 16})); }),
				  mapCodes(noise({32, 16}), inverted)),
		  0);

	const auto whileOff = [&](int frame) {
		obs_source_set_enabled(filter, frame != 1);
		if (frame < 2)
			sendFrame(camera, frameNumber(frame));
	};
	EXPECT_EQ(worstDifference(screen.record(3, whileOff).back(), mapCodes(frameNumber(1), inverted)), 0);
}

TEST_F(Interop, ADeinterlacedCameraIsDrawnEveryTick)
{
	const OBSSource camera = makeCamera(), filter = addFilter(camera, invert);
	obs_source_set_deinterlace_mode(camera, OBS_DEINTERLACE_MODE_RETRO);
	Screen screen(camera);
	const auto feed = [&](int frame) {
		if (frame % 2 == 0)
			sendFrame(camera, picture);
	};
	screen.run(10, feed);
	expectOn(filter, "cuda");
	EXPECT_EQ(callsDuring(screen, "cuLaunchKernel", 40, feed), 40);
}

TEST_F(Interop, PixelBuffersGiveTheSamePictures)
{
	cv::Mat deep;
	noise({427, 233}).convertTo(deep, CV_32F, 1 / 255.0);
	for (const Json &settings : {invert, Json{{"contrast", 1.2}}, Json{{"view_projection", "flat"}, {"roll", 10}},
				     Json{{"output_width", 601}, {"sampling", "bilinear"}}}) {
		for (const cv::Mat &input : {noise({1, 1}), noise({427, 233}), deep}) {
			cv::Mat results[2];
			OBSSource stills[2];
			for (const int refused : {0, 1}) {
				driver::fail("cuGraphicsGLRegisterImage", refused);
				stills[refused] =
					makeStill(input, input.depth() == CV_8U ? GS_CS_SRGB : GS_CS_SRGB_16F);
				const OBSSource filter =
					addFilter(stills[refused], with(settings, {{"backend", "cuda"}}));
				Screen screen(stills[refused]);
				expectOn(filter, "cuda");
				EXPECT_EQ(says(statusOf(filter), "pixel buffers"), refused);
				results[refused] = screen.grab();
			}
			EXPECT_EQ(worstDifference(results[1], results[0]), 0) << settings << input.size();
		}
	}
}

TEST_F(Interop, ACardWithLessSharedMemoryGivesTheSamePicture)
{
	const cv::Mat input = noise({1024, 1024});
	const Json look = {{"lut_file", writeCube(33, sampleLook)}};
	cv::Mat results[2];
	for (const int small : {0, 1}) {
		expectAllFreed();
		driver::reportSharedMemory(small ? 99 * 1024 : 0);
		const int uploads = driver::calls("cuMemcpyHtoDAsync") + 3 + 1 + small;
		const OBSSource still = makeStill(input), filter = addFilter(still, look);
		Screen screen(still);
		expectOn(filter, "cuda");
		waitUntil([&] { return screen.run(1), driver::calls("cuMemcpyHtoDAsync") >= uploads; },
			  "a small card has the tetrahedra");
		screen.run(5);
		EXPECT_EQ(driver::calls("cuMemcpyHtoDAsync"), uploads);
		results[small] = screen.grab();
		EXPECT_LE(driver::lastSharedBytes(), small ? 0 : 1 << 20);
	}
	EXPECT_EQ(worstDifference(results[1], results[0]), 0);
}

// A steady grade is baked in one more launch for each of a few frames. Noise reaches the kinks of this one, and those
// are too many for the slots of so small a frame.
TEST_F(Interop, ABakedGradeIsWithinACodeAndAChangeShowsAtOnce)
{
	cv::Mat input = noise({1401, 1001});
	input.rowRange(0, 64) *= 0.5;
	const Json grade = {{"camera_log", "slog3"},
			    {"saturation", 1.6},
			    {"lift", 0.1},
			    {"curve_master", "0 0 0.3 0.6 1 1"},
			    {"lut_file", writeCube(33, sampleLook)}},
		   brighter = {{"exposure", 1.0}};
	for (const Json &settings : {grade, with(grade, {{"output_width", 1450}, {"blend_left", 10}})}) {
		const OBSSource still = makeStill(input), filter = addFilter(still, settings);
		Screen screen(still);
		expectOn(filter, "cuda");
		waitUntil([&] { return screen.run(1), driver::lastArguments().plan.cube.baked; }, "the grade is baked");

		std::vector<bool> wasBaked; // the frame before each
		const std::vector<cv::Mat> frames = screen.record(bakingSteps + 5, [&](int frame) {
			wasBaked.push_back(driver::lastArguments().plan.cube.baked);
			if (frame == 0)
				obs_source_update(filter, toData(brighter));
		});
		ASSERT_TRUE(!wasBaked[2] && wasBaked.back());
		const cv::Mat &unbaked = frames[1], &baked = frames.back();
		EXPECT_LE(worstDifference(baked, unbaked), 1);

		change(filter, {{"backend", "cpu"}});
		expectOn(filter, "cpu");
		const cv::Mat onCpu = screen.grab();
		// After resampling, this steep a grade magnifies the texture unit's own errors.
		if (settings == grade)
			EXPECT_LE(worstDifference(baked, onCpu), 1);
		else
			EXPECT_LE(cv::norm(baked, onCpu, cv::NORM_L1) / double(onCpu.total() * 4), 0.2);
	}
}

// Patches are kept from the third frame of a plan on. A filter that is new to a plan has none.
TEST_F(Interop, KeptPatchesNeverOutliveTheirPlan)
{
	const cv::Mat input = photoLike({640, 320});
	Json settings = {{"source_projection", "equirect"}, {"view_projection", "flat"}, {"backend", "cuda"}};
	const OBSSource still = makeStill(input, GS_CS_SRGB, true), filter = addFilter(still, settings);
	for (const Json &changes : {Json{{"yaw", 40}}, Json{{"pin_top_left_x", 12}}, Json{{"blend_left", 20}},
				    Json{{"grid_points", "2x2 0 0 -9 4 0 0 0 0"}}, Json{{"sampling", "lanczos"}},
				    Json{{"test_pattern", "grid"}}}) {
		settings = with(settings, changes);
		const cv::Mat expected = [&] {
			const OBSSource other = makeStill(input), fresh = addFilter(other, settings);
			Screen screen(other);
			expectOn(fresh, "cuda");
			return screen.grab();
		}();
		Screen screen(still);
		expectOn(filter, "cuda");
		waitUntil([&] { return screen.run(1), driver::lastArguments().kept.areFitted; },
			  "the patches are kept");
		const cv::Mat before = screen.grab();
		const std::vector<cv::Mat> frames = screen.record(6, [&](int frame) {
			if (frame == 0)
				obs_source_update(filter, toData(changes));
		});
		EXPECT_GT(worstDifference(before, expected), 0) << changes;
		for (size_t i = 1; i < frames.size(); i++)
			EXPECT_EQ(worstDifference(frames[i], expected), 0) << changes << " in frame " << i;
	}
}

TEST_F(Interop, OnlyTheSeenPartOfAPanoramaIsNeeded)
{
	// An automatic range reads the whole source, and outside the graded area it changes nothing else.
	const Json whole = {{"false_color", "iron"}, {"range_auto", true}, {"wipe", 100}};
	const OBSSource still = makeStill(photoLike({1024, 512}));
	addFilter(still, {{"image_path", invert["lut_file"]}}, "clut_filter");
	const OBSSource filter =
		addFilter(still, {{"source_projection", "equirect"}, {"view_projection", "flat"}, {"dither", true}});
	Screen screen(still);
	for (const Json &pose :
	     {Json{{"yaw", 20}}, Json{{"yaw", -170}, {"pitch", 20}, {"roll", 30}}, Json{{"pitch", -80}}}) {
		change(filter, with(pose, whole));
		expectOn(filter, "cuda");
		const cv::Mat expected = screen.grab();
		change(filter, {{"false_color", "off"}});
		expectOn(filter, "cuda");
		EXPECT_LE(worstDifference(screen.grab(), expected), 1) << pose;
	}
}

TEST_F(Interop, ALongHiddenSourceGivesUpItsFrames)
{
	const OBSSource still = makeStill(picture), filter = addFilter(still, invert), scene = sceneOf({still});
	for (int showing = 1; showing <= 2; showing++) {
		expectOn(filter, "cuda");
		EXPECT_EQ(worstDifference(Screen(still).grab(), negative), 0);
		EXPECT_EQ(driver::calls("cuGraphicsGLRegisterImage"), 2 * showing);
		if (showing == 1)
			waitUntil([] { return driver::calls("cuGraphicsUnregisterResource") == 2; },
				  "the frames are freed");
	}
}

} // namespace
} // namespace tintwarp::test
