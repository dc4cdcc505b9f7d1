// A strip under a patch, by code that makes no call. Around a call, a thread keeps registers in memory, from whose
// cache the source's texels evict them.
#pragma once

#include "kernels/cuda/fast_quad.cuh"

namespace tintwarp {

// Whether a patch needs neither the grade's formulas nor the grid's inverse.
TW_INLINE bool allowsLeanStrips(const BoundPlan &plan, const Patch &patch)
{
	const Geometry &geometry = plan.geometry;
	const bool needsFrame = hasRoughWarp(geometry) || needsFramePositions(geometry, patch);
	return patch.kind >= PatchKind::Widened && plan.path != GradePath::General && !plan.cube.baked &&
	       !(needsFrame && geometry.grid.columns > 0);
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
	Quad<float> quad;
	QuadValues<float> intensity;
	if (hasRoughWarp(plan.geometry)) {
		const WarpedQuad<float> warped(plan.geometry, patch, {float(corner.x), float(corner.y)}, toFrame);
		if (!__all_sync(~0u, warped.fits))
			return false;
		quad = warped.quad;
		intensity = warped.intensity;
	} else {
		quad = QuadColumn<float>(patch, part.column).at(part.firstRow);
	}
	QuadLight<float> light;
	const bool opaque = sampleEitherWay<Resampler>(source, patch.interior, quad, light, [&](Vec2 width) {
		return filterOnTensorCores<Resampler>(source, TapLimits::ofPatch(plan.geometry.source, patch), quad,
						      width);
	});
	if (!__all_sync(~0u, opaque))
		return false;
	applyGain(patch, quad, light);
	storeQuad(target, corner.x, corner.y, outputOpaqueQuad<Format>(plan, patch, light, intensity, corner, [&] {
			  return QuadEdges<float>(plan.geometry, patch, quad, corner, toFrame);
		  }));
	return true;
}

} // namespace tintwarp
