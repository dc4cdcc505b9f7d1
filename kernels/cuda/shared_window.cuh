// A widened filter, by teams of four threads. A texture unit serves four neighbouring threads at once only if their
// texels lie close together, and where a view shrinks the source, their quads do not. So a team filters its quads one
// after another, and its threads take the window's columns in turn.
#pragma once

#include "kernels/cuda/frames.cuh"
#include "kernels/sampling/translucent.h"

namespace tintwarp {

inline constexpr int teamSize = 4;

template <class T> TW_INLINE T fromTeamMate(T value, int mate)
{
	return __shfl_sync(~0u, value, mate, teamSize);
}

TW_INLINE float sumOverTeam(float value)
{
	value += __shfl_xor_sync(~0u, value, 1);
	return value + __shfl_xor_sync(~0u, value, 2);
}

TW_INLINE int largestInWarp(int value)
{
	TW_UNROLL
	for (int step = 1; step < warpThreads; step *= 2)
		value = max(value, __shfl_xor_sync(~0u, value, step));
	return value;
}

// One quad's window, as a thread of its team sees it.
template <class Resampler> struct TeamWindow {
	int left, top;
	float acrossOffsets[4], acrossScale;
	float downOffset, downScale; // of the pixel whose row weights this thread works out
	QuadLight<float> sums = {};  // of this thread's columns, with the sum of the weights as alpha
	uint32_t alphaBits = ~0u;    // as in filterUnwidened

	TW_INLINE TeamWindow(const TapRange<float, 4> &across, const TapRange<float, 4> &down, int owner)
		: left(fromTeamMate(across.first, owner)), top(fromTeamMate(down.first, owner)),
		  acrossScale(fromTeamMate(across.scale, owner)), downOffset(0),
		  downScale(fromTeamMate(down.scale, owner))
	{
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			acrossOffsets[i] = fromTeamMate(across.offset[i], owner);
			downOffset =
				select(threadIdx.x % teamSize == i, fromTeamMate(down.offset[i], owner), downOffset);
		}
	}

	// Adds `Count` columns for each thread, from column `start` on.
	template <int Count> TW_INLINE void add(const TextureSource &source, int start, int rows)
	{
		const int own = start + threadIdx.x % teamSize;
		float columns[Count], weights[4][Count], rowTotal[4] = {};
		TW_UNROLL
		for (int c = 0; c < Count; c++) {
			columns[c] = source.column(left + own, c * teamSize);
			TW_UNROLL
			for (int i = 0; i < 4; i++) {
				weights[i][c] = Resampler::weight(
					(float(own) - acrossOffsets[i] + float(c * teamSize)) * acrossScale);
				rowTotal[i] += weights[i][c];
			}
		}
		float row = source.row(top), distance = -downOffset, ownTotal = 0;
		TW_ROLLED
		for (int r = 0; r < rows; r++, row++, distance++) {
			Vec4 texels[Count];
			TW_UNROLL
			for (int c = 0; c < Count; c++) {
				texels[c] = source.texel(columns[c], row);
				alphaBits &= bitCast<uint32_t>(texels[c].w);
			}
			const float ownWeight = Resampler::weight(distance * downScale);
			ownTotal += ownWeight;
			TW_UNROLL
			for (int i = 0; i < 4; i++) {
				Vec4 sum = texels[0] * weights[i][0];
				TW_UNROLL
				for (int c = 1; c < Count; c++)
					sum = sum + texels[c] * weights[i][c];
				sums.at[i] = withAlpha(sums.at[i] + sum * fromTeamMate(ownWeight, i), sums.at[i].w);
			}
		}
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			sums.at[i].w += rowTotal[i] * fromTeamMate(ownTotal, i);
	}
};

// The whole warp must call this. The results' alphas are 1 if all that the team read is opaque. Otherwise they are 0,
// and the results have no meaning.
template <class Resampler> TW_OUTLINE QuadLight<float> filterInTeams(TextureSource source, Quad<float> quad, Vec2 width)
{
	QuadLight<float> light = {};
	const TapRange<float, 4> across = tapRangeOf<Resampler>(source.snapping, quad.x, width.x),
				 down = tapRangeOf<Resampler>(source.snapping, quad.y, width.y);
	const int columns = largestInWarp(across.taps), rows = largestInWarp(down.taps);
	// Twenty columns hold a bicubic filter that shrinks by up to 4.
	constexpr int few = 3, many = 5;
	uint32_t alphaBits = ~0u;
	TW_ROLLED
	for (int owner = 0; owner < teamSize; owner++) {
		TeamWindow<Resampler> window(across, down, owner);
		int start = 0;
		TW_ROLLED
		for (; columns - start > few * teamSize; start += many * teamSize)
			window.template add<many>(source, start, rows);
		if (start < columns)
			window.template add<few>(source, start, rows);
		alphaBits &= window.alphaBits;
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			const Vec4 part = window.sums.at[i];
			const Vec4 whole = {sumOverTeam(part.x), sumOverTeam(part.y), sumOverTeam(part.z),
					    sumOverTeam(part.w)};
			if (threadIdx.x % teamSize == owner)
				light.at[i] = whole * (1 / whole.w);
		}
	}
	const bool opaque = sumOverTeam(alphaBits != bitCast<uint32_t>(1.f)) == 0;
	TW_UNROLL
	for (Vec4 &each : light.at)
		each.w = opaque;
	return light;
}

} // namespace tintwarp
