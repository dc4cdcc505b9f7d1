// From the filtered light of a quad to its stored pixels.
#pragma once

#include "kernels/output.h"
#include "kernels/sampling/translucent.h"

namespace tintwarp {

template <class Format, class Real> struct QuadPixels {
	PixelsOf<Format, Real> at[4];
};

// Of a quad's pixel `i`, where `corner` is its first.
template <class Real> TW_INLINE PixelPosition<Real> positionInQuad(PixelPosition<Real> corner, int i)
{
	return {corner.x + (i & 1), corner.y + (i >> 1)};
}

// Any quad's pixels.
template <class Format, class Real>
TW_OUTLINE QuadPixels<Format, Real> outputQuad(const BoundPlan &plan, QuadLight<Real> light, QuadValues<Real> coverage,
					       QuadValues<Real> intensity, PixelPosition<Real> corner)
{
	QuadPixels<Format, Real> pixels;
	TW_UNROLL
	for (int i = 0; i < 4; i++)
		pixels.at[i] = outputSample<Format, Real>(plan, {light.at[i], coverage.at[i], intensity.at[i]},
							  positionInQuad<Real>(corner, i));
	return pixels;
}

// Whether gradeOpaqueQuad can grade these colours.
template <class Format, class Real>
TW_INLINE bool gradesWithoutFormulas(const BoundPlan &plan, const QuadLight<Real> &light)
{
	if (!plan.cube.baked)
		return plan.path != GradePath::General;
	return !(isDoubtful<Format>(plan, light.at[0]) | isDoubtful<Format>(plan, light.at[1]) |
		 isDoubtful<Format>(plan, light.at[2]) | isDoubtful<Format>(plan, light.at[3]));
}

// The colours of an opaque quad in the frame's own signal, or as light.
template <class Format, class Real>
TW_INLINE QuadLight<Real> gradeOpaqueQuad(const BoundPlan &plan, QuadLight<Real> light, bool asLight)
{
	constexpr bool eightBit = Format::format == PixelFormat::Srgb8;
	if (plan.path == GradePath::SingleCube) {
		TW_UNROLL
		for (auto &each : light.at)
			each = gradeOpaque<Format, GradePath::SingleCube>(plan, each);
		if (eightBit && asLight) {
			TW_UNROLL
			for (auto &each : light.at)
				each = linearFromSrgb(each);
		}
	} else if (eightBit && asLight) {
		TW_UNROLL
		for (auto &each : light.at)
			each = saturate(each);
	} else {
		TW_UNROLL
		for (auto &each : light.at)
			each = gradeOpaque<Format, GradePath::Bypass>(plan, each);
	}
	return light;
}

// Where a quad of a patch lies among the picture's edges.
template <class Real> struct QuadEdges {
	Point<Real> frame[4] = {}; // in the pinned picture; set only near an edge blend or the pin's outline
	QuadValues<Real> coverage;

	// `toFrame` is as for a PatchQuad.
	template <class Function>
	TW_INLINE QuadEdges(const Geometry &geometry, const Patch &patch, const Quad<Real> &quad,
			    PixelPosition<Real> corner, Function toFrame)
	{
		if (patch.needsFrame) {
			TW_UNROLL
			for (int i = 0; i < 4; i++) {
				const FramePosition<Real> at =
					toFrame(centreInQuad<Real>({Real(corner.x), Real(corner.y)}, i));
				frame[i] = {at.x, at.y};
			}
		} else if (patch.blended) {
			TW_UNROLL
			for (int i = 0; i < 4; i++)
				frame[i] = unitIn(geometry.source.rect, quad.at(i));
		}
		if (patch.fadesAt == Outline::None)
			return;
		Point<Real> outline[4];
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			outline[i] = patch.fadesAt == Outline::OfPin
					     ? nearerEdge<Real>({1, 1}, frame[i])
					     : sourceOutline<Real>(geometry.source, quad.at(i), {1, 1});
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			coverage.at[i] = outlineCoverage(outline[i], outline[1] - outline[0], outline[2] - outline[0]);
	}
};

// The next two are for an opaque quad that gradesWithoutFormulas. This one is for a patch that is onlyGraded. An
// intensity multiplies codes, so in a 16-bit frame it must be 1.
template <class Format, class Real>
TW_INLINE QuadPixels<Format, Real> encodeOpaqueQuad(const BoundPlan &plan, const QuadLight<Real> &light,
						    const QuadValues<Real> &intensity)
{
	const QuadLight<Real> graded = gradeOpaqueQuad<Format>(plan, light, false);
	QuadPixels<Format, Real> pixels;
	TW_UNROLL
	for (int i = 0; i < 4; i++)
		pixels.at[i] = encodeOpaque<Format>(plan, graded.at[i] * intensity.at[i]);
	return pixels;
}

// For any patch. `edgesOf()` gives the quad's QuadEdges.
template <class Format, class Real, class Function>
TW_INLINE QuadPixels<Format, Real> outputOpaqueQuad(const BoundPlan &plan, const Patch &patch,
						    const QuadLight<Real> &light, const QuadValues<Real> &intensity,
						    PixelPosition<Real> corner, Function edgesOf)
{
	if (patch.onlyGraded && (Format::format == PixelFormat::Srgb8 || intensity.areAllOne()))
		return encodeOpaqueQuad<Format>(plan, light, intensity);
	// These are outputGraded's steps. Each is taken for the whole quad, so that one test skips it.
	QuadLight<Real> graded = gradeOpaqueQuad<Format>(plan, light, true);
	if (!intensity.areAllOne()) {
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			graded.at[i] = linearFromSrgb(srgbFromLinear(graded.at[i]) * intensity.at[i]);
	}
	if (!plan.grade.hdr) {
		TW_UNROLL
		for (auto &each : graded.at)
			each = saturate(each);
	}
	const QuadEdges<Real> edges = edgesOf();
	QuadValues<Real> weight = edges.coverage;
	if (patch.blended) {
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			weight.at[i] = weight.at[i] * edgeBlendWeight(plan.blend, edges.frame[i].x, edges.frame[i].y);
	}
	TW_UNROLL
	for (int i = 0; i < 4; i++)
		graded.at[i] = graded.at[i] * weight.at[i];
	if (plan.blend.lift > 0) {
		QuadValues<Real> projectors;
		if (patch.blended) {
			TW_UNROLL
			for (int i = 0; i < 4; i++)
				projectors.at[i] = projectorsAt(plan.blend, edges.frame[i].x, edges.frame[i].y);
		}
		TW_UNROLL
		for (int i = 0; i < 4; i++)
			graded.at[i] = withBlackLift(plan.blend, graded.at[i], projectors.at[i], edges.coverage.at[i]);
	}
	QuadPixels<Format, Real> pixels;
	TW_UNROLL
	for (int i = 0; i < 4; i++)
		pixels.at[i] = encodeColor<Format, Real>(plan, {graded.at[i], Signal::Linear}, edges.coverage.at[i],
							 positionInQuad<Real>(corner, i), false);
	return pixels;
}

} // namespace tintwarp
