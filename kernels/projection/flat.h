// A pinhole camera: straight lines stay straight.
#pragma once

#include "kernels/projection/camera.h"

namespace tintwarp {

struct Flat {
	static constexpr Traits traits{
		.key = "flat", .isSource = true, .isView = true, .sourceFov = {70, 179}, .viewFov = {90, 179}};

	static TW_INLINE Spot project(const Camera &camera, Vec3 ray, int /*chart*/)
	{
		return {camera.toPixel(Vec2{ray.x, ray.y} * (1 / ray.z)), ray.z - 1e-4f};
	}

	static TW_INLINE Ray unproject(const Camera &camera, Vec2 pixel)
	{
		const Vec2 plane = camera.toPlane(pixel);
		return {normalized({plane.x, plane.y, 1})};
	}
};

} // namespace tintwarp
