#include "tools/record/recorded_scene.h"

#include "plugin/settings/setup_file.h"
#include "tools/record/probe.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <obs.h>

#include <algorithm>

namespace tintwarp {

using nlohmann::json;

namespace {

constexpr const char *filteredName = "Media", *storedName = "Media as stored";

json source(const char *id, const char *name, const json &settings)
{
	return {{"id", id}, {"name", name}, {"settings", settings}};
}

// A scene with one item, which has the fields of `placement`.
json scene(const char *name, const char *shown, json placement)
{
	placement.update({{"name", shown}, {"visible", true}});
	return source("scene", name, {{"items", json::array({placement})}});
}

// Text that is not of the setting's type stays text, which the setting then refuses.
Value parse(const Setting &setting, const std::string &text)
{
	// "bundled:NAME" is not a path: it names a look that comes with the plugin.
	if (setting.file && !text.empty() && !text.starts_with(bundledPrefix))
		return std::filesystem::absolute(text).string();
	const json value = json::parse(text, nullptr, false);
	if (std::holds_alternative<double>(setting.fallback) && value.is_number())
		return value.get<double>();
	if (std::holds_alternative<bool>(setting.fallback) && value.is_boolean())
		return value.get<bool>();
	return text;
}

} // namespace

void RecordedScene::open(const std::filesystem::path &file)
{
	media = absolute(file);
	// OBS's Image Source turns a photo upright by itself.
	if (!isStill())
		orientation = probeOrientation(media);
}

bool RecordedScene::isStill() const
{
	constexpr std::array extensions = {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".webp"};
	return std::any_of(extensions.begin(), extensions.end(),
			   [&](const char *one) { return strcasecmp(media.extension().c_str(), one) == 0; });
}

void RecordedScene::set(const std::string &assignment)
{
	const size_t sign = assignment.find('=');
	if (sign == std::string::npos)
		throw std::runtime_error(fmt::format("'{}' is not of the form key=value", assignment));
	const std::string key = assignment.substr(0, sign), text = assignment.substr(sign + 1);
	const Setting *setting = findSetting(key);
	if (!setting)
		throw std::runtime_error(fmt::format("there is no setting '{}'; docs/settings.md lists them", key));
	const Value value = parse(*setting, text);
	if (Settings trial = {}; !setting->assign(trial, value))
		throw std::runtime_error(fmt::format("{} takes {}, not '{}'", key, allowedFor(*setting), text));
	std::visit([&](const auto &typed) { settings[key] = typed; }, value);
}

json RecordedScene::sources() const
{
	json all = json::array(
		{isStill() ? source("image_source", filteredName, {{"file", media}})
			   : source("ffmpeg_source", filteredName, {{"local_file", media}, {"looping", true}})});
	if (orientation.changesPicture()) {
		all.front()["name"] = storedName;
		const Size size = orientation.uprightSize();
		all.push_back(scene(filteredName, storedName, orientation.sceneItem()));
		all.back()["settings"].update({{"custom_size", true}, {"cx", size.width}, {"cy", size.height}});
	}
	all.back()["filters"] = json::array({source("tintwarp_filter", shotFilterName, settings)});
	return all;
}

json RecordedScene::sceneCollection(const std::string &name, int width, int height) const
{
	json all = sources();
	all.push_back(scene("Scene", filteredName,
			    {{"bounds_type", OBS_BOUNDS_SCALE_INNER}, {"bounds", {{"x", width}, {"y", height}}}}));
	return {{"name", name}, {"current_scene", "Scene"}, {"sources", all}};
}

} // namespace tintwarp
