// What the engine needs of 3 by 3 matrices, beyond the kernels' own products.
#pragma once

#include "kernels/vec.h"

namespace tintwarp {

inline constexpr Mat3 identityMatrix = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

inline Mat3 diagonalMatrix(Vec3 gains)
{
	return {{gains.x, 0, 0}, {0, gains.y, 0}, {0, 0, gains.z}};
}

inline Vec3 cross(Vec3 a, Vec3 b)
{
	return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Mat3 transposed(const Mat3 &m)
{
	return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

inline Mat3 inverseOf(const Mat3 &matrix)
{
	const auto &[a, b, c] = matrix;
	const float scale = 1 / dot(a, cross(b, c));
	return transposed({cross(b, c) * scale, cross(c, a) * scale, cross(a, b) * scale});
}

} // namespace tintwarp
