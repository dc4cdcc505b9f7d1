// Queues in shared memory, from which a block's warps take their work.
#pragma once

#include "kernels/cuda/frames.cuh"

namespace tintwarp {

inline constexpr int stripsInTile = tileHeight / stripHeight;
inline constexpr unsigned warpsInBlock = resampleThreads / warpThreads;

TW_INLINE void yieldToOtherWarps()
{
#if __CUDA_ARCH__ >= 700
	__nanosleep(256);
#endif
}

// Some strips of one of the block's tiles.
struct Job {
	unsigned tile, firstStrip, strips;
};

// Tiles that are all known before the first is taken. It starts as zeros.
struct TileQueue {
	unsigned count, nextJob;
	uint8_t tiles[mostTilesInBlock];

	TW_INLINE void add(unsigned tile) { tiles[atomicAdd(&count, 1)] = tile; }

	// For a whole warp. The job has no strips if none is left. With `wholeTiles`, tiles are taken whole while there
	// is one for every warp, and the rest in strips, so that the warps end together.
	TW_INLINE Job take(bool wholeTiles = false)
	{
		if (count == 0)
			return {};
		// Round an atomicAdd, the compiler puts code to gather a warp's, which one thread does not need.
		const unsigned number = __shfl_sync(~0u, ownLane() == 0 ? atomicInc(&nextJob, ~0u) : 0, 0);
		const unsigned whole = wholeTiles ? count - count % warpsInBlock : 0;
		const unsigned strip = max(number, whole) - whole, index = min(number, whole) + strip / stripsInTile;
		if (index >= count)
			return {};
		return {tiles[index], strip % stripsInTile, number < whole ? stripsInTile : 1u};
	}
};

// Jobs that turn up while the block runs: up to `InStrip` for each strip, as a bit for each. It starts as zeros.
template <int InStrip> struct LateJobs {
	static constexpr unsigned words = (mostTilesInBlock * stripsInTile * InStrip + 31) / 32;
	unsigned bits[words];
	unsigned untaken;

	struct Taken {
		Job strip;
		unsigned number; // among the strip's
	};

	// For one thread. What it has written is seen by the warp that takes a job.
	TW_INLINE void add(Job strip, unsigned count)
	{
		const unsigned first = (strip.tile * stripsInTile + strip.firstStrip) * InStrip;
		__threadfence_block();
		atomicOr(&bits[first / 32], (1u << count) - 1 << first % 32);
		atomicAdd(&untaken, count);
	}

	// For a whole warp, whose threads search a word each.
	TW_INLINE Taken take()
	{
		TW_ROLLED
		for (unsigned start = 0; __any_sync(~0u, static_cast<volatile unsigned &>(untaken));
		     start = start + warpThreads < words ? start + warpThreads : 0) {
			const unsigned word = start + ownLane(),
				       seen = word < words ? static_cast<volatile unsigned &>(bits[word]) : 0;
			const unsigned bit = __ffs(seen) - 1, finder = __ffs(__ballot_sync(~0u, seen)) - 1;
			const bool won = ownLane() == finder && atomicAnd(&bits[word], ~(1u << bit)) >> bit & 1;
			if (won)
				atomicSub(&untaken, 1);
			if (__any_sync(~0u, won)) {
				__threadfence_block();
				const unsigned job = __shfl_sync(~0u, word * 32 + bit, finder), strip = job / InStrip;
				return {{strip / stripsInTile, strip % stripsInTile, 1}, job % InStrip};
			}
		}
		return {};
	}
};

} // namespace tintwarp
