#include "plugin/engine/perspective.h"

#include "plugin/engine/matrix.h"

#include <algorithm>

namespace tintwarp {

Corners pinnedCorners(const Corners &shifts)
{
	Corners corners = pictureCorners;
	for (int i = 0; i < 4; i++)
		corners[i] = {corners[i].x + shifts[i].x, corners[i].y + shifts[i].y};
	return corners;
}

std::optional<Mat3> squareFromCorners(const Corners &corners)
{
	Vec3 points[4];
	for (int i = 0; i < 4; i++)
		points[i] = {corners[i].x / 100, corners[i].y / 100, 1};

	// Each side as a homogeneous line. The shape is convex if every line has the next corner on the same side.
	Vec3 lines[4];
	for (int i = 0; i < 4; i++)
		lines[i] = cross(points[i], points[(i + 1) % 4]);
	const float turn = dot(lines[0], points[2]);
	for (int i = 0; i < 4; i++) {
		if (!(dot(lines[i], points[(i + 2) % 4]) * turn > 1e-8f))
			return std::nullopt;
	}

	// The square's coordinates are u / w and v / w, where each of the three is linear in the position. u is 0 on
	// the left side and v on the top, and both are 1 at the bottom right corner. w equals u on the right side, and
	// v at the bottom left corner.
	const Vec3 far = points[2];
	const Vec3 u = lines[3] * (1 / dot(lines[3], far)), v = lines[0] * (1 / dot(lines[0], far));
	const Vec3 w = u + lines[1] * ((dot(v, points[3]) - dot(u, points[3])) / dot(lines[1], points[3]));
	return Mat3{u, v, w};
}

std::optional<Mat3> cornersFromSquare(const Corners &corners)
{
	return squareFromCorners(corners).transform(inverseOf);
}

// The map's first two columns are the rectangle's sides in space, once their depths are multiplied by the focal length.
// The focal length is the one that puts them at right angles.
// Source: Zhang and He, "Whiteboard scanning and image enhancement", Digital Signal Processing 17 (2007).
float trueShape(const Corners &corners, Size picture, float likelyFocal)
{
	const float tallness = float(picture.height) / float(picture.width);
	const Mat3 centred = {{1, 0, -0.5f}, {0, tallness, -tallness / 2}, {0, 0, 1}};
	const Mat3 sides = transposed(centred * cornersFromSquare(corners).value_or(identityMatrix));
	const Vec3 top = sides.x, left = sides.y;

	// Right angles need flat + depth f^2 = 0. Where two sides are parallel in the picture, `depth` is 0 and that
	// says nothing of f. So this is a least-squares fit, in which the likely f has the weight of a corner that is a
	// pixel or two out.
	constexpr float priorWeight = 4e-5f, shortestFocal = 0.2f, longestFocal = 5;
	const float lengths = length(Vec2{top.x, top.y}) * length(Vec2{left.x, left.y});
	const float flat = (top.x * left.x + top.y * left.y) / lengths, depth = top.z * left.z / lengths;
	const float squared = (priorWeight * likelyFocal * likelyFocal - flat * depth) / (priorWeight + depth * depth);
	const float focal = std::sqrt(std::clamp(squared, shortestFocal * shortestFocal, longestFocal * longestFocal));
	return std::hypot(top.x, top.y, top.z * focal) / std::hypot(left.x, left.y, left.z * focal);
}

} // namespace tintwarp
