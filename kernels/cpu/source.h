// Reading single pixels of a frame in host memory.
#pragma once

#include "kernels/cpu/render.h"

#include <array>

namespace tintwarp {

// The linear light of each sRGB code.
extern "C" const std::array<float, 256> tintwarpLightOfByte;

template <class Format> struct HostSource {
	using Pixel = typename Format::Pixel;
	HostFrame frame;
	Snap snap;

	TW_INLINE int column(int x, int further = 0) const { return x + further; }
	TW_INLINE const Pixel *row(int y, int further = 0) const
	{
		return reinterpret_cast<const Pixel *>(frame.rows + (y + further) * frame.pitch);
	}

	TW_INLINE Vec4 texel(int x, const Pixel *line) const
	{
		if constexpr (Format::format == PixelFormat::Srgb8) {
			const auto *bytes = reinterpret_cast<const unsigned char *>(line + x);
			const float *light = tintwarpLightOfByte.data();
			return {light[bytes[0]], light[bytes[1]], light[bytes[2]], float(bytes[3]) * (1.f / 255)};
		} else {
			return Format::decode(line[x]);
		}
	}
};

} // namespace tintwarp
