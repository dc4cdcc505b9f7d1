// Moving several pixels at once between a frame's rows and registers.
#pragma once

#include "kernels/cpu/render.h"
#include "kernels/cpu/wide_color.h"

#include <cstring>

namespace tintwarp {

// Alternate lanes of `a` and `b`, in two registers.
struct Zipped {
	Words low, high;

	TW_INLINE Zipped(Words a, Words b)
	{
		constexpr auto first = [](int i) { return i / 2 + i % 2 * laneCount; };
		constexpr auto second = [](int i) { return laneCount / 2 + i / 2 + i % 2 * laneCount; };
		low = shuffle<first>(a, b);
		high = shuffle<second>(a, b);
	}
};

// Copies `count` pixels, or a whole `Block` if it holds no more than that.
template <class Block, class Pixel> TW_INLINE void copyPixels(void *to, const void *from, int count)
{
	if (count * sizeof(Pixel) >= sizeof(Block)) [[likely]]
		std::memcpy(to, from, sizeof(Block));
	else
		std::memcpy(to, from, count * sizeof(Pixel));
}

// `count` is how many pixels are left in the row. Lanes past them are transparent.
TW_INLINE Words loadPixels(const Srgb8::Pixel *from, int count)
{
	Words pixels = 0;
	copyPixels<Words, Srgb8::Pixel>(&pixels, from, count);
	return pixels;
}

TW_INLINE FourHalves<Words> loadPixels(const Linear16F::Pixel *from, int count)
{
	Words stored[2] = {};
	copyPixels<decltype(stored), Linear16F::Pixel>(stored, from, count);
	constexpr auto even = [](int i) { return 2 * i; };
	constexpr auto odd = [](int i) { return 2 * i + 1; };
	return {shuffle<even>(stored[0], stored[1]), shuffle<odd>(stored[0], stored[1])};
}

template <class Format> struct HostTarget {
	using Pixel = typename Format::Pixel;
	using Pixels = typename Format::template Pixels<Floats>;
	HostFrame frame;
	Size size;

	// From x on, as far as the frame goes.
	TW_INLINE void store(int x, int y, Pixels pixels) const
	{
		if (x >= size.width || y >= size.height)
			return;
		Pixel *to = reinterpret_cast<Pixel *>(frame.rows + y * frame.pitch) + x;
		if constexpr (Format::format == PixelFormat::Srgb8) {
			copyPixels<Words, Pixel>(to, &pixels, size.width - x);
		} else {
			const Zipped stored(pixels.first, pixels.second);
			copyPixels<Zipped, Pixel>(to, &stored, size.width - x);
		}
	}

	// The lanes' pairs must lie side by side.
	TW_INLINE void store(Ints x, int y, Pixels left, Pixels right) const
	{
		if constexpr (Format::format == PixelFormat::Srgb8) {
			const Zipped row(left, right);
			store(x.lanes[0], y, row.low);
			store(x.lanes[0] + laneCount, y, row.high);
		} else {
			const Zipped first(left.first, right.first), second(left.second, right.second);
			store(x.lanes[0], y, {first.low, second.low});
			store(x.lanes[0] + laneCount, y, {first.high, second.high});
		}
	}
};

} // namespace tintwarp
