#include "plugin/obs/editor/editor_source.h"

#include "plugin/capture/camera_link.h"
#include "plugin/capture/chain.h"
#include "plugin/engine/folds.h"
#include "plugin/obs/item_place.h"
#include "plugin/obs/scheduler.h"
#include "plugin/obs/tools.h"
#include "plugin/obs/translation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <util/platform.h>

namespace tintwarp {

namespace {

// Rebuilding a panel is slow, so it waits for a pause in the changes.
constexpr uint64_t panelDelayNanoseconds = 200'000'000;

std::vector<editor::OtherView> viewsBeside(Instance &instance)
{
	const OBSSourceAutoRelease own = cameraOf(instance.source);
	const obs_source_t *camera = instance.role == Role::View ? own.Get() : ownerOf(instance.source);
	std::vector<editor::OtherView> views;
	for (Instance *other : allInstances()) {
		const OBSSourceAutoRelease its = cameraOf(other->source);
		const char *name = obs_source_get_name(other->source);
		if (other != &instance && its && its == camera && name && !obs_obj_is_private(other->source))
			views.push_back({name, other->setup().orDefaults(), other->pose()});
	}
	return views;
}

} // namespace

EditorSource::~EditorSource()
{
	obs_enter_graphics();
	graphics.reset();
	obs_leave_graphics();
}

void EditorSource::edit(Instance &instance, editor::TabName tab)
{
	auto playing = std::make_unique<KeptShowing>(ownerOf(instance.source));
	// As with an open panel, a drag frames Studio Mode's Preview and leaves the copy on air alone.
	const std::vector held = {instance.camera().notePanel(), instance.noteEditor()};
	const std::lock_guard lock(mutex);
	target = obs_source_get_weak_source(instance.source);
	owner = std::move(playing);
	notes = held;
	editor.emplace(tab);
}

// Null once the filter has left its source, or that or the view has been removed.
OBSSourceAutoRelease EditorSource::edited() const
{
	std::unique_lock lock(mutex);
	OBSSourceAutoRelease living = obs_weak_source_get_source(target), holder = owner ? owner->source() : nullptr;
	lock.unlock();
	return living && holder && ownerOf(living) == holder && !obs_source_removed(holder) ? std::move(living)
											    : nullptr;
}

editor::Facts EditorSource::factsOf(Instance &instance, Settings settings) const
{
	const Size window = windowSize;
	editor::Facts facts = {
		{float(window.width), float(window.height)}, instance.role, instance.inContext(std::move(settings))};
	facts.settings.motion.pose = instance.pose();
	facts.shown = facts.settings;
	unfold(facts.shown, instance.setup().orDefaults());
	facts.input = instance.inputSize();
	facts.canvas = instance.canvas();
	facts.translate = translated;
	if (instance.tools())
		facts.tool = instance.tools()->state();
	const std::lock_guard lock(mutex);
	facts.assets = assets;
	facts.sources = sources;
	facts.reference = referenceSize;
	return facts;
}

void EditorSource::handle(const editor::Event &event)
{
	const OBSSourceAutoRelease living = edited();
	if (!living)
		return;
	if (event.kind == editor::Event::Kind::None) {
		const std::lock_guard lock(mutex);
		if (event.at || !editor->isDragging())
			editor->hover(event.at);
		return;
	}
	Instance &instance = Instance::of(living);
	const OBSDataAutoRelease data = obs_source_get_settings(living);
	// A drag starts from where hotkeys have taken the camera, and from the last event's changes.
	instance.camera().save(data);
	const editor::Facts facts =
		factsOf(instance, withoutUnused(readSettings(data, instance.role).settings, instance.role));
	std::unique_lock lock(mutex);
	const Values changes = editor->handle(facts, event, [&](const std::string &key) {
		return storedValue(data, *findSetting(key, instance.role));
	});
	const std::optional<editor::Command> command = editor->takeCommand();
	lock.unlock();
	if (command && instance.tools()) {
		const auto *request = std::get_if<ToolRequest>(&*command);
		request ? instance.tools()->start(*request) : instance.tools()->cancel();
	}
	if (changes.empty())
		return;
	for (const auto &[key, value] : changes)
		writeValue(data, key, value);
	keepPlaceIfResized(instance, data);
	obs_source_update(living, nullptr);
	panelDue = os_gettime_ns() + panelDelayNanoseconds;
}

// The sources that could be matched, and the one that the editor shows, which is kept playing.
void EditorSource::listSources(obs_source_t *own)
{
	constexpr uint64_t listLifeNanoseconds = 200'000'000;
	if (os_gettime_ns() - listedTime < listLifeNanoseconds)
		return;
	listedTime = os_gettime_ns();
	std::vector<OBSSource> all = possibleCameras();
	std::erase(all, own);
	// Cameras come before scenes.
	std::stable_partition(all.begin(), all.end(),
			      [](obs_source_t *each) { return obs_source_get_type(each) == OBS_SOURCE_TYPE_INPUT; });
	std::vector<std::string> names(all.size());
	std::ranges::transform(all, names.begin(), obs_source_get_name);

	std::unique_lock lock(mutex);
	const auto wanted = size_t(std::ranges::find(names, referenceName) - names.begin());
	sources = std::move(names);
	lock.unlock();
	// The new hold is taken before the old one is let go, so that the source does not stop between them.
	std::unique_ptr<KeptShowing> hold = wanted < all.size() ? std::make_unique<KeptShowing>(all[wanted]) : nullptr;
	lock.lock();
	std::swap(reference, hold);
	lock.unlock();
}

std::shared_ptr<Capture> EditorSource::captureReference()
{
	std::unique_lock lock(mutex);
	const OBSSourceAutoRelease living = reference ? reference->source() : nullptr;
	lock.unlock();
	if (!living || !obs_weak_source_references_source(graphics->reference, living)) {
		graphics->reference = obs_source_get_weak_source(living);
		graphics->referenceCapture = living ? Capture::of(living) : nullptr;
	}
	return living && graphics->referenceCapture->drawWhole() ? graphics->referenceCapture : nullptr;
}

void EditorSource::tick()
{
	const OBSSourceAutoRelease living = edited();
	std::unique_lock lock(mutex);
	const bool opened = editor.has_value();
	lock.unlock();
	if (opened && !living)
		obs_source_remove(source);
	if (living && isFilter(living))
		listSources(ownerOf(living));
	if (uint64_t due = panelDue;
	    living && due != 0 && os_gettime_ns() > due && panelDue.compare_exchange_strong(due, 0))
		obs_source_update_properties(living);
}

void EditorSource::followWindow()
{
	constexpr uint32_t smallest = 200;
	uint32_t width = 0, height = 0;
	if (!gs_get_render_target())
		gs_get_size(&width, &height);
	if (width >= smallest && height >= smallest)
		windowSize = Size{int(width), int(height)};
}

void EditorSource::render()
{
	const OBSSourceAutoRelease living = edited();
	if (!living)
		return;
	if (!graphics)
		graphics = std::make_unique<Graphics>();
	Instance &instance = Instance::of(living);
	const std::shared_ptr<Capture> capture = instance.captureInput();
	editor::Facts facts = factsOf(instance, *instance.latestSettings());
	facts.input = capture ? capture->current().format.size : Size{};
	facts.views = viewsBeside(instance);
	facts.probed = graphics->previews.probed();
	const std::shared_ptr<Capture> other = captureReference();
	facts.reference = other ? other->current().format.size : Size{};
	const Status status = instance.status();
	facts.toolNote = translatedMessage(status.toolNote);
	for (const std::string &error : status.errors)
		facts.problem += (facts.problem.empty() ? "" : "; ") + translatedMessage(error);

	// The lens is wanted even where the filter has no view to use it.
	Settings withLens = facts.shown;
	withLens.view.projection = withLens.describesSource() ? Projection::Flat : Projection::None;
	graphics->loader.copyLuts(instance.files());
	graphics->loader.want(withLens);
	graphics->loader.poll();
	facts.assets = graphics->loader.assets();

	std::unique_lock lock(mutex);
	assets = facts.assets;
	referenceSize = facts.reference;
	const editor::Drawing drawing = editor->draw(facts);
	referenceName = drawing.reference;
	lock.unlock();
	const ColorSpace space = capture ? capture->current().format.space : ColorSpace::Srgb;
	const std::vector<const Texture *> results = graphics->previews.render(
		drawing.renders, capture, other, facts.assets, facts.canvas, instance.onAir());
	if (drawing.probe)
		graphics->previews.probe(*drawing.probe, results, space);
	graphics->painter.paint(drawing, results, space);
	followWindow();
}

} // namespace tintwarp
