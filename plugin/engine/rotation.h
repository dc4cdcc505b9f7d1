// Rotations of the virtual camera and of lenses.
#pragma once

#include "plugin/engine/matrix.h"

namespace tintwarp {

// Ry(yaw) Rx(pitch) Rz(roll), in degrees. Positive yaw looks right, pitch up, and roll lowers the right side.
inline Mat3 rotationOf(double yaw, double pitch, double roll)
{
	const auto turn = [](double degrees) {
		return Vec2{float(std::cos(degrees * M_PI / 180)), float(std::sin(degrees * M_PI / 180))};
	};
	const Vec2 y = turn(yaw), p = turn(pitch), r = turn(roll);
	return Mat3{{y.x, 0, y.y}, {0, 1, 0}, {-y.y, 0, y.x}} * Mat3{{1, 0, 0}, {0, p.x, -p.y}, {0, p.y, p.x}} *
	       Mat3{{r.x, -r.y, 0}, {r.y, r.x, 0}, {0, 0, 1}};
}

} // namespace tintwarp
