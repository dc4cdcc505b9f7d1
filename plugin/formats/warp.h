// A projector warp as read from a file: for each point of the output, where to look in the picture.
#pragma once

#include "kernels/vec.h"

#include <cmath>
#include <string>
#include <vector>

namespace tintwarp {

// A grid over the whole output, top row first, at least 2x2, read with bilinear interpolation. In each entry x and y
// are the position in the picture (0 to 1, from its top left corner), z is the intensity and w the coverage (0 where
// nothing is drawn). Every number is finite.
struct WarpMap {
	Size size;
	std::vector<Vec4> entries;
	bool nodesOnEdges;   // the outer entries lie on the output's edges (a mesh), not half a cell inside (an image)
	float pictureAspect; // width over height of the picture that the warp expects; 0 if it does not say
	std::string description;
	float roughness = INFINITY; // from roughnessOf
};

// How far a map's positions stray from a smooth surface, in its own units, in detail that spans up to about this many
// entries. It is infinite for a map that also darkens or hides anything.
inline constexpr int coarsestRoughness = 16;
float roughnessOf(const WarpMap &map);

} // namespace tintwarp
