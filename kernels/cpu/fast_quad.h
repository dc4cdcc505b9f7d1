// How a CPU samples a quad on the fast path. Each pixel sums its own taps, which lie side by side in the staged
// source.
#pragma once

#include "kernels/cpu/staging.h"
#include "kernels/tile.h"

#include <cstring>

namespace tintwarp {

template <class Resampler> TW_INLINE Colors filterStaged(const StagedSource &source, Point<Floats> at)
{
	constexpr int taps = 2 * Resampler::radius, tapsInRegister = sizeof(Floats) / sizeof(Vec4);
	const Phase<Floats> x = source.snapping.phaseOf(at.x), y = source.snapping.phaseOf(at.y);
	Floats across[taps], down[taps];
	Resampler::weights(x.past, across);
	Resampler::weights(y.past, down);
	const Ints first = source.column(x.pixel.integer() + 1 - Resampler::radius, 0).first +
			   source.row(y.pixel.integer() + 1 - Resampler::radius, 0).first;

	Vec4 sums[laneCount];
	for (int lane = 0; lane < laneCount; lane++) {
		const Vec4 *row = source.texels + first.lanes[lane];
		Floats columns[taps / tapsInRegister];
		TW_UNROLL
		for (int r = 0; r < taps; r++, row += source.rect.width()) {
			TW_UNROLL
			for (int c = 0; c < taps / tapsInRegister; c++) {
				Register<float> texels;
				std::memcpy(&texels, row + c * tapsInRegister, sizeof texels);
				const Floats part = Floats(texels) * down[r].lanes[lane];
				columns[c] = r == 0 ? part : columns[c] + part;
			}
		}
		Vec4 sum = {};
		TW_UNROLL
		for (int c = 0; c < taps; c++) {
			const Register<float> both = columns[c / tapsInRegister].lanes;
			const Vec4 column(c % tapsInRegister ? __builtin_shufflevector(both, both, 4, 5, 6, 7)
							     : __builtin_shufflevector(both, both, 0, 1, 2, 3));
			const Vec4 part = column * across[c].lanes[lane];
			sum = c == 0 ? part : sum + part;
		}
		sums[lane] = sum;
	}
	return entryAt(sums, laneNumbers());
}

template <class Resampler>
TW_INLINE bool sampleFastQuad(const StagedSource &source, bool /*narrow*/, const Quad<Floats> &quad,
			      QuadLight<Floats> &light)
{
	TW_UNROLL
	for (int i = 0; i < 4; i++)
		light.at[i] = filterStaged<Resampler>(source, quad.at(i));
	return light.isOpaque();
}

template <class Resampler>
TW_INLINE bool sampleOpaqueQuad(const StagedSource &source, TapLimits /*limits*/, bool /*interior*/,
				const Quad<Floats> &quad, QuadLight<Floats> &light)
{
	const Point<Floats> width = quad.filterWidth();
	return allOf(width.x == 1 && width.y == 1) && sampleFastQuad<Resampler>(source, false, quad, light);
}

} // namespace tintwarp
