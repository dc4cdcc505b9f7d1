// A whole grade as one cube, so that a pixel costs one look-up however many controls are on.
//
// A cube cannot follow a kink, as where a colour clips. So every 8-bit colour is then graded in full, and a cell in
// which the cube misses any is marked as doubtful. Such a cell gets a slot in a table that lists all its colours'
// results. Where that table is full, or a pixel is not an 8-bit colour, it still takes the formulas.
#pragma once

#include "kernels/bound_plan.h"

namespace tintwarp {

inline constexpr int bakedSize = 65, bakedEntries = bakedSize * bakedSize * bakedSize;

// A cell holds four codes of each channel.
inline constexpr int colorsInCell = 4 * 4 * 4;

// Step 0 makes the entries, and each of the next checks as many colours as a 1080p frame has pixels. The last fills the
// slots.
inline constexpr int allColors = 1 << 24, colorsInStep = 1 << 21, bakingSteps = 1 + allColors / colorsInStep + 1;

// The start of a baked grade's memory. The slots follow it.
struct BakedTables {
	uint32_t entries[bakedEntries];
	uint32_t slotOfCell[bakedEntries]; // set only for a doubtful cell
	uint32_t doubtfulCells;

	// Where the result is for a colour whose cell has that slot.
	TW_INLINE uint32_t &listed(uint32_t slot, uint32_t pixel)
	{
		const uint32_t inCell = (pixel & 3) | (pixel >> 6 & 3 << 2) | (pixel >> 12 & 3 << 4);
		return reinterpret_cast<uint32_t *>(this + 1)[slot * colorsInCell + inCell];
	}
};

struct Baking {
	BakedTables *tables; // null if the grade is not being baked, and has not been
	uint32_t slots;
	int step; // the one to take now, or bakingSteps after the last

	TW_INLINE bool isUnderWay() const { return tables && step < bakingSteps; }
};

TW_INLINE SingleCube bakedCube(const uint32_t *entries)
{
	SingleCube cube = {nullptr, PackedCube::spanning(0, 1), bakedSize, 1, true};
	cube.packed.entries = entries;
	return cube;
}

TW_INLINE void bakeEntry(const Grade &grade, BakedTables &tables, int index)
{
	const int line = index / bakedSize, plane = line / bakedSize;
	const Vec4 node = {float(index % bakedSize), float(line % bakedSize), float(plane), 0};
	tables.entries[index] = PackedCube::pack(gradedCode(grade, node * (1.f / (bakedSize - 1))), 0, 1);
	if (index == 0)
		tables.doubtfulCells = 0;
}

TW_INLINE void checkColor(const Grade &grade, BakedTables &tables, uint32_t pixel)
{
	// With the rounding to 8 bits, this keeps a pixel within one code of the formulas' value.
	constexpr float tolerance = 0.5f / 255;
	const Vec4 code = Srgb8::codes(pixel);
	const CubeCell<float> cell = findCell(code, bakedSize);
	const Vec4 miss = bakedCube(tables.entries).packed.lookUp(bakedSize, cell, Interpolation::Tetrahedral, 1) -
			  gradedCode(grade, code);
	if (greatestChannel(maximum(miss, miss * -1)) <= tolerance)
		return;
#ifdef __CUDACC__
	if (!(atomicOr(&tables.entries[cell.index], PackedCube::doubtful) & PackedCube::doubtful))
		tables.slotOfCell[cell.index] = atomicAdd(&tables.doubtfulCells, 1);
#else
	if (!(tables.entries[cell.index] & PackedCube::doubtful))
		tables.slotOfCell[cell.index] = tables.doubtfulCells++;
	tables.entries[cell.index] |= PackedCube::doubtful;
#endif
}

// The slot of a colour's cell, which may be past the last; or `soundCell`.
inline constexpr uint32_t soundCell = ~0u;
TW_INLINE uint32_t slotOf(const BakedTables &tables, uint32_t pixel)
{
	const int cell = findCell(Srgb8::codes(pixel), bakedSize).index;
	return tables.entries[cell] & PackedCube::doubtful ? tables.slotOfCell[cell] : soundCell;
}

// One of a step's colorsInStep items.
TW_INLINE void bake(const Grade &grade, Baking baking, int item)
{
	BakedTables &tables = *baking.tables;
	if (baking.step == 0) {
		if (item < bakedEntries)
			bakeEntry(grade, tables, item);
	} else if (baking.step < bakingSteps - 1) {
		checkColor(grade, tables, (baking.step - 1) * colorsInStep + item);
	} else {
		TW_ROLLED
		for (int pixel = item; pixel < allColors; pixel += colorsInStep) {
			if (const uint32_t slot = slotOf(tables, pixel); slot < baking.slots)
				tables.listed(slot, pixel) =
					Srgb8::opaque(gradedCode(grade, Srgb8::codes(uint32_t(pixel))));
		}
	}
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

// With the rest of a baked grade and a LUT's own tables, the slots stay under half of the two frames' memory. That is
// room for 8% of the cells at 1080p, and 31% at 4K.
inline uint32_t slotsFor(const Plan &plan)
{
	constexpr float bytesForPixel = 2.5f;
	const float bytes = bytesForPixel * float(plan.output.width) * float(plan.output.height);
	return plan.resamples ? 0 : uint32_t(minimum(bytes / sizeof(uint32_t), allColors) / colorsInCell);
}

inline size_t bakedBytes(uint32_t slots)
{
	return sizeof(BakedTables) + sizeof(uint32_t) * colorsInCell * slots;
}

#endif

} // namespace tintwarp
