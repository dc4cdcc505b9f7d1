// The kernels: thread loops around the shared per-pixel code.
#include "kernels/cuda/frames.cuh"
#include "kernels/range.h"
#include "kernels/tile.h"

#include <cuda_pipeline_primitives.h>

// Lets functions take the arguments by reference without a copy for each thread. Before Volta, a block shares one.
#if __CUDA_ARCH__ >= 700
#define TW_ARGUMENTS const __grid_constant__ KernelArguments passed
#define TW_SHARE(passed) (passed)
#else
#define TW_ARGUMENTS const KernelArguments passed
#define TW_SHARE(passed) shareWithBlock(passed)
#endif

namespace tintwarp {
namespace {

#if __CUDA_ARCH__ < 700
TW_INLINE const KernelArguments &shareWithBlock(const KernelArguments &passed)
{
	__shared__ KernelArguments shared;
	if (threadIdx.x == 0)
		shared = passed;
	__syncthreads();
	return shared;
}
#endif

template <class Format> using Group = Run<typename Format::Pixel, groupBytes / sizeof(typename Format::Pixel)>;

// This thread's first pixel in a strip.
template <class Format> TW_INLINE int2 placeInStrip(int stripColumn, int stripRow)
{
	const int lane = threadIdx.x % warpThreads;
	return {(stripColumn * stripGroups + lane % stripGroups) * int(groupBytes / sizeof(typename Format::Pixel)),
		stripRow * stripRows + lane / stripGroups};
}

// Runs `action` on this thread's group, in a grid with a thread for each.
template <class Format, class Action> TW_INLINE void gradeOwnGroup(const KernelArguments &arguments, Action action)
{
	const int2 at = placeInStrip<Format>(blockIdx.x, (blockIdx.y * gradeThreads + threadIdx.x) / warpThreads);
	Group<Format> group = {};
	group.load(arguments.input, arguments.plan.input, at.x, at.y);
	action(group, at);
	group.store(arguments.output, arguments.plan.output, at.x, at.y);
}

template <class Format> TW_INLINE void gradeInFull(const Plan &plan, Group<Format> &group, int2 at)
{
	// The grade is long, so the loop stays rolled. The pixels take turns in first place, which keeps them in
	// registers.
	constexpr int count = std::extent_v<decltype(group.pixels)>;
	TW_ROLLED
	for (int turn = 0; turn < count; turn++) {
		const auto graded = finishPixel<Format, float>(plan, group.pixels[0], {at.x + turn, at.y});
		TW_UNROLL
		for (int i = 1; i < count; i++)
			group.pixels[i - 1] = group.pixels[i];
		group.pixels[count - 1] = graded;
	}
}

TW_OUTLINE Group<Srgb8> gradeSoftGroup(const Plan &plan, Group<Srgb8> group, int2 at)
{
	gradeInFull<Srgb8>(plan, group, at);
	return group;
}

TW_INLINE void gradeByCube(const Plan &plan, const OneCube &cube, Group<Srgb8> &group, int2 at)
{
	const auto gradeAll = [&](Interpolation how, bool mixes) {
		TW_UNROLL
		for (uint32_t &pixel : group.pixels)
			pixel = applyOneCube(cube, Srgb8::codes(pixel), how, mixes);
	};
	const uint32_t *pixels = group.pixels;
	if (Srgb8::isOpaque(pixels[0] & pixels[1] & pixels[2] & pixels[3])) {
		if (plan.grade.interpolation == Interpolation::Trilinear)
			gradeAll(Interpolation::Trilinear, true);
		else if (plan.cube.amount != 1)
			gradeAll(Interpolation::Tetrahedral, true);
		else
			gradeAll(Interpolation::Tetrahedral, false);
	} else if (pixels[0] | pixels[1] | pixels[2] | pixels[3]) {
		group = gradeSoftGroup(plan, group, at);
	}
}

// One block to a multiprocessor. Each warp loads its next strip while it grades this one.
TW_INLINE void gradeFromSharedMemory(const KernelArguments &arguments)
{
	extern __shared__ uint4 sharedCube[];
	const Plan &plan = arguments.plan;
	const int words = (plan.cube.size * plan.cube.size * plan.cube.size + 3) / 4;
	for (int i = threadIdx.x; i < words; i += cubeThreads)
		__pipeline_memcpy_async(sharedCube + i, reinterpret_cast<const uint4 *>(plan.cube.packed.entries) + i,
					sizeof(uint4));
	__pipeline_commit();

	constexpr int stripWidth = stripGroups * groupBytes / sizeof(Srgb8::Pixel);
	const int stripsAcross = (plan.output.width + stripWidth - 1) / stripWidth;
	const int warp = (blockIdx.x * cubeThreads + threadIdx.x) / warpThreads,
		  warps = gridDim.x * cubeThreads / warpThreads;
	const int2 stride = {warps % stripsAcross * stripWidth, warps / stripsAcross * stripRows};
	const auto after = [&](int2 at) {
		const bool wraps = at.x + stride.x >= stripsAcross * stripWidth;
		return int2{at.x + stride.x - (wraps ? stripsAcross * stripWidth : 0),
			    at.y + stride.y + (wraps ? stripRows : 0)};
	};
	const auto load = [&](int2 at) {
		Group<Srgb8> group = {};
		group.load(arguments.input, plan.input, at.x, at.y);
		return group;
	};

	int2 at = placeInStrip<Srgb8>(warp % stripsAcross, warp / stripsAcross);
	Group<Srgb8> group = load(at);
	__pipeline_wait_prior(0);
	__syncthreads();

	OneCube cube = plan.cube;
	cube.packed.entries = reinterpret_cast<const uint32_t *>(sharedCube);
	while (at.y < plan.output.height) {
		const int2 later = after(at);
		const Group<Srgb8> next = load(later);
		gradeByCube(plan, cube, group, at);
		group.store(arguments.output, plan.output, at.x, at.y);
		at = later;
		group = next;
	}
}

template <class Filter, class Format> TW_INLINE void resample(const KernelArguments &arguments)
{
	constexpr int pairsAcross = tileWidth / 2;
	__shared__ Node nodes[mostTilesInBlock * patchNodes];
	__shared__ Patch patches[mostTilesInBlock];
	__shared__ int2 corners[mostTilesInBlock];
	__shared__ int nextItem;
	__shared__ unsigned exactTiles, slowTiles;

	const Plan &plan = arguments.plan;
	const unsigned thread = threadIdx.x, tilesAcross = (plan.output.width + tileWidth - 1u) / tileWidth;
	const unsigned tilesInFrame = tilesAcross * ((plan.output.height + tileHeight - 1u) / tileHeight);
	const unsigned tiles = (tilesInFrame - blockIdx.x + gridDim.x - 1) / gridDim.x;

	TW_ROLLED
	for (unsigned node = thread; node < tiles * patchNodes; node += resampleThreads) {
		const unsigned tile = node / patchNodes, index = blockIdx.x + tile * gridDim.x;
		const int2 corner = {int(index % tilesAcross * tileWidth), int(index / tilesAcross * tileHeight)};
		nodes[node] = locateNode(plan.geometry, corner.x, corner.y, node % patchNodes);
		if (node % patchNodes == 0)
			corners[tile] = corner;
	}
	__syncthreads();
	if (thread < warpThreads) {
		if (thread < tiles)
			patches[thread] = patchFor<Filter>(plan, nodes + thread * patchNodes, corners[thread].x,
							   corners[thread].y);
		const unsigned exact = __ballot_sync(~0u, thread < tiles && patches[thread].kind == PatchKind::Exact);
		const unsigned common = __ballot_sync(~0u, thread >= tiles || patches[thread].isCommon());
		if (thread == 0) {
			exactTiles = exact;
			slowTiles = ~(exact | common);
			nextItem = 0;
		}
	}
	__syncthreads();

	// An exact tile is slow, so the whole block shares it.
	const TextureSource source = {arguments.nearest, arguments.smooth, plan.snap};
	const FrameTarget target = {arguments};
	for (unsigned left = exactTiles; left; left &= left - 1) {
		const int2 corner = corners[__ffs(left) - 1];
		const int x = corner.x + thread % tileWidth, bottom = min(corner.y + tileHeight, plan.output.height);
		TW_ROLLED
		for (int y = corner.y + thread / tileWidth; y < bottom && x < plan.output.width;
		     y += resampleThreads / tileWidth)
			target.store(x, y, finishAny<Format>(plan, samplePixel<Filter>(plan, source, x, y), {x, y}));
	}

	// A patch that is not common is split among four warps, which take it before the common ones.
	constexpr int rowsAtOnce = warpThreads / pairsAcross * 2, parts = tileHeight / rowsAtOnce;
	const unsigned lane = thread % warpThreads, slowItems = __popc(slowTiles) * parts;
	for (;;) {
		const unsigned item = __shfl_sync(~0u, lane == 0 ? atomicAdd(&nextItem, 1) : 0, 0);
		const bool slow = item < slowItems;
		if (item >= slowItems + tiles)
			break;
		const unsigned tile = slow ? __fns(slowTiles, 0, item / parts + 1) : item - slowItems;
		if (slow || patches[tile].isCommon())
			renderPatch<Filter, Format>(
				plan, patches[tile], source, target,
				TilePart<float>{corners[tile].x, corners[tile].y, int(lane % pairsAcross * 2),
						int(lane / pairsAcross * 2 + (slow ? item % parts * rowsAtOnce : 0)),
						slow ? tileHeight : rowsAtOnce});
	}
}

TW_INLINE void measureRange(const KernelArguments &arguments)
{
	__shared__ Histogram histogram;
	for (int bin = threadIdx.x; bin < Histogram::bins; bin += rangeThreads)
		histogram.fine[bin] = 0;
	if (threadIdx.x < Histogram::groups)
		histogram.coarse[threadIdx.x] = 0;
	__syncthreads();
	for (int sample = threadIdx.x; sample < rangeSamples; sample += rangeThreads) {
		if (const int bin = rangeBin(arguments.plan, TextureSource{arguments.nearest}, sample); bin >= 0) {
			atomicAdd(&histogram.fine[bin], 1);
			atomicAdd(&histogram.coarse[bin / Histogram::groupSize], 1);
		}
	}
	__syncthreads();
	if (threadIdx.x == 0)
		updateRange(arguments.plan, histogram);
}

template <class Format> TW_INLINE void gradeFrame(const KernelArguments &arguments)
{
	gradeOwnGroup<Format>(arguments,
			      [&](Group<Format> &group, int2 at) { gradeInFull<Format>(arguments.plan, group, at); });
}

TW_INLINE void gradeFromCache(const KernelArguments &arguments)
{
	const Plan &plan = arguments.plan;
	__builtin_assume(__isGlobal(plan.cube.packed.entries));
	gradeOwnGroup<Srgb8>(arguments, [&](Group<Srgb8> &group, int2 at) { gradeByCube(plan, plan.cube, group, at); });
}

} // namespace

// The number of blocks that must fit a multiprocessor sets each kernel's registers.
#define TW_KERNEL(name, threads, blocks, ...)                                                                          \
	extern "C" __global__ void __launch_bounds__(threads, blocks) name(TW_ARGUMENTS)                               \
	{                                                                                                              \
		__VA_ARGS__(TW_SHARE(passed));                                                                         \
	}

TW_KERNEL(cubeInSharedMemory, cubeThreads, 1, gradeFromSharedMemory)
TW_KERNEL(cubeInCache, gradeThreads, 4, gradeFromCache)
TW_KERNEL(grade8, gradeThreads, 4, gradeFrame<Srgb8>)
TW_KERNEL(grade16, gradeThreads, 4, gradeFrame<Linear16F>)
TW_KERNEL(bicubic8, resampleThreads, windowBlocks, resample<Bicubic, Srgb8>)
TW_KERNEL(bicubic16, resampleThreads, windowBlocks, resample<Bicubic, Linear16F>)
TW_KERNEL(bilinear8, resampleThreads, bilinearBlocks, resample<Bilinear, Srgb8>)
TW_KERNEL(bilinear16, resampleThreads, bilinearBlocks, resample<Bilinear, Linear16F>)
TW_KERNEL(lanczos8, resampleThreads, windowBlocks, resample<Lanczos, Srgb8>)
TW_KERNEL(lanczos16, resampleThreads, windowBlocks, resample<Lanczos, Linear16F>)
TW_KERNEL(range, rangeThreads, 1, measureRange)

} // namespace tintwarp
