// A strip under a patch, by code that makes no call. Around a call, a thread keeps registers in memory, from whose
// cache the source's texels evict them.
#pragma once

#include "kernels/cuda/fast_quad.cuh"

namespace tintwarp {

// Whether a patch needs neither the grade's formulas, nor the grid's inverse, nor filterAnyQuad.
TW_INLINE bool allowsLeanStrips(const BoundPlan &plan, const Patch &patch)
{
	const Geometry &geometry = plan.geometry;
	const bool needsFrame = hasRoughWarp(geometry) || patch.needsFrame;
	return patch.kind >= (hasTensorCores ? PatchKind::Widened : PatchKind::Plain) &&
	       plan.path != GradePath::General && !plan.cube.baked && !(needsFrame && geometry.grid.columns > 0);
}

// For a whole warp. Returns false, having stored nothing, if the strip is not opaque or a rough map does not fit the
// patch.
template <class Resampler, class Format>
TW_INLINE bool renderLeanStrip(const BoundPlan &plan, const Patch &patch, const TextureSource<Format> &source,
			       FrameTarget target, TilePart<float> part)
{
	if (part.firstRow >= part.rowsIn(plan.output))
		return true;
	const PixelPosition<float> corner = {part.left + part.column, part.top + part.firstRow};
	const ThroughPin toFrame = {plan.geometry};
	const PatchQuad<float> own(plan.geometry, patch, {float(corner.x), float(corner.y)}, part.column, part.firstRow,
				   toFrame);
	const Quad<float> &quad = own.quad;
	if (!__all_sync(~0u, own.fits))
		return false;
	PatchKind kind = patch.kind;
	if (kind == PatchKind::Widened || hasRoughWarp(plan.geometry))
		kind = fastestKindFor(quad, ~0u);

	QuadLight<float> light;
	bool opaque = false;
	if (kind >= PatchKind::Plain && patch.interior) {
		opaque = sampleFastQuad<Resampler>(source, kind == PatchKind::Narrow, quad, light);
	} else {
		light = filterOnTensorCores<Resampler>(source, TapLimits::ofPatch(plan.geometry.source, patch), quad,
						       quad.filterWidth());
		opaque = light.at[0].w == 1;
	}
	if (!__all_sync(~0u, opaque))
		return false;
	applyGain(patch, quad, light);
	storeQuad(target, corner.x, corner.y, outputOpaqueQuad<Format>(plan, patch, light, own.intensity, corner, [&] {
			  return QuadEdges<float>(plan.geometry, patch, quad, corner, toFrame);
		  }));
	return true;
}

} // namespace tintwarp
