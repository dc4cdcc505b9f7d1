// How a warp renders a strip of a tile that no patch fits.
#pragma once

#include "kernels/cuda/fast_quad.cuh"

namespace tintwarp {

// A warp covers a strip of a tile at a time, a quad to a thread.
inline constexpr int quadsAcross = tileWidth / 2;
static_assert(quadsAcross * stripHeight / 2 == warpThreads);

// The top left pixel of a thread's quad, from the strip's.
TW_INLINE int2 quadInStrip(unsigned lane)
{
	return {int(lane % quadsAcross * 2), int(lane / quadsAcross * 2)};
}

// Returns a bit for each quad that it has left to renderExactRound.
template <class Resampler, class Format>
TW_INLINE unsigned renderTracedStrip(const KernelArguments &arguments, int left, int top)
{
	const BoundPlan &plan = arguments.plan;
	const TextureSource source = {arguments.nearest, arguments.smooth, plan.snapping};
	const FrameTarget target = {arguments};
	const unsigned lane = threadIdx.x % warpThreads;
	const int x = left + quadInStrip(lane).x, y = top + quadInStrip(lane).y;

	// A second layer is the other lens, in a seam.
	Sample<float> samples[4] = {};
	bool needsExact = false;
	int chart = anyChart;
	TW_ROLLED
	for (int layer = 0; layer < 2; layer++) {
		const TracedQuad traced = traceQuadOf<Resampler>(plan, x, y, chart);
		needsExact = traced.kind == QuadKind::Exact || (traced.kind == QuadKind::Empty && layer == 1);
		if (traced.kind < QuadKind::Smooth)
			break;
		const QuadLight<float> light =
			sampleQuad<Resampler>(source, TapLimits::ofFrame(plan.input), true, traced.quad);
		// To filter it again here would keep its positions in registers, which Lanczos cannot spare.
		needsExact = mayRefilter<Format, TextureSource> && plan.alphaInCodes && isTranslucent(light);
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			const Sample<float> one = traced.sample(i, light.at[i]);
			samples[i] = {samples[i].light + one.light, one.coverage, one.intensity};
		}
		if (needsExact || traced.kind == QuadKind::Smooth)
			break;
		chart = overlappingChart(traced.chart);
	}

	if (!needsExact) {
		QuadPixels<Format, float> pixels;
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			pixels.at[i] = outputSample<Format>(plan, samples[i], positionInQuad<float>({x, y}, i));
		storeQuad<Format, float>(target, x, y, pixels);
	}
	return __ballot_sync(~0u, needsExact);
}

// Exact pixels are slow and mostly few, so they are dealt out afresh, one to a thread in each round.
template <class Resampler, class Format>
TW_INLINE void renderExactRound(const KernelArguments &arguments, int left, int top, unsigned quads, int round)
{
	const BoundPlan &plan = arguments.plan;
	const TextureSource source = {arguments.nearest, arguments.smooth, plan.snapping};
	if (const int n = round * warpThreads + threadIdx.x % warpThreads; n < 4 * __popc(quads)) {
		const int2 quad = quadInStrip(__fns(quads, 0, n / 4 + 1));
		const auto at = positionInQuad<float>({left + quad.x, top + quad.y}, n % 4);
		FrameTarget{arguments}.store(
			at.x, at.y,
			outputSample<Format>(plan, samplePixel<Resampler, Format>(plan, source, at.x, at.y), at));
	}
	__syncwarp();
}

} // namespace tintwarp
