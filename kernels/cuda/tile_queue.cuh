// A block's tiles: their patches, and the order in which its warps take them.
#pragma once

#include "kernels/cuda/launch.h"

namespace tintwarp {

inline constexpr int stripsInTile = tileHeight / stripHeight;

// A warp takes a strip's exact pixels a round at a time, one to a thread.
inline constexpr int roundsInStrip = tileWidth * stripHeight / warpThreads;

// Which of a traced strip's quads need exact pixels: a bit for each, once it is known.
struct ExactQuads {
	unsigned bits;
	bool known;
};

struct SharedTile {
	// The rest replaces the points that the patch was fitted to.
	union {
		ControlPoint controls[controlsInPatch];
		struct {
			Patch patch;
			ExactQuads exact[stripsInTile];
		} fitted;
	};
	WarpDomain domain;
	ushort2 corner;
};

// Tiles are taken from the slowest kind to the fastest. The warps then end together, and all run the same code at a
// time, of which the instruction cache holds only one kind's.
enum TileSpeed { TracedTile, SlowTile, FastTile, TileSpeeds };

// A block's shared memory.
struct BlockTiles {
	SharedTile all[mostTilesInBlock];
	uint8_t bySpeed[TileSpeeds][mostTilesInBlock];
	unsigned counts[TileSpeeds], nextJob;
};

inline constexpr unsigned warpsInBlock = resampleThreads / warpThreads;

// Every thread of the block must call this. Returns how many tiles the block has.
TW_INLINE unsigned locateControls(const BoundPlan &plan, BlockTiles &tiles)
{
	const auto [across, inFrame] = TileGrid(plan.output);
	const unsigned count = divideUp(inFrame - blockIdx.x, gridDim.x);
	const bool warped = hasRoughWarp(plan.geometry);
	// Under a rough map, all of a tile's points stop half way, and a second pass moves them and goes on.
	TW_ROLLED
	for (int pass = 0; pass <= warped; pass++) {
		TW_ROLLED
		for (unsigned n = threadIdx.x; n < count * controlsInPatch; n += resampleThreads) {
			const unsigned control = n % controlsInPatch,
				       index = blockIdx.x + n / controlsInPatch * gridDim.x;
			const int left = index % across * tileWidth, top = index / across * tileHeight;
			SharedTile &tile = tiles.all[n / controlsInPatch];
			const ControlPoint half = pass == 0 ? startControl(plan, left, top, control)
							    : tile.domain.place(tile.controls[control], control);
			tile.controls[control] = pass < warped ? half : finishControl(plan, half);
			if (control == 0)
				tile.corner = make_ushort2(left, top);
		}
		__syncthreads();
		if (pass < warped) {
			if (threadIdx.x < count)
				tiles.all[threadIdx.x].domain = WarpDomain::around(tiles.all[threadIdx.x].controls);
			__syncthreads();
		}
	}
	return count;
}

// Every thread of the block must call this.
template <class Resampler> TW_INLINE void fitAndSort(const BoundPlan &plan, BlockTiles &tiles)
{
	if (threadIdx.x < TileSpeeds)
		tiles.counts[threadIdx.x] = 0;
	tiles.nextJob = warpsInBlock;
	if (threadIdx.x < locateControls(plan, tiles)) {
		SharedTile &tile = tiles.all[threadIdx.x];
		const Patch patch = fitPatch<Resampler>(plan, tile.controls, tile.domain);
		tile.fitted = {patch};
		const TileSpeed speed = patch.kind == PatchKind::Traced ? TracedTile
					: patch.allowsFastPath          ? FastTile
									: SlowTile;
		tiles.bySpeed[speed][atomicAdd(&tiles.counts[speed], 1)] = threadIdx.x;
	}
	__syncthreads();
}

// The number of a warp's next job. Its first is the warp's own number.
TW_INLINE unsigned takeJob(BlockTiles &tiles)
{
	return __shfl_sync(~0u, threadIdx.x % warpThreads == 0 ? atomicAdd(&tiles.nextJob, 1) : 0, 0);
}

} // namespace tintwarp
