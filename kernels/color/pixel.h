// The two pixel formats that OBS hands to filters. Both hold premultiplied colour.
#pragma once

#include "kernels/color/half.h"
#include "kernels/color/transfer.h"

namespace tintwarp {

enum class PixelFormat { Srgb8, Linear16F };

TW_INLINE int bytesPerPixel(PixelFormat format)
{
	return format == PixelFormat::Srgb8 ? 4 : 8;
}

// Each has a `Pixel` as it is stored, and `Pixels` that go with a Real.

struct Srgb8 {
	using Pixel = uint32_t;
	template <class Real> using Pixels = LanesOf<Real, uint32_t>;
	static constexpr PixelFormat format = PixelFormat::Srgb8;

	template <class Word> static TW_INLINE auto isOpaque(Word pixel) { return pixel >> 24 == 255; }
	template <class Word> static TW_INLINE auto codes(Word pixel) { return unpackBytes(pixel, 1.f / 255); }
	template <class Rgba> static TW_INLINE auto opaque(Rgba code) { return packBytes(withAlpha(code, 1)); }
	template <class Word> static TW_INLINE auto decode(Word pixel)
	{
		return withAlpha(linearFromSrgb(codes(pixel)), codes(pixel).w);
	}
	template <class Rgba> static TW_INLINE auto encode(Rgba light)
	{
		return packBytes(withAlpha(srgbFromLinear(light), light.w));
	}
};

// Red and green, then blue and alpha.
template <class Word> struct alignas(alignof(Word) > 8 ? alignof(Word) : 8) FourHalves {
	Word first, second;
};

struct Linear16F {
	using Pixel = FourHalves<uint32_t>;
	template <class Real> using Pixels = FourHalves<LanesOf<Real, uint32_t>>;
	static constexpr PixelFormat format = PixelFormat::Linear16F;

	template <class Word> static TW_INLINE LanesOf<Word, Vec4> decode(FourHalves<Word> pixel)
	{
		return {halfToFloat(pixel.first), halfToFloat(pixel.first >> 16), halfToFloat(pixel.second),
			halfToFloat(pixel.second >> 16)};
	}

	template <class Rgba> static TW_INLINE Pixels<RealOf<Rgba>> encode(Rgba light)
	{
		return {twoFiniteHalves(light.x, light.y), twoFiniteHalves(light.z, light.w)};
	}
};

} // namespace tintwarp
