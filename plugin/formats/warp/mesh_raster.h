// From a mesh whose nodes lie anywhere to a regular grid.
#pragma once

#include "plugin/formats/warp.h"

namespace tintwarp::formats {

struct MeshNode {
	Vec2 position; // in the output, 0 to 1 from its top left corner
	Vec4 entry;    // as in WarpMap
};

struct Mesh {
	Size size;
	std::vector<MeshNode> nodes; // row by row

	const MeshNode &at(int column, int row) const { return nodes[size_t(row) * size.width + column]; }
};

// Draws each cell as two triangles, leaving out cells with an undrawn corner. Fills in the size and the entries.
WarpMap rasterise(const Mesh &mesh);

} // namespace tintwarp::formats
