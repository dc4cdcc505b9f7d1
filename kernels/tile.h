// The resampling of a tile, in pieces that a GPU's threads share out and a CPU's loop runs in turn.
//
// Each back end supplies sampleOpaqueQuad for its `Source`, which returns whether its results are valid. `Target` gives
// store(x, y, left pixel, right pixel), and ignores what lies outside the frame.
#pragma once

#include "kernels/quad_output.h"
#include "kernels/sampling/traced.h"
#include "kernels/sampling/translucent.h"

namespace tintwarp {

template <class Resampler> TW_INLINE TracedQuad traceQuadOf(const BoundPlan &plan, int x, int y, int chart = anyChart)
{
	if (x >= plan.output.width || y >= plan.output.height)
		return {QuadKind::Empty};
	return plan.pattern == Pattern::Off ? traceQuad<Resampler>(plan.geometry, x, y, chart)
					    : TracedQuad{QuadKind::Exact};
}

// One pixel of an exact quad.
template <class Resampler, class Format, class Source>
TW_INLINE Sample<float> samplePixel(const BoundPlan &plan, const Source &source, int x, int y)
{
	const Vec2 centre = {float(x) + 0.5f, float(y) + 0.5f};
	if (plan.pattern != Pattern::Off)
		return samplePattern(plan.geometry, plan.pattern, plan.white, centre);
	const Sample<float> sample = sampleExactly<Resampler>(plan.geometry, source, centre);
	if constexpr (mayRefilter<Format, Source>) {
		if (plan.alphaInCodes && isTranslucent(sample.light))
			return sampleExactly<Resampler>(plan.geometry, ConvertingSource<Source>{source}, centre);
	}
	return sample;
}

// The filter of a quad that is `interior` reaches none of the limits.
template <class Resampler, class Source, class Real>
TW_INLINE QuadLight<Real> sampleQuad(const Source &source, TapLimits limits, bool interior, const Quad<Real> &quad)
{
	QuadLight<Real> light;
	if (!sampleOpaqueQuad<Resampler>(source, limits, interior, quad, light))
		return filterAnyQuad<Resampler>(source, limits, quad);
	light.makeOpaque();
	return light;
}

// Filters a translucent quad again, where the source needs that; see translucent.h.
template <class Resampler, class Format, class Source, class Real>
TW_INLINE void refilter(const BoundPlan &plan, const Source &source, TapLimits limits, const Quad<Real> &quad,
			QuadLight<Real> &light)
{
	if constexpr (mayRefilter<Format, Source>) {
		if (plan.alphaInCodes && isTranslucent(light))
			light = filterAnyQuad<Resampler>(ConvertingSource<Source>{source}, limits, quad);
	}
}

// One copy for each picture, so that its samples have no branch between them.
template <Pattern Which, class Real>
TW_OUTLINE QuadLight<Real> samplePatternQuad(Vec2 size, float white, Quad<Real> quad)
{
	const Point<Real> across = quad.at(1) - quad.at(0), down = quad.at(2) - quad.at(0);
	QuadLight<Real> light;
	TW_UNROLL
	for (int i = 0; i < 4; i++) {
		const auto color = eachLane(
			[&](Vec2 pixel, Vec2 stepAcross, Vec2 stepDown) {
				return rgb(TestPicture{Which, size}.overPixel(pixel, stepAcross, stepDown));
			},
			quad.at(i), across, down);
		light.at[i] = {color.x * white, color.y * white, color.z * white, 1};
	}
	return light;
}

template <class Real> TW_INLINE void applyGain(const Patch &patch, const Quad<Real> &quad, QuadLight<Real> &light)
{
	if (patch.hasGain()) {
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			light.at[i] = withGain(light.at[i], gainAt(patch.gain, quad.x[i], quad.y[i]));
	}
}

// Any quad of a patch.
template <class Resampler, class Format, class Source, class Real>
TW_INLINE QuadPixels<Format, Real> renderAnyQuad(const BoundPlan &plan, const Patch &patch, const Source &source,
						 const Quad<Real> &quad, QuadValues<Real> intensity,
						 PixelPosition<Real> corner)
{
	const Camera &camera = plan.geometry.source;
	QuadLight<Real> light;
	if (patch.kind == PatchKind::Pattern) {
		const Vec2 size = TestPicture::of(plan.geometry, plan.pattern).size;
		light = plan.pattern == Pattern::Grid
				? samplePatternQuad<Pattern::Grid>(size, plan.white, quad)
				: samplePatternQuad<Pattern::Checkerboard>(size, plan.white, quad);
	} else {
		const TapLimits limits = TapLimits::ofPatch(camera, patch);
		light = sampleQuad<Resampler>(source, limits, patch.interior, quad);
		refilter<Resampler, Format>(plan, source, limits, quad, light);
		applyGain(patch, quad, light);
	}

	const QuadEdges<Real> edges(plan.geometry, patch, quad, corner, ThroughPinAndGrid{plan.geometry});
	if (light.isOpaque() && gradesWithoutFormulas<Format>(plan, light))
		return outputOpaqueQuad<Format>(plan, patch, light, intensity, corner,
						[&]() TW_INLINE_LAMBDA { return edges; });
	return outputQuad<Format>(plan, light, edges.coverage, intensity, corner);
}

// Which quads of a tile: those of columns `column` and `column + 1`, from `firstRow` in steps of `rowStep` until
// `endRow`.
template <class Real> struct TilePart {
	int left, top;
	LanesOf<Real, int> column;
	int firstRow, rowStep, endRow = tileHeight;

	// The same, within a frame. A strip stays whole, so that a GPU's threads stay together.
	TW_INLINE int rowsIn(Size frame) const
	{
		return clamp((frame.height - top + stripHeight - 1) / stripHeight * stripHeight, 0, endRow);
	}
};

template <class Format, class Real, class Target>
TW_INLINE void storeQuad(const Target &target, LanesOf<Real, int> x, int y, const QuadPixels<Format, Real> &pixels)
{
	target.store(x, y, pixels.at[0], pixels.at[1]);
	target.store(x, y + 1, pixels.at[2], pixels.at[3]);
}

// For any patch. Returns false, with the part unfinished, if a rough map turns out not to fit the patch there.
template <class Resampler, class Format, class Source, class Target, class Real>
TW_INLINE bool renderAnyPart(const BoundPlan &plan, const Patch &patch, const Source &source, const Target &target,
			     TilePart<Real> part)
{
	TW_ROLLED
	for (int row = part.firstRow; row < part.rowsIn(plan.output); row += part.rowStep) {
		const PixelPosition<Real> corner = {part.left + part.column, part.top + row};
		const auto [quad, intensity, fits, undrawn] =
			PatchQuad<Real>(plan.geometry, patch, {Real(corner.x), Real(corner.y)}, part.column, row,
					ThroughPinAndGrid{plan.geometry});
		if (!fits && !(undrawn && patch.kind == PatchKind::Empty))
			return false;
		storeQuad(target, corner.x, part.top + row,
			  patch.kind == PatchKind::Empty
				  ? QuadPixels<Format, Real>{}
				  : renderAnyQuad<Resampler, Format>(plan, patch, source, quad, intensity, corner));
	}
	return true;
}

// Whether a patch's quads need only a filter of its own width, and the grade.
TW_INLINE bool isPlain(const Plan &plan, const Patch &patch)
{
	return patch.kind >= PatchKind::Plain && patch.interior && patch.onlyGraded && !patch.hasGain() &&
	       !hasRoughWarp(plan.geometry);
}

// For a patch that isPlain. At the first quad that is not opaque, a second loop takes over, so that its code takes none
// of the first one's registers.
template <class Resampler, class Format, class Source, class Target, class Real>
TW_INLINE void renderPlainPart(const BoundPlan &plan, const Patch &patch, const Source &source, const Target &target,
			       TilePart<Real> part)
{
	const int rows = part.rowsIn(plan.output);
	int row = part.firstRow;
	const auto corner = [&]() TW_INLINE_LAMBDA {
		return PixelPosition<Real>{part.left + part.column, part.top + row};
	};
	const bool narrow = patch.kind == PatchKind::Narrow;
	const QuadColumn<Real> quads(patch, part.column);
	TW_ROLLED
	for (; row < rows; row += part.rowStep) {
		QuadLight<Real> light;
		if (!sampleFastQuad<Resampler>(source, narrow, quads.at(row), light))
			break;
		light.makeOpaque();
		storeQuad(target, corner().x, part.top + row,
			  gradesWithoutFormulas<Format>(plan, light)
				  ? encodeOpaqueQuad<Format, Real>(plan, light, {})
				  : outputQuad<Format, Real>(plan, light, {}, {}, corner()));
	}
	TW_ROLLED
	for (; row < rows; row += part.rowStep) {
		const Quad<Real> quad = QuadColumn<Real>(patch, part.column).at(row);
		const TapLimits limits = TapLimits::ofFrame(plan.input);
		QuadLight<Real> light = filterAnyQuad<Resampler>(source, limits, quad);
		refilter<Resampler, Format>(plan, source, limits, quad, light);
		storeQuad(target, corner().x, part.top + row, outputQuad<Format, Real>(plan, light, {}, {}, corner()));
	}
}

} // namespace tintwarp
