// Reading and writing frames in host memory.
#pragma once

#include "kernels/cpu/render.h"

#include <array>

namespace tintwarp {

inline const std::array<float, 256> lightOfByte = [] {
	std::array<float, 256> table;
	for (int byte = 0; byte < 256; byte++)
		table[byte] = Srgb8::decode(byte).x;
	return table;
}();

template <class Format> struct HostSource {
	using Pixel = typename Format::Pixel;
	HostFrame frame;
	Snap snap;
	static constexpr bool exactBilinear = true;

	TW_INLINE int column(int x, int further = 0) const { return x + further; }
	TW_INLINE const Pixel *row(int y, int further = 0) const
	{
		return reinterpret_cast<const Pixel *>(frame.rows + (y + further) * frame.pitch);
	}

	TW_INLINE Vec4 texel(int x, const Pixel *line) const
	{
		const Pixel pixel = line[x];
		if constexpr (Format::format == PixelFormat::Srgb8)
			return {lightOfByte[pixel & 255], lightOfByte[pixel >> 8 & 255], lightOfByte[pixel >> 16 & 255],
				float(int(pixel >> 24)) * (1.f / 255)};
		else
			return Format::decode(pixel);
	}

	// All four pixels must lie inside the frame.
	TW_INLINE Vec4 bilinear(Vec2 at) const
	{
		const Phase x = snap.phaseOf(at.x), y = snap.phaseOf(at.y);
		const int left = x.pixel.integer();
		const Pixel *upper = row(y.pixel.integer()), *lower = row(y.pixel.integer(), 1);
		return mix(mix(texel(left, upper), texel(left + 1, upper), x.past),
			   mix(texel(left, lower), texel(left + 1, lower), x.past), y.past);
	}

	TW_INLINE Vec4 lookUp(const Plan &plan, CubeCell cell, Interpolation how) const
	{
		return interpolate(plan.cube.entries, plan.cube.size, cell, how) * plan.cube.amount;
	}
};

struct HostTarget {
	HostFrame frame;
	Size size;

	template <class Pixel> TW_INLINE Pixel *row(int y) const
	{
		return reinterpret_cast<Pixel *>(frame.rows + y * frame.pitch);
	}

	template <class Pixel> TW_INLINE void store(int x, int y, Pixel pixel) const { row<Pixel>(y)[x] = pixel; }

	template <class Pixel> TW_INLINE void store(int x, int y, Pixel left, Pixel right) const
	{
		if (y >= size.height)
			return;
		row<Pixel>(y)[x] = left;
		if (x + 1 < size.width)
			row<Pixel>(y)[x + 1] = right;
	}
};

} // namespace tintwarp
