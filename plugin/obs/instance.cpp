#include "plugin/obs/instance.h"

#include "plugin/capture/chain.h"
#include "plugin/engine/folds.h"
#include "plugin/engine/layout.h"
#include "plugin/obs/bundled_looks.h"
#include "plugin/obs/scheduler.h"
#include "plugin/obs/tools.h"

#include <utility>

namespace tintwarp {

namespace {

// How long one that has been turned off, or has left its last scene, keeps its back end started.
constexpr uint64_t lingerNanoseconds = 5'000'000'000;

} // namespace

Instance::Instance(obs_source_t *own, obs_data_t *data)
	: source(own), role(roleOf(own)), reporter(own, shared), lineage(own),
	  cameraControl(std::make_shared<CameraControl>(own)), hotkeys(own, data, *cameraControl), relinker(own),
	  resolved{std::make_shared<const Settings>(defaultSettings(role))}, shownAtCreation(sourcesOnShow())
{
	findMovedLooks(data);
	Instance::update(data);
	store(data);

	const Request request = shared.request();
	loader.want(*request.settings);
	shared.set(Setup{request.changesPicture ? request.settings : nullptr});
}

void Instance::update(obs_data_t *data)
{
	ReadSettings read = cameraControl->update(data);
	read.settings = withoutUnused(std::move(read.settings), role);
	Request request = shared.request();
	request.complaint = std::move(read.complaint);
	if (!request.settings || read.settings != *request.settings) {
		request.settings = std::make_shared<const Settings>(std::move(read.settings));
		request.changesPicture = changesPicture(*request.settings);
	}
	shared.set(std::move(request));
}

void Instance::findOriginal()
{
	std::call_once(originalSought, [this] {
		original = lineage.takeOriginal();
		if (!original)
			return;
		// Studio Mode's copies are on private sources, which have no hotkeys and no name to be reached by.
		obs_source_t *owner = ownerOf(source);
		const bool follows = owner && obs_obj_is_private(owner);
		withInstance(*original, [&](Instance &other) {
			cameraControl->startFrom(*other.cameraControl, follows);
			placement.copyFrom(other.placement);
		});
	});
}

CameraControl &Instance::camera()
{
	findOriginal();
	return *cameraControl;
}

void Instance::tick(float seconds)
{
	// libobs publishes a new source with no lock. This one, taken first, orders the tick after the constructor.
	const Request request = shared.request();
	if (isPlaced())
		findOriginal();
	if (cameraControl->advance(seconds))
		obs_source_update_properties(source);
	if (request.changesPicture || role == Role::View)
		placement.update(ownerOf(source));
	if (request.settings->projects())
		hotkeys.attach(request.settings->motion);
	ticked = true;
}

// A copy starts with what its original has on air, even if the files have since broken or newer ones are loading.
void Instance::attach(obs_source_t *owner)
{
	const bool wasShown = std::ranges::contains(*shownAtCreation, owner);
	decision.seen = wasShown ? Shown::Source : Shown::Nothing;
	shownAtCreation.reset();
	findOriginal();
	if (original) {
		withInstance(*original, [&](const Instance &other) {
			loader = other.loader;
			resolved = other.resolved;
			resolvedFrom = {};
			inUse = other.inUse;
			reporter.startFrom(other.reporter);
		});
	}
}

// From the settings as they are stored to those that can be run.
void Instance::resolveRequest()
{
	const Request request = shared.request();
	const Surroundings around = lookAround();
	if (around.restarts) {
		inUse.reset();
		decision.seen = Shown::Nothing;
	}
	const std::array from = {request.settings, around.camera};
	if (std::exchange(resolvedFrom, from) != from || around.feedsViews != resolved.settings->feedsViews) {
		Settings settings =
			around.camera ? throughCamera(*request.settings, *around.camera) : *request.settings;
		settings.feedsViews = around.feedsViews;
		fold = unfold(settings, *resolved.settings);
		if (settings != *resolved.settings)
			resolved.settings = std::make_shared<const Settings>(std::move(settings));
		resolved.changesPicture = changesPicture(*resolved.settings);
		loader.want(*resolved.settings);
	}
	resolved.complaint = !around.problem.empty() ? around.problem : fold.value_or(request.complaint);
}

bool Instance::isNeeded(bool visible)
{
	const uint64_t now = obs_get_video_frame_time();
	if (obs_source_enabled(source) && (visible || placement.inScene() || renderer.onShow()))
		neededUntil = now + lingerNanoseconds;
	return now < neededUntil;
}

void Instance::decide(obs_source_t *owner)
{
	const bool visible = owner && obs_source_showing(owner), needed = isNeeded(visible);
	const bool loaded = loader.settled() || !resolved.changesPicture;
	const Setup latest = {resolved.changesPicture ? resolved.settings : nullptr, loader.assets()}, none;
	BackendList &backends = renderer.backends;
	// While files load, back ends can already start.
	backends.prepare({inUse ? &*inUse : &none, &latest}, needed);

	const auto readinessInUse = [&] { return inUse ? backends.readiness(*inUse) : Readiness::LoadingFiles; };
	decision = tintwarp::decide(decision.seen,
				    {readinessInUse(), loaded ? backends.readiness(latest) : Readiness::LoadingFiles,
				     visible, obs_source_enabled(source), needed});
	if (decision.adoptsLatest)
		inUse = latest;
	const Setup &running = inUse ? *inUse : none;
	// A scene that is opening has its final size from the start.
	shared.set(inUse || decision.draws == Shown::Source ? running : latest);
	if (renderer.onShow())
		cameraControl->keepWithin(renderer.framer());
	renderer.beginTick(running, cameraControl->pose(), visible);
	reporter.report({resolved, loader, running, renderer, decision, readinessInUse(), needed, resolvedFrom[0].get(),
			 cameraControl->hasPanel(), inputSize(), tools() ? tools()->state() : ToolState{}});
}

void Instance::prepare()
{
	// It can be placed, and put on air, between a tick and its drawing.
	const bool attaching = shownAtCreation && isPlaced();
	if (!ticked.exchange(false) && !attaching)
		return;
	if (attaching)
		attach(ownerOf(source));
	resolveRequest();
	loader.poll();
	decide(ownerOf(source));
}

void Instance::prepareAgain()
{
	ticked = true;
	prepare();
}

bool Instance::canSubmitEarly() const
{
	return decision.draws == Shown::Picture && renderer.onShow() && renderer.backend()->traits().batches;
}

Size Instance::size() const
{
	const Setup now = shared.setup();
	return now.settings ? layoutOf(*now.settings, inputSize(), placement.canvas()).output() : inputSize();
}

void Instance::store(obs_data_t *data)
{
	cameraControl->save(data);
	hotkeys.save(data);
	storeLooksByName(data);
	obs_data_set_int(data, versionKey, settingsVersion);
}

void Instance::save(obs_data_t *data)
{
	findOriginal();
	store(data);
}

} // namespace tintwarp
