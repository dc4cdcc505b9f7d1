#include "plugin/obs/exports.h"

#include "plugin/engine/folds.h"
#include "plugin/engine/grade_export.h"
#include "plugin/engine/warp_export.h"

#include <fmt/format.h>

namespace tintwarp {

namespace {

constexpr const char *stillLoading = "the filter's files are still loading";

std::optional<std::string> errorOf(const ReadResult<void> &result)
{
	return result ? std::nullopt : std::optional(result.error());
}

Parts ownParts(Role role, Parts parts)
{
	std::erase_if(parts, [&](Part part) { return !hasPart(role, part); });
	return parts;
}

std::optional<std::string> foldIn(const Values &values)
{
	Settings settings = defaultSettings();
	for (const auto &[key, value] : values) {
		if (const Setting *setting = findSetting(key))
			setting->assign(settings, value);
	}
	return unfold(settings, defaultSettings());
}

} // namespace

std::optional<std::string> exportCube(Instance &instance, const std::string &path)
{
	const Status now = instance.status();
	if (!now.filesLoaded)
		return stillLoading;
	if (now.lutError)
		return "nothing was exported, because a LUT did not load: " + *now.lutError;
	const Setup setup = instance.setup();
	const ColorSettings &color = setup.orDefaults().color;
	return errorOf(exportGrade(color, setup.assets, obs_get_video_sdr_white_level(), path));
}

std::optional<std::string> exportStMap(Instance &instance, const std::string &path)
{
	if (!instance.status().filesLoaded)
		return stillLoading;
	const Setup setup = instance.setup();
	const ProjectorSettings &projector = setup.orDefaults().projector;
	if (!projector.warpFile.empty() && !setup.assets.warp)
		return "nothing was exported, because the warp file did not load";
	const Size size = instance.size();
	if (size.width < 2 || size.height < 2)
		return "nothing was exported, because there is no picture to give the map its size";
	return errorOf(exportWarp(projector, setup.assets, size, path));
}

std::optional<std::string> saveSetup(Instance &instance, const std::string &path, const Parts &parts)
{
	const Parts own = ownParts(instance.role, parts);
	if (own.empty())
		return "nothing was saved, because none of the chosen sections is here";
	const OBSDataAutoRelease data = obs_source_get_settings(instance.source);
	instance.save(data);
	Values values = storedValues(data, instance.role);
	std::erase_if(values,
		      [&](const auto &entry) { return !own.contains(findSetting(entry.first, instance.role)->part); });
	if (const std::optional<std::string> fold = foldIn(values))
		return "nothing was saved, because " + *fold;
	return errorOf(writeSetupFile(path, values, own));
}

std::optional<std::string> loadSetup(Instance &instance, const std::string &path, const Parts &parts)
{
	const ReadResult<Values> values = readSetupFile(path, ownParts(instance.role, parts));
	if (!values)
		return values.error();
	if (const std::optional<std::string> fold = foldIn(*values))
		return fmt::format("{}: {}", std::filesystem::path(path).filename().string(), *fold);
	const OBSDataAutoRelease data = obs_source_get_settings(instance.source);
	// Only a setting that changes moves the camera, so the settings must first hold where it is.
	instance.camera().save(data);
	const Values before = storedValues(data, instance.role);
	for (const auto &[key, value] : *values) {
		if (value != before.at(key))
			writeValue(data, key, value);
	}
	obs_source_update(instance.source, nullptr);
	return std::nullopt;
}

} // namespace tintwarp
