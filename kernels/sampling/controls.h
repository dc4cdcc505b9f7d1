// The few points of a tile at which the mapping is worked out in full, and what they tell of the pixels between them.
#pragma once

#include "kernels/color/alpha.h"
#include "kernels/plan.h"
#include "kernels/sampling/pattern.h"

namespace tintwarp {

inline constexpr int tileWidth = 32, tileHeight = 16;

// Where a warp map does not fit a patch, a strip of this many rows is traced. It is the same on every back end, so that
// they give the same picture.
inline constexpr int stripHeight = 4;

// Nine on a grid, to fit a Patch to, then four to check it.
inline constexpr int controlsInPatch = 13;

// A control point's position, from -1 to 1 between the centres of the tile's outer pixels.
TW_INLINE Vec2 controlPosition(int control)
{
	// A parabola through -1, 0 and 1 misses a cubic by a multiple of t^3 - t, which peaks at 1 / sqrt(3).
	constexpr float worst = 0.57735f;
	const int column = control % 3, row = control / 3;
	return control < 9 ? Vec2{float(column - 1), float(row - 1)}
			   : Vec2{control & 1 ? worst : -worst, control & 2 ? worst : -worst};
}

TW_INLINE Vec2 tileHalfSize()
{
	return {(tileWidth - 1) / 2.f, (tileHeight - 1) / 2.f};
}

struct alignas(8) ControlPoint {
	Vec2 position; // as far as it has been followed
	// Three distances inside a limit, each in a unit of its own.
	float margin;  // a SoftOptional's; not above 0 either where two charts are mixed, or a warp map is translucent
	float outline; // of a pinned picture, a warp map and a quad; 0 where that is not known
	float unblended; // of the part of the picture that no edge blend reaches
	int chart;
};

// The range of one of those distances over a tile's control points.
struct Clearance {
	float least = 1e9f, most = -1e9f;

	TW_INLINE Clearance(const ControlPoint *controls, float ControlPoint::*distance)
	{
		TW_UNROLL
		for (int i = 0; i < controlsInPatch; i++) {
			least = minimum(controls[i].*distance, least);
			most = maximum(controls[i].*distance, most);
		}
	}

	// The spread is the change over most of a tile, so a quarter of it puts the limit several pixels away.
	TW_INLINE bool isInside() const { return least > (most - least) / 4; }
	// This needs more, since the picture's corner may reach in between two points.
	TW_INLINE bool isOutside() const { return most < (least - most) / 2; }
};

// The first half of the way: through the corner pin, the grid and the warp map.
TW_INLINE ControlPoint startControl(const Plan &plan, int left, int top, int control)
{
	const Vec2 centre = {float(left) + tileWidth / 2.f, float(top) + tileHeight / 2.f};
	const auto frame = framePosition(plan.geometry, centre + controlPosition(control) * tileHalfSize());
	const auto [point, margin] = warpedPoint(plan.geometry, frame);
	const Vec4 widths = plan.blend.widths;
	const auto past = [](float inside, float width) { return width > 0 ? inside - width : 1; };
	return {point.unit, point.opacity > nearlyOpaque ? margin : presentIf(false),
		frame.z > 0 ? minimum(point.outline.x, point.outline.y) : 0,
		minimum(minimum(past(frame.x, widths.x), past(frame.y, widths.y)),
			minimum(past(1 - frame.x, widths.z), past(1 - frame.y, widths.w)))};
}

// The second half: on to the source, or to the test picture that takes its place.
TW_INLINE ControlPoint finishControl(const Plan &plan, ControlPoint control)
{
	const Vec2 outline = {control.outline, control.outline};
	const auto view = reframedPoint(plan.geometry, {{control.position, outline, 1, 1}, control.margin});
	const auto [point, margin] = plan.pattern == Pattern::Off ? sourcePoint(plan.geometry, view, anyChart)
								  : patternPoint(plan.geometry, plan.pattern, view);
	// A patch fades at the source's own outline, but not at a test picture's.
	const Vec2 nearest = plan.pattern == Pattern::Off ? view.unchecked.outline : point.outline;
	const bool known = plan.pattern == Pattern::Off ? bool(view) : margin > 0;
	return {point.pixel, point.share == 1 ? margin : presentIf(false), known ? minimum(nearest.x, nearest.y) : 0,
		control.unblended, point.chart};
}

TW_INLINE bool hasRoughWarp(const Geometry &geometry)
{
	return geometry.warp.entries && !geometry.warp.isSmooth;
}

// A rough map may have detail between any points, so each pixel reads it for itself. The rest of the mapping is still
// smooth, and a patch is fitted to that alone: over this box round where the map sends the tile.
struct WarpDomain {
	Vec2 centre, half;
	Vec2 across, down; // the mean step for an output pixel, in halves
	bool undrawn;      // the map drew none of the control points

	// From control points that are half way.
	static TW_INLINE WarpDomain around(const ControlPoint *controls)
	{
		Vec2 low = controls[0].position, high = low;
		TW_UNROLL
		for (int i = 1; i < controlsInPatch; i++) {
			low = minimum(controls[i].position, low);
			high = maximum(controls[i].position, high);
		}
		// With room for the map to bulge between the points, and some size if it is constant.
		constexpr float room = 1.25f, leastHalf = 1e-5f;
		const Vec2 half = (high - low) * (room / 2) + Vec2{leastHalf, leastHalf};
		return {(low + high) * 0.5f, half,
			(controls[5].position - controls[3].position) / half * (0.5f / tileHalfSize().x),
			(controls[7].position - controls[1].position) / half * (0.5f / tileHalfSize().y),
			Clearance(controls, &ControlPoint::margin).most <= 0};
	}

	// Moves a control point that is half way to its place in the box.
	TW_INLINE ControlPoint place(ControlPoint point, int control) const
	{
		point.position = centre + controlPosition(control) * half;
		const Vec2 outline = nearerEdge({point.outline, point.outline}, point.position);
		point.outline = minimum(outline.x, outline.y);
		return point;
	}
};

} // namespace tintwarp
