// PNG LUTs: an image with one pixel for each entry of a cube. A Hald image lists them in reading order, red changing
// fastest. Tiles (OBS) give each blue level a square, with red to the right and green downward; a strip (ReShade,
// Unreal) is one row or one column of such squares.
#include "plugin/formats/io/error.h"
#include "plugin/formats/io/png.h"
#include "plugin/formats/limits.h"
#include "plugin/formats/lut/readers.h"
#include "plugin/formats/lut/stages.h"

#include <algorithm>
#include <array>

namespace tintwarp::formats {

namespace {

using Node = std::array<int, 3>; // red, green and blue levels

// An image read as a cube in one layout.
struct Lattice {
	const PngPixels &image;
	ImageLayout layout;
	int points;

	Vec4 at(Node node) const
	{
		const auto [r, g, b] = node;
		if (layout == ImageLayout::Hald) {
			const int index = r + points * (g + points * b);
			return withAlpha(image.at(index % image.size.width, index / image.size.width), 0);
		}
		const int columns = image.size.width / points;
		return withAlpha(image.at(b % columns * points + r, b / columns * points + g), 0);
	}

	template <class Visit> void forEachNode(int step, const Visit &visit) const
	{
		for (int b = 0; b < points; b += step)
			for (int g = 0; g < points; g += step)
				for (int r = 0; r < points; r += step)
					visit(Node{r, g, b});
	}
};

std::string_view nameOf(ImageLayout layout)
{
	return layout == ImageLayout::Hald ? "Hald" : layout == ImageLayout::Tiles ? "tiles" : "strip";
}

std::vector<ImageLayout> layoutsThatFit(Size size, int points, ImageLayout wanted)
{
	if (points < 2 || points * points * points != size.width * size.height)
		return {};
	std::vector<ImageLayout> layouts;
	if (size.width % points == 0 && size.height % points == 0) {
		const bool oneLine = size.width == points || size.height == points;
		layouts.push_back(oneLine && wanted != ImageLayout::Tiles ? ImageLayout::Strip : ImageLayout::Tiles);
	}
	if (size.width == size.height)
		layouts.push_back(ImageLayout::Hald);
	if (wanted != ImageLayout::Auto)
		std::erase_if(layouts, [&](ImageLayout layout) { return layout != wanted; });
	return layouts;
}

float magnitude(Vec4 v)
{
	return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}

// The mean second difference along the cube's roughest axis, over the colours' mean distance from their average.
// Any look, even an inverted or posterised one, bends in few places. A photo, or a LUT read in the wrong layout,
// jumps about along at least one axis. Infinite for one flat colour.
double roughness(const Lattice &lattice)
{
	// Samples large cubes. An odd step meets every column of tiles.
	const int step = lattice.points > 128 ? 5 : lattice.points > 64 ? 3 : 1;
	std::array<double, 3> sum{}, bend{};
	double count = 0, spread = 0;
	lattice.forEachNode(step, [&](Node node) {
		const Vec4 color = lattice.at(node);
		sum = {sum[0] + color.x, sum[1] + color.y, sum[2] + color.z};
		count++;
		for (int axis = 0; axis < 3; axis++) {
			Node before = node, after = node;
			if (--before[axis] >= 0 && ++after[axis] < lattice.points)
				bend[axis] += magnitude(lattice.at(before) + lattice.at(after) - color * 2);
		}
	});
	const Vec4 mean{float(sum[0] / count), float(sum[1] / count), float(sum[2] / count), 0};
	lattice.forEachNode(step, [&](Node node) { spread += magnitude(lattice.at(node) - mean); });
	return spread > 0 ? std::max({bend[0], bend[1], bend[2]}) / spread : HUGE_VAL;
}

ImageLayout judgeLayout(const PngPixels &image, int points, const std::vector<ImageLayout> &layouts)
{
	// Each hard step in a look adds roughness in inverse proportion to the cube's size; the constant allows for
	// noise.
	double least = 0.1 + 8.0 / points;
	ImageLayout best = ImageLayout::Auto;
	for (const ImageLayout layout : layouts) {
		if (const double found = roughness({image, layout, points}); found < least) {
			least = found;
			best = layout;
		}
	}
	if (best == ImageLayout::Auto)
		refuse("not a LUT: it looks like a photo or a drawing. If it is a LUT, choose its image layout");
	return best;
}

} // namespace

Lut parseLutImage(std::string_view bytes, ImageLayout layout)
{
	const PngHeader header = readPngHeader(bytes);
	const auto [width, height] = header.size;
	const int points = int(std::lround(std::cbrt(width * height)));
	if (layoutsThatFit(header.size, points, ImageLayout::Auto).empty())
		refuse("not a LUT: no Hald, tiles or strip layout has {}x{} pixels. Is it a photo?", width, height);
	const auto layouts = layoutsThatFit(header.size, points, layout);
	if (layouts.empty())
		refuse("a {}x{} image cannot have the {} layout", width, height, nameOf(layout));
	if (points > limits::cubePoints)
		refuse("size past the limit: {} points, where the most is {}", points, limits::cubePoints);

	const PngPixels image = decodePng(bytes);
	const Lattice lattice{image, layout == ImageLayout::Auto ? judgeLayout(image, points, layouts) : layout,
			      points};
	Lut lut;
	auto entry = addTable(lut, StageKind::Cube, points).begin();
	lattice.forEachNode(1, [&](Node node) { *entry++ = lattice.at(node); });
	lut.description =
		fmt::format("{}-point {} image, {}-bit", points, nameOf(lattice.layout), std::max(header.bitDepth, 8));
	return lut;
}

} // namespace tintwarp::formats
