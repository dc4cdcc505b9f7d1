// Views, the editor and the tools inside libobs's frame loop.
#include "tests/bench/contenders.h"
#include "tests/bench/inputs.h"
#include "tests/host/editor_window.h"
#include "tests/host/scenes.h"
#include "tests/host/screen.h"
#include "tests/host/sources.h"
#include "tools/obs_host.h"

namespace tintwarp::bench {
namespace {

// Four 1080p views of a 4K camera, which together cover as much of the canvas as the camera does, beside the camera
// with the same LUT.
void runFourViews()
{
	const Case which = {"filter", "four 1080p views", uhd};
	if (!wanted(which) || !test::hasNvidiaGl())
		return;
	const Workload work = workNamed("LUT 33");
	ObsHost::resetVideo({uhd, 240});
	const OBSSource camera = test::makeStill(inputPicture(work, uhd), GS_CS_SRGB, true),
			whole = test::sceneOf({camera});
	const auto time = [&](obs_source_t *scene) { return timeFrames(scene, 20, Pace::Spinning, [](int) {}); };
	const auto timeViews = [&](const char *backend) {
		std::vector<OBSSource> views;
		for (const auto &[zoom, yaw] : {std::pair(1, 0), {2, -12}, {2, 12}, {3, 5}})
			views.push_back(test::makeView(
				camera,
				{{"zoom", zoom}, {"yaw", yaw}, {"output_width", fullHd.width}, {"backend", backend}}));
		const OBSSource scene = test::sceneOf(views);
		for (const OBSSource &view : views)
			requireRunning(view, backend);
		return time(scene);
	};
	std::vector<Contender> contenders = {{"Tintwarp"}, {"Tintwarp, shaders"}, {"one LUT"}};
	for (int round = 0; round < 6; round++) {
		const FrameTimes bare = time(whole);
		const OBSSource filter = test::addFilter(camera, work.settings);
		requireRunning(filter, "cuda");
		contenders[0].addRound(timeViews("cuda"), bare);
		contenders[1].addRound(timeViews("shader"), bare);
		contenders[2].addRound(time(whole), bare);
		obs_source_filter_remove(camera, filter);
	}
	reportAll(which, contenders, Pace::Spinning);
}

// One view of a camera that has no filter, in place of the camera.
void runView(const Workload &work, Size size)
{
	const Case which = {"filter", "a view, " + work.name, size};
	if (!wanted(which))
		return;
	ObsHost::resetVideo({size, 240});
	const OBSSource camera = test::makeStill(inputPicture(work, size), GS_CS_SRGB, true);
	const auto time = [](const OBSSource &scene) { return timeFrames(scene, 12, Pace::Spinning, [](int) {}); };
	const FrameTimes bare = time(test::sceneOf({camera}));
	std::vector<Contender> contenders;
	for (const auto &[name, backend] : backendsFor(size)) {
		const OBSSource view =
			test::makeView(camera, test::with(work.settingsFor(size), {{"backend", backend}}));
		const OBSSource scene = test::sceneOf({view});
		requireRunning(view, backend);
		contenders.emplace_back(name).addRound(time(scene), bare);
	}
	reportAll(which, contenders, Pace::Spinning);
}

struct Drag {
	const char *tab, *section;
	cv::Point start;
};

// A drag in one tab of the editor, on a 4K panorama at 60 frames a second. The window is drawn beside the picture.
void runEditor(const Drag &drag, Size size)
{
	const Case which = {"filter", std::string("dragging in the editor, ") + drag.tab, size};
	if (!wanted(which))
		return;
	ObsHost::resetVideo({size, 60});
	const Workload work = workNamed("from cylindrical");
	std::vector<Contender> contenders;
	for (const auto &[name, backend] : backendsFor(size)) {
		const OBSSource camera = test::makeStill(inputPicture(work, size), GS_CS_SRGB, true),
				scene = test::sceneOf({camera});
		const Json own = {
			{"source_projection", "equirect"}, {"panel_section", drag.section}, {"backend", backend}};
		const OBSSource filter = test::addFilter(camera, test::with(work.settingsFor(size), own));
		requireRunning(filter, backend);
		const FrameTimes closed = timeFrames(scene, 10, Pace::Sleeping, [](int) {});
		const OBSSource editor = test::openEditor(filter);
		obs_scene_add(obs_scene_from_source(scene), editor);
		const Json before = test::storedSettings(filter);
		test::pressAt(editor, drag.start.x, drag.start.y);
		const auto move = [&](int frame) {
			test::moveTo(editor, drag.start.x + 4 * frame, drag.start.y + 2 * frame);
		};
		contenders.emplace_back(name).addRound(timeFrames(scene, 40, Pace::Sleeping, move), closed);
		if (before == test::storedSettings(filter))
			throw std::runtime_error("the drag missed its handle");
	}
	reportAll(which, contenders, Pace::Sleeping);
}

// Each tool on a 4K dual fisheye at 60 frames a second, started afresh every two seconds.
void runTools()
{
	for (const std::string tool : {"white_balance", "match", "stitch", "lens"}) {
		const Case which = {"filter", "while a tool runs, " + tool, uhd};
		if (!wanted(which) || !test::hasNvidiaGl())
			continue;
		ObsHost::resetVideo({fullHd, 60});
		const cv::Mat lenses =
			test::throughFfmpeg(test::photoLike({2048, 1024}),
					    "v360=e:dfisheye:h_fov=195:v_fov=195:w=3840:h=1920", {3840, 1920});
		const OBSSource camera = test::makeStill(lenses, GS_CS_SRGB, true),
				reference = test::makeStill(lenses * 0.9), scene = test::sceneOf({camera});
		const OBSSource filter =
			test::addFilter(camera, {{"source_projection", "dual_fisheye"}, {"view_projection", "flat"}});
		requireRunning(filter, "cuda");
		const Json request = {{"run_tool", tool}, {"tool_reference", obs_source_get_name(reference)}};
		const OBSDataAutoRelease data = obs_data_create_from_json(request.dump().c_str());
		const FrameTimes idle = timeFrames(scene, 30, Pace::Sleeping, [](int) {});
		Contender running = {"Tintwarp"};
		running.addRound(timeFrames(scene, 240, Pace::Sleeping,
					    [&](int frame) {
						    if (frame % 120 == 10)
							    obs_source_update(filter, data);
					    }),
				 idle);
		reportAll(which, {running}, Pace::Sleeping);
	}
}

} // namespace

void benchViewsAndTools()
{
	runFourViews();
	for (const Size size : everySize) {
		for (const char *name : {"board", "corner pin and blend", "warp grid", "one of three projectors"})
			runView(workNamed(name), size);
		for (const Drag &drag : {Drag{"Shot", "motion", {400, 300}},
					 {"Board", "quad", {26, 103}},
					 {"Projector", "projector", {38, 110}}})
			runEditor(drag, size);
	}
	runTools();
}

} // namespace tintwarp::bench
