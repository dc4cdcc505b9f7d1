// Set-up files: some parts of a filter's or a view's settings, as JSON. docs/formats.md describes them. Both calls
// block, so they are not for the graphics thread.
#pragma once

#include "plugin/settings/setting_table.h"

#include <set>

namespace tintwarp {

inline constexpr int setupFileVersion = 1;

// What starts the stored name of a look that comes with Tintwarp, which is not a path.
inline constexpr std::string_view bundledPrefix = "bundled:";

using Parts = std::set<Part>;

// The values that a setting takes, for a message.
std::string allowedFor(const Setting &setting);

// None for a name that no part has.
Part partNamed(std::string_view name);

// Writes those of the values that belong to `parts`. It replaces no file but another set-up.
ReadResult<void> writeSetupFile(const std::filesystem::path &path, const Values &values, const Parts &parts);

// A value for every setting of each part that is both wanted and in the file. A fault anywhere in it gives none.
ReadResult<Values> readSetupFile(const std::filesystem::path &path, const Parts &wanted);

} // namespace tintwarp
