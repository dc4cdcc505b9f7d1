#include "plugin/obs/panel/starters.h"

#include "plugin/obs/bundled_looks.h"
#include "plugin/obs/panel/sections.h"
#include "plugin/obs/stored_settings.h"

#include <algorithm>

namespace tintwarp {

using namespace std::string_literals;

namespace {

struct Starter {
	const char *name;
	Section opens;
	std::vector<std::pair<const char *, Value>> values;
};

std::vector<Starter> starters()
{
	const Section color = Section::Color, lens = Section::Projection, camera = Section::Motion;
	const auto view = [](const char *from, const char *to) {
		return decltype(Starter::values){{"source_projection", std::string(from)},
						 {"view_projection", std::string(to)}};
	};
	const auto with = [](decltype(Starter::values) values, const char *key, const Value &value) {
		values.emplace_back(key, value);
		return values;
	};
	// A Theta S's circles lie on their sides, above a blank strip.
	auto theta = view("dual_fisheye", "flat");
	theta.insert(theta.end(), {{"source_fov", 193.0},
				   {"front_y", 44.4},
				   {"back_y", 44.4},
				   {"front_radius", 95.0},
				   {"back_radius", 95.0},
				   {"front_roll", -90.0},
				   {"back_roll", 90.0}});
	return {
		{"correct", color, {}},
		{"lut", color, {}},
		{"log", color, {}},
		{"warm", color, {{"lut_file", bundledLook("warm")}}},
		{"teal_orange", color, {{"lut_file", bundledLook("teal_orange")}}},
		{"faded", color, {{"lut_file", bundledLook("faded")}}},
		{"monochrome", color, {{"lut_file", bundledLook("monochrome")}}},
		{"shots", camera, {{"view_projection", "flat"s}}},
		{"webcam", lens, with(view("flat", "flat"), "lens_strength", 0.3)},
		{"calibrated", lens, view("lens_file", "flat")},
		{"360", camera, view("equirect", "flat")},
		{"dual_fisheye", camera, view("dual_fisheye", "flat")},
		{"theta_s", camera, theta},
		{"gear_360", camera, with(view("dual_fisheye", "flat"), "source_fov", 195.0)},
		{"gopro_max", camera, view("gopro_max", "flat")},
		{"ceiling", camera, with(view("fisheye", "flat"), "mount", "ceiling"s)},
		{"board", Section::Quad, {}},
		{"projector", Section::Projector, {{"test_pattern", "checkerboard"s}}},
		{"thermal", Section::Monitor, {{"false_color", "iron"s}, {"range_auto", true}}},
	};
}

} // namespace

std::vector<std::string> starterNames()
{
	std::vector<std::string> names;
	for (const Starter &starter : starters())
		names.emplace_back(starter.name);
	return names;
}

void applyStarter(obs_data_t *data, std::string_view name)
{
	for (const Starter &starter : starters()) {
		if (starter.name != name)
			continue;
		// One lens set-up replaces another. Crops, grades, presets and pinned corners are the user's work, and
		// stay.
		if (std::ranges::any_of(starter.values,
					[](const auto &each) { return each.first == "source_projection"s; })) {
			resetWhere(data, Role::Filter, [](const Setting &setting) {
				return setting.section == Section::Projection && !setting.key.starts_with("crop_");
			});
		}
		openSection(data, starter.opens);
		for (const auto &[key, value] : starter.values)
			writeValue(data, key, value);
	}
}

} // namespace tintwarp
