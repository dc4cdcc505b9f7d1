#include "plugin/obs/panel/on_show.h"

#include "plugin/engine/automatic.h"
#include "plugin/obs/panel/buttons.h"
#include "plugin/obs/panel/file_fields.h"
#include "plugin/obs/panel/grid_fields.h"
#include "plugin/obs/panel/sections.h"
#include "plugin/obs/panel/tool_fields.h"

#include <fmt/format.h>

namespace tintwarp {

namespace {

constexpr const char *presetListKey = "preset_shown";

// Lists the sections that apply, each with whether it acts. Returns the one to show.
Section listSections(obs_properties_t *panel, obs_data_t *data, const Settings &settings, Role role)
{
	obs_property_t *list = obs_properties_get(panel, sectionKey);
	obs_property_list_clear(list);
	std::optional<Section> chosen, firstInUse;
	for (size_t i = 0; i < sectionKeys.size(); i++) {
		const auto section = Section(i);
		if (!obs_properties_get(panel, boxName(section, role).c_str()) ||
		    (section == Section::Motion && !settings.projects()))
			continue;
		const bool inUse = isChanged(data, section, role);
		const char *state = !settings.uses(section) ? translated("section.off")
				    : inUse                 ? translated("section.changed")
							    : "";
		obs_property_list_add_string(list, (titleOf(section) + state).c_str(), sectionKeys[i]);
		chosen = shownSection(data) == sectionKeys[i] ? section : chosen;
		firstInUse = inUse && !firstInUse && section != Section::Advanced ? section : firstInUse;
	}
	if (chosen)
		return *chosen;
	const Section section = role == Role::View ? (settings.projects() ? Section::Motion : Section::Projection)
						   : firstInUse.value_or(Section::Color);
	// As a default, so that merely opening the panel stores nothing.
	obs_data_erase(data, sectionKey);
	obs_data_set_default_string(data, sectionKey, sectionKeys[int(section)]);
	return section;
}

// Says whether any of them is new.
bool showAutomaticValues(obs_data_t *data, const Instance &instance, const Settings &settings)
{
	bool changed = false;
	for (const auto &[key, value] :
	     automaticValues(settings, instance.setup().assets, instance.inputSize(), instance.canvas())) {
		if (const Setting *setting = findSetting(key, instance.role)) {
			const double before = obs_data_get_double(data, key.c_str());
			showAutomatic(data, *setting, std::get<double>(value));
			changed |= obs_data_get_double(data, key.c_str()) != before;
		}
	}
	return changed;
}

void listPresets(obs_properties_t *panel, const MotionSettings &motion)
{
	obs_property_t *list = obs_properties_get(panel, presetListKey);
	obs_property_list_clear(list);
	for (int number = 1; const Preset &preset : motion.presets) {
		const std::string name = !preset.stored        ? translated("preset.empty")
					 : preset.name.empty() ? translated("preset.stored")
							       : preset.name;
		obs_property_list_add_int(list, fmt::format("{}: {}", number, name).c_str(), number);
		number++;
	}
}

// Whether a field of an open section is shown.
bool applies(obs_property_t *field, const Settings &settings, obs_data_t *data, Role role)
{
	const std::string name = obs_property_name(field);
	if (const Setting *setting = findSetting(name, role))
		return setting->shown(settings);
	if (const Setting *file = removedBy(name))
		return file->shown(settings) && !readText(data, file->key.c_str()).empty();
	if (name == "go_to_preset" || name == "clear_preset")
		return settings.motion.presets[settings.motion.panelPreset - 1].stored;
	return toolApplies(name, settings).value_or(!name.ends_with(resultSuffix) || obs_property_visible(field));
}

} // namespace

std::string boxName(Section section, Role role)
{
	return findSetting(switchKey(section), role) ? switchKey(section)
						     : std::string("box_") + sectionKeys[int(section)];
}

std::string titleOf(Section section)
{
	return translated(std::string("section.") + sectionKeys[int(section)]);
}

std::string_view shownSection(obs_data_t *data)
{
	return obs_data_get_string(data, sectionKey);
}

bool showWhatApplies(obs_properties_t *panel, obs_data_t *data)
{
	const auto &[role, instance, note] = ownerOf(panel);
	Settings settings = readSettings(data, role).settings;
	bool changed = showGridPoint(panel, data, settings.projector.grid);
	if (instance) {
		settings = instance->inContext(std::move(settings));
		changed |= showAutomaticValues(data, *instance, settings);
	}
	const auto show = [&](obs_property_t *field, bool visible) {
		changed |= obs_property_visible(field) != visible;
		obs_property_set_visible(field, visible);
	};

	const Section shown = listSections(panel, data, settings, role);
	for (size_t i = 0; i < sectionKeys.size(); i++) {
		obs_property_t *box = obs_properties_get(panel, boxName(Section(i), role).c_str());
		if (!box)
			continue;
		show(box, Section(i) == shown);
		for (obs_property_t *field = obs_properties_first(obs_property_group_content(box)); field;
		     obs_property_next(&field))
			show(field, Section(i) == shown && applies(field, settings, data, role));
	}
	listPresets(panel, settings.motion);
	return changed;
}

void showStatus(obs_properties_t *panel, Instance &instance)
{
	const Status status = instance.status();
	instance.notePanelShows(status);
	showToolState(panel, instance);
	std::vector<std::string> lines = status.lines();
	std::ranges::transform(lines, lines.begin(), translatedMessage);
	const std::string state = translated(std::string("status.") + nameOf(status.state));
	if (lines.empty())
		lines = {state};
	else
		lines.front() = fmt::format("{}: {}", state, lines.front());
	showText(obs_properties_get(panel, "status"), lines, !status.errors.empty());
	showText(obs_properties_get(panel, "cost"),
		 {fmt::format("{}: {:.2f} ms", translated("cost.picture"), status.report.kernelMicroseconds / 1000),
		  fmt::format("{}: {:.2f} ms", translated("cost.thread"), status.threadMicroseconds / 1000)},
		 false);
}

} // namespace tintwarp
