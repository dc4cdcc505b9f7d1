#include "plugin/obs/tools.h"

#include "plugin/capture/camera_link.h"
#include "plugin/engine/folds.h"
#include "plugin/obs/front_end.h"
#include "plugin/obs/item_place.h"
#include "plugin/obs/log.h"
#include "plugin/settings/pair_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <obs-module.h>
#include <util/util.hpp>

#include <sstream>
#include <utility>

namespace tintwarp {

namespace {

// Such as "10 20 30 40; 50 60 70 80": strokes with semicolons between them. Nothing unless each is pairs of numbers.
std::optional<std::vector<Stroke>> parseStrokes(const std::string &text)
{
	std::vector<Stroke> strokes;
	std::istringstream all(text);
	for (std::string one; std::getline(all >> std::ws, one, ';');) {
		const std::optional<Stroke> stroke = readPairs<Vec2>(std::istringstream(one));
		if (!stroke)
			return std::nullopt;
		strokes.push_back(*stroke);
	}
	return strokes;
}

// A lens file must outlast the filter and any upgrade, so it goes with OBS's own settings.
std::filesystem::path lensFolder()
{
	BPtr<char> path = obs_module_config_path("lenses");
	return std::filesystem::absolute(path.Get() ? path.Get() : "");
}

} // namespace

void Tools::start(ToolRequest request)
{
	const std::lock_guard lock(mutex);
	shown.running = request.tool;
	shown.progress = {};
	shown.outcome.clear();
	shown.failed = false;
	waiting = std::move(request);
	undelivered.reset();
	ticksToArrive = 0;
	stops = true;
}

void Tools::cancel()
{
	const std::lock_guard lock(mutex);
	shown.running.reset();
	waiting.reset();
	undelivered.reset();
	stops = true;
}

ToolState Tools::state() const
{
	const std::lock_guard lock(mutex);
	return shown;
}

void Tools::fail(const std::string &cause)
{
	const std::shared_ptr<const Settings> settings = owner.latestSettings();
	const std::lock_guard lock(mutex);
	shown.running.reset();
	shown.outcome = cause;
	shown.failed = true;
	failedWith = settings;
}

void Tools::update(obs_data_t *data)
{
	const std::string name = readText(data, runToolKey);
	if (name.empty())
		return;
	writeValue(data, runToolKey, std::string());
	cancel();
	if (name == "undo")
		return undo();
	if (name == "cancel")
		return;
	const auto tool = Tool(std::ranges::find(toolKeys, name) - toolKeys.begin());
	if (size_t(tool) == toolKeys.size())
		return fail(fmt::format("there is no tool '{}'; use {}", name, fmt::join(toolKeys, ", ")));

	// Points belong to one run, and are emptied with it.
	const auto take = [&](const char *key) {
		const std::string text = readText(data, key);
		if (!text.empty())
			writeValue(data, key, std::string());
		return parseStrokes(text);
	};
	auto strokes = take("tool_points"), referenceStrokes = take("tool_reference_points");
	if (!strokes || !referenceStrokes)
		return fail("a tool's points must be pairs of numbers, with semicolons between strokes");
	const auto coordinate = [&](const char *key) {
		return obs_data_has_user_value(data, key) ? float(obs_data_get_double(data, key)) : 50;
	};
	if (tool == Tool::WhiteBalance && strokes->empty())
		strokes = {{{coordinate("tool_x"), coordinate("tool_y")}}};
	start({tool, *strokes, *referenceStrokes, readText(data, toolReferenceKey), true});
}

void Tools::begin(const ToolRequest &request)
{
	Settings settings = owner.inContext(*owner.latestSettings());
	unfold(settings, owner.setup().orDefaults());
	settings.motion.pose = owner.pose();
	const bool isColor = request.tool == Tool::WhiteBalance || request.tool == Tool::Match;
	if (!settings.uses(isColor ? Section::Color : Section::Projection))
		return fail("the section that this tool sets is bypassed; tick it first");

	obs_source_t *parent = obs_filter_get_parent(owner.source);
	const OBSSource reference = request.tool == Tool::Match ? cameraNamed(request.reference) : nullptr;
	if (request.tool == Tool::Match && (!reference || reference == parent))
		return fail(request.reference.empty() || reference
				    ? "choose another source to match"
				    : fmt::format("there is no video source called '{}'", request.reference));

	running.emplace().own.emplace(parent);
	if (reference) {
		running->reference.emplace(reference);
		running->referenceCapture = Capture::of(reference);
	}
	running->run.emplace(
		request, ToolRun::Conditions{settings,
					     assetsFor(settings, owner.setup().assets),
					     {.canvas = owner.canvas(), .whiteNits = obs_get_video_sdr_white_level()},
					     lensFolder()});
}

std::future<HostPicture> Tools::requestFrame(ToolRun::Source from) const
{
	return (from == ToolRun::Source::Reference && running->referenceCapture ? running->referenceCapture : capture)
		->requestFrame();
}

void Tools::write(obs_data_t *data, const Values &values)
{
	for (const auto &[key, value] : values)
		writeValue(data, key, value);
	keepPlaceIfResized(owner, data);
	obs_source_update(owner.source, nullptr);
}

void Tools::deliver()
{
	std::unique_lock lock(mutex);
	const std::optional<Solution> result = std::exchange(undelivered, std::nullopt);
	lock.unlock();
	if (!result)
		return;
	const OBSDataAutoRelease data = obs_source_get_settings(owner.source);
	Values before;
	for (const auto &[key, value] : result->values)
		before[key] = storedValue(data, *findSetting(key));
	write(data, result->values);
	log(LOG_INFO, "{}: {}", nameInLog(owner.source), result->summary);

	lock.lock();
	shown.outcome = result->summary;
	shown.before = std::move(before);
	shown.after = result->values;
	shown.results++;
	// The tick under way may have missed the update.
	ticksToArrive = 2;
}

void Tools::undo()
{
	std::unique_lock lock(mutex);
	const Values before = std::exchange(shown.before, {});
	shown.outcome.clear();
	shown.failed = false;
	lock.unlock();
	write(OBSDataAutoRelease(obs_source_get_settings(owner.source)), before);
}

void Tools::finish(const std::expected<Solution, std::string> &result)
{
	if (!result)
		return fail(result.error());
	{
		const std::lock_guard lock(mutex);
		if (stops)
			return;
		undelivered = *result;
	}
	// Settings have no lock, so where OBS has windows they are changed on the thread that those use.
	if (!frontEnd<void *()>("obs_frontend_get_main_window"))
		return deliver();
	obs_queue_task(
		OBS_TASK_UI,
		[](void *weak) {
			const OBSWeakSourceAutoRelease owned = static_cast<obs_weak_source_t *>(weak);
			if (const OBSSourceAutoRelease living = obs_weak_source_get_source(owned))
				shielded([&] { Instance::of(living).tools()->deliver(); });
		},
		obs_source_get_weak_source(owner.source), false);
}

void Tools::tick()
{
	const std::shared_ptr<const Settings> settings = owner.latestSettings();
	std::unique_lock lock(mutex);
	const bool stopped = std::exchange(stops, false);
	if (ticksToArrive == 1)
		shown.running.reset();
	ticksToArrive = std::max(ticksToArrive - 1, 0);
	// A refusal has been seen by the time that the user does something else.
	if (shown.failed && failedWith != settings) {
		shown.failed = false;
		shown.outcome.clear();
	}
	// It waits for the files, and for the settings that came with it to be in use.
	const bool begins = waiting && !stopped && obs_filter_get_parent(owner.source) && owner.hasLoaded();
	const std::optional<ToolRequest> request = begins ? std::exchange(waiting, std::nullopt) : std::nullopt;
	lock.unlock();

	if (stopped)
		running.reset();
	if (request)
		begin(*request);
	if (!running)
		return;
	if (const auto result = running->run->result()) {
		running.reset();
		return finish(*result);
	}
	running->run->serve([&](ToolRun::Source from) { return requestFrame(from); });
	ToolProgress progress = running->run->progress();
	lock.lock();
	shown.progress = std::move(progress);
}

void Tools::close()
{
	running.reset();
}

} // namespace tintwarp
