// A whole grade as one cube, so that a pixel costs one look-up however many controls are on.
//
// A cube cannot follow a kink, as where a colour clips. So every 8-bit colour is then graded in full, and a cell in
// which the cube misses any is marked as doubtful. Pixels in those cells still take the formulas.
#pragma once

#include "kernels/bound_plan.h"

namespace tintwarp {

inline constexpr int bakedSize = 65, bakedEntries = bakedSize * bakedSize * bakedSize;

// Step 0 makes the entries, and each later one checks as many colours as a 1080p frame has pixels.
inline constexpr int colorsInStep = 1 << 21, bakingSteps = 1 + (1 << 24) / colorsInStep;

// One step of the work. There is none while `entries` is null.
struct Baking {
	uint32_t *entries;
	int step;
};

TW_INLINE SingleCube bakedCube(const uint32_t *entries)
{
	SingleCube cube = {nullptr, PackedCube::spanning(0, 1), bakedSize, 1, true};
	cube.packed.entries = entries;
	return cube;
}

// `item` counts a step's entries or colours.
TW_INLINE void bake(const Grade &grade, Baking baking, int item)
{
	const bool checks = baking.step > 0;
	if (!checks && item >= bakedEntries)
		return;
	const int line = item / bakedSize, plane = line / bakedSize;
	const Vec4 code = checks ? Srgb8::codes(uint32_t((baking.step - 1) * colorsInStep + item))
				 : Vec4{float(item % bakedSize), float(line % bakedSize), float(plane), 0} *
					   (1.f / (bakedSize - 1));
	const Vec4 exact = gradedCode(grade, code);
	if (!checks) {
		baking.entries[item] = PackedCube::pack(exact, 0, 1);
		return;
	}

	// With the rounding to 8 bits, this keeps a pixel within one code of the formulas' value.
	constexpr float tolerance = 0.5f / 255;
	const CubeCell<float> cell = findCell(code, bakedSize);
	const Vec4 miss =
		bakedCube(baking.entries).packed.lookUp(bakedSize, cell, Interpolation::Tetrahedral, 1) - exact;
	// Threads that mark one cell all write the same word.
	if (greatestChannel(maximum(miss, miss * -1)) > tolerance)
		baking.entries[cell.index] |= PackedCube::doubtful;
}

#ifndef __CUDACC__

// Whether a pixel's result depends on its colour alone, and a cube would be faster than the plan's own path. The
// exposure scale is all steps, and dither is there to show less than the cube's tolerance.
inline bool isWorthBaking(const BoundPlan &plan)
{
	// A smaller frame saves too little to repay the check, which grades 16.7 million colours.
	constexpr int fewestPixels = 1'400'000;
	const Grade &grade = plan.grade;
	const int steps = grade.cameraLog.active + grade.correction.active + grade.tone.active + stageCount(grade);
	const FalseColor &scale = plan.grade.falseColor;
	return plan.path == GradePath::General && plan.format == PixelFormat::Srgb8 && gradesEveryPixel(plan) &&
	       !scale.automatic && scale.palette != Palette::Exposure && !plan.dither &&
	       (plan.resamples || (steps > 1 && !shades(plan))) &&
	       plan.output.width * plan.output.height >= fewestPixels;
}

#endif

} // namespace tintwarp
