// How a block's warps share out its tiles of a resampled frame.
#pragma once

#include "kernels/cuda/lean_strip.cuh"
#include "kernels/cuda/traced.cuh"

namespace tintwarp {

struct BlockJobs {
	TileQueue traced, patched, lean, plain, empty;
	LateJobs<1> unfinished; // lean strips
	// Each round of a traced strip's exact pixels takes as long as several plain tiles.
	LateJobs<roundsInStrip> rounds;
	unsigned stripsTraced; // of the queue `traced`
	bool hasSteepTile;

	TW_INLINE TileQueue &queueFor(const BoundPlan &plan, const Patch &patch)
	{
		if (patch.kind == PatchKind::Steep)
			hasSteepTile = true;
		if (patch.kind <= PatchKind::Traced)
			return traced;
		if (patch.kind == PatchKind::Empty && !hasRoughWarp(plan.geometry))
			return empty;
		return isPlain(plan, patch) ? plain : allowsLeanStrips(plan, patch) ? lean : patched;
	}

	// Whether warps should wait for those that are tracing, and not go on to the plain tiles. Round a pole and at a
	// cube's edges there is much slow work, and it and the plain loop would evict each other's instructions.
	TW_INLINE bool isWorthWaiting(const Geometry &geometry) const
	{
		return hasSteepTile || geometry.source.edges == Edges::Faces || geometry.view.edges == Edges::Faces ||
		       plain.count < 2 * warpsInBlock;
	}
};

template <class Resampler, class Format> struct BlockRenderer {
	const KernelArguments &arguments;
	BlockTiles &tiles;
	BlockJobs &jobs;

	TW_INLINE void renderLeanTiles() const
	{
		TW_ROLLED
		for (Job strip; (strip = jobs.lean.take()).strips;) {
			const bool done = renderLeanStrip<Resampler>(arguments.plan, tiles.patchOf(strip), source(),
								     {arguments}, tiles.partOf(strip));
			if (!done && ownLane() == 0)
				jobs.unfinished.add(strip, 1);
			__syncwarp();
		}
	}

	// One loop takes all the slow jobs, so that there is one copy of their code. With `waits`, a warp stays for the
	// rounds of strips that others are still tracing.
	TW_INLINE void renderSlowTiles(bool waits) const
	{
		TW_ROLLED
		for (;;) {
			Job job = jobs.traced.take();
			const bool isTraced = job.strips;
			if (!isTraced)
				job = jobs.patched.take(arguments.plan.pattern != Pattern::Off &&
							!hasRoughWarp(arguments.plan.geometry));
			if (!job.strips)
				job = jobs.unfinished.take().strip;
			if (job.strips) {
				if (isTraced || !renderPatched(job))
					trace(job, isTraced);
				continue;
			}
			const bool expectsMore = waits && isTracing();
			if (const auto round = jobs.rounds.take(); round.strip.strips)
				renderRound(round.strip, round.number);
			else if (expectsMore)
				yieldToOtherWarps();
			else
				return;
		}
	}

	TW_INLINE void renderPlainTiles() const
	{
		TW_ROLLED
		for (Job job; (job = jobs.plain.take(true)).strips;) {
			renderPlainPart<Resampler, Format>(arguments.plan, tiles.patchOf(job), source(),
							   FrameTarget{arguments}, tiles.partOf(job));
		}
	}

	TW_INLINE void clearEmptyTiles() const
	{
		TW_ROLLED
		for (Job job; (job = jobs.empty.take(true)).strips;) {
			const TilePart<float> part = tiles.partOf(job);
			TW_ROLLED
			for (int row = part.firstRow; row < part.endRow; row += part.rowStep)
				storeQuad<Format, float>(FrameTarget{arguments}, part.left + part.column,
							 part.top + row, {});
		}
	}

	TW_INLINE TextureSource<Format> source() const { return TextureSource<Format>(arguments); }

	TW_INLINE bool isTracing() const
	{
		return __any_sync(~0u, static_cast<volatile unsigned &>(jobs.stripsTraced) <
					       jobs.traced.count * stripsInTile);
	}

	// Returns false if a rough map does not fit the strip.
	TW_INLINE bool renderPatched(Job strip) const
	{
		return __all_sync(~0u, renderAnyPart<Resampler, Format>(arguments.plan, tiles.patchOf(strip), source(),
									FrameTarget{arguments}, tiles.partOf(strip)));
	}

	TW_INLINE void trace(Job strip, bool isCounted) const
	{
		SharedTile &tile = tiles.all[strip.tile];
		const unsigned quads = renderTracedStrip<Resampler, Format>(
			arguments, tile.corner.x, tile.corner.y + strip.firstStrip * stripHeight);
		if (ownLane() == 0) {
			tile.fitted.exactQuads[strip.firstStrip] = quads;
			jobs.rounds.add(strip, divideUp(4 * __popc(quads), warpThreads));
			atomicAdd(&jobs.stripsTraced, isCounted);
		}
		__syncwarp();
	}

	TW_INLINE void renderRound(Job strip, unsigned round) const
	{
		const SharedTile &tile = tiles.all[strip.tile];
		renderExactRound<Resampler, Format>(arguments, tile.corner.x,
						    tile.corner.y + strip.firstStrip * stripHeight,
						    tile.fitted.exactQuads[strip.firstStrip], round);
	}
};

// All warps take the kinds of job in one order, since the instruction cache holds only one kind's code. Lean strips
// come first, as they may leave slow jobs. Plain tiles are the fastest and come last, so that the warps end together.
template <class Resampler, class Format> TW_INLINE void resample(const KernelArguments &arguments)
{
	__shared__ BlockTiles tiles;
	__shared__ BlockJobs jobs;
	static_assert(sizeof jobs <= resampleThreads * sizeof(unsigned));
	if (threadIdx.x < sizeof jobs / sizeof(unsigned))
		reinterpret_cast<unsigned *>(&jobs)[threadIdx.x] = 0;
	tiles.fit<Resampler>(arguments.plan, arguments.kept, [&](unsigned tile, const Patch &patch) {
		jobs.queueFor(arguments.plan, patch).add(tile);
	});

	const BlockRenderer<Resampler, Format> renderer = {arguments, tiles, jobs};
	renderer.renderLeanTiles();
	renderer.renderSlowTiles(jobs.isWorthWaiting(arguments.plan.geometry));
	renderer.renderPlainTiles();
	renderer.clearEmptyTiles();
}

} // namespace tintwarp
