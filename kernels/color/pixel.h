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

struct Srgb8 {
	using Pixel = uint32_t;
	static constexpr PixelFormat format = PixelFormat::Srgb8;

	static TW_INLINE bool isOpaque(Pixel pixel) { return pixel >= 0xFF000000; }
	static TW_INLINE Vec4 codes(Pixel pixel) { return unpackBytes(pixel, 1.f / 255); }
	static TW_INLINE Pixel opaque(Vec4 code) { return packBytes(withAlpha(code, 1)); }
	static TW_INLINE Vec4 decode(Pixel pixel) { return withAlpha(linearFromSrgb(codes(pixel)), codes(pixel).w); }
	static TW_INLINE Pixel encode(Vec4 light) { return packBytes(withAlpha(srgbFromLinear(light), light.w)); }
};

struct Linear16F {
	struct alignas(8) Pixel {
		uint16_t r, g, b, a;
	};
	static constexpr PixelFormat format = PixelFormat::Linear16F;

	static TW_INLINE Vec4 decode(Pixel pixel)
	{
		return {halfToFloat(pixel.r), halfToFloat(pixel.g), halfToFloat(pixel.b), halfToFloat(pixel.a)};
	}

	static TW_INLINE Pixel encode(Vec4 light)
	{
		// The sum turns a NaN into 0 and keeps the rest finite.
		light = lesser(greater(light, Vec4{}), splat(largestHalf)) +
			greater(lesser(light, Vec4{}), splat(-largestHalf));
		return {floatToHalf(light.x), floatToHalf(light.y), floatToHalf(light.z), floatToHalf(light.w)};
	}
};

} // namespace tintwarp
