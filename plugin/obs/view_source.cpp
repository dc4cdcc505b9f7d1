#include "plugin/obs/view_source.h"

#include "plugin/capture/chain.h"
#include "plugin/obs/drawing.h"
#include "plugin/obs/filter.h"
#include "plugin/obs/log.h"
#include "plugin/obs/scheduler.h"

#include <util/platform.h>

#include <set>
#include <utility>

namespace tintwarp {

namespace {

// The camera's filter, or else the camera.
OBSSource inputOf(obs_source_t *camera)
{
	OBSSource filter = Filter::firstOn(camera);
	return filter ? filter : OBSSource(camera);
}

// Keeps a source alive while a view is drawn. Its last release takes libobs's list of sources, which a tick holds while
// it waits for the graphics context. So a screenshot, which is drawn on another thread, has libobs make the release.
void releaseAfterDrawing(obs_source_t *source)
{
	const auto release = [](void *held) { obs_source_release(static_cast<obs_source_t *>(held)); };
	if (source && !obs_in_task_thread(OBS_TASK_GRAPHICS))
		obs_queue_task(OBS_TASK_DESTROY, release, source, false);
	else
		release(source);
}

using HeldWhileDrawing = OBSRefAutoRelease<obs_source_t *, releaseAfterDrawing>;

} // namespace

ViewSource::ViewSource(obs_source_t *view, obs_data_t *data)
	: Instance(view, data), link(view, shared.request().settings->camera)
{
	// It has its size from the start, so that it can be fitted into a scene.
	measure(inputOf(link.camera()));
	shared.set(Setup{std::make_shared<const Settings>(inContext(*shared.request().settings))});
}

void ViewSource::close()
{
	keys().detach();
	link.close();
}

void ViewSource::tick(float seconds)
{
	const std::shared_ptr<const Settings> settings = shared.request().settings;
	link.tick(settings->camera);
	Instance::tick(seconds);
}

Settings ViewSource::inContext(Settings stored) const
{
	const OBSSource filter = Filter::firstOn(link.camera());
	return filter ? throughCamera(std::move(stored), *of(filter).latestSettings()) : stored;
}

void ViewSource::measure(obs_source_t *input)
{
	cameraSize = input ? tintwarp::inputSize(input) : Size{};
	space = input ? toObs(capture ? capture->space() : inputSpace(input)) : GS_CS_SRGB;
}

Instance::Surroundings ViewSource::lookAround()
{
	const OBSSourceAutoRelease camera = link.camera();
	const OBSSource input = inputOf(camera);
	bool restarts = std::exchange(lastCamera, camera.Get()).value_or(camera) != camera;
	const Filter *filter = input && isFilter(input) ? static_cast<Filter *>(&of(input)) : nullptr;
	if (input ? !obs_weak_source_references_source(read, input) : bool(capture)) {
		// A camera that is being loaded gets its filter a moment later.
		restarts |= capture && !obs_source_showing(source);
		read = obs_source_get_weak_source(input);
		capture = input ? Capture::of(input) : nullptr;
		note = filter ? filter->noteView() : nullptr;
		renderer.read(capture, Renderer::Input::Captured);
		if (filter)
			loader.copyLuts(filter->files());
	}
	measure(input);
	return {filter ? filter->latestSettings() : nullptr, link.problem(), restarts};
}

std::shared_ptr<Capture> ViewSource::captureInput()
{
	// A cycle can be made between a tick, which would refuse it, and the drawing.
	static std::set<const obs_source_t *> underWay;
	const OBSSourceAutoRelease camera = link.camera(), input = obs_weak_source_get_source(read);
	if (!camera || !input || !underWay.insert(camera).second)
		return nullptr;
	const bool done = shielded([&] {
		return isFilter(input) ? of(input).captureInput() != nullptr : capture->drawWhole() != nullptr;
	});
	underWay.erase(camera);
	return done ? capture : nullptr;
}

void ViewSource::render()
{
	const HeldWhileDrawing camera = obs_source_get_ref(link.camera()),
			       itsInput = obs_source_get_ref(inputOf(camera));
	wanted = true;
	prepare();
	const uint64_t begun = os_gettime_ns();
	if (!renderer.begun())
		placement.noteDrawnOn(canvasBeingDrawn());
	// The camera's filter may have been switched on or off since the tick began.
	if (itsInput && !obs_weak_source_references_source(read, itsInput))
		prepareAgain();
	const Size output = size();
	if (output.width == 0 || output.height == 0)
		return;
	renderer.noteWanted();
	if (decision.draws == Shown::Nothing || !(renderer.begun() || captureInput()))
		return;

	if ((decision.draws == Shown::Source || !renderer.draw(placement.canvas(), output)) && captureInput()) {
		const PictureFormat format = capture->current().format;
		drawFitted(format.size, output, [&] {
			drawPicture(*capture->draw({}), format.size, format.alpha == Alpha::BlendedInCodes);
		});
	}
	reporter.noteThreadTime(os_gettime_ns() - begun);
}

OBSSourceAutoRelease ViewSource::earlyInput()
{
	return canSubmitEarly() && obs_source_showing(source) ? link.camera() : nullptr;
}

void ViewSource::submitEarly(obs_source_t * /*camera*/)
{
	const uint64_t begun = os_gettime_ns();
	if (captureInput())
		renderer.submit(placement.canvas());
	reporter.noteThreadTime(os_gettime_ns() - begun);
}

} // namespace tintwarp
