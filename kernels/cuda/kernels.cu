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
	TW_UNROLL
	for (int i = 0; i < int(std::extent_v<decltype(group.pixels)>); i++)
		group.pixels[i] = finishPixel<Format>(plan, group.pixels[i], at.x + i, at.y);
}

template <Interpolation How> struct CubeSource {
	PackedCube cube;
	TW_INLINE Vec4 lookUp(const Plan &plan, CubeCell cell) const { return cube.lookUp(plan.cube.size, cell, How); }
};

TW_OUTLINE Group<Srgb8> gradeSoftGroup(const Plan &plan, Group<Srgb8> group, int2 at)
{
	gradeInFull<Srgb8>(plan, group, at);
	return group;
}

TW_INLINE void gradeByCube(const Plan &plan, const PackedCube &cube, Group<Srgb8> &group, int2 at)
{
	const auto gradeAll = [&](auto source) {
		TW_UNROLL
		for (uint32_t &pixel : group.pixels)
			pixel = applyOneCube(plan, source, Srgb8::codes(pixel));
	};
	const uint32_t *pixels = group.pixels;
	if (Srgb8::isOpaque(pixels[0] & pixels[1] & pixels[2] & pixels[3])) {
		if (plan.grade.interpolation == Interpolation::Tetrahedral)
			gradeAll(CubeSource<Interpolation::Tetrahedral>{cube});
		else
			gradeAll(CubeSource<Interpolation::Trilinear>{cube});
	} else if (pixels[0] | pixels[1] | pixels[2] | pixels[3]) {
		group = gradeSoftGroup(plan, group, at);
	}
}

// One block to a multiprocessor. Each warp loads its next strips while it grades this one.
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

	int2 at = placeInStrip<Srgb8>(warp % stripsAcross, warp / stripsAcross), second = after(at);
	Group<Srgb8> group = load(at), next = load(second);
	__pipeline_wait_prior(0);
	__syncthreads();

	const PackedCube cube = {reinterpret_cast<const uint32_t *>(sharedCube), plan.cube.packed.scale,
				 plan.cube.packed.bias};
	while (at.y < plan.output.height) {
		const int2 third = after(second);
		const Group<Srgb8> later = load(third);
		gradeByCube(plan, cube, group, at);
		group.store(arguments.output, plan.output, at.x, at.y);
		at = second, second = third, group = next, next = later;
	}
}

template <class Filter, class Format> TW_INLINE void resample(const KernelArguments &arguments)
{
	constexpr int tiles = blockTiles * blockTiles, pairsAcross = tileWidth / 2;
	__shared__ uint32_t nodeStorage[tiles * patchNodes * sizeof(Hit) / sizeof(uint32_t)];
	__shared__ Patch patches[tiles];
	Hit *nodes = reinterpret_cast<Hit *>(nodeStorage);

	const Plan &plan = arguments.plan;
	const int thread = threadIdx.x;
	const auto leftOf = [](int tile) { return int(blockIdx.x * blockTiles + tile % blockTiles) * tileWidth; };
	const auto topOf = [](int tile) { return int(blockIdx.y * blockTiles + tile / blockTiles) * tileHeight; };

	if (thread < tiles * patchNodes)
		nodes[thread] = locateNode(plan.geometry, leftOf(thread / patchNodes), topOf(thread / patchNodes),
					   thread % patchNodes);
	__syncthreads();
	if (thread < tiles)
		patches[thread] = patchFor<Filter>(plan, nodes + thread * patchNodes, leftOf(thread), topOf(thread));
	__syncthreads();

	const TextureSource source = {arguments.nearest, arguments.smooth};
	const FrameTarget target = {arguments};
	const int own = thread / warpThreads, column = thread % pairsAcross * 2;
	if (patches[own].kind != PatchKind::Exact)
		renderPatchColumns<Filter, Format>(plan, patches[own], source, target, leftOf(own), topOf(own), column,
						   thread % warpThreads / pairsAcross * 2,
						   warpThreads / pairsAcross * 2);

	// An exact tile is slow, so the whole block shares it.
	TW_ROLLED
	for (int tile = 0; tile < tiles; tile++) {
		if (patches[tile].kind != PatchKind::Exact)
			continue;
		TW_ROLLED
		for (int row = thread / pairsAcross; row < tileHeight; row += resampleThreads / pairsAcross)
			renderExactPair<Filter, Format>(plan, source, target, leftOf(tile) + column, topOf(tile) + row);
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
	gradeOwnGroup<Srgb8>(arguments,
			     [&](Group<Srgb8> &group, int2 at) { gradeByCube(plan, plan.cube.packed, group, at); });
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
TW_KERNEL(bicubic8, resampleThreads, 4, resample<Bicubic, Srgb8>)
TW_KERNEL(bicubic16, resampleThreads, 4, resample<Bicubic, Linear16F>)
TW_KERNEL(bilinear8, resampleThreads, 8, resample<Bilinear, Srgb8>)
TW_KERNEL(bilinear16, resampleThreads, 8, resample<Bilinear, Linear16F>)
TW_KERNEL(lanczos8, resampleThreads, 4, resample<Lanczos, Srgb8>)
TW_KERNEL(lanczos16, resampleThreads, 4, resample<Lanczos, Linear16F>)
TW_KERNEL(range, rangeThreads, 1, measureRange)

} // namespace tintwarp
