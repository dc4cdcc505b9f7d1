// Filters made, moved and destroyed in every order, while everything about them changes. With $TINTWARP_FULL set, the
// long tests run fifty times as long.
#include "tests/obs/driver_fixture.h"

#include <GL/glew.h>
#include <malloc.h>

#include <thread>
#include <utility>

namespace tintwarp::test {
namespace {

namespace fs = std::filesystem;

int scaled(int full)
{
	return std::getenv("TINTWARP_FULL") ? full : full / 50;
}

class Lifecycle : public DriverTest {
protected:
	Lifecycle() { ObsHost::resetVideo({{64, 32}, 100000}); }
	~Lifecycle() override { ObsHost::resetVideo(testVideo); }

	// A kind of work and a back end for each number.
	Json work(int number) const
	{
		const Json kinds[] = {invert,
				      {{"view_projection", "flat"},
				       {"source_projection", "equirect"},
				       {"auto_rotate", 30},
				       {"output_width", 16}},
				      {{"false_color", "iron"}, {"range_auto", true}},
				      with(invert, {{"contrast", 1.1}})};
		return with(kinds[number % 4], {{"backend", std::array{"cpu", cudaIfBuilt(), "shader"}[number % 3]}});
	}

	// The filter that each test ends with must still work.
	void expectStillWorking(Screen &screen)
	{
		// A source's last release inside the scene's lock could deadlock with a tick.
		std::vector<OBSSceneItem> items;
		obs_scene_enum_items(
			scene,
			[](obs_scene_t *, obs_sceneitem_t *item, void *all) {
				return static_cast<decltype(items) *>(all)->emplace_back(item), true;
			},
			&items);
		for (; !items.empty(); items.pop_back())
			obs_sceneitem_remove(items.back());
		obs_scene_add(scene, witness);
		expectOn(witnessFilter, cudaIfBuilt());
		EXPECT_EQ(worstDifference(screen.grab(), negative), 0);
		EXPECT_EQ(logLines("[tintwarp]").size(),
			  logLines("no stored preset").size() + logLines("has no CUDA").size() +
				  logLines("no video source called").size() + logLines("make a cycle").size());
	}

	const OBSSource witness = makeStill(picture), witnessFilter = addFilter(witness, invert);
	const OBSSceneAutoRelease scene = obs_scene_create_private("scene");
	const OBSSource witnessScene = sceneOf({witness});
	const cv::Mat tiny = noise({16, 8});
};

// Runs an action over and over on a thread of its own, until it is destroyed.
std::jthread repeating(const std::function<void(int)> &action)
{
	return std::jthread([action](const std::stop_token &stop) {
		for (int turn = 0; !stop.stop_requested(); turn++) {
			action(turn);
			std::this_thread::sleep_for(std::chrono::microseconds(200));
		}
	});
}

TEST_F(Lifecycle, CyclesOfCreateRenderAndDestroy)
{
	constexpr int atOnce = 25;
	Screen screen(obs_scene_get_source(scene));
	for (int cycle = 0; cycle < scaled(10000); cycle += atOnce) {
		std::vector<obs_sceneitem_t *> items;
		std::vector<OBSSource> filters;
		for (int i = 0; i < atOnce; i++) {
			const OBSSource still = makeStill(tiny);
			filters.push_back(addFilter(still, work(cycle + i)));
			items.push_back(obs_scene_add(scene, still));
		}
		// On the graphics thread the status comes at once.
		for (int ready = 0; ready < atOnce;) {
			screen.run(3, [&](int) {
				ready = int(std::count_if(filters.begin(), filters.end(), [](const OBSSource &filter) {
					return statusOf(filter)["state"] == "ready";
				}));
			});
		}
		for (obs_sceneitem_t *item : items)
			obs_sceneitem_remove(item);
	}
	expectStillWorking(screen);
}

TEST_F(Lifecycle, RemovalAndReorderingInMidRenderAndMidLoad)
{
	const OBSSource still = makeStill(tiny), other = makeStill(tiny);
	const OBSSource fixed = addFilter(still, work(1)), mover = addFilter(other, work(2));
	obs_scene_add(scene, still);
	obs_scene_add(scene, other);
	Screen screen(obs_scene_get_source(scene));
	const std::string slow = writeCube(65, inverted);
	for (int i = 0; i < scaled(4000); i++) {
		const OBSSource filter = addFilter(still, i % 10 ? work(i) : Json{{"lut_file", slow}});
		std::this_thread::sleep_for(std::chrono::microseconds(i % 7 * 500));
		obs_source_filter_set_order(still, filter, i % 2 ? OBS_ORDER_MOVE_UP : OBS_ORDER_MOVE_TOP);
		obs_source_filter_remove(other, mover);
		obs_source_filter_add(other, mover);
		obs_source_filter_remove(still, filter);
	}
	expectStillWorking(screen);
}

TEST_F(Lifecycle, ViewsAndTheirCamerasComeAndGoInEveryOrder)
{
	Screen screen(obs_scene_get_source(scene));
	std::array<OBSSource, 3> cameras, filters;
	std::array<obs_sceneitem_t *, 4> items = {};
	cv::RNG random(1);
	for (int turn = 0; turn < scaled(8000); turn++) {
		const int which = int(random(cameras.size()));
		const std::string name = "camera " + std::to_string(which);
		obs_sceneitem_t *&item = items[random(items.size())];
		switch (random(5)) {
		case 0:
			if (cameras[which] && random(2))
				obs_source_remove(cameras[which]);
			cameras[which] = random(4) ? makeStill(tiny) : sceneOf({}, {16, 8});
			obs_source_set_name(cameras[which], name.c_str());
			filters[which] = nullptr;
			break;
		case 1:
			if (filters[which])
				obs_source_filter_remove(cameras[which], std::exchange(filters[which], nullptr));
			else if (cameras[which])
				filters[which] = addFilter(cameras[which], work(turn));
			break;
		case 2:
			// This may make a cycle.
			if (obs_scene_t *inner = obs_scene_from_source(cameras[which]); inner && item)
				obs_scene_add(inner, obs_sceneitem_get_source(item));
			break;
		case 3:
			if (item)
				studioCopy(obs_scene_get_source(scene), true);
			break;
		default:
			obs_sceneitem_remove(item);
			item = obs_scene_add(
				scene,
				makeView(nullptr,
					 {{"camera", name}, {"zoom", 2}, {"auto_rotate", 9}, {"output_width", 16}}));
		}
		std::this_thread::sleep_for(std::chrono::microseconds(random(1500)));
	}
	cameras = filters = {};
	expectStillWorking(screen);
}

TEST_F(Lifecycle, StudioModeDuplicatesTheSceneWhileItIsOnAir)
{
	obs_scene_add(scene, witness);
	Screen screen(obs_scene_get_source(scene));
	expectOn(witnessFilter, cudaIfBuilt());
	const OBSSceneAutoRelease program = obs_scene_create_private("program");
	obs_set_output_source(1, obs_scene_get_source(program));
	for (int i = 0; i < scaled(600); i++) {
		const OBSSceneAutoRelease copy = obs_scene_duplicate(
			scene, "copy", i % 2 ? OBS_SCENE_DUP_PRIVATE_COPY : OBS_SCENE_DUP_PRIVATE_REFS);
		obs_sceneitem_t *item = obs_scene_add(program, obs_scene_get_source(copy));
		for (const cv::Mat &frame : screen.record(4))
			ASSERT_EQ(worstDifference(frame, negative), 0);
		obs_sceneitem_remove(item);
	}
	obs_set_output_source(1, nullptr);
	expectStillWorking(screen);
}

TEST_F(Lifecycle, SizeAndFormatChangeEveryFrame)
{
	std::vector<OBSSource> stills;
	for (int i = 0; i < 6; i++) {
		addFilter(stills.emplace_back(makeStill(tiny)), work(i));
		obs_scene_add(scene, stills.back());
	}
	Screen screen(obs_scene_get_source(scene));
	expectOn(witnessFilter, cudaIfBuilt());
	cv::RNG random(1);
	screen.run(scaled(3000), [&](int) {
		const cv::Size size = random(6) == 0 ? cv::Size() : cv::Size(1 + int(random(70)), 1 + int(random(70)));
		const auto space = gs_color_space(random(4));
		for (const OBSSource &still : stills)
			setStill(still,
				 space == GS_CS_SRGB ? solid(size, {9, 90, 200, 255})
						     : cv::Mat(size, CV_32FC4, {INFINITY, NAN, -3, 1}),
				 space);
	});
	// Each filter recovers from it.
	setStill(stills[0], picture);
	setStill(stills[4], picture);
	for (const int shown : {0, 4}) {
		obs_sceneitem_set_order(obs_scene_find_source(scene, obs_source_get_name(stills[shown])),
					OBS_ORDER_MOVE_TOP);
		waitUntil([&] { return worstDifference(screen.grab(), negative) == 0; }, "the picture is right again");
	}
	expectStillWorking(screen);
}

TEST_F(Lifecycle, VideoIsResetToHdrAndBack)
{
	obs_scene_add(scene, witness);
	const OBSSource onScene = addFilter(obs_scene_get_source(scene), {{"exposure", -1}}),
			onCpu = addFilter(obs_scene_get_source(scene), {{"exposure", 1}, {"backend", "cpu"}});
	setStill(witness, solid({64, 32}, {55, 55, 55, 255}));
	for (const bool hdr : {false, true, false, true, false}) {
		ObsHost::resetVideo({{64, 32}, 240, hdr});
		Screen screen(obs_scene_get_source(scene));
		waitUntil(
			[&] {
				const cv::Mat frame = screen.grab();
				return frame.depth() == (hdr ? CV_32F : CV_8U) &&
				       std::abs((hdr ? 255 * encodeSrgb(cv::mean(frame)[0]) : cv::mean(frame)[0]) -
						200) <= 1;
			},
			"the picture is right on the new canvas");
		expectOn(onScene, cudaIfBuilt());
	}
}

TEST_F(Lifecycle, SettingsChangeEveryFrameWhileOtherThreadsCallIn)
{
	const OBSSource still = makeStill(tiny),
			filter = addFilter(still, with(work(1), {{"preset_1_stored", true}, {"preset_1_yaw", 50}}));
	obs_scene_add(scene, still);
	Screen screen(obs_scene_get_source(scene));
	obs_hotkey_enable_callback_rerouting(true);
	{
		const std::jthread procs = repeating([&](int turn) {
			statusOf(filter);
			callProc(filter, "step", {{"axis", "yaw"}, {"direction", 1}});
			callProc(filter, turn % 2 ? "recall_preset" : "get_pose", {{"preset", "1"}});
		});
		const std::jthread sizes = repeating(
			[&](int) { EXPECT_LE(obs_source_get_width(still) * obs_source_get_height(still), 64 * 64); });
		const std::jthread keys = repeating([&](int turn) {
			obs_enum_hotkeys(
				[](void *down, obs_hotkey_id id, obs_hotkey_t *key) {
					if (std::string_view(obs_hotkey_get_name(key)).starts_with("tintwarp"))
						obs_hotkey_trigger_routed_callback(id, down != nullptr);
					return true;
				},
				turn % 2 ? &turn : nullptr);
		});
		screen.run(scaled(20000), [&](int frame) {
			obs_source_update(filter, toData(with(work(frame / 7), {{"yaw", frame},
										{"exposure", frame % 5 * 0.1},
										{"output_width", 8 + frame % 20}})));
		});
	}
	expectStillWorking(screen);
}

struct Usage {
	double heapMegabytes, videoMegabytes;
	long threads, descriptors;
	int cudaObjects;

	static Usage now()
	{
		const auto count = [](const char *folder) { return std::distance(fs::directory_iterator(folder), {}); };
		GLint freeKilobytes = 0;
		if (hasNvidiaGl()) {
			obs_enter_graphics();
			glGetIntegerv(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX, &freeKilobytes);
			obs_leave_graphics();
		}
		const struct mallinfo2 heap = mallinfo2();
		return {double(heap.uordblks + heap.hblkhd) / 1e6, -freeKilobytes * 1024e-6, count("/proc/self/task"),
			count("/proc/self/fd"), driver::liveObjects()};
	}
};

TEST_F(Lifecycle, ASoakWithEightFiltersStaysFlat)
{
	std::vector<OBSSource> cameras, filters;
	// Number 2 is an automatic range on shaders, which takes a software renderer longer than all the others
	// together.
	const int first = hasSoftwareGl() && !std::getenv("TINTWARP_FULL") ? 3 : 0;
	for (int i = first; i < first + 8; i++) {
		filters.push_back(addFilter(cameras.emplace_back(makeCamera()), work(i)));
		obs_scene_add(scene, cameras.back());
	}
	Screen screen(obs_scene_get_source(scene));
	const auto feed = [&](int frame) {
		for (const OBSSource &camera : cameras)
			sendFrame(camera, tiny);
		obs_source_update(filters[frame % 8], toData({{"exposure", frame % 3 * 0.1}}));
	};
	expectOn(witnessFilter, cudaIfBuilt());
	screen.run(1000, feed);
	const Usage before = Usage::now();
	screen.run(scaled(200000), feed);
	const Usage after = Usage::now();
	std::cout << "growth over " << scaled(200000) << " frames: heap " << after.heapMegabytes - before.heapMegabytes
		  << " MB, video " << after.videoMegabytes - before.videoMegabytes << " MB, threads "
		  << after.threads - before.threads << ", descriptors " << after.descriptors - before.descriptors
		  << '\n';
	EXPECT_LT(after.heapMegabytes - before.heapMegabytes, 1);
	EXPECT_LT(after.videoMegabytes - before.videoMegabytes, 4);
	EXPECT_LE(after.threads, before.threads);
	EXPECT_LE(after.descriptors, before.descriptors);
	EXPECT_EQ(after.cudaObjects, before.cudaObjects);
	expectStillWorking(screen);
}

TEST_F(Lifecycle, VideoMemoryIsTheTwoFramesAndLittleElse)
{
	SKIP_WITHOUT_GPU();
	const OBSSource still = makeStill(solid({3840, 2160}, {9, 90, 200, 255}));
	obs_scene_add(scene, still);
	Screen screen(obs_scene_get_source(scene));
	expectOn(witnessFilter, cudaIfBuilt());
	screen.run(10);
	const Usage before = Usage::now();
	expectOn(addFilter(still, {{"lut_file", writeCube(33, inverted)}}), cudaIfBuilt());
	screen.run(100);
	const double used = Usage::now().videoMegabytes - before.videoMegabytes, frames = 2 * 3840 * 2160 * 4 / 1e6;
	std::cout << used << " MB for " << frames << " MB of frames\n";
	EXPECT_GT(used, frames / 2);
	EXPECT_LT(used, frames * 4 / 3);
}

TEST_F(Lifecycle, VideoMemoryOfFourViewsIsOneInputAndTheirOutputs)
{
	SKIP_WITHOUT_GPU();
	const OBSSource still = makeStill(solid({3840, 2160}, {9, 90, 200, 255}));
	Screen screen(obs_scene_get_source(scene));
	expectOn(witnessFilter, cudaIfBuilt());
	screen.run(10);
	const Usage before = Usage::now();
	addFilter(still, {{"lut_file", writeCube(33, inverted)}});
	for (int i = 0; i < 4; i++) {
		const OBSSource view = makeView(still, {{"zoom", 1 + i}, {"output_width", 1920}});
		obs_scene_add(scene, view);
		expectOn(view, cudaIfBuilt());
	}
	screen.run(100);
	const double used = Usage::now().videoMegabytes - before.videoMegabytes, frames = 2 * 3840 * 2160 * 4 / 1e6;
	std::cout << used << " MB for " << frames << " MB of frames\n";
	EXPECT_GT(used, frames / 2);
	EXPECT_LT(used, frames * 1.2);
}

} // namespace
} // namespace tintwarp::test
