#include "plugin/obs/filter.h"

#include "plugin/capture/chain.h"
#include "plugin/obs/drawing.h"
#include "plugin/obs/log.h"
#include "plugin/obs/scheduler.h"

#include <util/platform.h>

#include <utility>

namespace tintwarp {

Filter::Filter(obs_source_t *filter, obs_data_t *data)
	: Instance(filter, data), capture(Capture::of(filter)), ownTools(*this, capture)
{
	renderer.read(capture, Renderer::Input::Own);
	ownTools.update(data);
}

void Filter::update(obs_data_t *data)
{
	Instance::update(data);
	ownTools.update(data);
}

void Filter::tick(float seconds)
{
	Instance::tick(seconds);
	ownTools.tick();
}

Instance::Surroundings Filter::lookAround()
{
	// Log video holds light above white, which an HDR canvas can show.
	obs_video_info video = {};
	capture->setWidened(latestSettings()->color.cameraLog != CameraLog::None && obs_get_video_info(&video) &&
			    (video.colorspace == VIDEO_CS_2100_PQ || video.colorspace == VIDEO_CS_2100_HLG));
	return {.feedsViews = feedsViews()};
}

OBSSource Filter::firstOn(obs_source_t *parent)
{
	for (const OBSSource &filter : filtersOf(parent)) {
		if (obs_source_enabled(filter) && obs_obj_get_data(filter) && isOneOf(filter, {filterId}))
			return filter;
	}
	return nullptr;
}

// Returns whether that was all that this pass is for.
bool Filter::serveViews(obs_source_t *parent)
{
	if (!feedsViews() && !hasEditor())
		return false;
	// A later filter keeps what it draws for the whole tick. So it must be given the real picture, and no view can
	// get back in here afterwards.
	const bool last = lastDrawn(parent) == source;
	if (pass == Pass::Capture || !last)
		captured = shielded([&] { return capture->drawWhole() != nullptr; });
	return pass == Pass::Capture && last;
}

void Filter::render()
{
	sizeless = false;
	obs_source_t *parent = obs_filter_get_parent(source);
	if (!parent || !obs_filter_get_target(source))
		return;
	prepare();
	const uint64_t begun = os_gettime_ns();
	if (serveViews(parent))
		return;
	if (pass == Pass::Show && !renderer.begun())
		placement.noteDrawnOn(canvasBeingDrawn());
	capture->serveRequests();
	const Size output = size();
	if (output.width == 0 || output.height == 0)
		return;
	renderer.noteWanted();
	if (decision.draws == Shown::Nothing)
		return;

	if (pass == Pass::Submit)
		renderer.submit(placement.canvas());
	else if (decision.draws == Shown::Source || !renderer.draw(placement.canvas(), output))
		drawFitted(inputSize(), output, [&] { obs_source_skip_video_filter(source); });
	if (!obs_weak_source_references_source(drawnParent, parent))
		drawnParent = obs_source_get_weak_source(parent);
	reporter.noteThreadTime(os_gettime_ns() - begun);
}

OBSSourceAutoRelease Filter::earlyInput()
{
	if (!canSubmitEarly())
		return nullptr;
	OBSSourceAutoRelease parent = obs_weak_source_get_source(drawnParent);
	return parent && obs_source_showing(parent) && laterFiltersCanBeSkipped(source) ? std::move(parent) : nullptr;
}

void Filter::drawUnseen(obs_source_t *parent, Pass purpose)
{
	pass = purpose;
	shielded([&] { capture->drawUnseen(parent); });
	pass = Pass::Show;
}

void Filter::submitEarly(obs_source_t *parent)
{
	// Later filters then pass straight on to this one, which has its size again once it is reached.
	sizeless = true;
	drawUnseen(parent, Pass::Submit);
	sizeless = false;
}

Size Filter::size() const
{
	return gs_get_context() && sizeless ? Size{} : Instance::size();
}

std::shared_ptr<Capture> Filter::captureInput()
{
	const OBSSourceAutoRelease parent = obs_source_get_ref(obs_filter_get_parent(source));
	captured = capture->holdsWhole();
	// In any other pass, the view is a part of this filter's own input.
	if (!captured && parent && pass == Pass::Show)
		drawUnseen(parent, Pass::Capture);
	return captured ? capture : nullptr;
}

Size Filter::inputSize() const
{
	return tintwarp::inputSize(source);
}

gs_color_space Filter::colorSpace(size_t count, const gs_color_space *preferred) const
{
	const bool passesThrough = !setup().settings;
	obs_source_t *input = drawnInput(source);
	return input && passesThrough ? obs_source_get_color_space(input, count, preferred) : toObs(capture->space());
}

Settings Filter::inContext(Settings stored) const
{
	stored.feedsViews = feedsViews();
	return stored;
}

void Filter::leave(obs_source_t *parent)
{
	keys().detach();
	// Waits out a frame that is drawing this filter. Nothing draws a parent that is being destroyed, and that may
	// be happening inside a scene's mutex, where the graphics lock must not be taken.
	if (const OBSSourceAutoRelease living = obs_source_get_ref(parent)) {
		obs_enter_graphics();
		drawnParent = nullptr;
		obs_leave_graphics();
	}
}

} // namespace tintwarp
