#include "plugin/obs/panel/panel.h"

#include "plugin/obs/editor/window.h"
#include "plugin/obs/item_place.h"
#include "plugin/obs/log.h"
#include "plugin/obs/panel/buttons.h"
#include "plugin/obs/panel/file_fields.h"
#include "plugin/obs/panel/grid_fields.h"
#include "plugin/obs/panel/on_show.h"
#include "plugin/obs/panel/sections.h"
#include "plugin/obs/panel/starters.h"
#include "plugin/obs/panel/stock_lut.h"
#include "plugin/obs/panel/tool_fields.h"

namespace tintwarp {

namespace {

constexpr const char *startKey = "start_from", *startedKey = "started_from";

std::string resetButtonName(Section section)
{
	return std::string("reset_") + sectionKeys[int(section)];
}

void refresh(const Click & /*click*/) {}

void start(const Click &click)
{
	applyStarter(click.data, readText(click.data, startKey));
	writeValue(click.data, startedKey, readText(click.data, startKey));
}

// On the tab of the section that is on show.
void edit(const Click &click)
{
	using enum editor::TabName;
	constexpr std::array<editor::TabName, sectionKeys.size()> tabs = {Color, Color,     Lens, Board,
									  Shot,  Projector, Shot, Shot};
	const auto section = size_t(std::ranges::find(sectionKeys, shownSection(click.data)) - sectionKeys.begin());
	openEditor(click.instance, click.instance.role == Role::View || section == tabs.size() ? Shot : tabs[section]);
}

void importLut(const Click &click)
{
	importStockLut(click.instance.source, click.data);
	obs_property_set_visible(obs_properties_get(click.panel, click.name.c_str()), false);
}

void removeFile(const Click &click)
{
	writeValue(click.data, removedBy(click.name)->key, std::string());
}

void reset(const Click &click)
{
	for (size_t i = 0; i < sectionKeys.size(); i++) {
		if (resetButtonName(Section(i)) == click.name)
			resetSection(click.data, Section(i), click.instance.role);
	}
}

void storePreset(const Click &click)
{
	click.instance.camera().storePreset(click.settings().motion.panelPreset - 1);
}

void clearPreset(const Click &click)
{
	const int index = click.settings().motion.panelPreset - 1;
	writeValue(click.data, presetKey(index, "stored"), false);
	writeValue(click.data, presetKey(index, "name"), std::string());
	writeValue(click.data, presetKey(index, "seconds"), 0.0);
}

// At once, and through the settings, so that the sliders show where the camera is.
void goToPreset(const Click &click)
{
	const MotionSettings motion = click.settings().motion;
	if (const Preset &preset = motion.presets[motion.panelPreset - 1]; preset.stored)
		writePose(click.data, "", preset.pose);
}

void rebuildWhenChanged(obs_property_t *field)
{
	obs_property_set_modified_callback(field, [](obs_properties_t *panel, obs_property_t *, obs_data_t *data) {
		return shielded([&] {
			if (Instance *instance = ownerOf(panel).instance)
				keepPlaceIfResized(*instance, data);
			return showWhatApplies(panel, data);
		});
	});
}

void addStarters(obs_properties_t *panel, Instance *filter)
{
	obs_property_t *list = obs_properties_add_list(panel, startKey, translated("start"), OBS_COMBO_TYPE_LIST,
						       OBS_COMBO_FORMAT_STRING);
	obs_property_list_add_string(list, translated("start.choose"), "");
	for (const std::string &name : starterNames())
		obs_property_list_add_string(list, translated("start." + name), name.c_str());
	obs_property_set_modified_callback(list, [](obs_properties_t *all, obs_property_t *property, obs_data_t *data) {
		// OBS also calls this whenever it opens the panel.
		return readText(data, startKey) != readText(data, startedKey) && runAction(start, all, property);
	});
	obs_property_set_visible(addButton<importLut>(panel, "import_lut", "button.import"),
				 filter && stockLutFilter(filter->source));
}

void addSettingFields(obs_properties_t *group, const Setting &setting)
{
	if (setting.key == gridPointsKey) {
		addGridFields(group);
		rebuildWhenChanged(obs_properties_get(group, gridPointKey));
	}
	if (!setting.shown)
		return;
	obs_property_t *field = addField(group, setting);
	// Never a slider or a text box: a rebuild would take it from under the user's hand.
	if (const obs_property_type type = obs_property_get_type(field);
	    type == OBS_PROPERTY_LIST || type == OBS_PROPERTY_BOOL || type == OBS_PROPERTY_PATH)
		rebuildWhenChanged(field);
	if (setting.file)
		addButton<removeFile>(group, removeButtonName(setting), "button.remove");
	if (setting.key == "source_projection")
		addLensTools(group);
	if (setting.key == presetKey(presetCount - 1, "seconds")) {
		addButton<storePreset>(group, "store_preset", "button.store");
		addButton<goToPreset>(group, "go_to_preset", "button.go");
		addButton<clearPreset>(group, "clear_preset", "button.clear");
	}
}

void addSection(obs_properties_t *panel, Section section)
{
	const Role role = ownerOf(panel).role;
	const std::vector<Setting> &table = settingTable(role);
	const bool hasSettings = std::ranges::contains(table, section, &Setting::section);
	if (!hasSettings && section != Section::Files)
		return;
	obs_properties_t *group = obs_properties_create();
	for (const Setting &setting : table) {
		if (setting.section == section)
			addSettingFields(group, setting);
		if (section == Section::Color && setting.key == "saturation")
			addMatch(group, ownerOf(panel).instance);
	}
	if (section == Section::Files) {
		addSetupFields(group, role);
		if (role == Role::Filter)
			addCubeExport(group);
		addStMapExport(group);
	}
	if (section == Section::Advanced) {
		obs_properties_add_text(group, "cost", translated("cost.label"), OBS_TEXT_INFO);
		addButton<refresh>(group, "refresh", "button.refresh");
	}
	if (hasSettings)
		addButton<reset>(group, resetButtonName(section), "button.reset");
	const std::string name = boxName(section, role);
	const bool switches = name == switchKey(section);
	const std::string title = switches ? titleOf(section) + translated("section.switch") : titleOf(section);
	rebuildWhenChanged(obs_properties_add_group(panel, name.c_str(), title.c_str(),
						    switches ? OBS_GROUP_CHECKABLE : OBS_GROUP_NORMAL, group));
}

} // namespace

bool runAction(void action(const Click &), obs_properties_t *panel, obs_property_t *property)
{
	Instance *instance = ownerOf(panel).instance;
	return instance && shielded([&] {
		       const OBSDataAutoRelease data = obs_source_get_settings(instance->source);
		       instance->camera().save(data);
		       action({*instance, panel, data, obs_property_name(property)});
		       keepPlaceIfResized(*instance, data);
		       obs_source_update(instance->source, nullptr);
		       showWhatApplies(panel, data);
		       showStatus(panel, *instance);
		       return true;
	       });
}

obs_properties_t *makePanel(Role role, Instance *instance)
{
	obs_properties_t *panel = obs_properties_create_param(
		new PanelOwner{role, instance, instance ? instance->camera().notePanel() : nullptr},
		[](void *owner) { delete static_cast<PanelOwner *>(owner); });
	obs_properties_add_text(panel, "status", translated("status.label"), OBS_TEXT_INFO);
	if (role == Role::Filter) {
		addToolState(panel);
		addStarters(panel, instance);
	} else {
		obs_property_set_long_description(
			addSourceList(panel, cameraKey, "view.camera", instance ? instance->source : nullptr),
			translated("view.camera_tip"));
	}
	rebuildWhenChanged(obs_properties_add_list(panel, sectionKey, translated("section.label"), OBS_COMBO_TYPE_LIST,
						   OBS_COMBO_FORMAT_STRING));
	addButton<edit>(panel, "open_editor", "button.editor");
	for (size_t i = 0; i < sectionKeys.size(); i++)
		addSection(panel, Section(i));
	if (instance) {
		const OBSDataAutoRelease data = obs_source_get_settings(instance->source);
		// The sliders then show where hotkeys have taken the camera, and the grid's point as it is stored.
		instance->camera().save(data);
		showWhatApplies(panel, data);
		showStatus(panel, *instance);
	}
	return panel;
}

} // namespace tintwarp
