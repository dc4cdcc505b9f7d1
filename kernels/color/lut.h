// A colour LUT as a chain of matrix, curve and cube stages, and its evaluation.
#pragma once

#include "kernels/color/half.h"
#include "kernels/lanes.h"

namespace tintwarp {

enum class Interpolation { Tetrahedral, Trilinear };

enum class StageKind {
	Matrix,     // matrix x colour + offset, clamped between low and high
	Curves,     // `size` entries spread evenly over 0 to 1; input outside that range is clamped
	HalfCurves, // 65,536 entries, one for each half-precision bit pattern
	Cube,       // `size` cubed entries over 0 to 1, red changing fastest; input is clamped
};

struct LutStage {
	StageKind kind;
	int size;
	uint32_t first; // where this stage's entries start in the LUT's table
	Mat3 matrix;
	Vec4 offset, low, high;
};

// Borrowed pointers, in host or device memory. No stages means no LUT.
struct LutView {
	const LutStage *stages;
	const Vec4 *table;
	int stageCount;
};

// The cell of a cube that holds a colour: its first entry, and the position inside it.
struct CubeCell {
	int index;
	float r, g, b;
};

// `color` must lie in 0 to 1.
TW_INLINE CubeCell findCell(Vec4 color, int size)
{
	// A hair short of the last entry, so that white lies in the last cell with no clamp.
	const float scale = float(size - 1) * (1 - 0x1p-21f);
	const Whole r = wholePart(color.x, scale), g = wholePart(color.y, scale), b = wholePart(color.z, scale);
	const auto side = uint32_t(size);
	return {int(r.biased + side * (g.biased + side * b.biased) - wholeBias * (1 + side + side * side)),
		color.x * scale - r.real, color.y * scale - g.real, color.z * scale - b.real};
}

// Walks from the cell's first corner to its last, along the axes in order of falling fraction.
// `table[index]` gives a Vec4.
template <class Table> TW_INLINE Vec4 tetrahedral(const Table &table, int size, CubeCell cell)
{
	const int stepG = size, stepB = size * size, diagonal = 1 + stepG + stepB;
	const float upper = greater(cell.r, cell.g), lower = lesser(cell.r, cell.g);
	const float most = greater(upper, cell.b), least = lesser(lower, cell.b);
	const float middle = greater(lower, lesser(upper, cell.b));
	const bool greenLeads = cell.g > cell.r;
	const int firstStep = pick(cell.b > upper, stepB, pick(greenLeads, stepG, 1));
	const int lastStep = pick(cell.b < lower, stepB, pick(greenLeads, 1, stepG));
	return table[cell.index] * (1 - most) + table[cell.index + firstStep] * (most - middle) +
	       table[cell.index + diagonal - lastStep] * (middle - least) + table[cell.index + diagonal] * least;
}

template <class Table> TW_INLINE Vec4 trilinear(const Table &table, int size, CubeCell cell)
{
	Vec4 planes[2];
	TW_UNROLL
	for (int b = 0; b < 2; b++) {
		const int near = cell.index + b * size * size, far = near + size;
		planes[b] =
			mix(mix(table[near], table[near + 1], cell.r), mix(table[far], table[far + 1], cell.r), cell.g);
	}
	return mix(planes[0], planes[1], cell.b);
}

template <class Table> TW_INLINE Vec4 interpolate(const Table &table, int size, CubeCell cell, Interpolation how)
{
	return how == Interpolation::Tetrahedral ? tetrahedral(table, size, cell) : trilinear(table, size, cell);
}

// The two curve entries around a value, mixed.
TW_INLINE Vec4 curvesAt(const LutStage &stage, const Vec4 *entries, float value)
{
	if (stage.kind == StageKind::Curves) {
		const float position = saturate(value) * float(stage.size - 1);
		const int index = int(lesser(position, float(stage.size - 2)));
		return mix(entries[index], entries[index + 1], position - float(index));
	}
	const float magnitude = lesser(greater(fabsf(value), 0), largestHalf - 1);
	int index = floatToHalf(magnitude);
	index -= int(halfToFloat(index) > magnitude);
	const float below = halfToFloat(index), above = halfToFloat(index + 1);
	index += value < 0 ? 0x8000 : 0;
	return mix(entries[index], entries[index + 1], (magnitude - below) / (above - below));
}

// The result's alpha has no meaning.
TW_INLINE Vec4 applyLut(const LutView &lut, Vec4 color, Interpolation how)
{
	for (int i = 0; i < lut.stageCount; i++) {
		const LutStage &stage = lut.stages[i];
		const Vec4 *entries = lut.table + stage.first;
		if (stage.kind == StageKind::Cube) {
			color = interpolate(entries, stage.size, findCell(saturate(color), stage.size), how);
		} else if (stage.kind == StageKind::Matrix) {
			const Vec3 turned = stage.matrix * rgb(color);
			color = lesser(greater(Vec4{turned.x, turned.y, turned.z, 0} + stage.offset, stage.low),
				       stage.high);
		} else {
			color = {curvesAt(stage, entries, color.x).x, curvesAt(stage, entries, color.y).y,
				 curvesAt(stage, entries, color.z).z, 0};
		}
	}
	return color;
}

} // namespace tintwarp
