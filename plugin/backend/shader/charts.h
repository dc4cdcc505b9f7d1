// The charts of a source, baked for a shader: where each lies, its gain, and what lies past a cube face's edges.
#pragma once

#include "kernels/projection/camera.h"

#include <array>
#include <vector>

namespace tintwarp {

int chartCount(const Camera &camera);

// All that bakeCharts depends on, and much quicker to work out.
struct ChartLayout {
	Projection model;
	std::vector<std::pair<Rect, std::array<float, 4>>> charts; // each one's pixels, and the fields of its LensGain
	bool operator==(const ChartLayout &) const = default;
};

ChartLayout chartLayoutOf(const Camera &source);

// Each chart of the source, as map_layout.h describes.
std::vector<Vec4> bakeCharts(const Camera &source);

} // namespace tintwarp
