// Matching one camera to another: the controls are fitted, through the filter's own grade, to pairs of colours.
#include "plugin/engine/grading.h"
#include "plugin/settings/curve_text.h"
#include "plugin/solvers/color/chart.h"
#include "plugin/solvers/color/lab.h"
#include "plugin/solvers/color/overlap.h"
#include "plugin/solvers/color/trial.h"
#include "plugin/solvers/least_squares.h"

#include <fmt/format.h>

#include <numeric>

namespace tintwarp {

namespace {

// A slider that the match sets. Moving it by 1 from its default costs as much as an error of `stiffness` in CIELAB at
// every pair, so one that the colours say little about stays near its default, and the plainer control is preferred.
struct Slider {
	const char *key;
	double stiffness;
};

constexpr Slider sliders[] = {{"exposure", 0.05},      {"contrast", 0.5},     {"saturation", 0.5},
			      {"mix_red_green", 1.5},  {"mix_red_blue", 1.5}, {"mix_green_red", 1.5},
			      {"mix_green_blue", 1.5}, {"mix_blue_red", 1.5}, {"mix_blue_green", 1.5},
			      {"lift_red", 1},         {"lift_green", 1},     {"lift_blue", 1},
			      {"gamma_red", 1},        {"gamma_green", 1},    {"gamma_blue", 1}};

// The parameters are the sliders, the two of white balance, and perhaps the shifts of the master curve's points.
constexpr size_t warmthIndex = std::size(sliders), tintIndex = warmthIndex + 1, firstCurveIndex = tintIndex + 1;
constexpr size_t curvePoints = 6;
constexpr double balanceStiffness = 0.05, curveStiffness = 2;

// A curve is harder to adjust than sliders. It is used only where they leave this much, and it takes this part off.
constexpr double curveWorthyError = 0.5, leastCurveGain = 0.15;

// The spread, in codes from 0 to 1, at which a swatch's colour is half as certain as an even one's.
constexpr float halfWeightSpread = 0.03f;

// Each round weighs the pairs by the errors of the last, so that mismatched ones come to count for nothing.
constexpr int rounds = 3;

// In ΔE2000. Colours that stay further apart are not those of the same things.
constexpr double mostMeanError = 10;

double mean(const Numbers &numbers)
{
	return std::reduce(numbers.begin(), numbers.end()) / double(numbers.size());
}

class MatchFit {
public:
	MatchFit(const ToolJob &toolJob, const Frame &source, const Frame &reference, std::vector<SwatchPair> swatches)
		: job(toolJob), hdr(isHdr(source.space)), referenceHdr(isHdr(reference.space)),
		  whiteNits(source.whiteNits), pairs(std::move(swatches))
	{
		for (const SwatchPair &pair : pairs)
			targets.push_back(labFromCodes(hdr ? pair.reference.code : saturate(pair.reference.code)));
	}

	Values solve()
	{
		Numbers plain(firstCurveIndex), weights = trust({});
		for (int round = 0; round < rounds; round++) {
			plain = refine(plain, weights);
			weights = trust(errors(valuesFor(plain)));
		}
		Values withoutCurve = asStored(valuesFor(plain));
		const double plainError = weightedError(withoutCurve, weights);
		if (plainError < curveWorthyError)
			return withoutCurve;
		plain.resize(firstCurveIndex + curvePoints);
		Values withCurve = asStored(valuesFor(refine(plain, weights)));
		return weightedError(withCurve, weights) < plainError * (1 - leastCurveGain) ? withCurve : withoutCurve;
	}

	// The ΔE2000 of each pair, with these values in place of the present ones.
	Numbers errors(const Values &values) const
	{
		const Grade grade = gradeWith(values);
		Numbers all;
		for (size_t i = 0; i < pairs.size(); i++) {
			const Vec4 code = codeAfterLook(grade, pairs[i].source.code);
			all.push_back(
				deltaE2000(labFromCodes(hdr && referenceHdr ? code : saturate(code)), targets[i]));
		}
		return all;
	}

private:
	Grade gradeWith(const Values &values) const
	{
		return makeGrade(withValues(job.settings.color, values), job.assets, hdr, whiteNits);
	}

	Values valuesFor(const Numbers &parameters) const
	{
		const ColorSettings &present = job.settings.color;
		Values values = whiteBalanceValues(present, parameters[warmthIndex], parameters[tintIndex]);
		for (size_t i = 0; i < std::size(sliders); i++)
			values[sliders[i].key] =
				std::get<double>(findSetting(sliders[i].key)->fallback) + parameters[i];
		Curve curve;
		for (size_t i = firstCurveIndex; i < parameters.size(); i++) {
			const float x = float(i - firstCurveIndex) / (curvePoints - 1);
			const float least = curve.empty() ? 0 : curve.back().y;
			// Four decimals keep the stored text short.
			curve.push_back({x, clamp(float(std::round((x + parameters[i]) * 1e4) / 1e4), least, 1.f)});
		}
		values["curve_master"] = formatCurve(curve);
		return values;
	}

	// Cauchy weights, on a scale set by the typical error. With no errors yet, only a swatch's evenness counts.
	Numbers trust(const Numbers &lastErrors) const
	{
		const double scale = lastErrors.empty() ? 1 : std::max(3 * medianSize(lastErrors), 2.);
		Numbers weights;
		for (size_t i = 0; i < pairs.size(); i++) {
			const double spread =
				std::max(pairs[i].source.spread, pairs[i].reference.spread) / halfWeightSpread;
			const double misfit = lastErrors.empty() ? 0 : lastErrors[i] / scale;
			weights.push_back(1 / ((1 + spread * spread) * (1 + misfit * misfit)));
		}
		const double total = mean(weights) * double(weights.size());
		for (double &weight : weights)
			weight /= total;
		return weights;
	}

	double weightedError(const Values &values, const Numbers &weights) const
	{
		return std::inner_product(weights.begin(), weights.end(), errors(values).begin(), 0.);
	}

	// Where the reference is at black or at an SDR white, any code beyond that matches it. Elsewhere the code is
	// not clipped, so that the fit can tell which way to move it.
	Vec4 clippedLike(Vec4 code, Vec4 reference) const
	{
		constexpr float margin = 1.f / 255;
		if (referenceHdr && hdr)
			return code;
		code = selectIfAtMost(reference, margin, maximum(code, Vec4{}), code);
		return selectIfAtMost(reference, 1 - margin, code, minimum(code, splat(1)));
	}

	Numbers residuals(const Numbers &parameters, const Numbers &weights) const
	{
		const Grade grade = gradeWith(valuesFor(parameters));
		Numbers all;
		for (size_t i = 0; i < pairs.size(); i++) {
			const Vec4 code =
				clippedLike(codeAfterLook(grade, pairs[i].source.code), pairs[i].reference.code);
			const cv::Vec3d error = (labFromCodes(code) - targets[i]) * std::sqrt(weights[i]);
			// As in ΔE2000, an error in colour shows less in a vivid one.
			const double tolerance = 1 + 0.03 * std::hypot(targets[i][1], targets[i][2]);
			all.insert(all.end(), {error[0], error[1] / tolerance, error[2] / tolerance});
		}
		for (size_t i = 0; i < parameters.size(); i++)
			all.push_back(parameters[i] * (i < warmthIndex       ? sliders[i].stiffness
						       : i < firstCurveIndex ? balanceStiffness
									     : curveStiffness));
		return all;
	}

	Numbers refine(const Numbers &start, const Numbers &weights)
	{
		const float part = 0.5f + 0.5f * float(refinements++) / (rounds + 1);
		return leastSquares(start, colorSearch, [&](const Numbers &parameters) {
			job.report({part, "Matching the colours", {}});
			return residuals(parameters, weights);
		});
	}

	const ToolJob &job;
	bool hdr, referenceHdr;
	float whiteNits;
	std::vector<SwatchPair> pairs;
	std::vector<cv::Vec3d> targets; // the reference's colours, in CIELAB
	int refinements = 0;
};

} // namespace

Solution solveMatch(const ToolJob &job)
{
	const bool byChart = !job.strokes.empty() || !job.referenceStrokes.empty();
	if (byChart && (job.strokes.size() != 1 || job.referenceStrokes.size() != 1))
		throw CannotTell("Mark the chart's four corners in both pictures.");
	const Frame source = job.sourceFrame(), reference = job.referenceFrame();
	MatchFit fit(job, source, reference,
		     byChart ? chartPairs(source, job.strokes[0], reference, job.referenceStrokes[0])
			     : overlapPairs(source, reference, job.report));
	const Values values = fit.solve();
	const Numbers before = fit.errors({}), after = fit.errors(values);
	if (!(mean(after) <= mostMeanError))
		throw CannotTell("The colours are too different to match. Check that both cameras see the same things, "
				 "and that no LUT takes the colour away.");
	return {values,
		fmt::format("Matched on {} {}. The colour difference (ΔE) went from {:.1f} to {:.1f}; under 2 is "
			    "hard to see.",
			    after.size(), byChart ? "patches" : "spots", mean(before), mean(after))};
}

} // namespace tintwarp
