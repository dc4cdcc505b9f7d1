// The calls that scripts and other plugins can make on a filter. docs/remote-control.md lists them.
#pragma once

#include "plugin/obs/filter.h"

namespace tintwarp {

void addProcs(Filter &filter);

} // namespace tintwarp
