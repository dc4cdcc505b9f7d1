// How a GPU samples a quad on the fast path, with as few texture reads as it can.
#pragma once

#include "kernels/cuda/shared_window.cuh"
#include "kernels/tile.h"

namespace tintwarp {

TW_INLINE Vec4 channelMinima(const QuadLight<float> &light)
{
	return minimum(minimum(light.at[0], light.at[1]), minimum(light.at[2], light.at[3]));
}

// A texture unit's bilinear weights have eight bits, which costs over six codes where a dark result lies beside a
// bright pixel. The mean of the four pixels, whose weights are exact, shows whether any is bright.
TW_INLINE bool sampleInHardware(const TextureSource &source, const Quad<float> &quad, QuadLight<float> &light)
{
	// In linear light: about codes 39 and 56. Returns whether the results are accurate enough.
	constexpr float darkResult = 0.02f, darkMean = 0.04f;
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

TW_INLINE bool sampleBilinear(const TextureSource &source, const Quad<float> &quad, QuadLight<float> &light)
{
	if (!sampleInHardware(source, quad, light)) {
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			light.at[i] = exactBilinear(source, source.snapping, quad.at(i));
	}
	return channelMinima(light).w > nearlyOpaque;
}

template <class Resampler>
TW_INLINE bool sampleFastQuad(const TextureSource &source, bool narrow, const Quad<float> &quad,
			      QuadLight<float> &light)
{
	if constexpr (Resampler::radius == 1)
		return sampleBilinear(source, quad, light);
	else if (narrow)
		return filterUnwidened<Resampler, 2 * Resampler::radius + 1>(source, source.snapping, quad.x, quad.y,
									     light.at);
	else
		return filterUnwidened<Resampler, 2 * Resampler::radius + 2>(source, source.snapping, quad.x, quad.y,
									     light.at);
}

// A warp's threads all take one way where they can, since it pays for each that any takes.
template <class Resampler>
TW_INLINE bool sampleOpaqueQuad(const TextureSource &source, const Quad<float> &quad, Vec2 width,
				QuadLight<float> &light)
{
	const Vec2 spread = quad.spread();
	const float longest = maximum(spread.x, spread.y);
	const unsigned threads = __activemask();
	if (__all_sync(threads, width.x == 1 && width.y == 1 && longest <= spreadForTwoSpareTaps))
		return sampleFastQuad<Resampler>(source, __all_sync(threads, longest < spreadForOneSpareTap), quad,
						 light);
	// Below this width, neighbouring quads lie close enough, and teams cost more than they save.
	constexpr float narrowestForTeams = 2.2f;
	if (threads != ~0u || __all_sync(threads, width.x < narrowestForTeams))
		return false;
	light = filterInTeams<Resampler>(source, quad, width);
	return light.at[0].w == 1;
}

} // namespace tintwarp
