// A colour LUT as a chain of matrix, curve and cube stages, and its evaluation.
#pragma once

#include "kernels/color/half.h"
#include "kernels/color/lut_kinds.h"
#include "kernels/lanes.h"

namespace tintwarp {

struct LutStage {
	StageKind kind;
	int size;       // of curves or a cube
	uint32_t first; // where this stage's entries start in the LUT's table
	// For a Matrix stage.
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
template <class Real> struct CubeCell {
	LanesOf<Real, int> index;
	Real r, g, b;
};

// `color` must lie in 0 to 1.
template <class Rgba> TW_INLINE CubeCell<RealOf<Rgba>> findCell(Rgba color, int size)
{
	// A channel of exactly 1 would land on the last entry, and its cell would reach past the end of the table. A
	// scale that is smaller by a few float steps keeps it inside the last cell, which saves clamping three indices.
	const float scale = float(size - 1) * (1 - 0x1p-21f);
	const auto r = floorOf(color.x, scale), g = floorOf(color.y, scale), b = floorOf(color.z, scale);
	const auto side = uint32_t(size);
	const auto index = r.biased + side * (g.biased + side * b.biased) - floorBias * (1 + side + side * side);
	return {LanesOf<RealOf<Rgba>, int>(index), color.x * scale - r.real, color.y * scale - g.real,
		color.z * scale - b.real};
}

// Tetrahedral interpolation mixes the four corners on a walk from the cell's first corner to its last, along the axes
// in order of falling fraction. Source: the six cases in OpenColorIO's Lut3DOpGPU.cpp, here sorted without branches.
template <class Rgba, class Real>
TW_INLINE Rgba mixAlongWalk(CubeCell<Real> cell, Rgba first, Rgba second, Rgba third, Rgba last)
{
	const Real upper = maximum(cell.r, cell.g), lower = minimum(cell.r, cell.g);
	const Real most = maximum(upper, cell.b), least = minimum(lower, cell.b);
	const Real middle = maximum(lower, minimum(upper, cell.b));
	return first * (1 - most) + second * (most - middle) + third * (middle - least) + last * least;
}

// The indices of the corners on that walk.
template <class Real> struct Walk {
	LanesOf<Real, int> first, second, third, last;
};

template <class Real> TW_INLINE Walk<Real> walkThrough(CubeCell<Real> cell, int size)
{
	using Int = LanesOf<Real, int>;
	const Int stepR = 1, stepG = size, stepB = size * size, last = cell.index + (1 + size + size * size);
	const auto greenLeads = cell.g > cell.r;
	const Int firstStep = select(cell.b > maximum(cell.r, cell.g), stepB, select(greenLeads, stepG, stepR));
	const Int lastStep = select(cell.b < minimum(cell.r, cell.g), stepB, select(greenLeads, stepR, stepG));
	return {cell.index, cell.index + firstStep, last - lastStep, last};
}

// `table[index]` gives a Vec4.
template <class Table, class Real> TW_INLINE auto tetrahedral(const Table &table, int size, CubeCell<Real> cell)
{
	const Walk<Real> walk = walkThrough(cell, size);
	return mixAlongWalk(cell, entryAt(table, walk.first), entryAt(table, walk.second), entryAt(table, walk.third),
			    entryAt(table, walk.last));
}

template <class Table, class Real> TW_INLINE auto trilinear(const Table &table, int size, CubeCell<Real> cell)
{
	LanesOf<Real, Vec4> planes[2];
	TW_UNROLL
	for (int b = 0; b < 2; b++) {
		const auto near = cell.index + b * size * size, far = near + size;
		planes[b] = mix(mix(entryAt(table, near), entryAt(table, near + 1), cell.r),
				mix(entryAt(table, far), entryAt(table, far + 1), cell.r), cell.g);
	}
	return mix(planes[0], planes[1], cell.b);
}

template <class Table, class Real>
TW_INLINE auto interpolate(const Table &table, int size, CubeCell<Real> cell, Interpolation how)
{
	return how == Interpolation::Tetrahedral ? tetrahedral(table, size, cell) : trilinear(table, size, cell);
}

// The two curve entries around a value, mixed.
template <class Real> TW_INLINE LanesOf<Real, Vec4> curvesAt(const LutStage &stage, const Vec4 *entries, Real value)
{
	using Int = LanesOf<Real, int>;
	Int index;
	Real past;
	if (stage.kind == StageKind::Curves) {
		const Real position = saturate(value) * float(stage.size - 1);
		index = Int(minimum(position, float(stage.size - 2)));
		past = position - Real(index);
	} else {
		// The index is the bits of the half at or below the magnitude; 0x8000 is a half's sign bit.
		const Real magnitude = minimum(maximum(fabsf(value), 0), largestHalf - 1);
		index = Int(floatToHalf(magnitude));
		index = select(halfToFloat(index) > magnitude, index - 1, index);
		const Real below = halfToFloat(index), above = halfToFloat(index + 1);
		index = select(value < 0, index + 0x8000, index);
		past = (magnitude - below) / (above - below);
	}
	return mix(entryAt(entries, index), entryAt(entries + 1, index), past);
}

// The result's alpha has no meaning.
template <class Rgba> TW_INLINE Rgba applyLut(const LutView &lut, Rgba color, Interpolation how)
{
	for (int i = 0; i < lut.stageCount; i++) {
		const LutStage &stage = lut.stages[i];
		const Vec4 *entries = lut.table + stage.first;
		if (stage.kind == StageKind::Cube)
			color = interpolate(entries, stage.size, findCell(saturate(color), stage.size), how);
		else if (stage.kind == StageKind::Matrix)
			color = minimum(maximum(transformed(stage.matrix, color) + stage.offset, stage.low),
					stage.high);
		else
			color = {curvesAt(stage, entries, color.x).x, curvesAt(stage, entries, color.y).y,
				 curvesAt(stage, entries, color.z).z, 0};
		color = withAlpha(color, 0); // lets the compiler drop the stage's arithmetic on alpha
	}
	return color;
}

} // namespace tintwarp
