#include "plugin/obs/panel/sections.h"

#include "plugin/obs/stored_settings.h"

#include <algorithm>

namespace tintwarp {

namespace {

// Presets are left out: a button cannot be undone, and each has a button of its own that clears it.
bool isResetWith(Section section, const Setting &setting)
{
	return setting.section == section && setting.key != cameraKey && !setting.key.starts_with("preset_");
}

} // namespace

void openSection(obs_data_t *data, Section section)
{
	writeValue(data, sectionKey, std::string(sectionKeys[size_t(section)]));
	// The camera's moves have no switch of their own.
	obs_data_unset_user_value(data, switchKey(section == Section::Motion ? Section::Projection : section).c_str());
}

bool isChanged(obs_data_t *data, Section section, Role role)
{
	return std::ranges::any_of(settingTable(role), [&](const Setting &setting) {
		return isResetWith(section, setting) && storedValue(data, setting) != setting.fallback;
	});
}

void resetSection(obs_data_t *data, Section section, Role role)
{
	resetWhere(data, role, [&](const Setting &setting) { return isResetWith(section, setting); });
}

// Erased and declared again, since merely unsetting an item keeps the type of a refused value.
void resetWhere(obs_data_t *data, Role role, const std::function<bool(const Setting &)> &resets)
{
	for (const Setting &setting : settingTable(role)) {
		if (resets(setting))
			obs_data_erase(data, setting.key.c_str());
	}
	writeDefaults(data, role);
}

} // namespace tintwarp
