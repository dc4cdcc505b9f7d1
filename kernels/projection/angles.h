// Between rays and angles, in radians. Axes: x right, y down, z forward, so latitude grows downwards.
#pragma once

#include "kernels/lanes.h"

namespace tintwarp {

// atan from -1 to 1, to within 4e-7: a minimax fit of an odd polynomial of degree 15.
template <class Real> TW_INLINE Real arcTangent(Real t)
{
	const Real q = t * t, qq = q * q;
	const Real low = -0.33331659f + q * 0.199627038f + qq * (-0.139765809f + q * 0.0979423111f);
	const Real high = -0.0577735381f + q * 0.0230400975f - qq * 0.00435539454f;
	return t + t * q * (low + qq * qq * high);
}

// atan2, and faster than the C library's. Reflections carry the polynomial round the circle.
TW_INLINE float arcTangent(float y, float x)
{
	const float inOctant = arcTangent(minimum(fabsf(x), fabsf(y)) / maximum(maximum(fabsf(x), fabsf(y)), 1e-30f));
	const float inQuadrant = fabsf(y) > fabsf(x) ? pi / 2 - inOctant : inOctant;
	return copysignf(x < 0 ? pi - inQuadrant : inQuadrant, y);
}

TW_INLINE float longitudeOf(Vec3 ray)
{
	return arcTangent(ray.x, ray.z);
}
// The length of a ray's horizontal part; never 0, so that it can divide.
TW_INLINE float levelLength(Vec3 ray)
{
	return maximum(length({ray.x, ray.z}), 1e-12f);
}
TW_INLINE float latitudeOf(Vec3 ray)
{
	return arcTangent(ray.y, levelLength(ray));
}
TW_INLINE float angleOffAxis(Vec3 ray)
{
	return arcTangent(length({ray.x, ray.y}), ray.z);
}

// The ray at a longitude that drops by `slope` for each unit that it travels level.
TW_INLINE Vec3 rayOnCylinder(float longitude, float slope)
{
	return normalized({sine(longitude), slope, cosine(longitude)});
}

// The point at `radius` from the centre, on the same side as the ray.
TW_INLINE Vec2 alongAzimuth(Vec3 ray, float radius)
{
	const float across = length({ray.x, ray.y});
	return across > 0 ? Vec2{ray.x, ray.y} * (radius / across) : Vec2{radius, 0};
}

// The unit ray at `angle` from the z axis, on the side that `azimuth` points to.
TW_INLINE Vec3 rayOffAxis(Vec2 azimuth, float angle)
{
	const Vec2 across = alongAzimuth({azimuth.x, azimuth.y, 0}, sine(angle));
	return {across.x, across.y, cosine(angle)};
}

} // namespace tintwarp
