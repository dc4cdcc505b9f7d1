// Where no Patch fits, as under a warp map or beside a pole, each pixel is located on its own. Most quads can still
// take their slopes from their four positions, and share their reads of the source.
#pragma once

#include "kernels/sampling/quad.h"

namespace tintwarp {

enum class QuadKind {
	Exact, // each pixel needs sampleExactly
	Empty,
	Smooth, // wholly covered, with no tear, and no filter reaches past its chart
	Seam,   // as Smooth, but the chart is only one of two that are mixed
};

struct TracedQuad {
	QuadKind kind;
	Quad<float> quad;
	Vec2 low, high; // bounds on what a filter reads, but for rounding
	int chart;
	float gain[4], share[4], opacity[4], intensity[4];

	TW_INLINE Sample<float> sample(int i, Vec4 light) const
	{
		return {withGain(light, gain[i]) * share[i], opacity[i], intensity[i]};
	}
};

// The quad's top left pixel is (x, y).
template <class Resampler> TW_INLINE TracedQuad traceQuad(const Geometry &geometry, int x, int y, int chart)
{
	const Vec2 centre = {float(x) + 0.5f, float(y) + 0.5f};
	TracedQuad traced = {QuadKind::Exact};
	SoftOptional<SourcePoint> points[4];
	int existing = 0;
	TW_UNROLL
	for (int i = 0; i < 4; i++) {
		points[i] = locate(geometry, centre + Vec2{float(i & 1), float(i >> 1)}, chart);
		existing += bool(points[i]);
		// Where two lenses overlap, the whole quad can be seen through either.
		if (i == 0 && points[0] && geometry.source.edges == Edges::Lenses)
			chart = points[0]->chart;
	}
	if (existing < 4)
		return {existing == 0 ? QuadKind::Empty : QuadKind::Exact};

	const SourcePoint &first = *points[0];
	const EdgeMargins across = marginsOf(points[1]) - marginsOf(points[0]),
			  down = marginsOf(points[2]) - marginsOf(points[0]);
	bool covered = true, uncovered = true, oneChart = true, mixed = false;
	traced.low = traced.high = first.pixel;
	TW_UNROLL
	for (int i = 0; i < 4; i++) {
		const SourcePoint &point = *points[i];
		const float coverage = coverageOf(marginsOf(points[i]), across, down);
		covered &= coverage == 1;
		uncovered &= coverage == 0;
		oneChart &= point.chart == first.chart;
		mixed |= point.share < 1;
		traced.quad.set(i, point.pixel);
		traced.low = minimum(point.pixel, traced.low);
		traced.high = maximum(point.pixel, traced.high);
		traced.gain[i] = point.gain;
		traced.share[i] = point.share;
		traced.opacity[i] = point.opacity;
		traced.intensity[i] = point.intensity;
	}
	if (!covered || !oneChart)
		return {uncovered && oneChart ? QuadKind::Empty : QuadKind::Exact};

	// A widened filter takes its width from the quad's slopes, and a tear in a warp map looks like a steep slope.
	// To tell them apart, the second differences must be a small part of the first.
	constexpr float mostCurvature = 0.05f;
	const Vec2 width = traced.quad.filterWidth(), spread = traced.high - traced.low;
	const float widest = maximum(width.x, width.y), longest = maximum(spread.x, spread.y);
	if (widest > widestDenseFilter || (widest == 1 && longest > spreadForTwoSpareTaps))
		return traced;
	if (widest > 1) {
		const auto behind = locate(geometry, centre - Vec2{1, 1}, first.chart);
		const Vec2 bend = behind.unchecked.pixel + points[3]->pixel - first.pixel * 2;
		const Vec2 twist = first.pixel + points[3]->pixel - points[1]->pixel - points[2]->pixel;
		if (!behind || !(length(bend) + length(twist) < mostCurvature * longest))
			return traced;
	}

	traced.low = traced.low - width * Resampler::radius;
	traced.high = traced.high + width * Resampler::radius;
	traced.chart = first.chart;
	if (liesInChart(chartRect(geometry.source, first.chart), traced.low, traced.high))
		traced.kind = mixed ? QuadKind::Seam : QuadKind::Smooth;
	return traced;
}

} // namespace tintwarp
