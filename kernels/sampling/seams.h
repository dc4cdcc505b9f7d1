// What a filter reads past the edge of a chart. A `Source` reads pixels inside the frame, with
// texel(column(first, further), row(first, further)). Each coordinate is the sum of a window's first tap and an offset,
// kept apart so that a source can address all the taps from one base. The `Taps` here wrap a source in the same
// interface, for any coordinates.
#pragma once

#include "kernels/projection/mapping.h"
#include "kernels/sampling/window.h"

namespace tintwarp {

// Whether filters that reach from `low` to `high` give weight only to a chart's pixels. The nearest centre outside it
// is half a pixel away, and recentring moves a filter by up to 0.1. A window's spare taps may lie outside.
inline constexpr float harmlessOverhang = 0.3f;
TW_INLINE bool liesBetweenEnds(Rect chart, Vec2 low, Vec2 high)
{
	return low.y + harmlessOverhang >= float(chart.top) && high.y - harmlessOverhang <= float(chart.bottom);
}
TW_INLINE bool liesInChart(Rect chart, Vec2 low, Vec2 high)
{
	return low.x + harmlessOverhang >= float(chart.left) && high.x - harmlessOverhang <= float(chart.right) &&
	       liesBetweenEnds(chart, low, high);
}

// Repeats the edge, or goes once round where the sides meet. That is enough away from poles and cube edges.
template <class Source> struct ClampedTaps {
	const Source &source;
	Rect rect;
	int period; // 0 where the sides do not meet

	TW_INLINE auto column(int first, int further = 0) const
	{
		int x = first + further;
		x += x < rect.left ? period : x >= rect.right ? -period : 0;
		return source.column(clamp(x, rect.left, rect.right - 1));
	}
	TW_INLINE auto row(int first, int further = 0) const
	{
		return source.row(clamp(first + further, rect.top, rect.bottom - 1));
	}
	template <class Column, class Row> TW_INLINE Vec4 texel(Column x, Row y) const { return source.texel(x, y); }
};

template <class Taps> TW_INLINE Vec4 exactBilinear(const Taps &taps, CentreSnapping snapping, Vec2 pixel)
{
	Vec4 light[1];
	filterUnwidened<Bilinear, 2>(taps, snapping, {pixel.x}, {pixel.y}, light);
	return light[0];
}

// Goes round a panorama any number of times. Past a pole it comes down the opposite meridian.
template <class Source> struct PanoramaTaps {
	const Source &source;
	Rect rect;
	bool wraps, poles;

	struct Row {
		decltype(source.row(0)) line;
		int turn; // columns to add: half the width past a pole
	};

	TW_INLINE int column(int first, int further) const
	{
		const int x = first + further;
		const float turns = wraps ? (float(x - rect.left) + 0.5f) / float(rect.width()) : 0;
		return clamp(x - floorOf(turns).integer() * rect.width(), rect.left, rect.right - 1);
	}

	TW_INLINE Row row(int first, int further) const
	{
		const int y = first + further;
		const bool over = poles && (y < rect.top || y >= rect.bottom);
		const int reflected = 2 * (y < rect.top ? rect.top : rect.bottom) - 1 - y;
		return {source.row(clamp(over ? reflected : y, rect.top, rect.bottom - 1)),
			over ? rect.width() / 2 : 0};
	}

	TW_INLINE Vec4 texel(int x, Row y) const
	{
		x += y.turn;
		return source.texel(source.column(x < rect.right ? x : x - rect.width()), y.line);
	}
};

// Past the edge of a cube's face, reads the next face along the same ray.
template <class Source> struct FaceTaps {
	const Source &source;
	const Camera &camera;
	Rect rect;
	int chart;

	TW_INLINE int column(int first, int further) const { return first + further; }
	TW_INLINE int row(int first, int further) const { return first + further; }
	TW_INLINE Vec4 texel(int x, int y) const
	{
		return rect.holds(x, y) ? source.texel(source.column(x), source.row(y))
					: beyond(source, camera, chart, x, y);
	}

	static TW_OUTLINE Vec4 beyond(Source source, const Camera &camera, int chart, int x, int y)
	{
		const ImagePoint next = acrossEdge(camera, {float(x) + 0.5f, float(y) + 0.5f}, chart);
		return exactBilinear(
			ClampedTaps<Source>{source, chartRect(camera, next.chart), 0}, source.snapping,
			Vec2{clamp(next.pixel.x, 0.f, farthestPixel), clamp(next.pixel.y, 0.f, farthestPixel)});
	}
};

// One position, by the fastest way that follows the edges within the filter's reach.
template <class Resampler, class Source>
TW_INLINE Vec4 sampleSeamlessly(const Camera &camera, const Source &source, const ImagePoint &point, Vec2 width)
{
	const Rect rect = chartRect(camera, point.chart);
	const Vec2 reach = width * Resampler::radius;
	const bool interior = liesInChart(rect, point.pixel - reach, point.pixel + reach);
	const float x[1] = {point.pixel.x}, y[1] = {point.pixel.y};
	Vec4 light[1];
	if (interior && width.x == 1 && width.y == 1)
		filterUnwidened<Resampler, 2 * Resampler::radius>(source, source.snapping, x, y, light);
	else if (!interior && camera.edges == Edges::Faces)
		filterWidened<Resampler>(FaceTaps<Source>{source, camera, rect, point.chart}, source.snapping, x, y,
					 width, light);
	else
		filterWidened<Resampler>(
			PanoramaTaps<Source>{source, rect, sidesMeet(camera), camera.edges == Edges::Sphere},
			source.snapping, x, y, width, light);
	return light[0];
}

} // namespace tintwarp
