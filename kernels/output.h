// From a sampled colour to a stored pixel: unpremultiply, grade, shade, premultiply, encode.
#pragma once

#include "kernels/bound_plan.h"
#include "kernels/color/alpha.h"
#include "kernels/color/dither.h"
#include "kernels/sampling/exact.h"

namespace tintwarp {

template <class Format, class Real> using PixelsOf = typename Format::template Pixels<Real>;

// The column and row of an output pixel.
template <class Real> using PixelPosition = Point<LanesOf<Real, int>>;

// A filter's negative lobes overshoot. HDR keeps its highlights, and negative values inside Rec. 2020.
template <class Rgba> TW_INLINE Rgba withoutOvershoot(Rgba light, bool hdr)
{
	if (const auto over = light.w > 1; anyOf(over))
		light = select(over, withAlpha(light * (1 / light.w), 1), light);
	const auto alpha = maximum(light.w, 0);
	if (!hdr)
		return minimum(maximum(light, Vec4{}), splat(alpha));
	if (const auto negative = leastChannel(light) < 0; anyOf(negative))
		light = select(negative, rec709From2020(maximum(rec2020From709(light), Vec4{})), light);
	return select(alpha == 0, Rgba{}, light);
}

// Where a pixel lies in the picture whose edges are blended. It has no meaning if none are.
template <class Real> TW_INLINE Point<Real> blendPosition(const BoundPlan &plan, PixelPosition<Real> position)
{
	if (!plan.blend.active)
		return {};
	const auto frame = framePosition<Real>(plan.geometry, {Real(position.x) + 0.5f, Real(position.y) + 0.5f});
	return {frame.x, frame.y};
}

// What the edge blend multiplies the light there by.
template <class Real> TW_INLINE Real blendWeight(const BoundPlan &plan, Point<Real> frame)
{
	return plan.blend.active ? edgeBlendWeight(plan.blend, frame.x, frame.y) : Real(1);
}

// The same for a pixel of a frame that is not resampled, and so has no pin or grid.
template <class Real> TW_INLINE Real plainBlendWeight(const BoundPlan &plan, PixelPosition<Real> position)
{
	const Mat3 &scale = plan.geometry.frameFromOutput;
	return blendWeight<Real>(plan, {(Real(position.x) + 0.5f) * scale.x.x, (Real(position.y) + 0.5f) * scale.y.y});
}

// Only 8-bit frames can be premultiplied in codes, so a 16-bit kernel has no code for it.
template <class Format> TW_INLINE bool alphaInCodes(const BoundPlan &plan)
{
	return Format::format == PixelFormat::Srgb8 && plan.alphaInCodes;
}

// The straight colour of light that is premultiplied in light, as a filter gives it. It has no meaning where alpha is
// not above 0.
template <class Rgba> TW_INLINE Color<Rgba> unpremultiply(const BoundPlan &plan, Rgba light)
{
	return {light * (1 / (minimum(light.w, 1) * plan.white)), Signal::Linear};
}

// The same for a source pixel that has only been decoded.
template <class Format, class Rgba> TW_INLINE Color<Rgba> unpremultiplyStored(const BoundPlan &plan, Rgba light)
{
	if (alphaInCodes<Format>(plan))
		return {srgbFromLinear(light) * (1 / light.w), Signal::Srgb};
	return unpremultiply(plan, light);
}

// Multiplies by alpha in the way that the source did, then the light by `weight`.
template <class Format, class Rgba>
TW_INLINE void premultiply(const BoundPlan &plan, Color<Rgba> &color, RealOf<Rgba> alpha, RealOf<Rgba> weight)
{
	if (anyOf(alpha < 1 || weight < 1)) {
		const float nits = plan.grade.whiteNits;
		Rgba light = convert(color, Signal::Linear, nits);
		if (!plan.grade.hdr)
			light = saturate(light);
		if (alphaInCodes<Format>(plan) && anyOf(alpha < 1))
			light = linearFromSrgb(srgbFromLinear(light) * alpha);
		else
			weight = weight * minimum(alpha, 1);
		color = {light * weight, Signal::Linear};
	}
}

template <class Rgba>
TW_INLINE Color<Rgba> gradeInRegion(const BoundPlan &plan, Color<Rgba> color, PixelPosition<RealOf<Rgba>> position)
{
	const auto inside = plan.graded.holds(position.x, position.y);
	if (!anyOf(inside))
		return color;
	const Color<Rgba> graded = applyGrade(plan.grade, color, plan.measuredRange);
	if (allOf(inside))
		return graded;
	const float nits = plan.grade.whiteNits;
	return {select(inside, convert(graded, Signal::Linear, nits), convert(color, Signal::Linear, nits)),
		Signal::Linear};
}

// `color` is premultiplied. In 16-bit SDR it is clamped between black and white unless `keepsRange`.
template <class Format, class Real>
TW_INLINE PixelsOf<Format, Real> encodeColor(const BoundPlan &plan, Color<LanesOf<Real, Vec4>> color, Real alpha,
					     PixelPosition<Real> position, bool keepsRange)
{
	const Grade &grade = plan.grade;
	if constexpr (Format::format == PixelFormat::Srgb8) {
		const auto code = convert(color, Signal::Srgb, grade.whiteNits) +
				  splat(plan.dither ? ditherAt<Real>(position.x, position.y) : Real(0));
		return packBytes(withAlpha(code, alpha));
	} else {
		const auto light = convert(color, Signal::Linear, grade.whiteNits);
		return Format::encode(withAlpha(grade.hdr || keepsRange ? light * plan.white : saturate(light), alpha));
	}
}

// What follows the grade of a resampled pixel.
template <class Format, class Real>
TW_INLINE PixelsOf<Format, Real> outputGraded(const BoundPlan &plan, Color<LanesOf<Real, Vec4>> color, Real alpha,
					      Real coverage, Real intensity, PixelPosition<Real> position)
{
	const float nits = plan.grade.whiteNits;
	if (!allOf(intensity == 1))
		color = {convert(color, Signal::Srgb, nits) * intensity, Signal::Srgb};
	const Point<Real> frame = blendPosition<Real>(plan, position);
	premultiply<Format>(plan, color, alpha, coverage * blendWeight(plan, frame));
	if (plan.blend.lift > 0)
		color = {withBlackLift(plan.blend, convert(color, Signal::Linear, nits),
				       plan.blend.active ? projectorsAt(plan.blend, frame.x, frame.y) : Real(1),
				       coverage),
			 Signal::Linear};
	return encodeColor<Format>(plan, color, alpha * coverage, position, false);
}

// A resampled pixel, on any path.
template <class Format, class Real>
TW_OUTLINE PixelsOf<Format, Real> outputSample(const BoundPlan &plan, Sample<Real> sample, PixelPosition<Real> position)
{
	constexpr float faintest = 1e-6f;
	auto light = withoutOvershoot(sample.light, plan.grade.hdr);
	// A projector shows what is transparent as black, which needs lifting too.
	if (plan.blend.lift > 0)
		light = withAlpha(light, 1);
	const auto shows = light.w * sample.coverage > faintest;
	if (!anyOf(shows))
		return {};
	if (plan.path == GradePath::Bypass && !shades(plan) &&
	    !(alphaInCodes<Format>(plan) && anyOf(shows && light.w < nearlyOpaque)))
		return select(shows, Format::encode(light * sample.coverage), PixelsOf<Format, Real>{});

	const Real alpha = select(light.w > nearlyOpaque, Real(1), light.w);
	return select(shows,
		      outputGraded<Format>(plan, gradeInRegion(plan, unpremultiply(plan, light), position), alpha,
					   sample.coverage, sample.intensity, position),
		      PixelsOf<Format, Real>{});
}

// What the path SingleCube asks of a plan with 16-bit frames. A loop in which they are constants is shorter.
struct CubeOptions {
	Interpolation how;
	bool hdr;
	bool mixes = true; // as in SingleCube::apply
};

// That path for the light of an opaque pixel, in the unit of `white`. In an SDR frame that is 1, and the light must lie
// from 0 to 1.
template <class Rgba>
TW_INLINE Rgba applyCubeToLight(const SingleCube &cube, Rgba light, float white, CubeOptions options)
{
	const RealOf<Rgba> lift = liftOf(light), headroom = headroomOf(light, lift, white);
	if (options.hdr)
		light = (light + splat(lift)) * (1 / headroom);
	light = linearFromSrgb(cube.apply<Linear16F>(saturate(srgbFromLinear(light)), options.how, options.mixes));
	return options.hdr ? light * headroom - splat(lift) : light;
}

// The colour of a resampled pixel that is opaque, on a path other than General. It is in the frame's own signal.
template <class Format, GradePath Path, class Rgba> TW_INLINE Rgba gradeOpaque(const BoundPlan &plan, Rgba light)
{
	constexpr Interpolation how = Interpolation::Tetrahedral;
	if constexpr (Format::format == PixelFormat::Linear16F) {
		light = withoutOvershoot(withAlpha(light, 1), plan.grade.hdr) * (1 / plan.white);
		return Path == GradePath::Bypass ? light : applyCubeToLight(plan.cube, light, 1, {how, plan.grade.hdr});
	} else if constexpr (Path == GradePath::Bypass) {
		return saturate(srgbFromLinear(light));
	} else {
		// Beside the filter's reads, four more cost less than the code for a second way.
		const SingleCube cube = plan.cube.withoutTetrahedra();
		return cube.apply<Srgb8>(saturate(srgbFromLinear(light)), how);
	}
}

// Whether that colour, from a baked cube, must be graded again in the general way.
template <class Format, class Rgba> TW_INLINE bool isDoubtful(const BoundPlan &plan, Rgba light)
{
	return Format::format == PixelFormat::Srgb8 && plan.cube.doubts(saturate(srgbFromLinear(light)));
}

// Such a colour as it is stored, if it is wholly covered and not shaded.
template <class Format, class Rgba> TW_INLINE auto encodeOpaque(const BoundPlan &plan, Rgba color)
{
	if constexpr (Format::format == PixelFormat::Linear16F)
		return encodeColor<Format, RealOf<Rgba>>(plan, {color, Signal::Linear}, 1, {}, false);
	else
		return Srgb8::opaque(color);
}

// Whether the path SingleCube can take a 16-bit pixel that is not resampled.
template <class Rgba> TW_INLINE bool suitsSingleCube(Rgba light, bool hdr)
{
	return allOf(light.w == 1) & (hdr || allOf(leastChannel(light) >= 0) & allOf(greatestChannel(light) <= 1));
}

template <class Rgba> TW_INLINE auto outputThroughCube(const BoundPlan &plan, Rgba light, CubeOptions options)
{
	light = applyCubeToLight(plan.cube, light, plan.white, options);
	return Linear16F::encode(withAlpha(options.hdr ? light : saturate(light), 1));
}

// An SDR source pixel may hold light that no straight colour from black to white accounts for. That excess is additive
// light, or comes of a source that premultiplies in the other way than the plan says. It passes around the grade.
// This is right for any SDR pixel, but slower than outputPixel.
template <class Format, class Real>
TW_OUTLINE PixelsOf<Format, Real> outputWithExcess(const BoundPlan &plan, PixelsOf<Format, Real> pixel,
						   PixelPosition<Real> position)
{
	const auto light = Format::decode(pixel), alpha = splat(minimum(light.w, 1));
	const auto inRange =
		minimum(maximum(light, Vec4{}), alphaInCodes<Format>(plan) ? linearFromSrgb(alpha) : alpha);
	auto color = gradeInRegion(plan, unpremultiplyStored<Format>(plan, withAlpha(inRange, light.w)), position);
	premultiply<Format>(plan, color, light.w, 1);
	const auto sum = saturate(convert(color, Signal::Linear, plan.grade.whiteNits)) + (light - inRange);
	color = {sum * plainBlendWeight<Real>(plan, position), Signal::Linear};
	return select(light.w > 0, encodeColor<Format>(plan, color, light.w, position, true), pixel);
}

// A pixel that is not resampled. Light with no alpha has no colour to grade, and stays as it is.
template <class Format, class Real>
TW_INLINE PixelsOf<Format, Real> outputPixel(const BoundPlan &plan, PixelsOf<Format, Real> pixel,
					     PixelPosition<Real> position)
{
	constexpr bool eightBit = Format::format == PixelFormat::Srgb8;
	Color<LanesOf<Real, Vec4>> color = {};
	bool opaque = false;
	if constexpr (eightBit) {
		color = {Srgb8::codes(pixel), Signal::Srgb};
		opaque = allOf(Srgb8::isOpaque(pixel));
	} else {
		const auto light = Format::decode(pixel);
		color = {light * (1 / plan.white), Signal::Linear};
		opaque = allOf(light.w == 1);
	}
	Real alpha = 1;
	if (!opaque) {
		const auto light = Format::decode(pixel);
		if (!anyOf(light.w > 0))
			return pixel;
		alpha = light.w;
		color = unpremultiplyStored<Format>(plan, light);
	}
	const bool mayHaveExcess = eightBit ? !opaque : !plan.grade.hdr;
	if (mayHaveExcess && anyOf(leastChannel(color.value) < 0 || greatestChannel(color.value) > 1))
		return outputWithExcess<Format, Real>(plan, pixel, position);

	color = gradeInRegion(plan, color, position);
	if (!opaque || plan.blend.active)
		premultiply<Format>(plan, color, alpha, plainBlendWeight<Real>(plan, position));
	const auto graded = encodeColor<Format>(plan, color, alpha, position, false);
	return opaque ? graded : select(alpha > 0, graded, pixel);
}

} // namespace tintwarp
