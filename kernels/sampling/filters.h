// Reconstruction filters, and how far they widen where the view shrinks the source.
#pragma once

#include "kernels/sampling/filter_shapes.h"

namespace tintwarp {

// Each filter gives its `weight` at any distance, and all its `weights` for a position `t` past a source pixel.

// Source of all three: TriangleFilter, MitchellFilter with b = 0 and c = 0.5, and LanczosSincFilter with tau = 3, in
// pbrt-v4's src/pbrt/filters.h.

struct Bilinear {
	static constexpr int radius = 1;
	template <class Real> static TW_INLINE Real weight(Real d) { return saturate(1 - fabsf(d)); }
	template <class Real> static TW_INLINE void weights(Real t, Real (&w)[2]) { w[0] = 1 - t, w[1] = t; }
};

// The sine of so many turns, to within 0.002: a parabola for each half wave, mixed with its own square.
template <class Real> TW_INLINE Real roughSine(Real turns)
{
	const Real x = 1 - 2 * (turns - floorOf(turns).real), parabola = 4 * x * (1 - fabsf(x));
	return parabola * (0.775f + 0.225f * fabsf(parabola));
}

// The amplitude, in pixels, of the sine wave in which a widened Catmull-Rom filter's centre of weight strays as it
// moves over the pixels. By Poisson's summation formula, that is width / pi times the slope of the filter's spectrum at
// `width`; the spectrum is sinc^3 (3 sinc - 2 cos). The further harmonics stay under 0.005 px.
template <class Real> TW_INLINE Real catmullRomRipple(Real width)
{
	const Real sin = roughSine(width * 0.5f), cos = roughSine(width * 0.5f + 0.25f), sinc = sin / (pi * width);
	return sinc * sinc * ((12 * sinc - 6 * cos) * (cos - sinc) * (1 / pi) + 2 * width * sinc * sin);
}

struct Bicubic {
	static constexpr int radius = 2;
	template <class Real> static TW_INLINE Real weight(Real d) { return catmullRom(d); }

	template <class Real> static TW_INLINE void weights(Real t, Real (&w)[4])
	{
		// The four cubics in t all contain t (t - 1) / 2.
		const Real bow = t * (0.5f * t - 0.5f);
		w[3] = bow * t;
		w[0] = bow - w[3];
		w[2] = t + bow - 3 * w[3];
		w[1] = 1 - t + bow - 3 * w[0];
	}
};

struct Lanczos {
	static constexpr int radius = 3;
	template <class Real> static TW_INLINE Real weight(Real d) { return lanczos3(d); }

	template <class Real> static TW_INLINE void weights(Real t, Real (&w)[6])
	{
		Real total = 0;
		TW_UNROLL
		for (int i = 0; i < 6; i++)
			total += w[i] = weight(float(i - 2) - t);
		TW_UNROLL
		for (Real &each : w)
			each = each * (1 / total);
	}
};

// The source pixels, along each of the source's axes, that an output pixel spans.
template <class Real> TW_INLINE Point<Real> footprint(Point<Real> stepAcross, Point<Real> stepDown)
{
	return {length<Real>({stepAcross.x, stepDown.x}), length<Real>({stepAcross.y, stepDown.y})};
}

template <class Real> TW_INLINE Point<Real> filterWidth(Point<Real> span)
{
	return {filterWidth(span.x), filterWidth(span.y)};
}

// A position as the source pixel whose centre lies at or before it, and the distance past that centre.
template <class Real> struct Phase {
	Floor<Real> pixel;
	Real past;
};

// Rounding errors must not blur a mapping that lands on pixel centres: at 8K they are worth several codes. So positions
// within a few float steps of a centre move onto it, and those between spread out to leave no jump.
struct CentreSnapping {
	float reach;   // how near to a centre, in pixels, a position moves onto it
	float stretch; // spreads the other positions over the whole gap between two centres

	static TW_INLINE CentreSnapping forSource(Size size)
	{
		// About twelve float steps at the largest position, which covers the rounding of a whole mapping.
		constexpr float relativeError = 1.5e-6f;
		const float reach = relativeError * float(size.width > size.height ? size.width : size.height);
		return {reach, 1 / (1 - 2 * reach)};
	}

	template <class Real> TW_INLINE Phase<Real> phaseOf(Real position) const
	{
		const Floor<Real> pixel = floorOf(position - 0.5f);
		return {pixel, saturate((position - pixel.real) * stretch - (0.5f + reach) * stretch)};
	}
};

} // namespace tintwarp
