#include "plugin/settings/setup_file.h"

#include "plugin/formats/io/attempt.h"
#include "plugin/formats/io/file.h"
#include "plugin/formats/limits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace tintwarp {

using namespace formats;

namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr const char *versionField = "tintwarp_setup";

// Null for a value that is not a path.
std::string *pathIn(const Setting &setting, Value &value)
{
	std::string *text = setting.file ? std::get_if<std::string>(&value) : nullptr;
	return text && !text->empty() && !text->starts_with(bundledPrefix) ? text : nullptr;
}

// With links followed, since that is where ".." leads from.
fs::path folderOf(const fs::path &file)
{
	return weakly_canonical(absolute(file)).parent_path();
}

Json toJson(const Setting &setting, Value value, const fs::path &folder)
{
	if (std::string *text = pathIn(setting, value)) {
		const fs::path file = fs::absolute(*text);
		*text = (weakly_canonical(file.parent_path()) / file.filename()).lexically_relative(folder);
	}
	if (setting.whole)
		return std::llround(std::get<double>(value));
	return std::visit([](const auto &each) { return Json(each); }, value);
}

Value fromJson(const Setting &setting, const Json &json, const fs::path &folder)
{
	std::optional<Value> value;
	if (json.is_boolean())
		value = json.get<bool>();
	else if (json.is_string())
		value = json.get<std::string>();
	else if (const NumberRange &range = setting.range; json.is_number()) {
		// A limit may have been rounded to a float on its way into the file.
		if (const auto number = json.get<float>();
		    range.beyond == Beyond::Wrap || (number >= float(range.least) && number <= float(range.most)))
			value = json.get<double>();
	}
	if (!value || !setting.accepted(*value))
		refuse("{} must be {}", setting.key, allowedFor(setting));
	if (std::string *text = pathIn(setting, *value))
		*text = (folder / *text).lexically_normal();
	return *value;
}

Json parseSetup(const fs::path &path)
{
	Json json;
	try {
		json = Json::parse(readFile(path, limits::setupBytes), [](int depth, Json::parse_event_t, Json &) {
			if (depth > limits::nesting)
				refuse("not a Tintwarp set-up: it is nested too deeply");
			return true;
		});
	} catch (const Json::exception &error) {
		// The library's text starts with the exception's name in brackets.
		const std::string_view text = error.what();
		refuse("not valid JSON: {}", text.substr(text.find(']') + 2));
	}
	if (!json.is_object() || !json.contains(versionField))
		refuse("not a Tintwarp set-up: it has no \"{}\"", versionField);
	return json;
}

Values readPart(Part part, const Json &json, const fs::path &folder)
{
	const char *name = partKeys[int(part)];
	if (!json.is_object())
		refuse("\"{}\" must hold settings in braces", name);
	Values values;
	for (const Setting &setting : settingTable()) {
		if (setting.part == part)
			values[setting.key] = setting.fallback;
	}
	for (const auto &[key, value] : json.items()) {
		if (!values.contains(key))
			refuse("\"{}\" has no setting {}", name, excerpt(key));
		values[key] = fromJson(*findSetting(key), value, folder);
	}
	return values;
}

} // namespace

std::string allowedFor(const Setting &setting)
{
	if (std::holds_alternative<bool>(setting.fallback))
		return "true or false";
	if (std::holds_alternative<double>(setting.fallback))
		return fmt::format("a number from {:g} to {:g}", setting.range.least, setting.range.most);
	if (!setting.choices.empty())
		return fmt::format("one of {}", fmt::join(setting.choices, ", "));
	return setting.wellFormed ? "text in the form that the manual gives" : "text";
}

Part partNamed(std::string_view name)
{
	return Part(std::find(partKeys.begin(), partKeys.end(), name) - partKeys.begin());
}

ReadResult<void> writeSetupFile(const fs::path &path, const Values &values, const Parts &parts)
{
	return attempt(path, [&] {
		if (std::error_code absent;
		    is_regular_file(path, absent) && file_size(path) > 0 && !attempt(path, [&] { parseSetup(path); }))
			refuse("not a Tintwarp set-up, so it was not replaced");
		Json json = {{versionField, setupFileVersion}};
		for (const Part part : parts)
			json[partKeys[int(part)]] = Json::object();
		for (const Setting &setting : settingTable()) {
			const auto found = values.find(setting.key);
			if (parts.contains(setting.part) && found != values.end() && found->second != setting.fallback)
				json[partKeys[int(setting.part)]][setting.key] =
					toJson(setting, found->second, folderOf(path));
		}
		replaceFile(path, json.dump(2) + '\n');
	});
}

ReadResult<Values> readSetupFile(const fs::path &path, const Parts &wanted)
{
	return attempt(path, [&] {
		Json json = parseSetup(path);
		const Json &version = json[versionField];
		if (!version.is_number_integer() || version < 1)
			refuse("\"{}\" must be the version, a whole number", versionField);
		if (version > setupFileVersion)
			refuse("saved by a newer Tintwarp, as version {}; this one reads up to {}", version.dump(),
			       setupFileVersion);
		json.erase(versionField);

		Values values;
		for (const auto &[name, content] : json.items()) {
			const Part part = partNamed(name);
			if (part == Part::None)
				refuse("{} is not a section; they are {}", excerpt(name), fmt::join(partKeys, ", "));
			if (Values read = readPart(part, content, folderOf(path)); wanted.contains(part))
				values.merge(read);
		}
		if (values.empty())
			refuse("it holds none of the sections that were asked for");
		return values;
	});
}

} // namespace tintwarp
