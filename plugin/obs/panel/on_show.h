// What an open panel shows: the chosen section, the fields that apply, and the status.
#pragma once

#include "plugin/obs/instance.h"

namespace tintwarp {

// What a panel belongs to.
struct PanelOwner {
	Role role;
	Instance *instance;
	std::shared_ptr<const void> note; // tells the camera that the panel is open
};

inline const PanelOwner &ownerOf(obs_properties_t *panel)
{
	return *static_cast<const PanelOwner *>(obs_properties_get_param(panel));
}

// A section's box is named after its switch, if it has one.
std::string boxName(Section section, Role role);
std::string titleOf(Section section);
std::string_view shownSection(obs_data_t *data);

// Shows the fields that the switches and the chosen modes call for. Says whether that changed anything.
bool showWhatApplies(obs_properties_t *panel, obs_data_t *data);

void showStatus(obs_properties_t *panel, Instance &instance);

} // namespace tintwarp
