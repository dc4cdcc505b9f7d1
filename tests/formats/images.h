// Makes the bytes of PNG and EXR files, for tests and for the fuzzers' seeds.
#pragma once

#include "plugin/formats/lut.h"

#include <functional>
#include <string>

namespace tintwarp::test {

// Red, green, blue and alpha at a pixel, counted from the top left.
using Painter = std::function<Vec4(int x, int y)>;
using Look = std::function<Vec4(Vec4 color)>;

enum class PngColor { Rgb, Rgba, Grey, GreyAlpha, Palette };

struct PngStyle {
	int bitDepth = 8;
	PngColor color = PngColor::Rgb; // a palette takes at most 256 colours, and 8 bits
	bool interlaced = false;
	double gamma = 0; // 0 for no gAMA chunk
};

std::string encodePng(Size size, const Painter &paint, PngStyle style = {});

// `size` must hold `points` cubed pixels.
std::string encodeLutImage(Size size, int points, ImageLayout layout, const Look &look, PngStyle style = {});

// Makes each chunk's checksum right again after an edit.
void repairPngChecksums(std::string &png);

struct ExrStyle {
	std::string channels = "RGB";
	bool half = false;
	bool tiled = false;
	int compression = 3; // Imf::Compression; this one is ZIP
	Rect data = {};      // the data window; empty for the whole image
};

std::string encodeExr(Size size, const Painter &paint, const ExrStyle &style = {});

// The ST-map that changes nothing.
Painter identityStMap(Size size);

} // namespace tintwarp::test
