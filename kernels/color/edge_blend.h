// Fades at the picture's edges, and the matching of black levels, for overlapping projectors.
// Shaders share this header; see glsl/sources.cpp.
#pragma once

#include "kernels/lanes.h"

namespace tintwarp {

struct EdgeBlend {
	Vec4 widths;    // left, top, right and bottom, as parts of the picture
	float exponent; // of the ramp, which makes up for the projector's gamma
	float lift;     // the light that a projector gives for black, as a part of white; 0 to leave black alone
	bool active;
};

template <class Real> TW_INLINE Real edgeRamp(Real inside, float width)
{
	// The choice is between two numbers that all pixels share, so it needs no branch.
	return smoothStep(inside * (width > 0 ? 1 / maximum(width, 1e-20f) : 0.f) + (width > 0 ? 0.f : 1.f));
}

// What multiplies the light at a position of 0 to 1 across the picture.
template <class Real> TW_INLINE Real edgeBlendWeight(const EdgeBlend &blend, Real x, Real y)
{
	const Vec4 widths = blend.widths;
	const Real weight =
		edgeRamp(x, widths.x) * edgeRamp(y, widths.y) * edgeRamp(1 - x, widths.z) * edgeRamp(1 - y, widths.w);
	return power(weight, blend.exponent);
}

// How many projectors light a position, along one axis and in all.
template <class Real> TW_INLINE Real projectorsAlong(Real position, float nearWidth, float farWidth)
{
	return select(saturate(position) < nearWidth || saturate(position) > 1 - farWidth, Real(2), Real(1));
}
template <class Real> TW_INLINE Real projectorsAt(const EdgeBlend &blend, Real x, Real y)
{
	const Vec4 widths = blend.widths;
	return projectorsAlong(x, widths.x, widths.z) * projectorsAlong(y, widths.y, widths.w);
}

// A projector's black is a dim grey, and overlaps add those up. So wherever fewer than the most overlap, they share out
// the missing grey between them. The picture is dimmed alike everywhere, to leave room for it.
// `here` projectors light this pixel.
template <class Rgba>
TW_INLINE Rgba withBlackLift(const EdgeBlend &blend, Rgba light, RealOf<Rgba> here, RealOf<Rgba> coverage)
{
	const Vec4 widths = blend.widths;
	const float most = (widths.x + widths.z > 0 ? 2.f : 1.f) * (widths.y + widths.w > 0 ? 2.f : 1.f);
	const Rgba projected = power(maximum(light, Vec4{}), 1 / blend.exponent);
	return power(projected * (1 - (most - 1) * blend.lift) + splat((most / here - 1) * coverage * blend.lift),
		     blend.exponent);
}

} // namespace tintwarp
