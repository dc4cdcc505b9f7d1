// A measured lens: OpenCV's pinhole model with up to 14 coefficients, or its fisheye model.
#pragma once

#include "kernels/projection/digital_lens.h"
#include "kernels/projection/invert.h"

namespace tintwarp {

struct Calibrated {
	static constexpr Traits traits{.key = "lens_file", .isSource = true};

	static TW_INLINE float fisheyeRadius(const float *k, float angle)
	{
		const float a = angle * angle;
		return angle * (1 + a * (k[0] + a * (k[1] + a * (k[2] + a * k[3]))));
	}

	// `rr` is the squared distance from the axis on the plane z = 1.
	static TW_INLINE float pinholeScale(const float *k, float rr)
	{
		return (1 + rr * (k[0] + rr * (k[1] + rr * k[4]))) / (1 + rr * (k[5] + rr * (k[6] + rr * k[7])));
	}

	static TW_INLINE Vec2 pinholePlane(const LensCurve &lens, Vec3 ray)
	{
		const float *k = lens.k;
		const float x = ray.x / ray.z, y = ray.y / ray.z, rr = x * x + y * y, scale = pinholeScale(k, rr);
		const Vec3 tilted =
			lens.tilt *
			Vec3{x * scale + 2 * k[2] * x * y + k[3] * (rr + 2 * x * x) + rr * (k[8] + rr * k[9]),
			     y * scale + 2 * k[3] * x * y + k[2] * (rr + 2 * y * y) + rr * (k[10] + rr * k[11]), 1};
		return Vec2{tilted.x, tilted.y} * (1 / tilted.z);
	}

	// With a digital lens, the camera's centre and focal length lead to the sensor's position instead of a pixel.
	static TW_INLINE Spot project(const Camera &camera, Vec3 ray, int /*chart*/)
	{
		const LensCurve &lens = camera.lens;
		Vec2 plane = lens.fisheye ? alongAzimuth(ray, fisheyeRadius(lens.k, angleOffAxis(ray)))
					  : pinholePlane(lens, ray);
		plane.x += lens.skew * plane.y;
		Vec2 pixel = camera.toPixel(plane);
		if (lens.digital != DigitalLens::None)
			pixel = pointIn(camera.rect, frameFromSensor(lens.digital, pixel) + Vec2{0.5f, 0.5f});
		return {pixel, ray.z - lens.leastZ};
	}

	static TW_INLINE Ray unproject(const Camera &camera, Vec2 pixel)
	{
		return searchRay<Calibrated>(camera, pixel);
	}
};

} // namespace tintwarp
