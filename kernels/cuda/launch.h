// The kernels' names, arguments and launch shapes: what the host and the device code must agree on.
#pragma once

#include "kernels/cuda/baked_grade.h"
#include "kernels/sampling/patch.h"

#include <algorithm>
#include <numeric>

namespace tintwarp {

// A frame is a CUDA array behind a surface object, or, with no surface, rows in device memory.
struct DeviceFrame {
	unsigned long long surface;
	unsigned char *rows;
	size_t pitch;
	// True for a surface whose rows are a whole number of groups: it ignores accesses that lie wholly outside it,
	// and none lies partly outside.
	bool needsNoChecks;
};

// A resampled frame's patches, one for each tile in reading order, kept for later frames with the same plan.
struct KeptPatches {
	Patch *patches; // null if they are not kept
	bool areFitted; // otherwise this launch fills them in
};

struct KernelArguments {
	BoundPlan plan;
	DeviceFrame input, output;
	// Texture objects on the input, unfiltered and bilinear, which give linear light.
	unsigned long long nearest, smooth;
	Baking baking;
	KeptPatches kept;
};

// clang-format off
#define TW_KERNELS(X) \
	X(cubeInSharedMemory) \
	X(cubeInCache) \
	X(cube16) \
	X(bakedGrade) \
	X(grade8) \
	X(grade16) \
	X(bicubic8) \
	X(bicubic16) \
	X(bilinear8) \
	X(bilinear16) \
	X(lanczos8) \
	X(lanczos16) \
	X(range) \
	X(bakeStep)
// clang-format on

#define TW_NAME(name) name,
enum class Kernel { TW_KERNELS(TW_NAME) Count }; // NOLINT(readability-identifier-naming)
#undef TW_NAME

// A thread of a grading kernel takes a group, 16 bytes of a row, at a time. A warp takes a strip of 8 by 4 groups.
inline constexpr int groupBytes = 16, stripGroups = 8, stripRows = 4, warpThreads = 32;
inline constexpr int cubeThreads = 1024, gradeThreads = 256, gradeBlocks = 4, rangeThreads = 1024;

// A block of a resampling kernel fits patches to all its tiles at once, since that takes long and few threads. Then
// each warp takes a job at a time. One block fills a multiprocessor, so that all its warps share the slow tiles. That
// leaves each thread 128 registers; with more threads, spilling costs more than the extra warps gain.
inline constexpr int resampleThreads = 512, mostTilesInBlock = 124;

TW_INLINE unsigned divideUp(unsigned a, unsigned b)
{
	return (a + b - 1) / b;
}

struct TileGrid {
	unsigned across, count;

	TW_INLINE explicit TileGrid(Size frame)
		: across(divideUp(frame.width, tileWidth)), count(across * divideUp(frame.height, tileHeight))
	{
	}
};

#ifndef __CUDACC__

struct DeviceLimits {
	int multiprocessors;
	int sharedBytesPerBlock;
};

struct Launch {
	Kernel kernel;
	unsigned blocks, threads, sharedBytes;
};

inline constexpr Launch rangeLaunch = {Kernel::range, 1, rangeThreads, 0};
inline constexpr Launch bakingLaunch = {Kernel::bakeStep, colorsInStep / gradeThreads, gradeThreads, 0};

// Block b of n takes tiles b, b + n and so on, in reading order.
inline Launch resampleLaunch(Kernel kernel, Size output, int multiprocessors)
{
	const auto [across, tiles] = TileGrid(output);
	// A wave is as many blocks as run at once.
	const unsigned wave = multiprocessors;
	unsigned blocks = std::min(divideUp(tiles, wave * mostTilesInBlock) * wave, tiles);
	// With no common factor, a column of slow tiles, as along a seam, is spread over many blocks.
	while (blocks < tiles && std::gcd(blocks, across) > 1 && tiles <= (blocks - 1) * mostTilesInBlock)
		blocks--;
	return {kernel, blocks, resampleThreads, 0};
}

inline Kernel resampleKernel(Sampling sampling, bool halfFloat)
{
	if (sampling == Sampling::Bilinear)
		return halfFloat ? Kernel::bilinear16 : Kernel::bilinear8;
	if (sampling == Sampling::Lanczos)
		return halfFloat ? Kernel::lanczos16 : Kernel::lanczos8;
	return halfFloat ? Kernel::bicubic16 : Kernel::bicubic8;
}

inline unsigned packedBytes(int cubeSize)
{
	return divideUp(cubeSize * cubeSize * cubeSize, 4) * groupBytes;
}

// Whether a plan would be faster with its cube's tetrahedra. At 33 points they take 3.4 MB, which is under half of a
// 720p filter's two frames.
inline bool wantsTetrahedra(const BoundPlan &plan, DeviceLimits limits)
{
	constexpr int mostPoints = 33;
	return plan.path == GradePath::SingleCube && plan.format == PixelFormat::Srgb8 && !plan.resamples &&
	       plan.grade.interpolation == Interpolation::Tetrahedral && plan.cube.size <= mostPoints &&
	       packedBytes(plan.cube.size) > unsigned(limits.sharedBytesPerBlock);
}

inline Launch chooseLaunch(const BoundPlan &plan, DeviceLimits limits)
{
	const bool halfFloat = plan.format == PixelFormat::Linear16F;
	if (plan.resamples)
		return resampleLaunch(resampleKernel(plan.sampling, halfFloat), plan.output, limits.multiprocessors);

	if (plan.path != GradePath::SingleCube) {
		const unsigned strips =
			divideUp(plan.output.width * bytesPerPixel(plan.format), groupBytes * stripGroups) *
			divideUp(plan.output.height, stripRows);
		return {halfFloat ? Kernel::grade16 : Kernel::grade8, divideUp(strips, gradeThreads / warpThreads),
			gradeThreads, 0};
	}

	// The warps of one wave of blocks take all the strips in turn.
	const auto wave = [&](Kernel kernel) -> Launch {
		return {kernel, unsigned(limits.multiprocessors * gradeBlocks), gradeThreads, 0};
	};
	if (halfFloat || plan.cube.baked)
		return wave(halfFloat ? Kernel::cube16 : Kernel::bakedGrade);

	// Each multiprocessor copies the whole cube, which pays only if it then grades a pixel for every few entries.
	constexpr int mostEntriesToAPixel = 8;
	const int entries = plan.cube.size * plan.cube.size * plan.cube.size;
	const unsigned cubeBytes = packedBytes(plan.cube.size);
	const int pixelsEach = plan.output.width * plan.output.height / limits.multiprocessors;
	if (cubeBytes <= unsigned(limits.sharedBytesPerBlock) && pixelsEach >= entries / mostEntriesToAPixel)
		return {Kernel::cubeInSharedMemory, unsigned(limits.multiprocessors), cubeThreads, cubeBytes};
	return wave(Kernel::cubeInCache);
}

// The compiled kernels, for cuModuleLoadData.
extern "C" const unsigned char tintwarpFatbin[];

#endif

} // namespace tintwarp
