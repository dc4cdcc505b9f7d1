// Prints docs/settings.md, from the table of settings and an English locale file.
#include "plugin/obs/stored_settings.h"
#include "plugin/settings/setting_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <util/util.hpp>

namespace tintwarp {
namespace {

constexpr const char *head = R"(# Settings

Every key that the filter stores. Use them with `scripts/run --set KEY=VALUE`, [obs-websocket and Move](remote-control.md).
With all at their defaults the picture is untouched.

"Set-up" is the key's section in a [set-up file](formats.md#set-ups). A [view](views.md) has the keys of `shots` and
`projector`, `backend`, and `camera`, which names a source. Its `view_projection` starts at `flat`.

A number outside its range is clamped, unless the table says that it wraps or is refused. A refused value, an unknown
choice or a value of the wrong type gives the default and the status `error`.

This page is generated. After changing `plugin/settings/*_table.cpp` or the locale, run:

```sh
scripts/build settings-reference
build/default/bin/settings-reference data/locale/en-US.ini >docs/settings.md
```
)";

constexpr const char *tail = R"(
## Keys that do not describe the picture

| Key | Meaning |
|---|---|
| `{}` | A preset's name or number. Setting it starts the move, and the filter then empties it. |
| `{}` | The same, with a cut in place of the move. |
| `run_tool`, `tool_x`, `tool_y`, `tool_points`, `tool_reference`, `tool_reference_points` | Start one of the [tools](tools.md#from-a-script). |
| `panel_section` | The section that the panel shows: `{}`. |
| `start_from`, `started_from` | The panel's **Start from**, and the last one that it applied. |
| `export_file`, `st_map_file`, `save_setup_file`, `load_setup_file` | The files of the panel's buttons. |
| `setup_{}` | The sections that the panel saves and loads. |
| `grid_point`, `grid_point_x`, `grid_point_y` | The panel's way to edit `grid_points`. Setting them does nothing. |
| `{}` | Ties the filter to its hotkeys. Leave it as it is. |
| `{}` | The version of this layout, now {}. |
)";

std::string lookUp(const TextLookup &locale, const std::string &key)
{
	const char *text = "";
	text_lookup_getstr(locale, key.c_str(), &text);
	return text;
}

std::string valuesOf(const Setting &setting)
{
	if (setting.file)
		return fmt::format("path: {}", fmt::join(fileExtensions(*setting.file), ", "));
	if (!setting.choices.empty())
		return fmt::format("`{}`", fmt::join(setting.choices, "`, `"));
	if (std::holds_alternative<bool>(setting.fallback))
		return "`true`, `false`";
	if (std::holds_alternative<std::string>(setting.fallback))
		return "text";
	const NumberRange &range = setting.range;
	return fmt::format("{:g} to {:g}{}{}{}", range.least, range.most, range.unit, setting.whole ? ", whole" : "",
			   std::array{"", ", wraps", ", else refused"}[int(range.beyond)]);
}

std::string defaultOf(const Setting &setting)
{
	const std::string text =
		std::visit([](const auto &value) { return fmt::format("{}", value); }, setting.fallback);
	return text.empty() ? "empty" : "`" + text + "`";
}

// The first preset's keys stand for those of all.
void printRow(const Setting &setting, const TextLookup &locale)
{
	std::string key = setting.key, label = lookUp(locale, setting.label),
		    note = lookUp(locale, setting.label + ".tip");
	for (int index = 1; index < presetCount; index++) {
		if (key.starts_with(presetKey(index, "")))
			return;
	}
	if (const std::string first = presetKey(0, ""); key.starts_with(first)) {
		key = "preset_N_" + key.substr(first.size());
		note = fmt::format("N is 1 to {}. {}", presetCount, setting.shown ? note : "Set by saving a preset.");
	}
	if (key == switchKey(setting.section))
		note = "The section's tick box. While it is off, the section's other keys are kept but do nothing.";
	if (key == gridPointsKey)
		note = "See [Projectors](projectors.md#the-grid).";
	if (key.starts_with("curve_") && setting.wellFormed)
		note = "See [Colour](color.md#curves).";
	if (key == "dual_seam")
		note = "See [Projection](projection.md#lenses).";
	fmt::print("| `{}` | {} | {} | {} | {} | {} |\n", key, label, defaultOf(setting), valuesOf(setting),
		   setting.part == Part::None ? "" : partKeys[int(setting.part)], note);
}

void printPage(const TextLookup &locale)
{
	fmt::print("{}", head);
	for (size_t section = 0; section < sectionKeys.size(); section++) {
		if (Section(section) == Section::Files)
			continue;
		fmt::print("\n## {}\n\n| Key | In the panel | Default | Values | Set-up | Notes "
			   "|\n|---|---|---|---|---|---|\n",
			   lookUp(locale, std::string("section.") + sectionKeys[section]));
		for (const Setting &setting : settingTable()) {
			if (setting.section == Section(section))
				printRow(setting, locale);
		}
	}
	fmt::print(tail, recallKey, cutKey, fmt::join(sectionKeys, "`, `"), fmt::join(partKeys, "`, `setup_"),
		   instanceKey, versionKey, settingsVersion);
}

} // namespace
} // namespace tintwarp

int main(int count, char **arguments)
try {
	const TextLookup locale(count == 2 ? text_lookup_create(arguments[1]) : nullptr);
	if (!locale)
		throw std::runtime_error("usage: settings-reference data/locale/en-US.ini");
	tintwarp::printPage(locale);
	return 0;
} catch (const std::exception &error) {
	std::fprintf(stderr, "%s\n", error.what());
	return 1;
}
