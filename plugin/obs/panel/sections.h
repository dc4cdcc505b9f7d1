// Opening and resetting the panel's sections, in the stored settings.
#pragma once

#include "plugin/settings/setting_table.h"

#include <obs-data.h>

namespace tintwarp {

// The key of the section that the panel shows.
inline constexpr const char *sectionKey = "panel_section";

// Has the panel show it, and switches it on.
void openSection(obs_data_t *data, Section section);

// Whether a reset would change anything.
bool isChanged(obs_data_t *data, Section section, Role role);
void resetSection(obs_data_t *data, Section section, Role role);

// Puts the chosen settings back to their defaults.
void resetWhere(obs_data_t *data, Role role, const std::function<bool(const Setting &)> &resets);

} // namespace tintwarp
