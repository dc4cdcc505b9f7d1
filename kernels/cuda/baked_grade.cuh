// How a frame is graded by a baked cube. The pixels that need the formulas are few and scattered, and would each hold
// up a warp for as long as those take. So a warp puts them aside until it has one for every thread.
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
	BakedTables &tables = *arguments.baking.tables;
	__builtin_assume(__isGlobal(&tables));
	const SingleCube cube = bakedCube(tables.entries);
	OwnGroups<Srgb8> groups(arguments);
	groups.forEach([&](const Group<Srgb8> &group, int2 at, bool isLast) {
		Group<Srgb8> graded;
		uint32_t slots[4];
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			const Vec4 code = Srgb8::codes(group.pixels[i]);
			graded.pixels[i] = Srgb8::opaque(cube.apply<Srgb8>(code, Interpolation::Tetrahedral, false));
			slots[i] = slotOf(tables, group.pixels[i]);
		}
		bool needsFormulas[4];
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			const bool listed = slots[i] < arguments.baking.slots;
			if (listed)
				graded.pixels[i] = tables.listed(slots[i], group.pixels[i]);
			needsFormulas[i] = (!listed & (slots[i] != soundCell)) | !Srgb8::isOpaque(group.pixels[i]);
		}
		graded.store(arguments.output, plan.output, at.x, at.y);
		if (__any_sync(~0u, needsFormulas[0] | needsFormulas[1] | needsFormulas[2] | needsFormulas[3])) {
			TW_UNROLL
			for (int i = 0; i < 4; i++) {
				const unsigned threads = __ballot_sync(~0u, needsFormulas[i]);
				if (needsFormulas[i])
					pile[count + __popc(threads & (1u << lane) - 1)] = {
						group.pixels[i], make_ushort2(at.x + i, at.y)};
				count += __popc(threads);
			}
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
