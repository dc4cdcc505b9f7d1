// Settings, with their files loaded: all that a filter's picture depends on but the source and the pose.
#pragma once

#include "plugin/engine/assets.h"
#include "plugin/settings/setting_table.h"

namespace tintwarp {

struct Setup {
	std::shared_ptr<const Settings> settings; // null where they change nothing, and the source passes through
	Assets assets;
	bool operator==(const Setup &) const = default;

	const Settings &orDefaults() const { return settings ? *settings : defaultSettings(); }
};

inline bool gradesAlike(const Setup &a, const Setup &b)
{
	return a.orDefaults().color == b.orDefaults().color && a.assets.input == b.assets.input &&
	       a.assets.look == b.assets.look;
}

} // namespace tintwarp
