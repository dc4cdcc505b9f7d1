// Reading and writing frames on the GPU.
#pragma once

#include "kernels/cuda/launch.h"

#include <cuda_fp16.h>

namespace tintwarp {

TW_INLINE unsigned ownLane()
{
	return threadIdx.x % warpThreads;
}

template <class Format> struct TextureSource {
	static constexpr bool convertsAlpha = false;
	cudaTextureObject_t nearest, smooth; // unfiltered and bilinear
	CentreSnapping snapping;

	TW_INLINE explicit TextureSource(const KernelArguments &arguments)
		: nearest(arguments.nearest), smooth(arguments.smooth), snapping(arguments.plan.snapping)
	{
	}

	TW_INLINE float column(int x, int further = 0) const { return float(x) + (float(further) + 0.5f); }
	TW_INLINE float row(int y, int further = 0) const { return column(y, further); }
	// Naming level 0 spares each read an operand.
	TW_INLINE Vec4 texel(float x, float y) const { return bitCast<Vec4>(tex2DLod<float4>(nearest, x, y, 0)); }
	TW_INLINE Vec4 bilinear(Vec2 at) const { return bitCast<Vec4>(tex2DLod<float4>(smooth, at.x, at.y, 0)); }
};

template <int Bytes> struct WordOf;
template <> struct WordOf<4> {
	using Type = uint32_t;
};
template <> struct WordOf<8> {
	using Type = uint2;
};
template <> struct WordOf<16> {
	using Type = uint4;
};

// Neighbouring pixels of a row, moved in one access unless the frame ends among them.
template <class Pixel, int Count> struct alignas(sizeof(Pixel) * Count) PixelRun {
	using Word = typename WordOf<sizeof(Pixel) * Count>::Type;
	Pixel pixels[Count];

	// What is loaded from outside the frame has no meaning.
	TW_INLINE void load(const DeviceFrame &frame, Size size, int x, int y)
	{
		const int offset = x * int(sizeof(Pixel));
		if (frame.needsNoChecks) {
			*this = bitCast<PixelRun>(surf2Dread<Word>(frame.surface, offset, y, cudaBoundaryModeZero));
		} else if (y >= size.height) {
		} else if (x + Count <= size.width) {
			*this = bitCast<PixelRun>(
				frame.surface ? surf2Dread<Word>(frame.surface, offset, y, cudaBoundaryModeZero)
					      : *reinterpret_cast<const Word *>(frame.rows + y * frame.pitch + offset));
		} else if constexpr (Count > 1) {
			TW_UNROLL
			for (int i = 0; i < Count - 1; i++) {
				PixelRun<Pixel, 1> one = {pixels[i]};
				one.load(frame, size, x + i, y);
				pixels[i] = one.pixels[0];
			}
		}
	}

	TW_INLINE void store(const DeviceFrame &frame, Size size, int x, int y) const
	{
		const int offset = x * int(sizeof(Pixel));
		if (frame.needsNoChecks) {
			surf2Dwrite(bitCast<Word>(*this), frame.surface, offset, y, cudaBoundaryModeZero);
		} else if (y >= size.height) {
		} else if (x + Count <= size.width) {
			if (frame.surface)
				surf2Dwrite(bitCast<Word>(*this), frame.surface, offset, y, cudaBoundaryModeZero);
			else
				*reinterpret_cast<Word *>(frame.rows + y * frame.pitch + offset) = bitCast<Word>(*this);
		} else if constexpr (Count > 1) {
			TW_UNROLL
			for (int i = 0; i < Count - 1; i++)
				PixelRun<Pixel, 1>{pixels[i]}.store(frame, size, x + i, y);
		}
	}
};

struct FrameTarget {
	const KernelArguments &arguments;

	template <class Pixel> TW_INLINE void store(int x, int y, Pixel pixel) const
	{
		PixelRun<Pixel, 1>{pixel}.store(arguments.output, arguments.plan.output, x, y);
	}

	template <class Pixel> TW_INLINE void store(int x, int y, Pixel left, Pixel right) const
	{
		PixelRun<Pixel, 2>{left, right}.store(arguments.output, arguments.plan.output, x, y);
	}
};

} // namespace tintwarp
