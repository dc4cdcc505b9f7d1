// A widened filter, on tensor cores.
//
// A bundle of eight quads, 8 by 4 pixels, reads one window of the source. The sums along its rows are then a product of
// two matrices: each pixel's weight for each column, times the texels. The warp takes its four bundles in turn, and
// each time, a team of four threads shares one quad's weights and its sums down the window.
#pragma once

#include "kernels/cuda/tensor_cores.cuh"
#include "kernels/sampling/translucent.h"

namespace tintwarp {

// A bundle's quads are those of neighbouring threads; see quadInStrip.
inline constexpr int quadsInBundle = 8, bundlesInWarp = warpThreads / quadsInBundle;

#if __CUDA_ARCH__ < 750

// A card from before Turing has no such product, and leaves every quad to filterAnyQuad.
template <class Resampler, class Source>
TW_INLINE QuadLight<float> filterOnTensorCores(Source, TapLimits, Quad<float>, Vec2)
{
	return {};
}

#else

// In the functions below, a thread's quad is number ownTeam() of bundle placeInTeam().

TW_INLINE int leastInBundle(int value)
{
	TW_UNROLL
	for (int step = teamSize; step < warpThreads; step *= 2)
		value = min(value, __shfl_xor_sync(~0u, value, step));
	return value;
}

// A filter's weights at two distances in source pixels, in any unit. `scale` is 1 over its width.
template <class Resampler> struct TwoWeights {
	using Pair = Vec2;
	static TW_INLINE Pair pairOf(float first, float second) { return {first, second}; }
	static TW_INLINE __half2 at(Pair distance, Pair scale)
	{
		return __floats2half2_rn(Resampler::weight(distance.x * scale.x),
					 Resampler::weight(distance.y * scale.y));
	}
};

// Half precision moves a tap by a thousandth of the filter's width at most, and takes half the instructions.
template <> struct TwoWeights<Bicubic> {
	using Pair = __half2;
	static TW_INLINE Pair pairOf(float first, float second) { return __floats2half2_rn(first, second); }

	// Half of catmullRom, both of whose cubics have the factor `near`.
	static TW_INLINE __half2 at(Pair distance, Pair scale)
	{
		const __half2 one = pairOf(1, 1), half = pairOf(0.5f, 0.5f);
		const __half2 near = __hfma2(__habs2(distance), -scale, one), outer = __hfma2_sat(near, half, half),
			      inner = __hmul2_sat(near, one);
		return near * __hfma2(inner, half - inner, outer * outer);
	}
};

// Along one axis: the window of this thread's bundle, and where its quad lies in that.
struct BundleSpan {
	float first, taps, scale; // `first` is a texture coordinate, and `scale` as in a TapRange
	__half2 centres[4];       // each as the sum of two halves

	TW_INLINE explicit BundleSpan(const TapRange<float, 4> &own) : scale(own.scale)
	{
		const int least = leastInBundle(own.first);
		first = float(least) + 0.5f;
		taps = float(-leastInBundle(-own.first - own.taps) - least);
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			const float centre = own.offset[i] + float(own.first - least), whole = floorOf(centre).real;
			centres[i] = __floats2half2_rn(whole, centre - whole);
		}
	}
};

// The same axis of the bundle whose turn it is.
template <class Resampler> struct AxisInTurn {
	using Weights = TwoWeights<Resampler>;
	using Pair = typename Weights::Pair;
	const __half2 *ownCentres;
	__half2 chosen;    // a right matrix that picks out that bundle's centres, and negates them
	float first, last; // texture coordinates
	Pair scale;

	TW_INLINE AxisInTurn(const BundleSpan &own, int bundle)
		: ownCentres(own.centres), chosen(__float2half2_rn(placeInTeam() == bundle ? -1 : 0)),
		  first(__shfl_sync(~0u, own.first, bundle)), last(__shfl_sync(~0u, own.first + own.taps - 1, bundle))
	{
		const float teamsScale = __shfl_sync(~0u, own.scale, bundle, teamSize);
		scale = Weights::pairOf(teamsScale, teamsScale);
	}

	// For one row of the team's quad: the weights of two taps, counted from the first.
	TW_INLINE void weigh(int quadRow, Pair taps, __half2 (&weights)[2]) const
	{
		Pair distances[2] = {taps, taps};
		addProduct(distances, ownCentres + 2 * quadRow, chosen);
		weights[0] = Weights::at(distances[0], scale);
		weights[1] = Weights::at(distances[1], scale);
	}
};

// The sums of a quad's four pixels: first red and green, then blue and the weights.
struct QuadSums {
	Vec2 of[2][4] = {};
	uint32_t alphaBits = ~0u; // as in filterUnwidened
};

// Adds `Count` matrices' worth of a bundle's columns, from column `start` on. The sums for a team's quad go to the one
// of its threads whose place is `bundle`.
template <int Count, class Resampler, class Source>
TW_INLINE void addColumns(const ClampedTaps<Source> &taps, const AxisInTurn<Resampler> &across,
			  const AxisInTurn<Resampler> &down, float start, int bundle, QuadSums &sums)
{
	using Weights = TwoWeights<Resampler>;
	// Reads stay in the window, since a source is drawn no further than it is needed.
	const float ownColumn = start + float(placeInTeam());
	float columns[2 * Count];
	TW_UNROLL
	for (int c = 0; c < 2 * Count; c++)
		columns[c] = minimum(across.first + ownColumn + float(c * teamSize), across.last);
	if (across.first < float(taps.rect.left) || across.last > float(taps.rect.right)) {
		TW_UNROLL
		for (float &column : columns)
			column = taps.column(floorToInt(column));
	}
	const float highest = taps.source.row(taps.rect.top),
		    lowest = minimum(down.last, taps.source.row(taps.rect.bottom - 1));
	Vec4 texels[2 * Count];
	const auto read = [&](float top) {
		const float row = maximum(minimum(top + float(ownTeam()), lowest), highest);
		TW_UNROLL
		for (int c = 0; c < 2 * Count; c++)
			texels[c] = taps.texel(columns[c], row);
	};
	float top = down.first;
	read(top);

	// These arrays, and those below, run over the quad's rows and end in its columns.
	__half2 weights[2][Count][2], rowTotals[2][2] = {}, ones[Count];
	const auto nextMatrix = Weights::pairOf(matrixSide, matrixSide);
	auto ownTaps = Weights::pairOf(ownColumn, ownColumn + teamSize);
	TW_UNROLL
	for (int m = 0; m < Count; m++, ownTaps = ownTaps + nextMatrix) {
		across.weigh(0, ownTaps, weights[0][m]);
		across.weigh(1, ownTaps, weights[1][m]);
		ones[m] = __float2half2_rn(1);
	}
	addProducts<Count>(rowTotals[0], weights[0], ones);
	addProducts<Count>(rowTotals[1], weights[1], ones);

	// For each channel, then the weights: each pixel's sums over this thread's even and odd rows.
	__half2 own[4][2][2] = {};
	ownTaps = Weights::pairOf(2 * placeInTeam(), 2 * placeInTeam() + 1);
	TW_ROLLED
	do {
		__half2 channels[3][Count];
		TW_UNROLL
		for (int m = 0; m < Count; m++) {
			const Vec4 a = texels[2 * m], b = texels[2 * m + 1];
			sums.alphaBits &= bitCast<uint32_t>(a.w) & bitCast<uint32_t>(b.w);
			channels[0][m] = __floats2half2_rn(a.x, b.x);
			channels[1][m] = __floats2half2_rn(a.y, b.y);
			channels[2][m] = __floats2half2_rn(a.z, b.z);
		}
		// The next rows are on their way while these are summed.
		top += matrixSide;
		if (top <= down.last)
			read(top);

		TW_UNROLL
		for (int quadRow = 0; quadRow < 2; quadRow++) {
			__half2 rowWeights[2];
			down.weigh(quadRow, ownTaps, rowWeights);
			TW_UNROLL
			for (int c = 0; c < 4; c++) {
				__half2 alongRows[2] = {};
				if (c < 3)
					addProducts<Count>(alongRows, weights[quadRow], channels[c]);
				TW_UNROLL
				for (int i = 0; i < 2; i++)
					own[c][quadRow][i] = __hfma2(c < 3 ? alongRows[i] : rowTotals[quadRow][i],
								     rowWeights[i], own[c][quadRow][i]);
			}
		}
		ownTaps = ownTaps + nextMatrix;
	} while (top <= down.last);

	// A matrix with one column of ones adds up a team's parts, and hands the sum to one thread.
	TW_UNROLL
	for (int c = 0; c < 4; c++) {
		const __half2 chosen = __float2half2_rn(ownTeam() == 2 * bundle + c % 2);
		addProduct(sums.of[c / 2], own[c][0], chosen);
		addProduct(sums.of[c / 2] + 2, own[c][1], chosen);
	}
}

// The whole warp must call this. The results' alphas are 1 if all that the warp read is opaque. Otherwise, or if a
// bundle's quads lie far apart or a sum overflows, they are 0, and the results have no meaning.
template <class Resampler, class Source>
TW_INLINE QuadLight<float> filterOnTensorCores(Source source, TapLimits limits, Quad<float> quad, Vec2 width)
{
	const auto dealt = [](float value) {
		return __shfl_sync(~0u, value, placeInTeam() * quadsInBundle + ownTeam());
	};
	TW_UNROLL
	for (int i = 0; i < 4; i++) {
		quad.x[i] = dealt(quad.x[i]);
		quad.y[i] = dealt(quad.y[i]);
	}
	QuadLight<float> light = {};
	const BundleSpan across(tapRangeOf<Resampler>(source.snapping, quad.x, dealt(width.x))),
		down(tapRangeOf<Resampler>(source.snapping, quad.y, dealt(width.y)));
	// The widest filter's window is smaller, unless a tear or the source's join parts the quads.
	constexpr float mostTaps = 16 * widestPolarFilter;
	if (__any_sync(~0u, maximum(across.taps, down.taps) > mostTaps))
		return light;

	const ClampedTaps<Source> taps = tapsOf(source, limits);
	QuadSums sums;
	TW_ROLLED
	for (int bundle = 0; bundle < bundlesInWarp; bundle++) {
		const AxisInTurn<Resampler> columns(across, bundle), rows(down, bundle);
		constexpr int few = 2, many = 3;
		const float last = columns.last - columns.first;
		float start = 0;
		TW_ROLLED
		for (; last - start >= few * matrixSide; start += many * matrixSide)
			addColumns<many>(taps, columns, rows, start, bundle, sums);
		if (start <= last)
			addColumns<few>(taps, columns, rows, start, bundle, sums);
	}

	const int holder = ownLane() % quadsInBundle * teamSize + ownLane() / quadsInBundle;
	// Light of some thousands overflows half precision.
	const Vec2 all = sums.of[0][0] + sums.of[0][1] + sums.of[0][2] + sums.of[0][3] + sums.of[1][0] + sums.of[1][1] +
			 sums.of[1][2] + sums.of[1][3];
	const bool opaque = __all_sync(~0u, sums.alphaBits == bitCast<uint32_t>(1.f) && isfinite(all.x + all.y));
	TW_UNROLL
	for (int i = 0; i < 4; i++) {
		const Vec2 redGreen = sums.of[0][i], blueTotal = sums.of[1][i];
		const auto own = [&](float sum) { return __shfl_sync(~0u, sum * (1 / blueTotal.y), holder); };
		light.at[i] = {own(redGreen.x), own(redGreen.y), own(blueTotal.x), float(opaque)};
	}
	return light;
}

#endif

} // namespace tintwarp
