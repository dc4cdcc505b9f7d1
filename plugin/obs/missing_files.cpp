#include "plugin/obs/missing_files.h"

#include "plugin/obs/filter.h"

#include <obs.hpp>
#include <util/platform.h>

namespace tintwarp {

namespace {

// libobs passes the source's own data, not the source.
void relink(void *filter, const char *path, void *key)
{
	const OBSDataAutoRelease change = obs_data_create();
	obs_data_set_string(change, static_cast<const char *>(key), path);
	obs_source_update(static_cast<Filter *>(filter)->source, change);
}

} // namespace

obs_missing_files_t *missingFiles(obs_source_t *filter)
{
	obs_missing_files_t *files = obs_missing_files_create();
	const OBSDataAutoRelease data = obs_source_get_settings(filter);
	for (const Setting &setting : settingTable()) {
		const std::string path = setting.file ? readText(data, setting.key.c_str()) : "";
		if (!path.empty() && !os_file_exists(path.c_str()))
			obs_missing_files_add_file(
				files, obs_missing_file_create(path.c_str(), relink, OBS_MISSING_FILE_SOURCE, filter,
							       const_cast<char *>(setting.key.c_str())));
	}
	return files;
}

} // namespace tintwarp
