// The whole way from an output position to a source position: corner pin, warp grid, warp map, reframing, view,
// rotation, source.
#pragma once

#include "kernels/projection/camera.h"
#include "kernels/projection/warp_grid.h"

namespace tintwarp {

// See WarpMap for the entries' meaning. No entries means no warp.
struct WarpView {
	const Vec4 *entries;
	Size size;
	bool isMesh;   // its outer entries lie on the edges; an image's lie half a cell inside
	bool isSmooth; // it only moves pixels, and hides no detail between a tile's control points
};

struct Geometry {
	Mat3 frameFromOutput; // pixels to 0..1 across the pinned picture; projective
	bool pinned;          // otherwise that matrix only scales, and there is no grid
	GridView grid;
	WarpView warp;
	// From the frame to the view's picture, both 0 to 1: a projector's slice, the mirror, and the quad. Projective.
	Mat3 viewFromFrame;
	bool reframed;  // otherwise that matrix is not used
	bool overhangs; // the quad reaches past the view's picture, whose outline then shows
	Camera view;    // its model is None where the frame maps straight to the source
	Mat3 rotation;  // from the view's rays to the source's
	Camera source;
};

// An output position, followed through the warps to the view's picture.
struct ViewPoint {
	Vec2 unit; // from 0 to 1 across that picture
	// Along each axis, the distance inside the nearest outline so far, as a part of its picture. A pixel on an
	// outline is half covered, whereas one on a SoftOptional's limit is not covered at all.
	Vec2 outline;
	float opacity, intensity; // the warp map's
};

// The same, followed on to the source.
struct SourcePoint : ImagePoint {
	Vec2 outline;
	float opacity, intensity;
};

template <class Position> TW_INLINE bool isWithinOutlines(const SoftOptional<Position> &point)
{
	return point && point->outline.x >= 0 && point->outline.y >= 0;
}

// No source position lies further than this from 0, so that rounding one to an integer is safe.
inline constexpr float farthestPixel = 1e6f;

TW_INLINE bool isSafe(Vec2 pixel)
{
	return fabsf(pixel.x) < farthestPixel && fabsf(pixel.y) < farthestPixel;
}

// Narrows `outline` by a picture in which the position is `unit`.
template <class Real> TW_INLINE Point<Real> nearerEdge(Point<Real> outline, Point<Real> unit)
{
	return {minimum(minimum(unit.x, 1 - unit.x), outline.x), minimum(minimum(unit.y, 1 - unit.y), outline.y)};
}

// The distance of a source position from those of the source's edges that do not join another.
template <class Real> TW_INLINE Point<Real> sourceOutline(const Camera &source, Point<Real> pixel, Point<Real> outline)
{
	if (source.edges != Edges::Outline && source.edges != Edges::Ring)
		return outline;
	const Point<Real> nearer = nearerEdge(outline, unitIn(source.rect, pixel));
	return {source.edges == Edges::Ring ? outline.x : nearer.x, nearer.y};
}

// From 0 to 1 across a picture.
template <class Real> struct FramePosition {
	Real x, y;
	Real z; // above 0 where there is such a position, as on the picture's side of a perspective's horizon
};

// Through the corner pin.
template <class Real> TW_INLINE FramePosition<Real> pinnedPosition(const Geometry &geometry, Point<Real> output)
{
	const auto frame = transformed(geometry.frameFromOutput, LanesOf<Real, Vec4>{output.x, output.y, 1, 0});
	if (!geometry.pinned)
		return {frame.x, frame.y, frame.z};
	return {frame.x / frame.z, frame.y / frame.z, frame.z};
}

// Through the corner pin and the grid.
template <class Real = float> TW_INLINE FramePosition<Real> framePosition(const Geometry &geometry, Point<Real> output)
{
	const FramePosition<Real> frame = pinnedPosition(geometry, output);
	if (geometry.grid.columns == 0)
		return frame;
	const auto unwarped =
		eachLane([&](Vec2 one) { return unwarpByGrid(geometry.grid, one); }, Point<Real>{frame.x, frame.y});
	return {unwarped.x, unwarped.y, minimum(frame.z, unwarped.z)};
}

TW_INLINE FramePosition<float> reframe(const Geometry &geometry, Vec2 frame)
{
	const Vec3 view = geometry.viewFromFrame * Vec3{frame.x, frame.y, 1};
	return {view.x / view.z, view.y / view.z, view.z};
}

// A warp map's coverage this near to 0 or 1 counts as 0 or 1.
inline constexpr float coverageRounding = 1e-3f;

// Bilinear. Entries are weighted by coverage, since one that is not drawn may hold any position.
template <class Real> TW_INLINE LanesOf<Real, Vec4> sampleWarp(const WarpView &warp, Point<Real> unit)
{
	const Vec2 size = {float(warp.size.width), float(warp.size.height)};
	const float inset = warp.isMesh ? 0 : 0.5f;
	const Point<Real> at = unit * (warp.isMesh ? size - Vec2{1, 1} : size) - Vec2{inset, inset};
	const Floor<Real> x = floorOf(minimum(maximum(at.x, 0), size.x - 2)),
			  y = floorOf(minimum(maximum(at.y, 0), size.y - 2));
	const Real across = at.x - x.real, down = at.y - y.real;
	const auto upper = y.integer() * warp.size.width + x.integer(), lower = upper + warp.size.width;
	const auto weighted = [](LanesOf<Real, Vec4> entry, Real weight)
				      TW_INLINE_LAMBDA { return withAlpha(entry, 1) * (entry.w * weight); };
	const auto sum = weighted(entryAt(warp.entries, upper), (1 - across) * (1 - down)) +
			 weighted(entryAt(warp.entries + 1, upper), across * (1 - down)) +
			 weighted(entryAt(warp.entries, lower), (1 - across) * down) +
			 weighted(entryAt(warp.entries + 1, lower), across * down);
	// A mesh draws a cell only if all its corners are drawn.
	const float leastDrawn = warp.isMesh ? 1 - coverageRounding : 0;
	return withAlpha(sum * (1 / sum.w), select(sum.w < leastDrawn, Real(0), sum.w));
}

// Through the warp map. In this step and the next two, the work is done even if an earlier step found nothing, so that
// a GPU's threads stay together.
TW_INLINE SoftOptional<ViewPoint> warpedPoint(const Geometry &geometry, FramePosition<float> frame)
{
	ViewPoint point = {{frame.x, frame.y}, {1, 1}, 1, 1};
	bool drawn = frame.z > 0;
	if (geometry.pinned)
		point.outline = nearerEdge(point.outline, point.unit);
	if (geometry.warp.entries) {
		const Vec4 entry = sampleWarp(geometry.warp, point.unit);
		point.unit = {entry.x, entry.y};
		point.outline = nearerEdge(point.outline, point.unit);
		point.opacity = saturate(entry.w);
		point.intensity = entry.z;
		drawn &= entry.w > coverageRounding;
	}
	return {point, presentIf(drawn)};
}

TW_INLINE SoftOptional<ViewPoint> reframedPoint(const Geometry &geometry, SoftOptional<ViewPoint> warped)
{
	if (!geometry.reframed)
		return warped;
	ViewPoint point = warped.unchecked;
	const auto view = reframe(geometry, point.unit);
	point.unit = {view.x, view.y};
	if (geometry.overhangs)
		point.outline = nearerEdge(point.outline, point.unit);
	return {point, presentIf(warped && view.z > 0)};
}

// Through the view, the rotation and the source's camera.
TW_INLINE SoftOptional<SourcePoint> sourcePoint(const Geometry &geometry, SoftOptional<ViewPoint> inView, int chart)
{
	auto [point, margin] = inView;
	ImagePoint image = {pointIn(geometry.source.rect, point.unit)};
	if (geometry.view.model != Projection::None) {
		const OptionalRay ray = viewRay(geometry.view, pointIn(geometry.view.rect, point.unit));
		const OptionalPoint landed = project(geometry.source, geometry.rotation * ray.unchecked, chart);
		image = landed.unchecked;
		point.outline = sourceOutline(geometry.source, image.pixel, point.outline);
		margin = minimum(minimum(landed.margin, ray.margin), margin);
	}
	if (!isSafe(image.pixel))
		margin = presentIf(false);
	return {{image, point.outline, point.opacity, point.intensity}, margin};
}

TW_INLINE SoftOptional<ViewPoint> viewPoint(const Geometry &geometry, Vec2 output)
{
	return reframedPoint(geometry, warpedPoint(geometry, framePosition(geometry, output)));
}

// The source position that an output position shows. It is a call, since it holds the code of every model.
TW_OUTLINE SoftOptional<SourcePoint> locate(const Geometry &geometry, Vec2 output, int chart)
{
	return sourcePoint(geometry, viewPoint(geometry, output), chart);
}

TW_INLINE bool sidesMeet(const Camera &camera)
{
	return camera.edges == Edges::Ring || camera.edges == Edges::Sphere;
}

// The step between two source positions, the short way round a source whose sides meet.
TW_INLINE Vec2 sourceStep(const Camera &source, Vec2 from, Vec2 to)
{
	const auto period = float(source.rect.width());
	const float turns = (to.x - from.x) * (sidesMeet(source) ? 1 / period : 0);
	return to - from - Vec2{period * floorOf(turns + 0.5f).real, 0};
}

} // namespace tintwarp
