// A cylinder seen from its own back wall: upright and radial lines stay straight in very wide views.
#pragma once

#include "kernels/projection/camera.h"

namespace tintwarp {

struct Panini {
	static constexpr Traits traits{.key = "panini", .isView = true, .viewFov = {130, 320}};

	static TW_INLINE Spot project(const Camera &camera, Vec3 ray, int /*chart*/)
	{
		const float depth = levelLength(ray) + ray.z;
		return {camera.toPixel(Vec2{ray.x, ray.y} * (2 / depth)), depth - 1e-4f};
	}

	static TW_INLINE Ray unproject(const Camera &camera, Vec2 pixel)
	{
		const Vec2 plane = camera.toPlane(pixel);
		return {normalized({plane.x, plane.y, 1 - plane.x * plane.x / 4})};
	}
};

} // namespace tintwarp
