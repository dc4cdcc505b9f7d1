// How a block's warps share out its tiles of a resampled frame.
#pragma once

#include "kernels/cuda/tile_queue.cuh"
#include "kernels/cuda/traced.cuh"

namespace tintwarp {

template <class Resampler, class Format> TW_INLINE void resample(const KernelArguments &arguments)
{
	__shared__ BlockTiles tiles;
	const BoundPlan &plan = arguments.plan;
	fitAndSort<Resampler>(plan, tiles);

	const TextureSource source = {arguments.nearest, arguments.smooth, plan.snapping};
	const FrameTarget target = {arguments};
	const int2 quad = quadInStrip(threadIdx.x % warpThreads);
	unsigned job = threadIdx.x / warpThreads;

	// Slow tiles are taken in strips. The rounds of a traced strip's exact pixels are jobs of their own, since each
	// takes as long as several fast tiles. A strip that a rough map does not fit is traced there and then.
	const unsigned tracedStrips = tiles.counts[TracedTile] * stripsInTile, rounds = tracedStrips * roundsInStrip;
	const unsigned slowJobs = tracedStrips + rounds + tiles.counts[SlowTile] * stripsInTile;
	TW_ROLLED
	for (; job < slowJobs; job = takeJob(tiles)) {
		const bool patched = job >= tracedStrips + rounds, exactRound = !patched && job >= tracedStrips;
		const unsigned number = patched      ? job - tracedStrips - rounds
					: exactRound ? (job - tracedStrips) / roundsInStrip
						     : job;
		SharedTile &tile = tiles.all[tiles.bySpeed[patched ? SlowTile : TracedTile][number / stripsInTile]];
		const int strip = number % stripsInTile, left = tile.corner.x,
			  top = tile.corner.y + strip * stripHeight;
		volatile ExactQuads &exact = tile.fitted.exact[strip];
		if (patched) {
			const TilePart<float> part = {left, tile.corner.y, quad.x, strip * stripHeight + quad.y,
						      tileHeight};
			const bool fits =
				renderAnyPart<Resampler, Format>(plan, tile.fitted.patch, source, target, part);
			if (__all_sync(~0u, fits))
				continue;
		}
		if (!exactRound) {
			exact.bits = renderTracedStrip<Resampler, Format>(arguments, left, top);
			__threadfence_block();
			exact.known = true;
		}
		// The strip is an earlier job, so another warp is at it.
		while (!exact.known) {
		}
		__threadfence_block();
		const int first = patched ? 0 : (job - tracedStrips) % roundsInStrip;
		TW_ROLLED
		for (int round = first; round < (patched ? roundsInStrip : first + exactRound); round++)
			renderExactRound<Resampler, Format>(arguments, left, top, exact.bits, round);
	}

	// Fast tiles are taken whole while there is one for every warp, and the rest in strips.
	const unsigned fast = tiles.counts[FastTile], whole = fast - fast % warpsInBlock;
	TW_ROLLED
	for (job -= slowJobs; job < whole + (fast - whole) * stripsInTile; job = takeJob(tiles) - slowJobs) {
		const unsigned inStrips = job < whole ? 0 : job - whole;
		const SharedTile &tile = tiles.all[tiles.bySpeed[FastTile][min(job, whole) + inStrips / stripsInTile]];
		const TilePart<float> part = {tile.corner.x, tile.corner.y, quad.x,
					      int(inStrips % stripsInTile * stripHeight) + quad.y,
					      job < whole ? stripHeight : tileHeight};
		renderFastPart<Resampler, Format>(plan, tile.fitted.patch, source, target, part);
	}
}

} // namespace tintwarp
