// The source positions of two by two output pixels, from their tile's patch.
#pragma once

#include "kernels/sampling/patch.h"

namespace tintwarp {

// Two by two output pixels, in reading order.
template <class Real> struct Quad {
	Real x[4], y[4];

	TW_INLINE Point<Real> at(int i) const { return {x[i], y[i]}; }
	TW_INLINE void set(int i, Point<Real> position) { x[i] = position.x, y[i] = position.y; }
	TW_INLINE Point<Real> footprint() const { return tintwarp::footprint(at(1) - at(0), at(2) - at(0)); }
	TW_INLINE Point<Real> filterWidth() const { return tintwarp::filterWidth(footprint()); }

	// How far apart the positions lie.
	TW_INLINE Point<Real> spread() const { return {spreadOf(x), spreadOf(y)}; }
	static TW_INLINE Real spreadOf(const Real (&v)[4])
	{
		return maximum(maximum(v[0], v[1]), maximum(v[2], v[3])) -
		       minimum(minimum(v[0], v[1]), minimum(v[2], v[3]));
	}
};

// A factor for each of them.
template <class Real> struct QuadValues {
	Real at[4] = {1, 1, 1, 1};

	TW_INLINE bool areAllOne() const { return allOf(at[0] == 1 && at[1] == 1 && at[2] == 1 && at[3] == 1); }
};

template <class Real> TW_INLINE Point<Real> centreInQuad(Point<Real> corner, int i)
{
	return corner + Vec2{float(i & 1) + 0.5f, float(i >> 1) + 0.5f};
}

// The quads of a tile's columns `column` and `column + 1`.
template <class Real> struct QuadColumn {
	Parabola<Real> left, right;

	TW_INLINE QuadColumn(const Patch &patch, LanesOf<Real, int> column)
		: left(patch.columnAt(Real(column) * (1 / tileHalfSize().x) - 1)),
		  right(patch.columnAt(Real(column + 1) * (1 / tileHalfSize().x) - 1))
	{
	}

	TW_INLINE Quad<Real> at(int row) const
	{
		const float step = 1 / tileHalfSize().y, upper = float(row) * step - 1, lower = upper + step;
		const Point<Real> a = left.at(upper), b = right.at(upper), c = left.at(lower), d = right.at(lower);
		return {{a.x, b.x, c.x, d.x}, {a.y, b.y, c.y, d.y}};
	}
};

// The two ways from an output position to the pinned picture.
struct ThroughPin {
	const Geometry &geometry;
	template <class Real> TW_INLINE FramePosition<Real> operator()(Point<Real> output) const
	{
		return pinnedPosition(geometry, output);
	}
};
struct ThroughPinAndGrid {
	const Geometry &geometry;
	template <class Real> TW_INLINE FramePosition<Real> operator()(Point<Real> output) const
	{
		return framePosition(geometry, output);
	}
};

// One quad of any patch.
template <class Real> struct PatchQuad {
	Quad<Real> quad;
	QuadValues<Real> intensity;
	bool fits = true;     // the patch holds for it; only a rough map can stray
	bool undrawn = false; // such a map draws none of it

	// Its top left pixel is `corner` in the frame, and lies in `column` and `row` of the tile. `toFrame` is one of
	// the two above.
	template <class Function>
	TW_INLINE PatchQuad(const Geometry &geometry, const Patch &patch, Point<Real> corner, LanesOf<Real, int> column,
			    int row, Function toFrame)
	{
		if (hasRoughWarp(geometry)) {
			followMap(geometry, patch, corner, toFrame);
			return;
		}
		quad = QuadColumn<Real>(patch, column).at(row);
		if (patch.polar) {
			const PolarPlane plane = patch.polarPlane(geometry.source);
			TW_UNROLL
			for (int i = 0; i < 4; i++)
				quad.set(i, plane.toSource(quad.at(i)));
		}
	}

private:
	template <class Function>
	TW_INLINE void followMap(const Geometry &geometry, const Patch &patch, Point<Real> corner, Function toFrame)
	{
		// The branches of these stay out of the loop below, so that all its reads can be in flight at once.
		FramePosition<Real> frame[4];
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			frame[i] = toFrame(centreInQuad(corner, i));
		Real leastDrawn = 1, mostDrawn = 0, farthest = 0;
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			const auto entry = sampleWarp<Real>(geometry.warp, {frame[i].x, frame[i].y});
			const Point<Real> inDomain =
				(Point<Real>{entry.x, entry.y} - patch.domainCentre) * patch.domainScale;
			quad.set(i, patch.columnAt(inDomain.x).at(inDomain.y));
			intensity.at[i] = entry.z;
			leastDrawn = minimum(entry.w, leastDrawn);
			mostDrawn = maximum(entry.w, mostDrawn);
			farthest = maximum(maximum(fabsf(inDomain.x), fabsf(inDomain.y)), farthest);
		}
		// The footprint does not see the fourth pixel, and the spread does.
		const Vec2 largest = patch.largestFootprint, widest = largest * (spreadForTwoSpareTaps / mildShrink);
		const Point<Real> span = quad.footprint(), spread = quad.spread();
		fits = allOf(leastDrawn > nearlyOpaque && farthest <= 1 && span.x < largest.x && span.y < largest.y &&
			     spread.x < widest.x && spread.y < widest.y);
		undrawn = allOf(mostDrawn <= coverageRounding);
	}
};

// Where a filter's taps stop, as in ClampedTaps.
struct TapLimits {
	Rect rect;
	int period;

	static TW_INLINE TapLimits ofPatch(const Camera &camera, const Patch &patch)
	{
		return {patch.chart, sidesMeet(camera) ? patch.chart.width() : 0};
	}
	static TW_INLINE TapLimits ofFrame(Size frame) { return {{0, 0, frame.width, frame.height}, 0}; }
};

template <class Source> TW_INLINE ClampedTaps<Source> tapsOf(const Source &source, TapLimits limits)
{
	return {source, limits.rect, limits.period};
}

} // namespace tintwarp
