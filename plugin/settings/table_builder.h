// What the rows of the table of settings are written with.
#pragma once

#include "plugin/settings/setting_table.h"

#include <algorithm>

namespace tintwarp {

#define FIELD(path) [=](Settings &s) -> auto & { return s.path; }
#define WHEN(condition) [=](const Settings &s) { return condition; }

inline constexpr NumberRange angleRange = {-180, 180, 0.1, "°", Beyond::Wrap},
			     zoomRange = {leastZoom, mostZoom, 0.01, "×"};
inline constexpr NumberRange percentRange = {0, 100, 0.1, "%"};

class TableBuilder {
public:
	std::vector<Setting> rows;

	// These three apply to the rows added after them.
	void savedIn(Part newPart) { part = newPart; }
	void under(Section newSection, Condition newShown = [](const Settings &) { return true; })
	{
		section = newSection;
		shown = std::move(newShown);
	}

	void when(Condition newShown) { shown = std::move(newShown); }

	template <class Field> Setting &number(const std::string &key, Field field, double fallback, NumberRange range)
	{
		Setting &row = plain<double>(key, field, fallback);
		row.range = range;
		row.whole = std::is_same_v<std::invoke_result_t<Field, Settings &>, int &>;
		return row;
	}

	template <class Field> Setting &toggle(const std::string &key, Field field)
	{
		return plain<bool>(key, field, false);
	}
	template <class Field> Setting &text(const std::string &key, Field field)
	{
		return plain<std::string>(key, field, {});
	}
	template <class Field> void file(const std::string &key, Field field, FileKind kind)
	{
		text(key, field).file = kind;
	}

	// The names are those of the enumeration's values, in order, unless `values` is given. The first is the
	// default.
	template <class Field>
	void choice(const std::string &key, Field field, const std::vector<std::string> &names,
		    const std::vector<int> &values = {})
	{
		add(key, names.front(), [=](Settings &settings, const Value &value) {
			const auto index =
				std::find(names.begin(), names.end(), std::get<std::string>(value)) - names.begin();
			field(settings) =
				std::decay_t<decltype(field(settings))>(values.empty() ? index : values[index]);
		}).choices = names;
	}

	template <class Field>
	void sides(const std::string &prefix, Field field, NumberRange range, double farDefault = 0)
	{
		number(prefix + "_left", [=](Settings &s) -> auto & { return field(s).left; }, 0, range);
		number(prefix + "_top", [=](Settings &s) -> auto & { return field(s).top; }, 0, range);
		number(prefix + "_right", [=](Settings &s) -> auto & { return field(s).right; }, farDefault, range);
		number(prefix + "_bottom", [=](Settings &s) -> auto & { return field(s).bottom; }, farDefault, range);
	}

	template <class Field> void pose(const std::string &prefix, Field field)
	{
		number(prefix + "yaw", [=](Settings &s) -> auto & { return field(s).yaw; }, 0, angleRange);
		number(prefix + "pitch", [=](Settings &s) -> auto & { return field(s).pitch; }, 0, angleRange);
		number(prefix + "roll", [=](Settings &s) -> auto & { return field(s).roll; }, 0, angleRange);
		number(prefix + "zoom", [=](Settings &s) -> auto & { return field(s).zoom; }, 1, zoomRange);
	}

	template <class Field>
	void corners(const std::string &prefix, Field field, const Corners &defaults, NumberRange range)
	{
		for (size_t i = 0; i < 4; i++) {
			number(
				cornerKey(prefix, i, 'x'), [=](Settings &s) -> auto & { return field(s)[i].x; },
				defaults[i].x, range);
			number(
				cornerKey(prefix, i, 'y'), [=](Settings &s) -> auto & { return field(s)[i].y; },
				defaults[i].y, range);
		}
	}

	// Text with a format. `parse` gives an optional, which is empty for text that is not well formed.
	template <class Field, class Parse> Setting &parsed(const std::string &key, Field field, Parse parse)
	{
		Setting &row = add(key, std::string(), [=](Settings &settings, const Value &value) {
			field(settings) = *parse(std::get<std::string>(value));
		});
		row.wellFormed = [=](const std::string &text) { return parse(text).has_value(); };
		return row;
	}

	template <class Field> void projection(const std::string &key, Field field, bool Traits::*role)
	{
		std::vector<std::string> names;
		std::vector<int> values;
		if (role == &Traits::isView) {
			names = {"none"};
			values = {int(Projection::None)};
		}
		for (int model = 0; model < int(Projection::None); model++) {
			if (const Traits traits = traitsOf(Projection(model)); traits.*role) {
				names.emplace_back(traits.key);
				values.push_back(model);
			}
		}
		choice(key, field, names, values);
	}

private:
	Setting &add(const std::string &key, Value fallback, decltype(Setting::store) store)
	{
		return rows.emplace_back(Setting{.key = key,
						 .label = key,
						 .section = section,
						 .part = part,
						 .fallback = std::move(fallback),
						 .shown = shown,
						 .store = std::move(store)});
	}

	template <class Stored, class Field> Setting &plain(const std::string &key, Field field, Stored fallback)
	{
		return add(key, std::move(fallback),
			   [=](Settings &settings, const Value &value) { field(settings) = std::get<Stored>(value); });
	}

	Section section = Section::Color;
	Part part = Part::None;
	Condition shown;
};

// In color_table.cpp.
void addColor(TableBuilder &t);
void addLutOptions(TableBuilder &t);

// In lens_table.cpp.
void addLenses(TableBuilder &t);

// In geometry_table.cpp.
void addProjection(TableBuilder &t);
void addQuad(TableBuilder &t);
void addMotion(TableBuilder &t);
void addProjector(TableBuilder &t);

} // namespace tintwarp
