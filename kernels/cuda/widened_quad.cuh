// A widened filter, on tensor cores.
//
// A bundle of eight quads, 8 by 4 pixels, reads one window of the source. The sums along its rows are then a product of
// two matrices: each pixel's weight for each column, times the texels. The warp takes its four bundles in turn, and
// each time, a team of four threads shares one quad's weights and its sums down the window.
#pragma once

#include "kernels/cuda/frames.cuh"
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

// In a product, a thread has one row of the left matrix and one column of the right, with three team mates.
inline constexpr int teamSize = 4, matrixSide = 8;

TW_INLINE int ownTeam()
{
	return threadIdx.x % warpThreads / teamSize;
}
TW_INLINE int placeInTeam()
{
	return threadIdx.x % teamSize;
}

TW_INLINE int leastInBundle(int value)
{
	TW_UNROLL
	for (int step = 1; step < quadsInBundle; step *= 2)
		value = min(value, __shfl_xor_sync(~0u, value, step));
	return value;
}

// The two functions add the product of a 16 by 8 and an 8 by 8 matrix to `sums`. Of the first, a thread holds in `left`
// two neighbouring entries of each of its team's two rows. Of the second, it holds the two matching entries of its
// team's column. The sums lie as the first does. This is mma.m16n8k8 in NVIDIA's PTX ISA.
TW_INLINE void addProduct(__half2 *sums, const __half2 *left, __half2 right)
{
	asm volatile("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, {%4}, {%0, %1};"
		     : "+r"(reinterpret_cast<uint32_t &>(sums[0])), "+r"(reinterpret_cast<uint32_t &>(sums[1]))
		     : "r"(bitCast<uint32_t>(left[0])), "r"(bitCast<uint32_t>(left[1])), "r"(bitCast<uint32_t>(right)));
}
TW_INLINE void addProduct(Vec2 *sums, const __half2 *left, __half2 right)
{
	asm volatile(
		"mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
		: "+f"(sums[0].x), "+f"(sums[0].y), "+f"(sums[1].x), "+f"(sums[1].y)
		: "r"(bitCast<uint32_t>(left[0])), "r"(bitCast<uint32_t>(left[1])), "r"(bitCast<uint32_t>(right)));
}

// A filter's weights at two distances. Half precision moves a tap by a thousandth of the
// filter's width at most, and takes half the instructions.
template <class Resampler> TW_INLINE __half2 twoWeights(float first, float second)
{
	if constexpr (std::is_same_v<Resampler, Bicubic>) {
		// As catmullRom, where `near` is 4 outer - 2.
		const auto both = [](float value) { return __float2half2_rn(value); };
		const __half2 near = __hfma2(__habs2(__floats2half2_rn(first, second)), both(-2), both(2));
		const __half2 outer = __hfma2_sat(near, both(0.25f), both(0.5f)), inner = __hmul2_sat(near, both(0.5f));
		return __hfma2(outer * outer, near, inner * inner * __hfma2(inner, both(-2), both(1)));
	} else {
		return __floats2half2_rn(Resampler::weight(first), Resampler::weight(second));
	}
}

// Along one axis: a bundle's window, and where one of its quads lies in that.
struct BundleSpan {
	int first, taps;
	float centre[4], scale; // in the filter's units, and from source pixels to those

	BundleSpan() = default;
	TW_INLINE explicit BundleSpan(const TapRange<float, 4> &own)
		: first(leastInBundle(own.first)), taps(-leastInBundle(-own.first - own.taps) - first), scale(own.scale)
	{
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			centre[i] = (own.offset[i] + float(own.first - first)) * scale;
	}

	TW_INLINE BundleSpan ofThread(int lane) const
	{
		BundleSpan other;
		other.first = __shfl_sync(~0u, first, lane);
		other.taps = __shfl_sync(~0u, taps, lane);
		other.scale = __shfl_sync(~0u, scale, lane);
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			other.centre[i] = __shfl_sync(~0u, centre[i], lane);
		return other;
	}

	template <class Resampler> TW_INLINE __half2 weights(int pixel, float tap, float otherTap) const
	{
		return twoWeights<Resampler>(tap * scale - centre[pixel], otherTap * scale - centre[pixel]);
	}
};

// The sums of a quad's four pixels: first red and green, then blue and the weights.
struct QuadSums {
	Vec2 of[2][4] = {};
	uint32_t alphaBits = ~0u; // as in filterUnwidened
};

// Adds `Count` matrices' worth of a bundle's columns, from column `start` on. The sums for a team's quad go to the one
// of its threads whose place is `bundle`.
template <class Resampler, int Count, class Taps>
TW_INLINE void addColumns(const Taps &taps, const BundleSpan &across, const BundleSpan &down, int start, int bundle,
			  QuadSums &sums)
{
	// Reads stay in the window, since a source is drawn no further than it is needed.
	const int ownColumn = start + placeInTeam();
	float columns[Count][2];
	TW_UNROLL
	for (int m = 0; m < Count; m++) {
		columns[m][0] = taps.column(across.first, min(ownColumn + m * matrixSide, across.taps - 1));
		columns[m][1] = taps.column(across.first, min(ownColumn + m * matrixSide + teamSize, across.taps - 1));
	}
	Vec4 texels[Count][2];
	const auto read = [&](int top) {
		const float row = taps.row(down.first, min(top + ownTeam(), down.taps - 1));
		TW_UNROLL
		for (int m = 0; m < Count; m++) {
			texels[m][0] = taps.texel(columns[m][0], row);
			texels[m][1] = taps.texel(columns[m][1], row);
		}
	};
	read(0);

	__half2 weights[Count][4], rowTotals[4] = {};
	TW_UNROLL
	for (int m = 0; m < Count; m++) {
		const float left = float(ownColumn) + m * matrixSide;
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			weights[m][i] = across.weights<Resampler>(i, left, left + teamSize);
		addProduct(rowTotals, weights[m], __float2half2_rn(1));
		addProduct(rowTotals + 2, weights[m] + 2, __float2half2_rn(1));
	}

	// For each channel, then the weights: each pixel's sums over this thread's even and odd rows.
	__half2 own[4][4] = {};
	float ownRow = 2 * placeInTeam();
	int top = 0;
	TW_ROLLED
	do {
		__half2 channels[3][Count];
		TW_UNROLL
		for (int m = 0; m < Count; m++) {
			const auto [a, b] = texels[m];
			sums.alphaBits &= bitCast<uint32_t>(a.w) & bitCast<uint32_t>(b.w);
			channels[0][m] = __floats2half2_rn(a.x, b.x);
			channels[1][m] = __floats2half2_rn(a.y, b.y);
			channels[2][m] = __floats2half2_rn(a.z, b.z);
		}
		// The next rows are on their way while these are summed.
		top += matrixSide;
		if (top < down.taps)
			read(top);

		__half2 rowWeights[4];
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			rowWeights[i] = down.weights<Resampler>(i, ownRow, ownRow + 1);
			own[3][i] = __hfma2(rowTotals[i], rowWeights[i], own[3][i]);
		}
		ownRow += matrixSide;
		TW_UNROLL
		for (int c = 0; c < 3; c++) {
			__half2 alongRows[4] = {};
			TW_UNROLL
			for (int m = 0; m < Count; m++) {
				addProduct(alongRows, weights[m], channels[c][m]);
				addProduct(alongRows + 2, weights[m] + 2, channels[c][m]);
			}
			TW_UNROLL
			for (int i = 0; i < 4; i++)
				own[c][i] = __hfma2(alongRows[i], rowWeights[i], own[c][i]);
		}
	} while (top < down.taps);

	// A matrix with one column of ones adds up a team's parts, and hands the sum to one thread.
	TW_UNROLL
	for (int c = 0; c < 4; c++) {
		const __half2 chosen = __float2half2_rn(ownTeam() == 2 * bundle + c % 2);
		addProduct(sums.of[c / 2], own[c], chosen);
		addProduct(sums.of[c / 2] + 2, own[c] + 2, chosen);
	}
}

// The whole warp must call this. The results' alphas are 1 if all that the warp read is opaque. Otherwise, or if a
// bundle's quads lie far apart or a sum overflows, they are 0, and the results have no meaning.
template <class Resampler, class Source>
TW_INLINE QuadLight<float> filterOnTensorCores(Source source, TapLimits limits, Quad<float> quad, Vec2 width)
{
	QuadLight<float> light = {};
	const BundleSpan across(tapRangeOf<Resampler>(source.snapping, quad.x, width.x)),
		down(tapRangeOf<Resampler>(source.snapping, quad.y, width.y));
	// The widest filter's window is smaller, unless a tear or the source's join parts the quads.
	constexpr int mostTaps = 16 * widestDenseFilter;
	if (__any_sync(~0u, max(across.taps, down.taps) > mostTaps))
		return light;

	const ClampedTaps<Source> taps = tapsOf(source, limits);
	QuadSums sums;
	TW_ROLLED
	for (int bundle = 0; bundle < bundlesInWarp; bundle++) {
		const int owner = bundle * quadsInBundle + ownTeam();
		const BundleSpan columns = across.ofThread(owner), rows = down.ofThread(owner);
		constexpr int few = 2, many = 3;
		int start = 0;
		TW_ROLLED
		for (; columns.taps - start > few * matrixSide; start += many * matrixSide)
			addColumns<Resampler, many>(taps, columns, rows, start, bundle, sums);
		if (start < columns.taps)
			addColumns<Resampler, few>(taps, columns, rows, start, bundle, sums);
	}

	const int holder = threadIdx.x % quadsInBundle * teamSize + threadIdx.x % warpThreads / quadsInBundle;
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
