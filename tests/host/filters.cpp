#include "tests/host/filters.h"

#include "tests/host/sources.h"

#include <chrono>
#include <thread>

namespace tintwarp::test {

using namespace std::chrono_literals;

Json with(Json base, const Json &changes)
{
	if (!changes.is_null())
		base.update(changes);
	return base;
}

OBSSource makeSource(const char *id, const Json &settings)
{
	return OBSSourceAutoRelease(obs_source_create(id, freshName().c_str(), toData(settings), nullptr)).Get();
}

OBSSource addFilter(obs_source_t *parent, const Json &settings, const char *id)
{
	const OBSSourceAutoRelease filter = obs_source_create_private(id, freshName().c_str(), toData(settings));
	obs_source_filter_add(parent, filter);
	return filter.Get();
}

OBSSource makeView(obs_source_t *camera, const Json &settings)
{
	return makeSource("tintwarp_view", with({{"camera", camera ? obs_source_get_name(camera) : ""}}, settings));
}

std::map<std::string, std::pair<obs_hotkey_id, std::string>> hotkeysOf(obs_source_t *source)
{
	std::pair<OBSWeakSource, decltype(hotkeysOf(source))> search = {OBSGetWeakRef(source), {}};
	obs_enum_hotkeys(
		[](void *data, obs_hotkey_id id, obs_hotkey_t *key) {
			auto &[owner, found] = *static_cast<decltype(search) *>(data);
			if (obs_hotkey_get_registerer(key) == owner.Get())
				found[obs_hotkey_get_name(key)] = {id, obs_hotkey_get_description(key)};
			return true;
		},
		&search);
	return search.second;
}

void pressHotkey(obs_source_t *source, const std::string &action, bool down)
{
	obs_hotkey_enable_callback_rerouting(true);
	for (const auto &[name, key] : hotkeysOf(source)) {
		if (name.ends_with("." + action))
			return obs_hotkey_trigger_routed_callback(key.first, down);
	}
	throw std::runtime_error("no hotkey " + action);
}

Json poseOf(obs_source_t *filter)
{
	return callProc(filter, "get_pose", Json::object(), {{"yaw", 0}, {"pitch", 0}, {"roll", 0}, {"zoom", 0}});
}

Json storedSettings(obs_source_t *source)
{
	return Json::parse(obs_data_get_json(OBSDataAutoRelease(obs_source_get_settings(source))));
}

PanelReloads::PanelReloads(obs_source_t *filter)
	: signal(
		  obs_source_get_signal_handler(filter), "update_properties",
		  [](void *count, calldata_t *) { ++*static_cast<std::atomic<int> *>(count); }, &seen)
{
}

void change(obs_source_t *filter, const Json &settings)
{
	std::pair<obs_source_t *, OBSDataAutoRelease> update = {filter, toData(settings)};
	obs_queue_task(
		OBS_TASK_GRAPHICS,
		[](void *data) {
			const auto &[source, changes] = *static_cast<decltype(update) *>(data);
			obs_source_update(source, changes);
		},
		&update, true);
}

void waitUntil(const std::function<bool()> &condition, const std::string &what)
{
	for (const auto deadline = std::chrono::steady_clock::now() + 60s; !condition();
	     std::this_thread::sleep_for(1ms)) {
		if (std::chrono::steady_clock::now() > deadline)
			throw std::runtime_error("gave up waiting until " + what);
	}
}

Json settled(obs_source_t *filter)
{

	Json status;
	waitUntil([&] { return (status = statusOf(filter))["state"] != "loading"; }, "the filter has loaded");
	return status;
}

Json callProc(obs_source_t *filter, const char *name, const Json &arguments, Json results)
{
	calldata_t call = {};
	for (const auto &[key, value] : arguments.items()) {
		if (value.is_string())
			calldata_set_string(&call, key.c_str(), value.get<std::string>().c_str());
		else if (value.is_boolean())
			calldata_set_bool(&call, key.c_str(), value);
		else if (value.is_number_integer())
			calldata_set_int(&call, key.c_str(), value);
		else
			calldata_set_float(&call, key.c_str(), value);
	}
	const bool exists = proc_handler_call(obs_source_get_proc_handler(filter), name, &call);
	for (const auto &[key, value] : results.items())
		value = !exists             ? Json()
			: value.is_string() ? Json(calldata_string(&call, key.c_str()))
					    : Json(calldata_float(&call, key.c_str()));
	calldata_free(&call);
	if (!exists)
		throw std::runtime_error(std::string("no proc ") + name);
	return results;
}

std::string callFileProc(obs_source_t *filter, const char *name, const std::string &path, const char *sections)
{
	return callProc(filter, name, {{"path", path}, {"sections", sections}}, {{"error", ""}})["error"];
}

bool says(const Json &status, const std::string &text)
{
	return status["message"].get<std::string>().find(text) != std::string::npos;
}

void finishDestroying()
{
	// A destroyed source releases its filters, which takes another turn.
	for (int turn = 0; turn < 3; turn++)
		obs_wait_for_destroy_queue();
}

} // namespace tintwarp::test
