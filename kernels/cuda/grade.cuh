// The kernels for a frame that is graded but not resampled.
//
// Those for one cube have two loops. The first takes only opaque pixels, and so holds no call, which would take its
// registers. At the first other pixel, the warp goes on in the second.
#pragma once

#include "kernels/cuda/strips.cuh"
#include "kernels/output.h"

#include <cuda_pipeline_primitives.h>

namespace tintwarp {

// Replaces each pixel by `grade(pixel, index)`. The grade is long, so the loop stays rolled. The pixels take turns in
// first place, which keeps them in registers.
template <class Pixel, int Count, class Action>
TW_INLINE PixelRun<Pixel, Count> gradeInTurn(PixelRun<Pixel, Count> group, Action grade)
{
	TW_ROLLED
	for (int turn = 0; turn < Count; turn++) {
		const Pixel graded = grade(group.pixels[0], turn);
		TW_UNROLL
		for (int i = 1; i < Count; i++)
			group.pixels[i - 1] = group.pixels[i];
		group.pixels[Count - 1] = graded;
	}
	return group;
}

template <class Format> TW_INLINE void gradeFrame(const KernelArguments &arguments)
{
	OwnGroups<Format>(arguments).gradeFirst([&](Group<Format> group, int2 at) {
		return gradeInTurn(group, [&](typename Format::Pixel pixel, int index) {
			return outputPixel<Format, float>(arguments.plan, pixel, {at.x + index, at.y});
		});
	});
}

TW_INLINE bool isOpaque(const Group<Srgb8> &group)
{
	return Srgb8::isOpaque(group.pixels[0] & group.pixels[1] & group.pixels[2] & group.pixels[3]);
}

TW_INLINE void gradeByCube(const BoundPlan &plan, OwnGroups<Srgb8> &groups, const SingleCube &cube)
{
	const auto apply = [](const SingleCube &table, Group<Srgb8> group, Interpolation how, bool mixes) {
		TW_UNROLL
		for (uint32_t &pixel : group.pixels)
			pixel = Srgb8::opaque(table.apply<Srgb8>(Srgb8::codes(pixel), how, mixes));
		return group;
	};
	const auto gradeOpaque = [&](const SingleCube &table, Interpolation how, bool mixes) {
		groups.gradeWhile([](const Group<Srgb8> &group) { return isOpaque(group); },
				  [&](Group<Srgb8> group, int2 /*at*/) { return apply(table, group, how, mixes); });
	};
	const SingleCube plain = cube.withoutTetrahedra();
	if (plan.grade.interpolation == Interpolation::Trilinear)
		gradeOpaque(plain, Interpolation::Trilinear, true);
	else if (cube.packed.tetrahedra && cube.amount == 1)
		gradeOpaque(cube, Interpolation::Tetrahedral, false);
	else if (cube.packed.tetrahedra)
		gradeOpaque(cube, Interpolation::Tetrahedral, true);
	else if (cube.amount == 1)
		gradeOpaque(plain, Interpolation::Tetrahedral, false);
	else
		gradeOpaque(plain, Interpolation::Tetrahedral, true);

	// On this path a pixel's position does not matter.
	groups.gradeRest([&](Group<Srgb8> group, int2 /*at*/) {
		if (isOpaque(group))
			return apply(plain, group, plan.grade.interpolation, true);
		if (!(group.pixels[0] | group.pixels[1] | group.pixels[2] | group.pixels[3]))
			return group;
		return gradeInTurn(group, [&](uint32_t pixel, int /*index*/) {
			return outputWithExcess<Srgb8, float>(plan, pixel, {0, 0});
		});
	});
}

// One block to a multiprocessor.
TW_INLINE void gradeFromSharedMemory(const KernelArguments &arguments)
{
	extern __shared__ uint4 sharedCube[];
	const BoundPlan &plan = arguments.plan;
	const int words = divideUp(plan.cube.size * plan.cube.size * plan.cube.size, 4);
	for (int i = threadIdx.x; i < words; i += cubeThreads)
		__pipeline_memcpy_async(sharedCube + i, reinterpret_cast<const uint4 *>(plan.cube.packed.entries) + i,
					sizeof(uint4));
	__pipeline_commit();
	OwnGroups<Srgb8> groups(arguments);
	__pipeline_wait_prior(0);
	__syncthreads();

	SingleCube cube = plan.cube.withoutTetrahedra();
	cube.packed.entries = reinterpret_cast<const uint32_t *>(sharedCube);
	gradeByCube(plan, groups, cube);
}

TW_INLINE void gradeFromCache(const KernelArguments &arguments)
{
	const BoundPlan &plan = arguments.plan;
	__builtin_assume(__isGlobal(plan.cube.packed.entries));
	OwnGroups<Srgb8> groups(arguments);
	gradeByCube(plan, groups, plan.cube);
}

TW_INLINE void gradeLightByCube(const KernelArguments &arguments)
{
	const BoundPlan &plan = arguments.plan;
	__builtin_assume(__isGlobal(plan.cube.halves.entries));
	const auto suits = [](const Group<Linear16F> &group, bool hdr) {
		return suitsSingleCube(Linear16F::decode(group.pixels[0]), hdr) &
		       suitsSingleCube(Linear16F::decode(group.pixels[1]), hdr);
	};
	const auto apply = [&](Group<Linear16F> group, CubeOptions options) {
		return Group<Linear16F>{outputThroughCube(plan, Linear16F::decode(group.pixels[0]), options),
					outputThroughCube(plan, Linear16F::decode(group.pixels[1]), options)};
	};
	OwnGroups<Linear16F> groups(arguments);
	const auto gradeOpaque = [&](bool hdr, bool mixes) {
		groups.gradeWhile([&](const Group<Linear16F> &group) { return suits(group, hdr); },
				  [&](Group<Linear16F> group, int2 /*at*/) {
					  return apply(group, {Interpolation::Tetrahedral, hdr, mixes});
				  });
	};
	const CubeOptions options = {plan.grade.interpolation, plan.grade.hdr, plan.cube.amount != 1};
	if (options.how == Interpolation::Tetrahedral && options.hdr)
		options.mixes ? gradeOpaque(true, true) : gradeOpaque(true, false);
	else if (options.how == Interpolation::Tetrahedral)
		options.mixes ? gradeOpaque(false, true) : gradeOpaque(false, false);

	groups.gradeRest([&](Group<Linear16F> group, int2 /*at*/) {
		if (suits(group, options.hdr))
			return apply(group, {options.how, options.hdr});
		return gradeInTurn(group, [&](Linear16F::Pixel pixel, int /*index*/) {
			return outputPixel<Linear16F, float>(plan, pixel, {0, 0});
		});
	});
}

} // namespace tintwarp
