// Separable filtering of several nearby positions from one window of source pixels. Reading the source is the
// slow part, and four neighbours share most of what they read.
#pragma once

#include "kernels/sampling/filters.h"

namespace tintwarp {

// The source pixels along one axis that any of the positions needs.
template <class Real, int Count> struct TapRange {
	LanesOf<Real, int> first;
	int taps, stride;   // how many are read, and how far apart
	Real offset[Count]; // of each position from the first tap
	Real scale;         // source pixels to filter units
};

template <class Resampler, class Real, int Count, class Condition>
TW_INLINE void recentre(TapRange<Real, Count> &span, Real width, Condition wanted)
{
	if constexpr (std::is_same_v<Resampler, Bicubic>) {
		const Real amplitude = select(wanted, catmullRomRipple(width), Real(0));
		TW_UNROLL
		for (Real &offset : span.offset)
			offset -= amplitude * roughSine(offset);
	} else {
		Real total[Count] = {}, moment[Count] = {};
		TW_ROLLED
		for (int tap = 0; tap < span.taps; tap++) {
			TW_UNROLL
			for (int i = 0; i < Count; i++) {
				const Real distance = float(tap) - span.offset[i],
					   weight = Resampler::weight(distance * span.scale);
				total[i] += weight;
				moment[i] += weight * distance;
			}
		}
		TW_UNROLL
		for (int i = 0; i < Count; i++)
			span.offset[i] -= select(wanted, moment[i] / total[i], Real(0));
	}
}

template <class Resampler, class Real, int Count>
TW_INLINE TapRange<Real, Count> tapRangeOf(CentreSnapping snapping, const Real (&position)[Count], Real width)
{
	TapRange<Real, Count> span;
	Real low = 1e9f, high = -1e9f;
	TW_UNROLL
	for (int i = 0; i < Count; i++) {
		const Phase<Real> phase = snapping.phaseOf(position[i]);
		span.offset[i] = phase.pixel.real + phase.past;
		low = minimum(span.offset[i], low);
		high = maximum(span.offset[i], high);
	}
	const auto recentres = width > 1 && width < widestRecentredFilter;
	// The bilinear filter's weight rises steeply from its ends, so its window has 0.1 px of room for the
	// recentring.
	const Real reach =
		Resampler::radius * width + select(recentres, Real(Resampler::radius == 1 ? 0.1f : 0), Real(0));
	span.first = floorToInt(low - reach) + 1;
	span.stride = 1;
	span.scale = 1 / width;
	if constexpr (Count == 1) {
		// A very wide filter skips pixels. Its stride is a power of 3, since an even one would read only the
		// dark or only the bright lines of one-pixel stripes. The taps are counted from the position, so that a
		// slightly different width reads the same pixels.
		while (float(span.stride) * widestDenseFilter < width)
			span.stride *= 3;
		if (span.stride > 1)
			span.first = floorToInt(low) - int(reach / float(span.stride)) * span.stride;
	}
	span.taps = largestLane(floorToInt(high + reach) - span.first) / span.stride + 1;
	TW_UNROLL
	for (int i = 0; i < Count; i++)
		span.offset[i] -= Real(span.first);
	if (Resampler::radius < 3 && anyOf(recentres))
		recentre<Resampler>(span, width, recentres);
	return span;
}

// For a filter of any width. It takes a few columns at a time, with their weights in registers.
// `taps` gives column(first, further) and row(first, further), which settle the edges, and texel(column, row).
template <class Resampler, int Count, class Real, class Taps>
TW_INLINE void filterWidened(const Taps &taps, CentreSnapping snapping, const Real (&x)[Count], const Real (&y)[Count],
			     Point<Real> width, LanesOf<Real, Vec4> (&result)[Count])
{
	const TapRange<Real, Count> across = tapRangeOf<Resampler>(snapping, x, width.x),
				    down = tapRangeOf<Resampler>(snapping, y, width.y);
	constexpr int chunk = 4;
	Real total[Count] = {};
	TW_UNROLL
	for (int i = 0; i < Count; i++)
		result[i] = {};

	TW_ROLLED
	for (int start = 0; start < across.taps; start += chunk) {
		decltype(taps.column(across.first, 0)) columns[chunk];
		Real weights[Count][chunk], rowTotal[Count] = {};
		TW_UNROLL
		for (int c = 0; c < chunk; c++) {
			const int tap = (start + c) * across.stride;
			columns[c] = taps.column(across.first, tap);
			TW_UNROLL
			for (int i = 0; i < Count; i++) {
				weights[i][c] = Resampler::weight((float(tap) - across.offset[i]) * across.scale);
				rowTotal[i] += weights[i][c];
			}
		}

		float rowOffset = 0;
		TW_ROLLED
		for (int r = 0; r < down.taps; r++) {
			const auto row = taps.row(down.first, r * down.stride);
			LanesOf<Real, Vec4> texels[chunk];
			TW_UNROLL
			for (int c = 0; c < chunk; c++)
				texels[c] = taps.texel(columns[c], row);
			TW_UNROLL
			for (int i = 0; i < Count; i++) {
				auto sum = texels[0] * weights[i][0];
				TW_UNROLL
				for (int c = 1; c < chunk; c++)
					sum = sum + texels[c] * weights[i][c];
				const Real weight = Resampler::weight((rowOffset - down.offset[i]) * down.scale);
				result[i] = result[i] + sum * weight;
				total[i] += rowTotal[i] * weight;
			}
			rowOffset += float(down.stride);
		}
	}

	TW_UNROLL
	for (int i = 0; i < Count; i++)
		result[i] = result[i] * (1 / total[i]);
}

// The numbers that filterUnwidened sums in. A `Number` has a value for each of so many `positions`; cuda/fast_quad.cuh
// has a kind with two.
struct SinglePrecision {
	using Number = float;
	using Light = Vec4;
	static constexpr int positions = 1;

	template <class Function> static TW_INLINE Number gather(Function valueAt) { return valueAt(0); }
	static TW_INLINE Number selectIfAtLeast(Number value, float limit, Number above, Number below)
	{
		return select(value >= limit, above, below);
	}
	template <int Size> static TW_INLINE Light forAll(const Vec4 (&texels)[Size], int index)
	{
		return texels[index];
	}
	static TW_INLINE Vec4 at(Light light, int /*position*/) { return light; }
};

// The weights of several positions along one axis, in a window of `Size` source pixels that must hold them all.
template <class Resampler, class Precision, int Size, int Count> struct WindowWeights {
	using Number = typename Precision::Number;
	static constexpr int taps = 2 * Resampler::radius, groups = Count / Precision::positions;
	int first;               // the window's first source pixel
	bool needsLast;          // a window that is larger than the filter may give its last no weight
	Number of[groups][Size]; // padded with zeros

	TW_INLINE WindowWeights(CentreSnapping snapping, const float (&position)[Count])
	{
		float pixels[Count], own[Count][taps], low = 1e9f, high = -1e9f;
		TW_UNROLL
		for (int i = 0; i < Count; i++) {
			const Phase<float> phase = snapping.phaseOf(position[i]);
			Resampler::weights(phase.past, own[i]);
			pixels[i] = phase.pixel.real;
			low = minimum(pixels[i], low);
			high = maximum(pixels[i], high);
		}
		first = floorOf(low).integer() + 1 - Resampler::radius;
		needsLast = Size == taps || high - low >= float(Size - taps);
		TW_UNROLL
		for (int group = 0; group < groups; group++) {
			const int start = group * Precision::positions;
			Number(&weights)[Size] = of[group];
			TW_UNROLL
			for (int tap = 0; tap < Size; tap++)
				weights[tap] = tap < taps ? Precision::gather([&](int i) TW_INLINE_LAMBDA {
					return own[start + i][tap];
				})
							  : Number{};
			const Number behind =
				Precision::gather([&](int i) TW_INLINE_LAMBDA { return pixels[start + i] - low; });
			TW_UNROLL
			for (int shift = 1; shift <= Size - taps; shift++) {
				TW_UNROLL
				for (int tap = taps + shift - 1; tap >= shift - 1; tap--)
					weights[tap] = Precision::selectIfAtLeast(
						behind, float(shift), tap >= shift ? weights[tap - 1] : Number{},
						weights[tap]);
			}
		}
	}
};

// The order in which a window's taps are summed. A filter's negative taps mostly come before its largest, so that sums
// near white stay under 1, where half precision is twice as fine.
template <int Size> TW_INLINE constexpr int tapInTurn(int turn)
{
	return turn == 0 ? 0 : turn <= Size / 2 ? Size - turn : turn - Size / 2;
}

// For a filter of its own width. Returns whether all that it read is opaque; a caller that uses the results only then
// is spared the sums of alpha.
template <class Resampler, int Size, class Precision = SinglePrecision, int Count, class Taps>
TW_INLINE bool filterUnwidened(const Taps &taps, CentreSnapping snapping, const float (&x)[Count],
			       const float (&y)[Count], Vec4 (&result)[Count])
{
	using Weights = WindowWeights<Resampler, Precision, Size, Count>;
	const Weights across(snapping, x), down(snapping, y);
	decltype(taps.column(across.first, 0)) columns[Size];
	TW_UNROLL
	for (int c = 0; c < Size; c++)
		columns[c] = taps.column(across.first, c);

	// The AND of the alphas' bits equals 1.0f only if none is below 1. A GPU ANDs two alphas in one instruction.
	uint32_t alphaBits = ~0u;
	typename Precision::Light sums[Weights::groups];
	TW_UNROLL
	for (int turn = 0; turn < Size; turn++) {
		const int r = tapInTurn<Size>(turn);
		const auto row = taps.row(down.first, r);
		Vec4 texels[Size];
		TW_UNROLL
		for (int c = 0; c < Size; c++) {
			// A GPU skips a read with no branch, and so keeps it in flight with the others.
			texels[c] = {0, 0, 0, 1};
			if ((c < Size - 1 || across.needsLast) && (r < Size - 1 || down.needsLast))
				texels[c] = taps.texel(columns[c], row);
			alphaBits &= bitCast<uint32_t>(texels[c].w);
		}
		TW_UNROLL
		for (int i = 0; i < Weights::groups; i++) {
			auto sum = Precision::forAll(texels, 0) * across.of[i][0];
			TW_UNROLL
			for (int next = 1; next < Size; next++) {
				const int c = tapInTurn<Size>(next);
				sum = sum + Precision::forAll(texels, c) * across.of[i][c];
			}
			sums[i] = r == 0 ? sum * down.of[i][0] : sums[i] + sum * down.of[i][r];
		}
	}
	TW_UNROLL
	for (int i = 0; i < Count; i++)
		result[i] = Precision::at(sums[i / Precision::positions], i % Precision::positions);
	return alphaBits == bitCast<uint32_t>(1.f);
}

} // namespace tintwarp
