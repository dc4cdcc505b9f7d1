// A picture wrapped round an upright cylinder: upright lines stay straight.
#pragma once

#include "kernels/projection/camera.h"

namespace tintwarp {

struct Cylindrical {
	static constexpr Traits traits{.key = "cylindrical",
				       .isSource = true,
				       .isView = true,
				       .sourceFov = {360, 360},
				       .viewFov = {180, 360},
				       .edges = Edges::Ring,
				       .upright = true};

	static TW_INLINE Spot project(const Camera &camera, Vec3 ray, int /*chart*/)
	{
		return {camera.toPixel({longitudeOf(ray), ray.y / levelLength(ray)}), levelLength(ray) - 1e-4f};
	}

	static TW_INLINE Ray unproject(const Camera &camera, Vec2 pixel)
	{
		const Vec2 plane = camera.toPlane(pixel);
		return {rayOnCylinder(plane.x, plane.y)};
	}
};

} // namespace tintwarp
