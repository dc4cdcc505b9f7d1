// Filtering a source that is premultiplied in codes. Its translucent texels must be premultiplied in light first.
//
// A `Source` whose `convertsAlpha` is true does that as it reads. A texture unit cannot, and a test at each tap would
// slow every picture. So its texels are filtered as they are, which is right wherever they are opaque or clear, and a
// result that turns out translucent is filtered again from a ConvertingSource.
#pragma once

#include "kernels/color/alpha.h"
#include "kernels/sampling/quad.h"

namespace tintwarp {

template <class Format, class Source>
inline constexpr bool mayRefilter = Format::format == PixelFormat::Srgb8 && !Source::convertsAlpha;

template <class Source> struct ConvertingSource : Source {
	// Going back to bytes removes the small errors of a texture unit's sRGB table, which a low alpha would magnify.
	template <class Column, class Row> TW_INLINE Vec4 texel(Column x, Row y) const
	{
		return premultipliedInLight(Srgb8::encode(Source::texel(x, y)));
	}
};

// Whether some tap was not opaque, which negative lobes can also show as an alpha above 1. Two translucent taps can
// cancel, so the tolerance is only that of summing the weights.
TW_INLINE bool isTranslucent(Vec4 filtered)
{
	constexpr float rounding = 2e-6f;
	return filtered.w > 0 && fabsf(filtered.w - 1) > rounding;
}

// The filtered light of a quad's four pixels.
template <class Real> struct QuadLight {
	LanesOf<Real, Vec4> at[4];

	TW_INLINE void makeOpaque()
	{
		TW_UNROLL
		for (auto &each : at)
			each = withAlpha(each, 1);
	}

	TW_INLINE bool isOpaque() const
	{
		const Real miss = fabsf(at[0].w - 1) + fabsf(at[1].w - 1) + fabsf(at[2].w - 1) + fabsf(at[3].w - 1);
		return allOf(miss < 1 - nearlyOpaque);
	}
};

TW_INLINE bool isTranslucent(const QuadLight<float> &light)
{
	return isTranslucent(light.at[0]) || isTranslucent(light.at[1]) || isTranslucent(light.at[2]) ||
	       isTranslucent(light.at[3]);
}

// Any quad, at any width. Out of line, since it is long, and on a GPU rare.
template <class Resampler, class Source, class Real>
TW_OUTLINE QuadLight<Real> filterAnyQuad(Source source, TapLimits limits, Quad<Real> quad)
{
	QuadLight<Real> light;
	filterWidened<Resampler>(tapsOf(source, limits), source.snapping, quad.x, quad.y, quad.filterWidth(), light.at);
	return light;
}

} // namespace tintwarp
