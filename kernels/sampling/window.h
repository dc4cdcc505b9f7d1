// Separable filtering of several nearby positions from one window of source pixels. Reading the source is the
// slow part, and four neighbours share most of what they read.
#pragma once

#include "kernels/sampling/filters.h"

namespace tintwarp {

// The source pixels along one axis that any of the positions needs.
template <int Count> struct Span {
	int first, taps, stride;
	float offset[Count]; // of each position from the first tap
	float scale;         // source pixels to filter units
};

// A short filter whose width is not whole has its weight up to 0.08 px off centre, which would ripple straight lines.
inline constexpr float widestRecentredFilter = 3;

template <class Filter, int Count> TW_INLINE void recentre(Span<Count> &span)
{
	float total[Count] = {}, moment[Count] = {};
	TW_ROLLED
	for (int tap = 0; tap < span.taps; tap++) {
		TW_UNROLL
		for (int i = 0; i < Count; i++) {
			const float distance = float(tap) - span.offset[i],
				    weight = Filter::weight(distance * span.scale);
			total[i] += weight;
			moment[i] += weight * distance;
		}
	}
	TW_UNROLL
	for (int i = 0; i < Count; i++)
		span.offset[i] -= moment[i] / total[i];
}

template <class Filter, bool Widened, int Count>
TW_INLINE Span<Count> spanOf(const float (&position)[Count], float width)
{
	Span<Count> span;
	float low = 1e9f, high = -1e9f;
	TW_UNROLL
	for (int i = 0; i < Count; i++) {
		span.offset[i] = snapped(position[i] - 0.5f);
		low = lesser(span.offset[i], low);
		high = greater(span.offset[i], high);
	}
	const float reach = Widened ? Filter::radius * width : Filter::radius;
	span.first = floorToInt(low - reach) + 1;
	span.taps = floorToInt(high + reach) + 1 - span.first;
	span.scale = Widened ? 1 / width : 1;
	span.stride = 1;
	if (Count == 1 && width > widestDenseFilter) {
		// An odd stride meets both sides of a one-pixel pattern.
		span.stride = (int(width / widestDenseFilter) + 1) | 1;
		span.taps = (span.taps + span.stride - 1) / span.stride;
	}
	TW_UNROLL
	for (int i = 0; i < Count; i++)
		span.offset[i] -= float(span.first);
	if (Widened && Filter::radius < 3 && width > 1 && width < widestRecentredFilter)
		recentre<Filter>(span);
	return span;
}

// Takes `Chunk` columns at a time, with their weights in registers. Unless `Widened`, one chunk must hold the window.
// `taps` gives column(x) and row(y), which settle the edges, and texel(column, row).
template <class Filter, int Chunk, bool Widened, int Count, class Taps>
TW_INLINE void filterWindow(const Taps &taps, const float (&x)[Count], const float (&y)[Count], Vec2 width,
			    Vec4 (&result)[Count])
{
	const Span<Count> across = spanOf<Filter, Widened>(x, width.x), down = spanOf<Filter, Widened>(y, width.y);
	constexpr bool sumsToOne = !Widened && Filter::radius < 3;
	float total[Count] = {};
	TW_UNROLL
	for (int i = 0; i < Count; i++)
		result[i] = {};

	TW_ROLLED
	for (int start = 0; start < (Widened ? across.taps : 1); start += Chunk) {
		decltype(taps.column(0)) columns[Chunk];
		float weights[Count][Chunk], rowTotal[Count] = {};
		TW_UNROLL
		for (int c = 0; c < Chunk; c++) {
			const int tap = (start + c) * across.stride;
			columns[c] = taps.column(across.first + tap);
			TW_UNROLL
			for (int i = 0; i < Count; i++) {
				weights[i][c] = Filter::weight((float(tap) - across.offset[i]) * across.scale);
				rowTotal[i] += weights[i][c];
			}
		}

		float rowOffset = 0;
		TW_ROLLED
		for (int r = 0; r < down.taps; r++) {
			const auto row = taps.row(down.first + r * down.stride);
			Vec4 texels[Chunk];
			TW_UNROLL
			for (int c = 0; c < Chunk; c++)
				texels[c] = taps.texel(columns[c], row);
			TW_UNROLL
			for (int i = 0; i < Count; i++) {
				Vec4 sum = texels[0] * weights[i][0];
				TW_UNROLL
				for (int c = 1; c < Chunk; c++)
					sum = sum + texels[c] * weights[i][c];
				const float weight = Filter::weight((rowOffset - down.offset[i]) * down.scale);
				result[i] = result[i] + sum * weight;
				total[i] += rowTotal[i] * weight;
			}
			rowOffset += float(down.stride);
		}
	}

	if constexpr (!sumsToOne) {
		TW_UNROLL
		for (int i = 0; i < Count; i++)
			result[i] = result[i] * (1 / total[i]);
	}
}

} // namespace tintwarp
