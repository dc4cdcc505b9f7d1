// The kernels' entry points.
#include "kernels/cuda/baked_grade.cuh"
#include "kernels/cuda/grade.cuh"
#include "kernels/cuda/resample.cuh"
#include "kernels/range.h"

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

TW_INLINE void measureRange(const KernelArguments &arguments)
{
	__shared__ Histogram histogram;
	for (int bin = threadIdx.x; bin < Histogram::bins; bin += rangeThreads)
		histogram.fine[bin] = 0;
	if (threadIdx.x < Histogram::groups)
		histogram.coarse[threadIdx.x] = 0;
	__syncthreads();
	for (int sample = threadIdx.x; sample < rangeSamples; sample += rangeThreads) {
		if (const int bin = rangeBin(arguments.plan, TextureSource<Srgb8>(arguments), sample); bin >= 0) {
			atomicAdd(&histogram.fine[bin], 1);
			atomicAdd(&histogram.coarse[bin / Histogram::groupSize], 1);
		}
	}
	__syncthreads();
	if (threadIdx.x == 0)
		updateRange(arguments.plan, histogram);
}

TW_INLINE void bakeOwnItem(const KernelArguments &arguments)
{
	bake(arguments.plan.grade, arguments.baking, blockIdx.x * gradeThreads + threadIdx.x);
}

} // namespace

// The number of blocks that must fit a multiprocessor sets each kernel's registers.
#define TW_KERNEL(name, threads, blocks, ...)                                                                          \
	extern "C" __global__ void __launch_bounds__(threads, blocks) name(TW_ARGUMENTS)                               \
	{                                                                                                              \
		__VA_ARGS__(TW_SHARE(passed));                                                                         \
	}

TW_KERNEL(cubeInSharedMemory, cubeThreads, 1, gradeFromSharedMemory)
TW_KERNEL(cubeInCache, gradeThreads, gradeBlocks, gradeFromCache)
TW_KERNEL(cube16, gradeThreads, gradeBlocks, gradeLightByCube)
TW_KERNEL(bakedGrade, gradeThreads, gradeBlocks, gradeByBakedCube)
TW_KERNEL(grade8, gradeThreads, gradeBlocks, gradeFrame<Srgb8>)
TW_KERNEL(grade16, gradeThreads, gradeBlocks, gradeFrame<Linear16F>)
TW_KERNEL(bicubic8, resampleThreads, 1, resample<Bicubic, Srgb8>)
TW_KERNEL(bicubic16, resampleThreads, 1, resample<Bicubic, Linear16F>)
TW_KERNEL(bilinear8, resampleThreads, 1, resample<Bilinear, Srgb8>)
TW_KERNEL(bilinear16, resampleThreads, 1, resample<Bilinear, Linear16F>)
TW_KERNEL(lanczos8, resampleThreads, 1, resample<Lanczos, Srgb8>)
TW_KERNEL(lanczos16, resampleThreads, 1, resample<Lanczos, Linear16F>)
TW_KERNEL(range, rangeThreads, 1, measureRange)
TW_KERNEL(bakeStep, gradeThreads, gradeBlocks, bakeOwnItem)

} // namespace tintwarp
