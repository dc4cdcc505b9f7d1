// Adding filters, changing them and waiting for them.
#pragma once

#include "tools/obs_host.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <functional>
#include <map>

namespace tintwarp::test {

using Json = nlohmann::json;

// `base`, with `changes` on top.
Json with(Json base, const Json &changes);

// One of OBS's own, such as "image_source".
OBSSource makeSource(const char *id, const Json &settings);

OBSSource addFilter(obs_source_t *parent, const Json &settings, const char *id = "tintwarp_filter");

OBSSource makeView(obs_source_t *camera, const Json &settings = {});

// A source's hotkeys: by name, each one's identifier and its label in OBS's list.
std::map<std::string, std::pair<obs_hotkey_id, std::string>> hotkeysOf(obs_source_t *source);

// `action` is the last part of its name, such as "preset_2". Throws if there is no such hotkey.
void pressHotkey(obs_source_t *source, const std::string &action, bool down = true);

Json poseOf(obs_source_t *filter);

// The settings that have been given a value.
Json storedSettings(obs_source_t *source);

// Counts the times that a filter asks OBS to rebuild its panel.
class PanelReloads {
public:
	explicit PanelReloads(obs_source_t *filter);
	int count() const { return seen; }

private:
	std::atomic<int> seen = 0;
	OBSSignal signal;
};

// On the graphics thread, since libobs's settings have no lock.
void change(obs_source_t *filter, const Json &settings);

// Throws if `condition` has not held within a minute.
void waitUntil(const std::function<bool()> &condition, const std::string &what);

// The filter's status once it is no longer loading.
Json settled(obs_source_t *filter);

// Calls a proc with text, number and flag arguments, and gives back the results that are asked for. In `results`, each
// value only says the type.
Json callProc(obs_source_t *filter, const char *name, const Json &arguments = Json::object(),
	      Json results = Json::object());

// Calls a proc that writes or reads a file, and gives its error, which is empty on success.
std::string callFileProc(obs_source_t *filter, const char *name, const std::string &path, const char *sections = "");

// Whether a part of the status's message is this text.
bool says(const Json &status, const std::string &text);

// Returns when every released source has been destroyed.
void finishDestroying();

} // namespace tintwarp::test
