// For OBS's dialog of missing files.
#pragma once

#include <obs.h>

namespace tintwarp {

obs_missing_files_t *missingFiles(obs_source_t *filter);

} // namespace tintwarp
