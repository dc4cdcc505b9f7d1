// The cylinder that keeps angles.
#pragma once

#include "kernels/projection/camera.h"

namespace tintwarp {

struct Mercator {
	static constexpr Traits traits{.key = "mercator", .isView = true, .viewFov = {360, 360}, .upright = true};

	static TW_INLINE Spot project(const Camera &camera, Vec3 ray, int /*chart*/)
	{
		return {camera.toPixel({longitudeOf(ray), asinhf(ray.y / levelLength(ray))})};
	}

	static TW_INLINE Ray unproject(const Camera &camera, Vec2 pixel)
	{
		const Vec2 plane = camera.toPlane(pixel);
		return {rayOnCylinder(plane.x, sinhf(clamp(plane.y, -20.f, 20.f)))};
	}
};

} // namespace tintwarp
