// OpenEXR images, as far as an ST-map needs them.
#pragma once

#include "kernels/vec.h"

#include <string_view>
#include <vector>

namespace tintwarp::formats {

// The display window, top row first: R in x, G in y, and A (1 if the file has none) in w. Where the file holds no
// data, all are 0.
struct ExrPixels {
	Size size;
	std::vector<Vec4> pixels;
	bool halfPrecision;
};

ExrPixels decodeExr(std::string_view bytes);

} // namespace tintwarp::formats
