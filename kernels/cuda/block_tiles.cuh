// The tiles of a block of a resampling kernel, and their patches.
#pragma once

#include "kernels/cuda/fast_quad.cuh"
#include "kernels/cuda/job_queues.cuh"

namespace tintwarp {

// A warp covers a strip of a tile at a time, a quad to a thread, in bundles of 4 by 2 quads.
static_assert(tileWidth * stripHeight == 4 * warpThreads);

// The top left pixel of a thread's quad, from the strip's.
TW_INLINE int2 quadInStrip(unsigned lane)
{
	return {int(lane / quadsInBundle * 8 + lane % 4 * 2), int(lane / 4 % 2 * 2)};
}

struct SharedTile {
	// The rest replaces the points that the patch was fitted to.
	union {
		ControlPoint controls[controlsInPatch];
		struct {
			Patch patch;
			unsigned exactQuads[stripsInTile]; // of a traced strip, a bit for each that needs exact pixels
		} fitted;
	};
	WarpDomain domain;
	ushort2 corner;
};

// In shared memory.
struct BlockTiles {
	SharedTile all[mostTilesInBlock];

	TW_INLINE const Patch &patchOf(Job job) const { return all[job.tile].fitted.patch; }

	// This thread's quads.
	TW_INLINE TilePart<float> partOf(Job job) const
	{
		const ushort2 corner = all[job.tile].corner;
		const int2 quad = quadInStrip(ownLane());
		return {corner.x,    corner.y,
			quad.x,      int(job.firstStrip * stripHeight) + quad.y,
			stripHeight, int((job.firstStrip + job.strips) * stripHeight)};
	}

	// One thread calls `sort(tile, patch)` for each, after a barrier. Every thread of the block must call this.
	template <class Resampler, class Sort> TW_INLINE void fit(const BoundPlan &plan, KeptPatches kept, Sort sort)
	{
		const TileGrid grid(plan.output);
		const unsigned count = divideUp(grid.count - blockIdx.x, gridDim.x);
		if (kept.areFitted)
			__syncthreads();
		else
			locateControls(plan, count);
		if (threadIdx.x < count) {
			SharedTile &tile = all[threadIdx.x];
			const unsigned index = indexInFrame(threadIdx.x);
			const Patch patch = kept.areFitted ? kept.patches[index]
							   : fitPatch<Resampler>(plan, tile.controls, tile.domain);
			if (kept.patches && !kept.areFitted)
				kept.patches[index] = patch;
			tile.fitted.patch = patch;
			tile.corner = cornerOf(grid, index);
			sort(threadIdx.x, patch);
		}
		__syncthreads();
	}

private:
	static TW_INLINE unsigned indexInFrame(unsigned tile) { return blockIdx.x + tile * gridDim.x; }

	static TW_INLINE ushort2 cornerOf(TileGrid grid, unsigned index)
	{
		return make_ushort2(index % grid.across * tileWidth, index / grid.across * tileHeight);
	}

	// It ends in a barrier.
	TW_INLINE void locateControls(const BoundPlan &plan, unsigned count)
	{
		const bool warped = hasRoughWarp(plan.geometry);
		// Under a rough map, all of a tile's points stop half way, and a second pass moves them and goes on.
		TW_ROLLED
		for (int pass = 0; pass <= warped; pass++) {
			TW_ROLLED
			for (unsigned n = threadIdx.x; n < count * controlsInPatch; n += resampleThreads) {
				const unsigned control = n % controlsInPatch;
				const ushort2 corner =
					cornerOf(TileGrid(plan.output), indexInFrame(n / controlsInPatch));
				SharedTile &tile = all[n / controlsInPatch];
				const ControlPoint half = pass == 0
								  ? startControl(plan, corner.x, corner.y, control)
								  : tile.domain.place(tile.controls[control], control);
				tile.controls[control] = pass < warped ? half : finishControl(plan, half);
			}
			__syncthreads();
			if (pass < warped) {
				if (threadIdx.x < count)
					all[threadIdx.x].domain = WarpDomain::around(all[threadIdx.x].controls);
				__syncthreads();
			}
		}
	}
};

} // namespace tintwarp
