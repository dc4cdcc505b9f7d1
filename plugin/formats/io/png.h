// PNG images as tables of numbers: gamma and colour-profile chunks are ignored.
#pragma once

#include "kernels/vec.h"

#include <memory>
#include <string_view>

namespace tintwarp::formats {

struct PngHeader {
	Size size;
	int bitDepth;
	bool hasColor;
};

struct PngPixels {
	Size size;
	std::unique_ptr<uint16_t[]> samples; // RGBA, top row first

	// Each channel from 0 to 1.
	Vec4 at(int x, int y) const
	{
		const uint16_t *pixel = &samples[(size_t(y) * size.width + x) * 4];
		constexpr float most = 65535;
		return {float(pixel[0]) / most, float(pixel[1]) / most, float(pixel[2]) / most, float(pixel[3]) / most};
	}
};

// Quick, so that an image of the wrong shape or depth is refused before it is decoded.
PngHeader readPngHeader(std::string_view bytes);

PngPixels decodePng(std::string_view bytes);

} // namespace tintwarp::formats
