// Every stored setting, declared once. Defaults, checks, the panel and the reference page all come from here.
#pragma once

#include "plugin/formats/registry.h"
#include "plugin/settings/settings.h"

#include <functional>
#include <map>
#include <optional>
#include <variant>
#include <vector>

namespace tintwarp {

// Stored with the settings, so that a later release knows what it is reading.
inline constexpr int settingsVersion = 1;

// A view has the filter's shots and projector, and a camera.
enum class Role { Filter, View };

// Of a set-up file. What belongs to one machine or one scene collection is in none.
enum class Part { Look, Lens, Shots, Projector, None };
inline constexpr std::array partKeys = {"look", "lens", "shots", "projector"};

inline bool hasPart(Role role, Part part)
{
	return role == Role::Filter || (part != Part::Look && part != Part::Lens);
}

inline constexpr const char *cameraKey = "camera", *gridPointsKey = "grid_points";

// What becomes of a number outside its range.
enum class Beyond { Clamp, Wrap, Refuse };

struct NumberRange {
	double least, most, step;
	const char *unit = "";
	Beyond beyond = Beyond::Clamp;
};

using Value = std::variant<bool, double, std::string>;
using Values = std::map<std::string, Value>; // by key
using Condition = std::function<bool(const Settings &)>;

struct Setting {
	std::string key;
	std::string label; // its locale key; with ".tip" added, its tooltip's
	Section section;
	Part part;
	Value fallback;
	NumberRange range;
	bool whole;
	std::vector<std::string> choices; // each has the locale key "choice." + its text
	std::optional<FileKind> file;
	Condition shown;                                     // empty for a setting that the panel never shows
	std::function<bool(const std::string &)> wellFormed; // empty unless the text has a format
	std::function<void(Settings &, const Value &)> store;

	// The value within its range. Nothing if it has the wrong type, or is not allowed.
	std::optional<Value> accepted(const Value &value) const;

	// Returns false, and changes nothing, for a value that is not accepted.
	bool assign(Settings &settings, const Value &value) const;
};

const std::vector<Setting> &settingTable(Role role = Role::Filter);
const Setting *findSetting(std::string_view key, Role role = Role::Filter);
const Settings &defaultSettings(Role role = Role::Filter);

// Such as "use_color". Only some sections have that setting.
std::string switchKey(Section section);

// With every section that is switched off at its defaults.
Settings withoutUnused(Settings settings, Role role);

// A view's own settings, with the look and the lens of its camera's filter.
Settings throughCamera(Settings view, const Settings &filter);

// Such as "pin_top_left_x"; `corner` counts clockwise from that one.
std::string cornerKey(std::string_view prefix, size_t corner, char axis);

// Such as "preset_3_yaw"; `index` counts from 0.
std::string presetKey(int index, std::string_view field);

} // namespace tintwarp
