// Near a pole, a panorama's columns are spokes and its rows are circles, which no biquadratic follows far. So a patch
// there is fitted on the plane in which they are spokes and circles, where the mapping is smooth.
#pragma once

#include "kernels/projection/camera.h"

namespace tintwarp {

// Such a patch's filter is wide only along the rows, and up to this width reads every pixel faster than exact pixels
// could skip some.
inline constexpr float widestPolarFilter = 24;

// Bounds on how far positions lie from a tile's centre, and on their steps for one output pixel.
struct TileBounds {
	Vec2 extent, across, down;
};

// That plane, so placed and scaled that about one source position it agrees with the source.
struct PolarPlane {
	Vec2 origin;     // that position
	float radius;    // its distance below the pole in rows; negative at the bottom pole
	float perRadian; // of longitude, in columns

	static TW_INLINE PolarPlane about(Rect panorama, Vec2 origin)
	{
		const float below = origin.y - float(panorama.top), above = float(panorama.bottom) - origin.y;
		return {origin, below < above ? below : -above, float(panorama.width()) / (2 * pi)};
	}

	// The position on the plane of one in the source, which lies `step` from the origin.
	TW_INLINE Vec2 fromSource(Vec2 step) const
	{
		const float angle = step.x / perRadian, ratio = 1 + step.y / radius;
		return origin + Vec2{ratio * sine(angle) * perRadian, (ratio * cosine(angle) - 1) * radius};
	}

	// For up to 45 degrees round from the origin.
	template <class Real> TW_INLINE Point<Real> toSource(Point<Real> position) const
	{
		const Real along = position.y - (origin.y - radius);
		const Real slope = (position.x - origin.x) * (radius / perRadian) / along;
		return {origin.x + arcTangent(slope) * perRadian,
			(origin.y - radius) + along * sqrtf(1 + slope * slope)};
	}

	// Turns bounds on the plane into bounds in the source. Returns false if the tile comes too near to the pole.
	TW_INLINE bool carryToSource(TileBounds &bounds) const
	{
		const Vec2 extent = bounds.extent;
		const float distance = fabsf(radius), nearest = distance - extent.y,
			    rowsInColumn = distance / perRadian;
		const float slope = extent.x * rowsInColumn / nearest;
		const auto carry = [&](Vec2 step) {
			return Vec2{(step.x * distance + step.y * slope * perRadian) / nearest,
				    step.y + step.x * slope * rowsInColumn};
		};
		bounds = {{slope * perRadian, extent.y + (distance + extent.y) * slope * slope / 2},
			  carry(bounds.across),
			  carry(bounds.down)};
		return nearest > 0 && slope < 1;
	}
};

} // namespace tintwarp
