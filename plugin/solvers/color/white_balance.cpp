// White balance from a click on something grey.
#include "plugin/engine/grading.h"
#include "plugin/solvers/color/swatch.h"
#include "plugin/solvers/color/trial.h"
#include "plugin/solvers/least_squares.h"

#include <fmt/format.h>

namespace tintwarp {

namespace {

// Enough pixels to average noise away, as a part of the frame's height.
constexpr float swatchRadius = 1.f / 150, leastRadius = 2;

// In 8-bit codes: below this, noise and rounding outweigh a cast; and what may be left of the cast.
constexpr float darkestGrey = 20, mostCast = 1;

Vec4 clickedCode(const ToolJob &job, const Frame &frame)
{
	const float radius = std::max(float(frame.pixels.rows) * swatchRadius, leastRadius);
	const std::optional<Swatch> swatch = swatchAt(frame, job.strokes[0][0], radius);
	if (!swatch)
		throw CannotTell("There is no picture at that spot. Click something grey or white.");
	if (swatch->clipped)
		throw CannotTell("That spot is clipped, so its colour is lost. Click a darker grey.");
	return swatch->code;
}

} // namespace

Solution solveWhiteBalance(const ToolJob &job)
{
	if (job.strokes.size() != 1 || job.strokes[0].size() != 1)
		throw CannotTell("Click one spot that should be grey or white.");
	const Frame frame = job.sourceFrame();
	const Vec4 clicked = clickedCode(job, frame);

	// The grey is made neutral where it enters the look, whose tint is meant. Low saturation would hide a cast.
	ColorSettings present = job.settings.color;
	present.saturation = std::max(present.saturation, 1.f);
	Assets assets = job.assets;
	assets.look = nullptr;
	const auto shown = [&](const Values &values) {
		return codeAfterLook(
			       makeGrade(withValues(present, values), assets, isHdr(frame.space), frame.whiteNits),
			       clicked) *
		       255;
	};
	if (greatestChannel(shown(whiteBalanceValues(present, 0, 0))) < darkestGrey)
		throw CannotTell("That spot is too dark to show its colour. Click a brighter grey.");

	const Numbers best = leastSquares({0, 0}, colorSearch, [&](const Numbers &trial) {
		const Vec4 code = shown(whiteBalanceValues(present, trial[0], trial[1]));
		return Numbers{code.x - code.y, code.z - code.y};
	});
	// A level curve or a black-and-white Camera LUT makes the spot grey at any balance.
	const auto redOverBlue = [&](double warmth) {
		const Vec4 code = shown(whiteBalanceValues(present, warmth, best[1]));
		return code.x - code.z;
	};
	if (std::abs(redOverBlue(best[0] + 0.5) - redOverBlue(best[0] - 0.5)) < mostCast &&
	    std::abs(redOverBlue(best[0])) < mostCast)
		throw CannotTell("The curves or the Camera LUT hide that spot's colour. Click a middle grey.");
	const Values values = asStored(whiteBalanceValues(present, best[0], best[1]));
	const Vec4 grey = shown(values);
	const float cast = greatestChannel(grey) - leastChannel(grey);
	if (!(cast <= mostCast))
		throw CannotTell("That spot is too colourful to be a grey. Click something grey or white.");
	return {values,
		fmt::format("Balanced to {:.0f} K, tint {:+.1f}. The spot is within {:.1f} of 255 levels of grey.",
			    std::get<double>(values.at("white_kelvin")), std::get<double>(values.at("white_tint")),
			    cast)};
}

} // namespace tintwarp
