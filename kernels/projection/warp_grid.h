// The warp grid: a spline that shifts each position of the picture, and its inverse, which a pixel needs.
// Source: the uniform cubic B-spline, whose weights are Cox and de Boor's for evenly spaced knots.
// Shaders share this header; see glsl/sources.cpp.
#pragma once

#include "kernels/lanes.h"

namespace tintwarp {

inline constexpr int mostGridPoints = 17; // along each side

// The spline's coefficients are shifts, in x and y, as parts of the picture. There is one for each point of the grid,
// in reading order, with a ring of further ones round them.
struct GridView {
	int columns, rows; // of points; 0 for no grid
	bool curved;       // otherwise the lines between points are straight
#ifndef TW_GLSL
	const Vec4 *coefficients;

	TW_INLINE int coefficientCount() const { return (columns + 2) * (rows + 2); }
#endif
};

#ifndef TW_GLSL
TW_INLINE Vec4 gridCoefficient(const GridView &grid, int index)
{
	return grid.coefficients[index];
}
#else
#define gridCoefficient(grid, index) texelFetch(gridCoefficients, index)
#endif

// Of the four coefficients round a position that lies a part `t` of the way from the second to the third.
struct SplineWeights {
	Vec4 value, slope;
};

TW_INLINE SplineWeights splineWeights(float t, bool curved)
{
	const float s = 1 - t;
	if (!curved)
		return SplineWeights{Vec4{0, s, t, 0}, Vec4{0, -1, 1, 0}};
	return SplineWeights{Vec4{s * s * s, (3 * t - 6) * t * t + 4, (3 * s - 6) * s * s + 4, t * t * t} * (1.f / 6),
			     Vec4{-s * s, (3 * t - 4) * t, (4 - 3 * s) * s, t * t} * 0.5f};
}

TW_INLINE Vec4 weighted(Vec4 weights, Vec4 a, Vec4 b, Vec4 c, Vec4 d)
{
	return a * weights.x + b * weights.y + c * weights.z + d * weights.w;
}

// A row's shift in x and y, and that shift's slope across the row in z and w.
TW_INLINE Vec4 alongGridRow(const GridView &grid, int first, SplineWeights weights)
{
	const Vec4 a = gridCoefficient(grid, first), b = gridCoefficient(grid, first + 1),
		   c = gridCoefficient(grid, first + 2), d = gridCoefficient(grid, first + 3);
	const Vec4 shift = weighted(weights.value, a, b, c, d), slope = weighted(weights.slope, a, b, c, d);
	return Vec4{shift.x, shift.y, slope.x, slope.y};
}

// Where a position of the picture lands, and the slopes of that.
struct Warped {
	Vec2 position, across, down;
	Vec2 innerAcross, innerDown; // the slopes at the nearest position inside the picture
};

// Past the picture's edge, the shift stays what it is at that edge.
TW_INLINE Warped warpByGrid(const GridView &grid, Vec2 unit)
{
	const Vec2 cells = Vec2{float(grid.columns - 1), float(grid.rows - 1)};
	const Vec2 inside = Vec2{saturate(unit.x), saturate(unit.y)}, at = inside * cells;
	const int column = clamp(int(at.x), 0, grid.columns - 2), row = clamp(int(at.y), 0, grid.rows - 2);
	const SplineWeights across = splineWeights(at.x - float(column), grid.curved),
			    down = splineWeights(at.y - float(row), grid.curved);
	const int stride = grid.columns + 2, first = row * stride + column;
	const Vec4 a = alongGridRow(grid, first, across), b = alongGridRow(grid, first + stride, across),
		   c = alongGridRow(grid, first + 2 * stride, across),
		   d = alongGridRow(grid, first + 3 * stride, across);
	const Vec4 value = weighted(down.value, a, b, c, d), slope = weighted(down.slope, a, b, c, d);
	const Vec2 innerAcross = Vec2{1, 0} + Vec2{value.z, value.w} * cells.x,
		   innerDown = Vec2{0, 1} + Vec2{slope.x, slope.y} * cells.y;
	return Warped{unit + Vec2{value.x, value.y}, inside.x == unit.x ? innerAcross : Vec2{1, 0},
		      inside.y == unit.y ? innerDown : Vec2{0, 1}, innerAcross, innerDown};
}

TW_INLINE float areaBetween(Vec2 across, Vec2 down)
{
	return across.x * down.y - across.y * down.x;
}

// What the grid multiplies areas by. A grid counts as folded where that is under leastGridArea.
TW_INLINE float areaScale(Warped warped)
{
	return areaBetween(warped.across, warped.down);
}
inline constexpr float leastGridArea = 0.02f;

// The step in the picture that these slopes turn into `wanted`.
TW_INLINE Vec2 stepFor(Vec2 across, Vec2 down, Vec2 wanted)
{
	return Vec2{wanted.x * down.y - wanted.y * down.x, wanted.y * across.x - wanted.x * across.y} *
	       (1 / maximum(areaBetween(across, down), leastGridArea));
}

// In x and y, the position of the picture that lands on `target`. z is 1 if there is one, else -1.
// This is Newton's method, which takes back half of any step that makes matters worse. Three steps are usual.
TW_OUTLINE Vec3 unwarpByGrid(const GridView &grid, Vec2 target)
{
	// A 25th of a pixel at 4K, which the step that follows all but removes.
	constexpr float closeEnough = 1e-5f;
	constexpr float farOff = 0.003f;
	constexpr int mostSteps = 40;
	Vec2 unit = target, change = Vec2{0, 0};
	float nearest = 1e9f;
	TW_ROLLED
	for (int i = 0; i < mostSteps; i++) {
		const Warped warped = warpByGrid(grid, unit);
		const Vec2 miss = target - warped.position;
		const float gap = fabsf(miss.x) + fabsf(miss.y);
		// On a crease, even the shortest step may lead uphill. The slopes of its far side then take over.
		if (gap >= nearest && fabsf(change.x) + fabsf(change.y) > gap / 8) {
			change = change * 0.5f;
			unit = unit - change;
			continue;
		}
		nearest = gap;
		change = stepFor(warped.across, warped.down, miss);
		// From far off, the slopes may be those of a tight spot that the way only passes through.
		if (gap > farOff && length(change) > 2 * gap)
			change = change * (2 * gap / length(change));
		unit = unit + change;
		if (gap < closeEnough) {
			// Past an edge, the result goes on with the slopes inside it. No patch could follow a crease
			// there.
			const Vec2 inside = Vec2{saturate(unit.x), saturate(unit.y)};
			unit = inside + stepFor(warped.innerAcross, warped.innerDown, unit - inside);
			return Vec3{unit.x, unit.y, 1};
		}
	}
	return Vec3{unit.x, unit.y, -1};
}

} // namespace tintwarp
