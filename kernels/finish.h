// From a sampled colour to a stored pixel: unpremultiply, grade, shade, premultiply, encode.
// `Source` gives lookUp(plan, cell, interpolation): the look of a OneCube finish, times its amount.
#pragma once

#include "kernels/plan.h"

namespace tintwarp {

// A filter's negative lobes overshoot. HDR keeps its highlights, and negative values inside Rec. 2020.
TW_INLINE Vec4 withoutOvershoot(Vec4 light, bool hdr)
{
	if (light.w > 1)
		light = withAlpha(light * (1 / light.w), 1);
	const float alpha = greater(light.w, 0);
	if (!hdr)
		return lesser(greater(light, Vec4{}), splat(alpha));
	if (alpha == 0)
		return {};
	return lesser(lesser(light.x, light.y), light.z) < 0 ? rec709From2020(greater(rec2020From709(light), Vec4{}))
							     : light;
}

TW_INLINE float blendWeight(const Plan &plan, int x, int y)
{
	const Vec3 frame = framePosition(plan.geometry, {float(x) + 0.5f, float(y) + 0.5f});
	const auto ramp = [](float distance, float width) { return width > 0 ? smoothStep(distance / width) : 1; };
	const Vec4 widths = plan.blend.widths;
	const float weight = ramp(frame.x, widths.x) * ramp(frame.y, widths.y) * ramp(1 - frame.x, widths.z) *
			     ramp(1 - frame.y, widths.w);
	return power(splat(weight), plan.blend.exponent).x;
}

// Within half a code either way, so that exact codes stay. The steps are those of the R2 sequence, which spreads
// neighbouring values evenly.
TW_INLINE float ditherAt(int x, int y)
{
	const uint32_t phase = uint32_t(x) * 3242174889u + uint32_t(y) * 2447445414u;
	return (float(phase >> 8) / (1 << 24) - 0.5f) * (0.98f / 255);
}

// `alpha` must be above 0.
TW_INLINE Color unpremultiply(const Plan &plan, Vec4 light)
{
	if (plan.alphaInCodes)
		return {srgbFromLinear(light) * (1 / light.w), Signal::Srgb};
	return {light * (1 / (light.w * plan.white)), Signal::Linear};
}

template <class Format>
TW_INLINE typename Format::Pixel finishColor(const Plan &plan, Color color, float alpha, float coverage, float shade,
					     int x, int y)
{
	const Grade &grade = plan.grade;
	if (plan.graded.holds(x, y))
		color = applyGrade(grade, color);
	if (shade != 1)
		color = {convert(color, Signal::Srgb, grade.whiteNits) * shade, Signal::Srgb};

	const float blend = plan.blend.active ? blendWeight(plan, x, y) : 1;
	if (alpha < 1 || coverage < 1 || blend < 1) {
		if (!grade.hdr)
			color = {saturate(convert(color, Signal::Linear, grade.whiteNits)), Signal::Linear};
		if (plan.alphaInCodes)
			color = {srgbFromLinear(color.value) * alpha, Signal::Srgb};
		const float weight = (plan.alphaInCodes ? 1 : alpha) * coverage * blend;
		color = {convert(color, Signal::Linear, grade.whiteNits) * weight, Signal::Linear};
	}

	if constexpr (Format::format == PixelFormat::Srgb8) {
		const Vec4 code =
			convert(color, Signal::Srgb, grade.whiteNits) + splat(plan.dither ? ditherAt(x, y) : 0);
		return packBytes(withAlpha(code, alpha * coverage));
	} else {
		const Vec4 light = convert(color, Signal::Linear, grade.whiteNits);
		return Format::encode(withAlpha(grade.hdr ? light * plan.white : saturate(light), alpha * coverage));
	}
}

// Alpha this close to 1 is a rounding error of the filter.
inline constexpr float nearlyOpaque = 0.9999f;

template <class Format> TW_OUTLINE typename Format::Pixel finishAny(const Plan &plan, Sample sample, int x, int y)
{
	const Vec4 light = withoutOvershoot(sample.light, plan.grade.hdr);
	if (!(light.w * sample.coverage > 1e-6f))
		return {};
	if (plan.finish == Finish::Plain)
		return Format::encode(light * sample.coverage);
	return finishColor<Format>(plan, unpremultiply(plan, light), light.w > nearlyOpaque ? 1 : light.w,
				   sample.coverage, sample.shade, x, y);
}

// Without `mixes`, which is for callers to know at compile time, the amount must be 1.
template <class Source>
TW_INLINE uint32_t applyOneCube(const Plan &plan, const Source &source, Vec4 code, Interpolation how, bool mixes = true)
{
	const Vec4 look = source.lookUp(plan, findCell(code, plan.cube.size), how);
	return Srgb8::opaque(mixes ? code * (1 - plan.cube.amount) + look : look);
}

// A resampled pixel that is opaque and wholly covered, where the finish is not Full.
template <class Format, Finish Kind, class Source>
TW_INLINE typename Format::Pixel finishOpaque(const Plan &plan, const Source &source, Vec4 light)
{
	if constexpr (Format::format == PixelFormat::Linear16F)
		return Format::encode(withoutOvershoot(withAlpha(light, 1), plan.grade.hdr));
	else if constexpr (Kind == Finish::Plain)
		return Srgb8::opaque(srgbFromLinear(light));
	else
		return applyOneCube(plan, source, saturate(srgbFromLinear(light)), Interpolation::Tetrahedral);
}

// A pixel that is not resampled. Light with no alpha has no colour to grade, and stays as it is.
template <class Format>
TW_INLINE typename Format::Pixel finishPixel(const Plan &plan, typename Format::Pixel pixel, int x, int y)
{
	Color color = {};
	float alpha = 0;
	if constexpr (Format::format == PixelFormat::Srgb8) {
		color = {Srgb8::codes(pixel), Signal::Srgb};
		alpha = Srgb8::isOpaque(pixel) ? 1 : 0;
	}
	if (alpha == 0) {
		const Vec4 light = Format::decode(pixel);
		if (!(light.w > 0))
			return pixel;
		color = unpremultiply(plan, light);
		alpha = lesser(light.w, 1);
	}
	return finishColor<Format>(plan, color, alpha, 1, 1, x, y);
}

} // namespace tintwarp
