// The properties panel: a status line, ways to start, and a switch for each section.
#pragma once

#include "plugin/obs/filter.h"

namespace tintwarp {

// `filter` is null when OBS asks about the type, not about one filter.
obs_properties_t *makePanel(Filter *filter);

} // namespace tintwarp
