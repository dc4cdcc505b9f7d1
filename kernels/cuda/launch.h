// The kernels' names, arguments and launch shapes: what the host and the device code must agree on.
#pragma once

#include "kernels/plan.h"
#include "kernels/sampling/patch.h"

#include <algorithm>

namespace tintwarp {

// A frame is a CUDA array behind a surface object, or, with no surface, rows in device memory.
struct DeviceFrame {
	unsigned long long surface;
	unsigned char *rows;
	size_t pitch;
	bool needsNoChecks; // a surface ignores what lies outside it, which is enough if no group straddles its edge
};

struct KernelArguments {
	Plan plan;
	DeviceFrame input, output;
	// Texture objects on the input, which give linear light.
	unsigned long long nearest, smooth;
};

// clang-format off
#define TW_KERNELS(X) \
	X(cubeInSharedMemory) \
	X(cubeInCache) \
	X(grade8) \
	X(grade16) \
	X(bicubic8) \
	X(bicubic16) \
	X(bilinear8) \
	X(bilinear16) \
	X(lanczos8) \
	X(lanczos16) \
	X(range)
// clang-format on

#define TW_NAME(name) name,
enum class Kernel { TW_KERNELS(TW_NAME) Count }; // NOLINT(readability-identifier-naming)
#undef TW_NAME

// A thread of a grading kernel takes 16 bytes of a row at a time, and a warp a strip of 8 by 4 of those.
inline constexpr int groupBytes = 16, stripGroups = 8, stripRows = 4, warpThreads = 32;
inline constexpr int cubeThreads = 1024, gradeThreads = 256, rangeThreads = 1024;

// A block of a resampling kernel fits patches to all its tiles at once, since that takes long and few threads. Then
// each warp takes a tile at a time. A block's tiles lie far apart, so that slow ones fall to different blocks.
inline constexpr int resampleThreads = 256, mostTilesInBlock = 32;

// How many such blocks fit a multiprocessor, which sets their registers.
inline constexpr int bilinearBlocks = 4, windowBlocks = 2;

#ifndef __CUDACC__

struct DeviceLimits {
	int multiprocessors;
	int sharedBytesPerBlock;
};

struct Launch {
	Kernel kernel;
	unsigned blocksAcross, blocksDown, threads, sharedBytes;
};

inline constexpr Launch rangeLaunch = {Kernel::range, 1, 1, rangeThreads, 0};

inline Launch chooseLaunch(const Plan &plan, DeviceLimits limits)
{
	const auto divideUp = [](int a, int b) { return unsigned((a + b - 1) / b); };
	const int deep = plan.format == PixelFormat::Linear16F;
	if (plan.resamples) {
		// Whole waves of blocks, with a tile for each warp at least.
		const int tiles =
			int(divideUp(plan.output.width, tileWidth) * divideUp(plan.output.height, tileHeight));
		const int wave =
			limits.multiprocessors * (plan.sampling == Sampling::Bilinear ? bilinearBlocks : windowBlocks);
		const unsigned blocks = std::min(divideUp(tiles, wave * mostTilesInBlock) * wave,
						 divideUp(tiles, resampleThreads / warpThreads));
		return {Kernel(int(Kernel::bicubic8) + 2 * int(plan.sampling) + deep), blocks, 1, resampleThreads, 0};
	}

	const unsigned stripsAcross =
		divideUp(plan.output.width * bytesPerPixel(plan.format), groupBytes * stripGroups);
	const unsigned blocksDown = divideUp(plan.output.height, stripRows * gradeThreads / warpThreads);
	if (plan.finish != Finish::OneCube || !plan.cube.packed.entries)
		return {deep ? Kernel::grade16 : Kernel::grade8, stripsAcross, blocksDown, gradeThreads, 0};

	// Each multiprocessor copies the whole cube, which pays only if it then has enough pixels to grade.
	const int entries = plan.cube.size * plan.cube.size * plan.cube.size;
	const unsigned cubeBytes = divideUp(entries, 4) * groupBytes;
	const int pixelsEach = plan.output.width * plan.output.height / limits.multiprocessors;
	if (cubeBytes <= unsigned(limits.sharedBytesPerBlock) && pixelsEach >= entries / 8)
		return {Kernel::cubeInSharedMemory, unsigned(limits.multiprocessors), 1, cubeThreads, cubeBytes};
	return {Kernel::cubeInCache, stripsAcross, blocksDown, gradeThreads, 0};
}

// The compiled kernels, for cuModuleLoadData.
extern "C" const unsigned char tintwarpFatbin[];

#endif

} // namespace tintwarp
