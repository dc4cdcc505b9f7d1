#include "plugin/engine/planner.h"

#include "kernels/bound_plan.h"
#include "plugin/engine/cameras.h"
#include "plugin/engine/grading.h"
#include "plugin/engine/lens_camera.h"
#include "plugin/engine/perspective.h"
#include "plugin/engine/reframing.h"
#include "plugin/engine/rotation.h"
#include "plugin/settings/setting_table.h"

namespace tintwarp {

namespace {

// The view's picture, before any warp. A dome mesh may ask for a shape other than the output's.
Rect viewFrame(Size picture, const WarpMap *warp)
{
	const bool shaped = warp && warp->pictureAspect > 0;
	return {0, 0, shaped ? std::max(int(float(picture.height) * warp->pictureAspect), 1) : picture.width,
		picture.height};
}

// Whether a patch may stand for a map. Its control points lie up to eight output pixels apart.
bool isSmooth(const WarpMap &warp, const Plan &plan)
{
	constexpr int mostEntriesToAPixel = coarsestRoughness / 4;
	constexpr float tolerancePx = 0.005f;
	return warp.roughness * float(std::max(plan.input.width, plan.input.height)) < tolerancePx &&
	       warp.size.width <= mostEntriesToAPixel * plan.output.width &&
	       warp.size.height <= mostEntriesToAPixel * plan.output.height;
}

Rect gradedRect(const ColorSettings &color, Size output)
{
	const auto pixels = [](float percent, int size) { return int(std::lround(percent / 100 * float(size))); };
	return {pixels(std::max(color.region.left, color.wipe), output.width), pixels(color.region.top, output.height),
		pixels(color.region.right, output.width), pixels(color.region.bottom, output.height)};
}

} // namespace

bool changesPicture(const Settings &settings)
{
	const Settings &defaults = defaultSettings();
	const ColorSettings &color = settings.color;
	const ProjectorSettings &projector = settings.projector;
	const bool grades =
		!color.input.file.empty() || !color.look.file.empty() || hasControls(makeGrade(color, {}, false, 1));
	const bool reframes = settings.projects() || settings.view.mirror || settings.view.width ||
			      settings.view.height || settings.source.crop != defaults.source.crop ||
			      settings.source.stereo != Stereo::Mono || settings.quad.active();
	const bool warps = projector.corners != defaults.projector.corners || !projector.warpFile.empty() ||
			   movesAnyPoint(projector.grid) || projector.sliced() || projector.blend != Sides<float>{} ||
			   projector.pattern != Pattern::Off;
	return grades || reframes || warps;
}

void Planner::planProjection(Geometry &geometry, const Settings &settings, const Assets &assets, const Pose &pose)
{
	Optics wanted = {settings.source, assets.lens, settings.view, geometry.source.rect, geometry.view.rect};
	wanted.view.fov = settings.view.fov > 0 ? 1 : 0; // the limits depend only on whether it is automatic
	if (wanted != optics) {
		optics = std::move(wanted);
		camera.reset();
		shots = nullptr;
		cameraProblem.reset();
		// A lens file that is named but not loaded is no problem of the plan's: its loader reports it.
		if (settings.source.projection != Projection::Calibrated) {
			camera = sourceCamera(settings.source, optics.rect);
		} else if (assets.lens) {
			if (auto made = lensCamera(*assets.lens, settings.source, optics.rect))
				camera = *made;
			else
				cameraProblem = std::move(made.error());
		} else if (settings.source.lensFile.empty()) {
			cameraProblem = "choose a lens file";
		}
		if (camera)
			limits = fitLimits(*camera, settings.view, optics.frame);
	}
	lastProblem = cameraProblem;
	if (!camera)
		return;
	if (!shots || settings.view.fov != fov || settings.level != level) {
		fov = settings.view.fov;
		level = settings.level;
		shots = std::make_shared<const Framer>(*camera, settings.view, level, optics.frame, limits);
		lastShot.reset();
	}
	if (!lastShot || lastShot->first != pose)
		lastShot = {pose, shots->shot(pose)};
	geometry.source = *camera;
	geometry.view = lastShot->second.view;
	geometry.rotation = lastShot->second.rotation;
}

void Planner::planPin(Geometry &geometry, const ProjectorSettings &projector, Size output)
{
	if (const GridSettings &grid = projector.grid; grid != gridSettings) {
		gridSettings = grid;
		warpGrid =
			movesAnyPoint(grid) ? std::make_shared<const WarpGrid>(pointsOf(grid), grid.straight) : nullptr;
	}
	if (warpGrid)
		geometry.grid = warpGrid->view();
	geometry.pinned = warpGrid || projector.corners != Corners{};
	geometry.frameFromOutput =
		squareFromCorners(pinnedCorners(projector.corners)).value_or(identityMatrix) *
		Mat3{{1.f / float(output.width), 0, 0}, {0, 1.f / float(output.height), 0}, {0, 0, 1}};
}

const std::string &Planner::problem() const
{
	static const std::string none;
	return lastProblem ? *lastProblem : none;
}

Plan Planner::plan(const Settings &settings, const Assets &assets, const Pose &pose, const FrameFacts &facts)
{
	lastProblem.reset();
	Plan plan = {};
	plan.format = pixelFormatOf(facts.space);
	plan.input = facts.input;
	const Layout layout = layoutOf(settings, facts.input, facts.canvas);
	plan.output = layout.output();
	// A test picture is for the projector, and must fill it whatever part of the source is shown.
	if (settings.projector.pattern != Pattern::Off && settings.quad.active()) {
		Settings whole = settings;
		whole.quad = defaultSettings().quad;
		whole.view.width = plan.output.width;
		whole.view.height = plan.output.height;
		return this->plan(whole, assets, pose, facts);
	}
	plan.sampling = settings.view.sampling;
	plan.pattern = settings.projector.pattern;

	Geometry &geometry = plan.geometry;
	geometry.source = {{Edges::Outline, sourceRect(settings.source, facts.input)}, Projection::Flat};
	geometry.view = {{Edges::Outline, viewFrame(layout.view, assets.warp.get())}, Projection::None};
	if (assets.warp)
		geometry.warp = {assets.warp->entries.data(), assets.warp->size, assets.warp->nodesOnEdges,
				 isSmooth(*assets.warp, plan)};
	if (settings.projects())
		planProjection(geometry, settings, assets, pose);
	else
		shots = nullptr;
	planPin(geometry, settings.projector, plan.output);
	planReframing(geometry, settings, layout);
	plan.blend = edgeBlend(settings.projector, layout);
	if (!lastProblem)
		lastProblem = sliceProblem(settings.projector, layout);

	plan.resamples = geometry.view.model != Projection::None || geometry.pinned || geometry.reframed ||
			 assets.warp || plan.blend.lift > 0 || plan.pattern != Pattern::Off ||
			 plan.input != plan.output ||
			 geometry.source.rect != Rect{0, 0, plan.input.width, plan.input.height};

	plan.grade = makeGrade(settings.color, assets, isHdr(facts.space), facts.whiteNits);
	plan.graded = gradedRect(settings.color, plan.output);
	plan.dither = settings.color.dither && plan.format == PixelFormat::Srgb8;
	plan.alphaInCodes = facts.alphaInCodes && plan.format == PixelFormat::Srgb8 && plan.pattern == Pattern::Off;
	plan.white = storedWhite(facts.space, facts.whiteNits);
	plan.rangeGain = 1;
	return plan;
}

} // namespace tintwarp
