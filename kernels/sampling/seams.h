// What a filter reads past the edge of a chart. `Source` gives column(x), row(y) and texel(column, row) for pixels
// inside the frame.
#pragma once

#include "kernels/projection/models.h"
#include "kernels/sampling/window.h"

namespace tintwarp {

TW_INLINE bool sidesMeet(const Camera &camera)
{
	return camera.edges == Edges::Ring || camera.edges == Edges::Sphere;
}

// Repeats the edge, or goes once round where the sides meet. That is enough away from poles and cube edges.
template <class Source> struct ClampedTaps {
	const Source &source;
	Rect rect;
	int period; // 0 where the sides do not meet

	TW_INLINE auto column(int x) const
	{
		x += x < rect.left ? period : x >= rect.right ? -period : 0;
		return source.column(clamp(x, rect.left, rect.right - 1));
	}
	TW_INLINE auto row(int y) const { return source.row(clamp(y, rect.top, rect.bottom - 1)); }
	template <class Column, class Row> TW_INLINE Vec4 texel(Column x, Row y) const { return source.texel(x, y); }
};

template <class Source> TW_INLINE Vec4 bilinearWithin(const Source &source, Rect rect, Vec2 pixel)
{
	Vec4 result[1];
	filterWindow<Bilinear, 2, false, 1>(ClampedTaps<Source>{source, rect, 0}, {pixel.x}, {pixel.y}, {1, 1}, result);
	return result[0];
}

// Follows every kind of edge, one tap at a time.
template <class Source> struct SeamlessTaps {
	Source source;
	const Camera &camera;
	Rect rect;
	int chart;

	TW_INLINE int column(int x) const { return x; }
	TW_INLINE int row(int y) const { return y; }

	TW_INLINE Vec4 texel(int x, int y) const
	{
		return rect.holds(x, y) ? source.texel(source.column(x), source.row(y))
					: beyond(source, camera, rect, chart, x, y);
	}

	static TW_OUTLINE Vec4 beyond(Source source, const Camera &camera, Rect rect, int chart, int x, int y)
	{
		if (camera.edges == Edges::Faces) {
			const Spot next = acrossEdge(camera, {float(x) + 0.5f, float(y) + 0.5f}, chart);
			const Vec2 pixel = {clamp(next.pixel.x, 0.f, 1e6f), clamp(next.pixel.y, 0.f, 1e6f)};
			return bilinearWithin(source, chartRect(camera, next.chart), pixel);
		}
		if (camera.edges == Edges::Sphere && (y < rect.top || y >= rect.bottom)) {
			y = 2 * (y < rect.top ? rect.top : rect.bottom) - 1 - y;
			x += rect.width() / 2;
		}
		if (sidesMeet(camera))
			x = rect.left + ((x - rect.left) % rect.width() + rect.width()) % rect.width();
		const ClampedTaps<Source> clamped = {source, rect, 0};
		return source.texel(clamped.column(x), clamped.row(y));
	}
};

} // namespace tintwarp
