// The grade of one straight (not premultiplied) colour. docs/color.md gives each formula.
// Shaders share this header; see glsl/sources.cpp.
#pragma once

#include "kernels/color/camera_log.h"
#include "kernels/color/lut.h"
#include "kernels/color/palette.h"
#include "kernels/color/tone.h"
#include "kernels/color/transfer.h"

namespace tintwarp {

struct LutStep {
	LutView lut;
	Signal expects, produces; // the encodings of its input and output
	float amount;             // 0 leaves a colour as it is, and 1 applies the LUT in full
};

struct Correction {
	Vec4 gain;   // exposure and white balance
	Mat3 matrix; // the same, in place of `gain`, where they mix the channels
	float contrast, saturation;
	bool mixes;
	bool active;
};

struct FalseColor {
	Palette palette;
	bool automatic; // a thermal palette spans the measured levels instead of `manual`
	LevelRange manual;
};

// The steps run in the order of the fields.
struct Grade {
	LogStep cameraLog;
	LutStep input;
	Correction correction;
	Tone tone;
	LutStep look;
	FalseColor falseColor;
	Interpolation interpolation;
	bool hdr;        // light may be above white or below 0
	float whiteNits; // the brightness of SDR white
};

// An SDR look sees an HDR colour moved into its range: lifted until no channel is negative, then divided until none is
// above white. The move is undone afterwards.
template <class Rgba> TW_INLINE RealOf<Rgba> liftOf(Rgba light)
{
	return -minimum(leastChannel(light), 0);
}
template <class Rgba> TW_INLINE RealOf<Rgba> headroomOf(Rgba light, RealOf<Rgba> lift, float white)
{
	return maximum(greatestChannel(light) + lift, white);
}

template <class Rgba> TW_INLINE Color<Rgba> applyStep(const Grade &grade, const LutStep &step, Color<Rgba> color)
{
	if (step.lut.stageCount == 0)
		return color;

	const bool keepsRange = grade.hdr && step.expects == Signal::Srgb && step.produces == Signal::Srgb;
	RealOf<Rgba> lift = 0, headroom = 1;
	if (keepsRange) {
		const Rgba light = convert(color, Signal::Linear, grade.whiteNits);
		lift = liftOf(light);
		headroom = headroomOf(light, lift, 1.f);
		color = Color<Rgba>{(light + splat(lift)) * (1 / headroom), Signal::Linear};
	}

	const Rgba before = convert(color, step.expects, grade.whiteNits);
	Rgba after = applyLut(step.lut, before, grade.interpolation);
	if (step.amount != 1)
		after = mix(convert(Color<Rgba>{before, step.expects}, step.produces, grade.whiteNits), after,
			    step.amount);

	if (keepsRange)
		return Color<Rgba>{linearFromSrgb(after) * headroom - splat(lift), Signal::Linear};
	return Color<Rgba>{after, step.produces};
}

template <class Rgba> TW_INLINE Rgba correct(const Correction &correction, Rgba light)
{
	if (correction.mixes)
		light = transformed(correction.matrix, light);
	else
		light = light * correction.gain;
	if (correction.contrast != 1) {
		const Rgba magnitude = maximum(maximum(light, light * -1) * (1 / middleGrey), splat(1e-20f));
		light = light * power(magnitude, correction.contrast - 1);
	}
	return mix(splat(luma709(light)), light, correction.saturation);
}

// Everything but false colour.
template <class Rgba> TW_INLINE Color<Rgba> applyLook(const Grade &grade, Color<Rgba> color)
{
	if (grade.cameraLog.active) {
		// OBS takes every SDR signal for sRGB, so its sRGB codes are the ones that the camera sent.
		const Rgba sent = convert(color, Signal::Srgb, grade.whiteNits);
		const bool feedsLut = grade.input.lut.stageCount > 0;
		color = Color<Rgba>{applyLog(grade.cameraLog, sent, feedsLut, grade.hdr),
				    feedsLut ? Signal::Srgb : Signal::Linear};
	}
	color = applyStep(grade, grade.input, color);
	if (grade.correction.active)
		color = Color<Rgba>{correct(grade.correction, convert(color, Signal::Linear, grade.whiteNits)),
				    Signal::Linear};
	if (grade.tone.active)
		color = Color<Rgba>{applyTone(grade.tone, convert(color, Signal::Srgb, grade.whiteNits), grade.hdr),
				    Signal::Srgb};
	return applyStep(grade, grade.look, color);
}

// What false colour shows: the luminance as an sRGB code, or as a PQ code where a thermal palette spans HDR.
template <class Rgba> TW_INLINE RealOf<Rgba> levelOf(const Grade &grade, Color<Rgba> color)
{
	const Rgba luminance = splat(luma709(convert(color, Signal::Linear, grade.whiteNits)));
	const bool spansHdr = grade.hdr && grade.falseColor.palette != Palette::Exposure;
	return saturate(
		convert(Color<Rgba>{luminance, Signal::Linear}, spansHdr ? Signal::Pq : Signal::Srgb, grade.whiteNits)
			.x);
}

#ifndef TW_GLSL
// Where a back end keeps an automatic range; null for a manual one.
using MeasuredRange = const LevelRange *;

TW_INLINE LevelRange rangeOr(MeasuredRange measured, LevelRange manual)
{
	return measured ? *measured : manual;
}
#endif

template <class Rgba> TW_INLINE Color<Rgba> applyGrade(const Grade &grade, Color<Rgba> color, MeasuredRange measured)
{
	color = applyLook(grade, color);
	const FalseColor &scale = grade.falseColor;
	if (scale.palette == Palette::Off)
		return color;
	const RealOf<Rgba> level = levelOf(grade, color);
	if (scale.palette == Palette::Exposure)
		return Color<Rgba>{exposureColor(level), Signal::Srgb};
	return Color<Rgba>{thermalColor(scale.palette, level, rangeOr(measured, scale.manual)), Signal::Srgb};
}

#ifndef TW_GLSL
// What a cube would hold for an SDR grade with no automatic range.
TW_INLINE Vec4 gradedCode(const Grade &grade, Vec4 code)
{
	return saturate(convert(applyGrade<Vec4>(grade, {code, Signal::Srgb}, nullptr), Signal::Srgb, grade.whiteNits));
}
#endif

} // namespace tintwarp
