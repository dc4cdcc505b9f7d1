// The demo: a virtual camera that tours a generated 360-degree courtyard, with a bundled look.
#pragma once

#include "tools/record/shot.h"

namespace tintwarp {

// Writes the panorama into `folder`.
Shot demoShot(const std::filesystem::path &folder);

} // namespace tintwarp
