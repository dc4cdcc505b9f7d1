// Common set-ups, each of which fills in the panel with one click.
#pragma once

#include <obs-data.h>

#include <string>
#include <string_view>
#include <vector>

namespace tintwarp {

// Each has the locale key "start." + its name.
std::vector<std::string> starterNames();
void applyStarter(obs_data_t *data, std::string_view name);

} // namespace tintwarp
