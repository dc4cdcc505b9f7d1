// Nearly everywhere, the mapping is smooth enough to work out at a few points of a tile and interpolate between
// them. A Patch is that interpolation, checked against further points to a hundredth of a pixel.
#pragma once

#include "kernels/sampling/controls.h"
#include "kernels/sampling/polar.h"

namespace tintwarp {

template <class Real> struct Parabola {
	Point<Real> constant, linear, square;

	template <class Time> TW_INLINE auto at(Time t) const
	{
		const Point<Time> both = {t, t};
		return constant + (linear + square * both) * both;
	}
};

TW_INLINE Parabola<float> parabolaThrough(Vec2 before, Vec2 middle, Vec2 after)
{
	return {middle, (after - before) * 0.5f, (after + before) * 0.5f - middle};
}

// How a tile is sampled, from the most general way to the fastest.
enum class PatchKind {
	Steep,   // as Traced, and so near to a pole that many pixels are exact
	Traced,  // no patch fits, so each pixel is traced to the source on its own
	Empty,   // wholly off the source
	Pattern, // a test picture takes the place of the source
	Widened, // the view may shrink the source, so that the filter widens
	Plain,   // the filter has its own width
	Narrow,  // as Plain, and a quad's positions lie within one source pixel, so its window is smaller
};

enum class Outline : uint8_t { None, OfPin, OfSource };

// A biquadratic from a position in the tile, or under a rough map in its domain, to one in the source. A quad is two by
// two output pixels.
struct alignas(16) Patch {
	PatchKind kind;
	Outline fadesAt;         // the one that is near, if any
	bool interior;           // no filter reaches past the chart, but where the frame ends and its edge repeats
	bool blended;            // an edge blend is near
	bool onlyGraded;         // no outline, blend, black lift or dither follows the grade
	bool needsFrame;         // its outline or blend needs its pixels followed through the corner pin and the grid
	bool polar;              // it gives positions on polarPlane()
	Rect chart;              // the pixels of the chart that the tile reads
	LensGain gain;           // that chart's
	Vec2 origin;             // the source position of the centre
	Vec2 reach;              // how far from the origin a filter reads, but for rounding
	Parabola<float> rows[3]; // the terms of the parabola down the tile, each a parabola across it
	// Under a rough map, the patch holds for a quad that lies in its domain, and is smaller than this in the
	// source.
	Vec2 domainCentre, domainScale, largestFootprint;

	template <class Real> TW_INLINE Parabola<Real> columnAt(Real across) const
	{
		return {origin + rows[0].at(across), rows[1].at(across), rows[2].at(across)};
	}

	TW_INLINE bool hasGain() const { return gain.atCentre != 1 || gain.rise != 0; }
	TW_INLINE PolarPlane polarPlane(const Camera &source) const { return PolarPlane::about(source.rect, origin); }

	// From the sizes of the terms.
	TW_INLINE TileBounds bounds() const
	{
		const auto size = [](Vec2 v) { return Vec2{fabsf(v.x), fabsf(v.y)}; };
		Vec2 across = {0, 0}, down = {0, 0}, extent = {0, 0};
		TW_UNROLL
		for (int i = 0; i < 3; i++) {
			across = across + size(rows[i].linear) + size(rows[i].square) * 2;
			const Vec2 largest = size(rows[i].constant) + size(rows[i].linear) + size(rows[i].square);
			down = down + largest * float(i);
			extent = extent + largest;
		}
		return {extent, across * (1 / tileHalfSize().x), down * (1 / tileHalfSize().y)};
	}
};

// How far apart a quad's positions may lie, in source pixels, to share a window that is one or two pixels wider than
// the filter. Each stops 0.02 short, to leave room for rounding and snapping.
inline constexpr float spreadForOneSpareTap = 0.98f, spreadForTwoSpareTaps = 1.98f;

// Sets a patch's origin and rows. Returns whether they meet the further control points.
TW_INLINE bool fitBiquadratic(Patch &patch, const Plan &plan, const ControlPoint *controls)
{
	constexpr float tolerancePx = 0.01f;
	patch.origin = controls[4].position;
	Vec2 at[controlsInPatch];
	int otherCharts = 0;
	TW_UNROLL
	for (int i = 0; i < controlsInPatch; i++) {
		otherCharts |= controls[i].chart ^ controls[0].chart;
		at[i] = plan.pattern == Pattern::Off
				? sourceStep(plan.geometry.source, patch.origin, controls[i].position)
				: controls[i].position - patch.origin;
	}
	const Parabola<float> a = parabolaThrough(at[0], at[3], at[6]), b = parabolaThrough(at[1], at[4], at[7]),
			      c = parabolaThrough(at[2], at[5], at[8]);
	patch.rows[0] = parabolaThrough(a.constant, b.constant, c.constant);
	patch.rows[1] = parabolaThrough(a.linear, b.linear, c.linear);
	patch.rows[2] = parabolaThrough(a.square, b.square, c.square);
	TW_UNROLL
	for (int i = 9; i < controlsInPatch; i++) {
		const Vec2 miss = patch.columnAt(controlPosition(i).x).at(controlPosition(i).y) - patch.origin - at[i];
		if (!(dot(miss, miss) < tolerancePx * tolerancePx))
			return false;
	}
	return otherCharts == 0;
}

// The same, in the source or else on a polar plane, to which it then moves the control points.
TW_INLINE bool fitInEitherPlane(Patch &patch, const Plan &plan, ControlPoint *controls)
{
	const Camera &source = plan.geometry.source;
	TW_ROLLED
	while (!fitBiquadratic(patch, plan, controls)) {
		if (patch.polar || source.edges != Edges::Sphere || plan.pattern != Pattern::Off ||
		    hasRoughWarp(plan.geometry))
			return false;
		patch.polar = true;
		const PolarPlane plane = patch.polarPlane(source);
		TW_ROLLED
		for (int i = 0; i < controlsInPatch; i++)
			controls[i].position = plane.fromSource(sourceStep(source, patch.origin, controls[i].position));
	}
	return true;
}

// Whether a position in the source is the same one in the pinned picture, and so spares inverting the grid.
TW_INLINE bool sourceStandsForGrid(const Geometry &geometry)
{
	return geometry.grid.columns > 0 && geometry.view.model == Projection::None && !geometry.warp.entries &&
	       !geometry.reframed;
}

// The outline that control points measure, if it is only one, and one that a patch can fade at.
TW_INLINE Outline outlineOfControls(const Plan &plan)
{
	const Geometry &geometry = plan.geometry;
	if (geometry.warp.entries || plan.pattern != Pattern::Off || geometry.pinned == geometry.overhangs)
		return Outline::None;
	if (geometry.pinned)
		return sourceStandsForGrid(geometry) ? Outline::OfSource : Outline::OfPin;
	return geometry.view.model == Projection::None ? Outline::OfSource : Outline::None;
}

// It may change `controls`. `domain` is read only under a rough map.
template <class Resampler> TW_INLINE Patch fitPatch(const Plan &plan, ControlPoint *controls, const WarpDomain &domain)
{
	const Geometry &geometry = plan.geometry;
	const Camera &source = geometry.source;
	const bool warped = hasRoughWarp(geometry);
	Patch patch = {PatchKind::Traced};
	const Clearance outline(controls, &ControlPoint::outline);
	if (warped ? domain.undrawn : outline.isOutside())
		return {PatchKind::Empty};
	const Outline near = outline.isInside() ? Outline::None : outlineOfControls(plan);
	if (!(outline.isInside() || near != Outline::None) || !Clearance(controls, &ControlPoint::margin).isInside() ||
	    !fitInEitherPlane(patch, plan, controls))
		return patch;
	patch.blended = plan.blend.active && !Clearance(controls, &ControlPoint::unblended).isInside();
	patch.needsFrame = patch.blended && !sourceStandsForGrid(geometry);
	patch.onlyGraded = !patch.blended && plan.blend.lift == 0 && !plan.dither;

	TileBounds bounds = patch.bounds();
	if (patch.polar) {
		patch.kind = PatchKind::Steep;
		if (!patch.polarPlane(source).carryToSource(bounds))
			return patch;
	}
	const auto [extent, across, down] = bounds;
	Vec2 span = footprint(across, down);
	if (warped) {
		// A quad that is much steeper than its tile may lie across a tear.
		constexpr float room = 1.2f;
		const Vec2 alongX = patch.rows[0].linear, alongY = patch.rows[1].constant;
		span = footprint(alongX * domain.across.x + alongY * domain.across.y,
				 alongX * domain.down.x + alongY * domain.down.y);
		span = patch.largestFootprint = maximum(span * room, Vec2{mildShrink, mildShrink});
		patch.domainCentre = domain.centre;
		patch.domainScale = Vec2{1, 1} / domain.half;
	}
	if (plan.pattern != Pattern::Off) {
		patch.kind = PatchKind::Pattern;
		return patch;
	}
	const Vec2 width = filterWidth(span), spread = across + down;
	if (width.x > (patch.polar ? widestPolarFilter : widestDenseFilter) || width.y > widestDenseFilter)
		return patch;

	patch.reach = extent + width * Resampler::radius;
	const Vec2 low = patch.origin - patch.reach, high = patch.origin + patch.reach;
	const Rect chart = patch.chart = chartRect(source, controls[0].chart);
	const bool betweenEnds = liesBetweenEnds(chart, low, high), inChart = liesInChart(chart, low, high);
	constexpr float readMargin = 3; // for rounding, and a window's spare taps
	patch.interior = inChart || (!sidesMeet(source) && chart.width() == plan.input.width &&
				     chart.height() == plan.input.height);
	if ((source.edges == Edges::Faces && !inChart) || (source.edges == Edges::Sphere && !betweenEnds) ||
	    (sidesMeet(source) && high.x - low.x + 2 * readMargin > float(chart.width())))
		return patch;

	const bool sourceFades =
		geometry.view.model != Projection::None &&
		(source.edges == Edges::Outline ? !inChart : source.edges == Edges::Ring && !betweenEnds);
	if (sourceFades && near != Outline::None)
		return patch;
	patch.fadesAt = sourceFades ? Outline::OfSource : near;
	patch.onlyGraded &= patch.fadesAt == Outline::None;
	patch.needsFrame |= patch.fadesAt == Outline::OfPin;
	patch.gain = chartGain(source, controls[0].chart);
	const Vec2 gap = maximum(Vec2{float(chart.left), float(chart.top)} - high,
				 low - Vec2{float(chart.right), float(chart.bottom)});
	if (sourceFades && (gap.y > readMargin || (!sidesMeet(source) && gap.x > readMargin)))
		patch.kind = PatchKind::Empty;
	else if (width.x > 1 || width.y > 1 || patch.polar)
		patch.kind = PatchKind::Widened;
	else
		patch.kind = maximum(spread.x, spread.y) < spreadForOneSpareTap ? PatchKind::Narrow : PatchKind::Plain;
	return patch;
}

} // namespace tintwarp
