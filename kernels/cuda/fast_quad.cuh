// How a GPU samples a quad on the fast path, with as few texture reads as it can.
#pragma once

#include "kernels/cuda/widened_quad.cuh"
#include "kernels/tile.h"

namespace tintwarp {

TW_INLINE Vec4 channelMinima(const QuadLight<float> &light)
{
	return minimum(minimum(light.at[0], light.at[1]), minimum(light.at[2], light.at[3]));
}

// A texture unit's bilinear weights have eight bits, which costs over six codes where a dark result lies beside a
// bright pixel. The mean of the four pixels, whose weights are exact, shows whether any is bright.
template <class Source>
TW_INLINE bool sampleInHardware(const Source &source, const Quad<float> &quad, QuadLight<float> &light)
{
	// In linear light: about codes 48 and 56. Returns whether the results are accurate enough.
	constexpr float darkResult = 0.03f, darkMean = 0.04f;
	TW_UNROLL
	for (int i = 0; i < 4; i++)
		light.at[i] = source.bilinear(quad.at(i));
	const Vec4 least = channelMinima(light);
	if (leastChannel(least) > darkResult)
		return true;

	Vec4 mean = {};
	TW_UNROLL
	for (int i = 0; i < 4; i++)
		mean = maximum(source.bilinear({floorOf(quad.x[i] + 0.5f).real, floorOf(quad.y[i] + 0.5f).real}), mean);
	const Vec4 risk = selectIfAtMost(least, darkResult, mean, Vec4{});
	return greatestChannel(risk) < darkMean;
}

template <class Source>
TW_INLINE bool sampleBilinear(const Source &source, const Quad<float> &quad, QuadLight<float> &light)
{
	if (!sampleInHardware(source, quad, light)) {
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			light.at[i] = exactBilinear(source, source.snapping, quad.at(i));
	}
	return channelMinima(light).w > nearlyOpaque;
}

// Sums for two pixels with each instruction; see SinglePrecision. They cost an 8-bit pixel a quarter of a code at most.
struct HalfPrecision {
	using Number = __half2;
	static constexpr int positions = 2;

	struct Light {
		Number red, green, blue;

		TW_INLINE Light operator+(Light other) const
		{
			return {red + other.red, green + other.green, blue + other.blue};
		}
		TW_INLINE Light operator*(Number weight) const { return {red * weight, green * weight, blue * weight}; }
	};

	template <class Function> static TW_INLINE Number gather(Function valueAt)
	{
		return __floats2half2_rn(valueAt(0), valueAt(1));
	}

	static TW_INLINE Number selectIfAtLeast(Number value, float limit, Number above, Number below)
	{
		const uint32_t mask = __hge2_mask(value, __float2half2_rn(limit));
		return bitCast<Number>((bitCast<uint32_t>(above) & mask) | (bitCast<uint32_t>(below) & ~mask));
	}

	// One instruction converts two values, and a product takes either half of a register for both pixels.
	template <int Size> static TW_INLINE Light forAll(const Vec4 (&texels)[Size], int index)
	{
		const Number redGreen = __floats2half2_rn(texels[index].x, texels[index].y),
			     blues = __floats2half2_rn(texels[index & ~1].z, texels[min(index | 1, Size - 1)].z);
		return {__low2half2(redGreen), __high2half2(redGreen),
			index & 1 ? __high2half2(blues) : __low2half2(blues)};
	}

	static TW_INLINE Vec4 at(Light light, int position)
	{
		const auto own = [&](Number both) { return position == 0 ? __low2float(both) : __high2float(both); };
		return {own(light.red), own(light.green), own(light.blue), 1};
	}
};

// Before Volta, half precision runs at a 64th of the speed.
#if __CUDA_ARCH__ >= 700
inline constexpr bool halvesAreFast = true;
#else
inline constexpr bool halvesAreFast = false;
#endif

// Lanczos's larger lobes would cost another code at hard edges.
template <class Resampler, class Format>
using PrecisionFor =
	std::conditional_t<std::is_same_v<Resampler, Bicubic> && Format::format == PixelFormat::Srgb8 && halvesAreFast,
			   HalfPrecision, SinglePrecision>;

template <class Resampler, class Format>
TW_INLINE bool sampleFastQuad(const TextureSource<Format> &source, bool narrow, const Quad<float> &quad,
			      QuadLight<float> &light)
{
	if constexpr (Resampler::radius == 1)
		return sampleBilinear(source, quad, light);
	else if (narrow)
		return filterUnwidened<Resampler, 2 * Resampler::radius + 1, PrecisionFor<Resampler, Format>>(
			source, source.snapping, quad.x, quad.y, light.at);
	else
		return filterUnwidened<Resampler, 2 * Resampler::radius + 2, PrecisionFor<Resampler, Format>>(
			source, source.snapping, quad.x, quad.y, light.at);
}

// The fastest kind of patch that these quads would suit. A warp's threads all take one way, since it pays for each that
// any takes.
TW_INLINE PatchKind fastestKindFor(const Quad<float> &quad, unsigned threads)
{
	const Vec2 spread = quad.spread(), width = quad.filterWidth();
	const float longest = maximum(spread.x, spread.y);
	if (!__all_sync(threads, width.x == 1 && width.y == 1 && longest <= spreadForTwoSpareTaps))
		return PatchKind::Widened;
	return __all_sync(threads, longest < spreadForOneSpareTap) ? PatchKind::Narrow : PatchKind::Plain;
}

template <class Resampler, class Source>
TW_OUTLINE QuadLight<float> callTensorFilter(Source source, TapLimits limits, Quad<float> quad, Vec2 width)
{
	return filterOnTensorCores<Resampler>(source, limits, quad, width);
}

template <class Resampler, class Format>
TW_INLINE bool sampleOpaqueQuad(const TextureSource<Format> &source, TapLimits limits, bool interior,
				const Quad<float> &quad, QuadLight<float> &light)
{
	const unsigned threads = __activemask();
	if (const PatchKind kind = fastestKindFor(quad, threads); interior && kind >= PatchKind::Plain)
		return sampleFastQuad<Resampler>(source, kind == PatchKind::Narrow, quad, light);
	if (threads != ~0u)
		return false;
	light = callTensorFilter<Resampler>(source, limits, quad, quad.filterWidth());
	return light.at[0].w == 1;
}

} // namespace tintwarp
