// How a warp renders a strip of a tile that no patch fits.
#pragma once

#include "kernels/cuda/block_tiles.cuh"

namespace tintwarp {

// A warp takes a strip's exact pixels a round at a time, one to a thread.
inline constexpr int roundsInStrip = tileWidth * stripHeight / warpThreads;

// The fast filters need the whole warp. So a thread that has no bit in `smooth` repeats another's quad, from its own
// bundle if it can.
TW_INLINE Quad<float> ownOrBorrowed(Quad<float> quad, unsigned smooth)
{
	const unsigned lane = ownLane();
	const unsigned near = smooth & ((1u << quadsInBundle) - 1) << lane / quadsInBundle * quadsInBundle;
	const unsigned lender = smooth >> lane & 1 ? lane : __ffs(near ? near : smooth) - 1;
	TW_UNROLL
	for (int i = 0; i < 4; i++) {
		quad.x[i] = __shfl_sync(~0u, quad.x[i], lender);
		quad.y[i] = __shfl_sync(~0u, quad.y[i], lender);
	}
	return quad;
}

// Returns a bit for each quad that it has left to renderExactRound.
template <class Resampler, class Format>
TW_INLINE unsigned renderTracedStrip(const KernelArguments &arguments, int left, int top)
{
	const BoundPlan &plan = arguments.plan;
	const TextureSource<Format> source(arguments);
	const FrameTarget target = {arguments};
	const int x = left + quadInStrip(ownLane()).x, y = top + quadInStrip(ownLane()).y;

	// A second layer is the other lens, in a seam.
	QuadLight<float> sum = {};
	QuadValues<float> coverage = {{0, 0, 0, 0}}, intensity;
	bool needsExact = false, goesOn = true;
	int chart = anyChart;
	TW_ROLLED
	for (int layer = 0; layer < 2 && __any_sync(~0u, goesOn); layer++) {
		TracedQuad traced = {QuadKind::Empty};
		if (goesOn) {
			traced = traceQuadOf<Resampler>(plan, x, y, chart);
			needsExact = traced.kind == QuadKind::Exact || (traced.kind == QuadKind::Empty && layer == 1);
		}
		goesOn = traced.kind >= QuadKind::Smooth;
		const unsigned smooth = __ballot_sync(~0u, goesOn);
		if (!smooth)
			break;
		const QuadLight<float> light = sampleQuad<Resampler>(source, TapLimits::ofFrame(plan.input), true,
								     ownOrBorrowed(traced.quad, smooth));
		if (!goesOn)
			continue;
		// To filter it again here would keep its positions in registers, which Lanczos cannot spare.
		needsExact = mayRefilter<Format, TextureSource<Format>> && plan.alphaInCodes && isTranslucent(light);
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			const Sample<float> one = traced.sample(i, light.at[i]);
			sum.at[i] = sum.at[i] + one.light;
			coverage.at[i] = one.coverage;
			intensity.at[i] = one.intensity;
		}
		goesOn = !needsExact && traced.kind == QuadKind::Seam;
		chart = overlappingChart(traced.chart);
	}

	if (!needsExact)
		storeQuad(target, x, y, outputQuad<Format, float>(plan, sum, coverage, intensity, {x, y}));
	return __ballot_sync(~0u, needsExact);
}

// Exact pixels are slow and mostly few, so they are dealt out afresh, one to a thread in each round.
template <class Resampler, class Format>
TW_INLINE void renderExactRound(const KernelArguments &arguments, int left, int top, unsigned quads, int round)
{
	const BoundPlan &plan = arguments.plan;
	const TextureSource<Format> source(arguments);
	if (const int n = round * warpThreads + ownLane(); n < 4 * __popc(quads)) {
		const int2 quad = quadInStrip(__fns(quads, 0, n / 4 + 1));
		const auto at = positionInQuad<float>({left + quad.x, top + quad.y}, n % 4);
		FrameTarget{arguments}.store(
			at.x, at.y,
			outputSample<Format>(plan, samplePixel<Resampler, Format>(plan, source, at.x, at.y), at));
	}
	__syncwarp();
}

} // namespace tintwarp
