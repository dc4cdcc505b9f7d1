#include "plugin/solvers/color/trial.h"

#include <algorithm>

namespace tintwarp {

namespace {

constexpr double miredKelvins = 1e6;

// A mired changes the ratio of red to blue about as much as this much `temperature` does.
constexpr double temperaturePerMired = 0.5;
constexpr double mostSpareMireds = 100;

} // namespace

Values whiteBalanceValues(const ColorSettings &present, double warmth, double tint)
{
	const double wanted = miredKelvins / neutralKelvin - 100 * warmth;
	const double mireds = std::clamp(wanted, miredKelvins / mostKelvin, miredKelvins / leastKelvin);
	Values values = {{"white_kelvin", miredKelvins / mireds}, {"white_tint", 100 * tint}};
	if (const double spare = std::clamp(mireds - wanted, -mostSpareMireds, mostSpareMireds); spare != 0)
		values["temperature"] = present.temperature + spare * temperaturePerMired;
	return values;
}

Values asStored(Values values)
{
	for (auto &[key, value] : values) {
		if (double *number = std::get_if<double>(&value)) {
			const NumberRange &range = findSetting(key)->range;
			const double stepsInOne = std::round(1 / range.step);
			// Adding 0 turns a negative zero into a plain one.
			*number =
				std::clamp(std::round(*number * stepsInOne) / stepsInOne, range.least, range.most) + 0.;
		}
	}
	return values;
}

ColorSettings withValues(const ColorSettings &color, const Values &values)
{
	Settings settings = {};
	settings.color = color;
	for (const auto &[key, value] : values) {
		if (!findSetting(key)->assign(settings, value))
			throw CannotTell("No settings fit the colours in this picture.");
	}
	return settings.color;
}

Vec4 codeAfterLook(const Grade &grade, Vec4 code)
{
	return convert(applyLook<Vec4>(grade, {code, Signal::Srgb}), Signal::Srgb, grade.whiteNits);
}

} // namespace tintwarp
