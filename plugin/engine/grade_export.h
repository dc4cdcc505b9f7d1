// A grade as a file for other programs.
#pragma once

#include "plugin/engine/assets.h"

namespace tintwarp {

// Writes the grade of an SDR picture as a 65-point cube. It refuses a file that any filter has open.
ReadResult<void> exportGrade(const ColorSettings &color, const Assets &assets, float whiteNits,
			     const std::filesystem::path &path);

} // namespace tintwarp
