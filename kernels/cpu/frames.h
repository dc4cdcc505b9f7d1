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

	TW_INLINE int column(int x) const { return x; }
	TW_INLINE const Pixel *row(int y) const
	{
		return reinterpret_cast<const Pixel *>(frame.rows + y * frame.pitch);
	}

	TW_INLINE Vec4 texel(int x, const Pixel *line) const
	{
		const Pixel pixel = line[x];
		if constexpr (Format::format == PixelFormat::Srgb8)
			return bitCast<Vec4>(Lanes{lightOfByte[pixel & 255], lightOfByte[pixel >> 8 & 255],
						   lightOfByte[pixel >> 16 & 255],
						   float(int(pixel >> 24)) * (1.f / 255)});
		else
			return Format::decode(pixel);
	}

	// All four pixels must lie inside the frame.
	TW_INLINE Vec4 bilinear(Vec2 at) const
	{
		at = {snapped(at.x - 0.5f), snapped(at.y - 0.5f)};
		const Whole x = wholePart(at.x), y = wholePart(at.y);
		const Pixel *upper = row(y.integer), *lower = row(y.integer + 1);
		return mix(mix(texel(x.integer, upper), texel(x.integer + 1, upper), at.x - x.real),
			   mix(texel(x.integer, lower), texel(x.integer + 1, lower), at.x - x.real), at.y - y.real);
	}

	TW_INLINE Vec4 lookUp(const Plan &plan, CubeCell cell) const
	{
		return interpolate(plan.cube.entries, plan.cube.size, cell, plan.grade.interpolation);
	}
};

struct HostTarget {
	HostFrame frame;
	Size size;

	template <class Pixel> TW_INLINE Pixel *row(int y) const
	{
		return reinterpret_cast<Pixel *>(frame.rows + y * frame.pitch);
	}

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
