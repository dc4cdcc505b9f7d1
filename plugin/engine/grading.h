// From colour settings to the grade that the kernels run, or to a file.
#pragma once

#include "plugin/engine/assets.h"
#include "plugin/formats/registry.h"

namespace tintwarp {

// The result borrows the assets' tables.
Grade makeGrade(const ColorSettings &color, const Assets &assets, bool hdr, float whiteNits);

} // namespace tintwarp
