#include "plugin/settings/setting_table.h"

#include "plugin/settings/table_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace tintwarp {

namespace {

void addAdvanced(TableBuilder &t)
{
	t.under(Section::Advanced);
	t.savedIn(Part::None);
	t.choice("backend", FIELD(backend), {"auto", "cuda", "shader", "cpu"});
	t.savedIn(Part::Shots);
	t.choice("sampling", FIELD(view.sampling), {"bicubic", "bilinear", "lanczos"});
	t.savedIn(Part::Look);
	t.toggle("dither", FIELD(color.dither));
	addLutOptions(t);
}

// The panel shows each as its section's tick box.
void addSwitches(TableBuilder &t)
{
	for (const auto &[section, part] : {std::pair(Section::Color, Part::Look),
					    {Section::Monitor, Part::Look},
					    {Section::Projection, Part::Shots},
					    {Section::Quad, Part::Shots},
					    {Section::Projector, Part::Projector}}) {
		const auto index = size_t(section);
		t.savedIn(part);
		t.under(section, {});
		t.toggle(switchKey(section), FIELD(switchedOn[index])).fallback = true;
	}
}

struct Table {
	std::vector<Setting> rows;
	std::unordered_map<std::string_view, const Setting *> byKey;
	Settings defaults = {};

	explicit Table(Role role)
	{
		defaults.switchedOn.fill(true);
		TableBuilder t;
		if (role == Role::View) {
			t.under(Section::Projection, {});
			t.text(cameraKey, FIELD(camera));
		}
		for (const auto add :
		     {addSwitches, addColor, addProjection, addAdvanced, addQuad, addMotion, addProjector})
			add(t);
		std::ranges::stable_sort(t.rows, {}, &Setting::section);
		for (Setting &setting : t.rows) {
			// A view is added in order to be aimed.
			if (role == Role::View && setting.key == "view_projection")
				setting.fallback = std::string(Flat::traits.key);
			setting.store(defaults, setting.fallback);
			if (hasPart(role, setting.part))
				rows.push_back(std::move(setting));
		}
		for (const Setting &setting : rows)
			byKey[setting.key] = &setting;
	}
};

const Table &tableFor(Role role)
{
	static const Table filter(Role::Filter), view(Role::View);
	return role == Role::Filter ? filter : view;
}

} // namespace

std::optional<Value> Setting::accepted(const Value &value) const
{
	if (value.index() != fallback.index())
		return std::nullopt;
	if (const double *number = std::get_if<double>(&value)) {
		const bool inRange = *number >= range.least && *number <= range.most;
		if (!std::isfinite(*number) || (!inRange && range.beyond == Beyond::Refuse))
			return std::nullopt;
		const double turned = range.beyond == Beyond::Wrap && !inRange ? std::remainder(*number, 360) : *number;
		return std::clamp(whole ? std::trunc(turned) : turned, range.least, range.most);
	}
	const std::string *text = std::get_if<std::string>(&value);
	if (text &&
	    ((!choices.empty() && !std::ranges::contains(choices, *text)) || (wellFormed && !wellFormed(*text))))
		return std::nullopt;
	return value;
}

bool Setting::assign(Settings &settings, const Value &value) const
{
	const std::optional<Value> allowed = accepted(value);
	if (allowed)
		store(settings, *allowed);
	return allowed.has_value();
}

const std::vector<Setting> &settingTable(Role role)
{
	return tableFor(role).rows;
}

const Setting *findSetting(std::string_view key, Role role)
{
	const Table &table = tableFor(role);
	const auto found = table.byKey.find(key);
	return found == table.byKey.end() ? nullptr : found->second;
}

const Settings &defaultSettings(Role role)
{
	return tableFor(role).defaults;
}

Settings throughCamera(Settings view, const Settings &filter)
{
	view.color = filter.color;
	// These two are places in the filter's own result.
	view.color.region = defaultSettings().color.region;
	view.color.wipe = 0;
	view.source = filter.source;
	view.level = filter.level;
	view.view.mount = filter.view.mount;
	if (view.backend == BackendChoice::Auto)
		view.backend = filter.backend;
	return view;
}

std::string switchKey(Section section)
{
	return std::string("use_") + sectionKeys[size_t(section)];
}

Settings withoutUnused(Settings settings, Role role)
{
	const auto switches = settings.switchedOn;
	if (switches == defaultSettings().switchedOn)
		return settings;
	for (const Setting &setting : settingTable(role)) {
		if (!switches[size_t(setting.section)] && setting.key != cameraKey)
			setting.store(settings, setting.fallback);
	}
	settings.switchedOn = switches;
	return settings;
}

std::string cornerKey(std::string_view prefix, size_t corner, char axis)
{
	return fmt::format("{}_{}_{}", prefix,
			   std::array{"top_left", "top_right", "bottom_right", "bottom_left"}[corner], axis);
}

std::string presetKey(int index, std::string_view field)
{
	return fmt::format("preset_{}_{}", index + 1, field);
}

} // namespace tintwarp
