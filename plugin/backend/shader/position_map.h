// The projections and the pose of a frame, baked for a shader, which knows no model.
//
// The view's picture is covered by quadtrees. A leaf holds a bicubic patch of source positions, fitted through 16
// points and checked against 8 more. Where none fits, as at a seam, a tile splits, down to single pixels. So the work
// follows the length of the picture's creases, not its area. A pole, round which a whole row of the source lies, is no
// crease: there a patch holds each position as a point of a disc.
//
// The map is a list of entries: first a node for each root, in reading order. A node is its TileKind; the index of its
// four children or of its coefficients; and the column and row at which it splits, or its two charts, or its chart
// and its pole. Coefficients are of x, y, the margin of the model's limit, and the chart's share. The second chart's
// follow the first's.
#pragma once

#include "kernels/glsl/map_layout.h"
#include "kernels/plan.h"
#include "kernels/sampling/pattern.h"

#include <vector>

namespace tintwarp {

// The view must not be None. The warps and the reframing are left to the shader.
std::vector<Vec4> bakePositionMap(const Geometry &geometry);

// For a test picture that does not lie on the source, the map leads to this globe instead. A pixel is a degree.
inline constexpr Rect globeRect = {0, 0, 360, 180};
inline bool mapsToGlobe(const Plan &plan)
{
	return plan.pattern != Pattern::Off && !liesOnSource(plan.geometry, plan.pattern);
}

} // namespace tintwarp
