// How a CPU renders a strip that no patch fits.
#pragma once

#include "kernels/cpu/fast_quad.h"
#include "kernels/cpu/rows.h"

#include <algorithm>

namespace tintwarp {

// The quads of a strip in reading order, and the bounds of what the smooth ones read.
template <class Resampler> struct TracedStrip {
	static constexpr int across = tileWidth / 2, count = across * stripHeight / 2;
	TracedQuad quads[count];
	Vec2 low = {1e9f, 1e9f}, high = {-1e9f, -1e9f};

	TW_OUTLINE TracedStrip(const BoundPlan &plan, int left, int top)
	{
		for (int i = 0; i < count; i++) {
			quads[i] = traceQuadOf<Resampler>(plan, left + i % across * 2, top + i / across * 2);
			if (quads[i].kind == QuadKind::Smooth) {
				low = minimum(quads[i].low, low);
				high = maximum(quads[i].high, high);
			}
		}
	}

	// Across a tear or a seam, the quads read parts of the source that lie far apart.
	bool isWorthStaging() const
	{
		// Past about 200 texels to an output pixel, decoding them all costs more than each pixel reading its
		// own.
		constexpr float mostTexels = 200 * tileWidth * stripHeight;
		return low.x < high.x && (high.x - low.x) * (high.y - low.y) < mostTexels;
	}
};

// A quad to a lane. The lanes of quads that are not smooth have no meaning.
template <class Resampler>
TW_OUTLINE QuadLight<Floats> sampleSmoothQuads(const StagedSource &source, const TracedQuad *quads)
{
	const auto isSmooth = [](const TracedQuad &each) { return each.kind == QuadKind::Smooth; };
	const TracedQuad *standIn = std::find_if(quads, quads + laneCount, isSmooth);
	if (standIn == quads + laneCount)
		return {};
	Quad<Floats> together = {};
	for (int lane = 0; lane < laneCount; lane++) {
		const Quad<float> &quad = (isSmooth(quads[lane]) ? quads[lane] : *standIn).quad;
		for (int i = 0; i < 4; i++) {
			together.x[i].lanes[lane] = quad.x[i];
			together.y[i].lanes[lane] = quad.y[i];
		}
	}
	return sampleQuad<Resampler>(source, {}, true, together);
}

// Any quad, with no staging; its top left pixel is (x, y). It takes the way that a GPU would, since on a noisy picture
// a quad's slopes and a pixel's own can differ by many codes.
template <class Resampler, class Format>
TW_OUTLINE void sampleTracedQuad(const BoundPlan &plan, const HostSource<Format> &source, const TracedQuad &traced,
				 int x, int y, Sample<float> (&samples)[4])
{
	const auto add = [&](const TracedQuad &layer) {
		const QuadLight<float> light =
			filterAnyQuad<Resampler>(source, TapLimits::ofFrame(plan.input), layer.quad);
		for (int i = 0; i < 4; i++) {
			const Sample<float> one = layer.sample(i, light.at[i]);
			samples[i] = {samples[i].light + one.light, one.coverage, one.intensity};
		}
	};
	std::ranges::fill(samples, Sample<float>{});
	if (traced.kind == QuadKind::Smooth)
		add(traced);
	if (traced.kind == QuadKind::Smooth || traced.kind == QuadKind::Empty)
		return;
	if (traced.kind == QuadKind::Seam) {
		const TracedQuad other = traceQuadOf<Resampler>(plan, x, y, overlappingChart(traced.chart));
		if (other.kind >= QuadKind::Smooth) {
			add(traced);
			add(other);
			return;
		}
	}
	for (int i = 0; i < 4; i++)
		samples[i] = samplePixel<Resampler, Format>(plan, source, x + (i & 1), y + (i >> 1));
}

template <class Resampler, class Format>
TW_OUTLINE void renderTracedStrip(const BoundPlan &plan, const HostSource<Format> &source, StagingBuffer &buffer,
				  const HostTarget<Format> &target, int left, int top)
{
	using Strip = TracedStrip<Resampler>;
	const Strip strip(plan, left, top);
	const bool staging = strip.isWorthStaging();
	const auto frame = tapsOf(source, TapLimits::ofFrame(plan.input));
	const StagedSource staged = staging ? buffer.fill(frame, strip.low, strip.high) : StagedSource{};

	for (int first = 0; first < Strip::count; first += laneCount) {
		const TracedQuad *quads = strip.quads + first;
		const Ints x = left + (first % Strip::across + laneNumbers()) * 2;
		const int y = top + first / Strip::across * 2;
		const QuadLight<Floats> smooth =
			staging ? sampleSmoothQuads<Resampler>(staged, quads) : QuadLight<Floats>{};
		Sample<float> each[laneCount][4];
		for (int lane = 0; lane < laneCount; lane++) {
			if (quads[lane].kind != QuadKind::Smooth || !staging) {
				sampleTracedQuad<Resampler>(plan, source, quads[lane], x.lanes[lane], y, each[lane]);
				continue;
			}
			for (int i = 0; i < 4; i++) {
				const Colors &all = smooth.at[i];
				each[lane][i] = quads[lane].sample(i, {all.x.lanes[lane], all.y.lanes[lane],
								       all.z.lanes[lane], all.w.lanes[lane]});
			}
		}
		QuadPixels<Format, Floats> pixels;
		for (int i = 0; i < 4; i++) {
			Vec4 light[laneCount];
			Sample<Floats> samples = {};
			for (int lane = 0; lane < laneCount; lane++) {
				light[lane] = each[lane][i].light;
				samples.coverage.lanes[lane] = each[lane][i].coverage;
				samples.intensity.lanes[lane] = each[lane][i].intensity;
			}
			samples.light = entryAt(light, laneNumbers());
			pixels.at[i] = outputSample<Format>(plan, samples, positionInQuad<Floats>({x, y}, i));
		}
		storeQuad(target, x, y, pixels);
	}
}

} // namespace tintwarp
