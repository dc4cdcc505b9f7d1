// The resampling of a tile, in pieces that a GPU's threads share out and a CPU's loop runs in turn.
// `Target` gives store(x, y, pixel) and store(x, y, left pixel, right pixel), and ignores what lies outside the frame.
#pragma once

#include "kernels/finish.h"
#include "kernels/sampling/patch.h"

namespace tintwarp {

template <class Filter> TW_INLINE Patch patchFor(const Plan &plan, const Node *nodes, int left, int top)
{
	return plan.pattern == Pattern::Off ? fitPatch<Filter>(plan.geometry, nodes, left, top)
					    : Patch{PatchKind::Exact};
}

// One pixel of a tile that no patch fits.
template <class Filter, class Format, class Source, class Target>
TW_INLINE void renderExactPixel(const Plan &plan, const Source &source, const Target &target, int x, int y)
{
	if (x >= plan.output.width || y >= plan.output.height)
		return;
	const Vec2 centre = {float(x) + 0.5f, float(y) + 0.5f};
	const Sample sample = plan.pattern == Pattern::Off
				      ? sampleExactly<Filter>(plan.geometry, source, centre)
				      : samplePattern(plan.geometry, plan.pattern, plan.white, centre);
	target.store(x, y, finishAny<Format>(plan, sample, x, y));
}

template <class Format> struct QuadPixels {
	typename Format::Pixel at[4];
};

struct QuadLight {
	Vec4 at[4];
};

template <class Format>
TW_OUTLINE QuadPixels<Format> finishQuad(const Plan &plan, QuadLight light, Vec4 coverage, int x, int y)
{
	return {finishAny<Format>(plan, {light.at[0], coverage.x, 1}, x, y),
		finishAny<Format>(plan, {light.at[1], coverage.y, 1}, x + 1, y),
		finishAny<Format>(plan, {light.at[2], coverage.z, 1}, x, y + 1),
		finishAny<Format>(plan, {light.at[3], coverage.w, 1}, x + 1, y + 1)};
}

template <class Format, class Source>
TW_INLINE QuadPixels<Format> finishOpaqueQuad(const Plan &plan, const Source &source, QuadLight light, int x, int y)
{
	QuadPixels<Format> pixels;
	if (plan.finish == Finish::Plain) {
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			pixels.at[i] = finishOpaque<Format, Finish::Plain>(plan, source, light.at[i]);
	} else if (plan.finish == Finish::OneCube) {
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			pixels.at[i] = finishOpaque<Format, Finish::OneCube>(plan, source, light.at[i]);
	} else {
		TW_UNROLL
		for (Vec4 &each : light.at)
			each = withAlpha(each, 1);
		pixels = finishQuad<Format>(plan, light, splat(1), x, y);
	}
	return pixels;
}

TW_INLINE Vec4 leastOf(const QuadLight &light)
{
	return lesser(lesser(light.at[0], light.at[1]), lesser(light.at[2], light.at[3]));
}

// A texture unit's bilinear weights have eight bits, which costs over six codes where a dark result lies beside a
// bright pixel. So dark results are worked out in full.
template <class Source>
TW_INLINE bool sampleBilinear(const ClampedTaps<Source> &taps, bool interior, const Quad &quad, QuadLight &light)
{
	constexpr float dark = 0.02f;
	if (interior) {
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			light.at[i] = taps.source.bilinear(quad.at(i));
		const Vec4 least = leastOf(light);
		if (Source::exactBilinear || lesser(lesser(least.x, least.y), least.z) > dark)
			return least.w > nearlyOpaque;
	}
	TW_UNROLL
	for (int i = 0; i < 4; i++)
		light.at[i] = exactBilinear(taps, interior, quad.at(i));
	return leastOf(light).w > nearlyOpaque;
}

// Any quad of a patch. It is apart from the common cases so that they keep their registers.
template <class Filter, class Format, class Source>
TW_OUTLINE QuadPixels<Format> renderAnyQuad(const Plan &plan, const Patch &patch, Source source, Quad quad, int x,
					    int y)
{
	const Camera &camera = plan.geometry.source;
	QuadLight light;
	filterWidened<Filter>(tapsOf(camera, patch, source), quad.x, quad.y,
			      filterWidth(footprint(quad.at(1) - quad.at(0), quad.at(2) - quad.at(0))), light.at);
	TW_UNROLL
	for (Vec4 &each : light.at)
		each = each * withAlpha(splat(patch.gain), 1);
	const float alphaMiss = fabsf(light.at[0].w - 1) + fabsf(light.at[1].w - 1) + fabsf(light.at[2].w - 1) +
				fabsf(light.at[3].w - 1);
	if (!patch.fades)
		return alphaMiss < 1 - nearlyOpaque ? finishOpaqueQuad<Format>(plan, source, light, x, y)
						    : finishQuad<Format>(plan, light, splat(1), x, y);
	return finishQuad<Format>(plan, light,
				  {quadCoverage(camera, quad, 0), quadCoverage(camera, quad, 1),
				   quadCoverage(camera, quad, 2), quadCoverage(camera, quad, 3)},
				  x, y);
}

// Which quads of a tile: those of columns `column` and `column + 1`, from `firstRow` in steps of `rowStep`.
struct TilePart {
	int left, top, column, firstRow, rowStep;
};

// `render` gives the pixels of a quad from its source positions and its place in the output.
template <class Target, class Render>
TW_INLINE void forEachQuad(const Plan &plan, const Patch &patch, const Target &target, TilePart part, Render render)
{
	const Vec2 step = {1 / tileHalf().x, 1 / tileHalf().y};
	const Parabola columns[2] = {patch.columnAt(float(part.column) * step.x - 1),
				     patch.columnAt(float(part.column + 1) * step.x - 1)};
	const int x = part.left + part.column, bottom = clamp(part.top + tileHeight, 0, plan.output.height);
	float down = float(part.firstRow) * step.y - 1;

	TW_ROLLED
	for (int y = part.top + part.firstRow; y < bottom; y += part.rowStep) {
		Quad quad;
		TW_UNROLL
		for (int i = 0; i < 4; i++) {
			const Vec2 at = columns[i & 1].at(i < 2 ? down : down + step.y);
			quad.x[i] = at.x;
			quad.y[i] = at.y;
		}
		const auto pixels = render(quad, x, y);
		target.store(x, y, pixels.at[0], pixels.at[1]);
		target.store(x, y + 1, pixels.at[2], pixels.at[3]);
		down += float(part.rowStep) * step.y;
	}
}

template <class Filter, class Format, class Source, class Target>
TW_INLINE void renderPatch(const Plan &plan, const Patch &patch, const Source &source, const Target &target,
			   TilePart part)
{
	if (part.left + part.column >= plan.output.width)
		return;
	const bool interior = patch.interior, narrow = patch.kind == PatchKind::Narrow;
	if (!patch.isCommon()) {
		return forEachQuad(plan, patch, target, part, [&](const Quad &quad, int x, int y) TW_INLINE_LAMBDA {
			return patch.kind == PatchKind::Empty
				       ? QuadPixels<Format>{}
				       : renderAnyQuad<Filter, Format>(plan, patch, source, quad, x, y);
		});
	}
	forEachQuad(plan, patch, target, part, [&](const Quad &quad, int x, int y) TW_INLINE_LAMBDA {
		const ClampedTaps<Source> taps = tapsOf(plan.geometry.source, patch, source);
		QuadLight light;
		bool opaque = false;
		if constexpr (Filter::radius == 1)
			opaque = sampleBilinear(taps, interior, quad, light);
		else if (narrow)
			opaque = filterNear<Filter, 2 * Filter::radius + 1>(taps, interior, quad.x, quad.y, light.at);
		else
			opaque = filterNear<Filter, 2 * Filter::radius + 2>(taps, interior, quad.x, quad.y, light.at);
		return opaque ? finishOpaqueQuad<Format>(plan, source, light, x, y)
			      : renderAnyQuad<Filter, Format>(plan, patch, source, quad, x, y);
	});
}

} // namespace tintwarp
