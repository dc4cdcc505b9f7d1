// How a frame is graded by a baked cube. Its doubtful pixels are few and scattered, and would each hold up a warp for
// as long as the formulas take. So a warp puts them aside until it has one for every thread.
#pragma once

#include "kernels/cuda/strips.cuh"
#include "kernels/output.h"

namespace tintwarp {

struct PixelAside {
	Srgb8::Pixel pixel;
	ushort2 position;
};

TW_INLINE void gradeByBakedCube(const KernelArguments &arguments)
{
	// What is left over from earlier strips, and a whole further one.
	__shared__ PixelAside piles[gradeThreads / warpThreads][warpThreads * (1 + 4)];
	PixelAside *pile = piles[threadIdx.x / warpThreads];
	const unsigned lane = threadIdx.x % warpThreads;
	unsigned count = 0;

	const BoundPlan &plan = arguments.plan;
	__builtin_assume(__isGlobal(plan.cube.packed.entries));
	const SingleCube cube = bakedCube(plan.cube.packed.entries);
	OwnGroups<Srgb8> groups(arguments);
	groups.forEach([&](const Group<Srgb8> &group, int2 at, bool isLast) {
		Group<Srgb8> graded;
		bool doubtful[4];
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			const uint32_t pixel = group.pixels[i];
			const Vec4 code = Srgb8::codes(pixel);
			graded.pixels[i] = Srgb8::opaque(cube.apply<Srgb8>(code, Interpolation::Tetrahedral, false));
			doubtful[i] = cube.doubts(code) | !Srgb8::isOpaque(pixel);
		}
		graded.store(arguments.output, plan.output, at.x, at.y);
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			const unsigned threads = __ballot_sync(~0u, doubtful[i]);
			if (doubtful[i])
				pile[count + __popc(threads & (1u << lane) - 1)] = {group.pixels[i],
										    make_ushort2(at.x + i, at.y)};
			count += __popc(threads);
		}

		TW_ROLLED
		while (count >= warpThreads || (isLast && count > 0)) {
			// The pile must be whole, and the cube's pixels stored before they are replaced.
			__syncwarp();
			const unsigned taken = min(count, warpThreads);
			count -= taken;
			const PixelAside own = pile[count + lane];
			if (lane < taken)
				FrameTarget{arguments}.store(own.position.x, own.position.y,
							     outputPixel<Srgb8, float>(plan, own.pixel, {0, 0}));
			__syncwarp();
		}
		return true;
	});
}

} // namespace tintwarp
