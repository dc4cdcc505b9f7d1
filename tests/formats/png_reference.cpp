#include "tests/formats/ocio_reference.h"

#include <png.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

namespace tintwarp::test {

namespace {

using Color = std::array<double, 3>;

struct Picture {
	int width = 0;
	std::vector<Color> pixels;
};

// No pixels on failure. libpng's simpler interface is no use here, because it applies gamma.
void load(FILE *file, Picture &picture)
{
	png_structp png =
		png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, [](png_structp, const char *) {});
	png_infop info = png_create_info_struct(png);
	if (!setjmp(png_jmpbuf(png))) {
		png_init_io(png, file);
		png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_GRAY_TO_RGB | PNG_TRANSFORM_STRIP_ALPHA,
			     nullptr);
		const bool wide = png_get_bit_depth(png, info) == 16;
		picture.width = int(png_get_image_width(png, info));
		for (png_const_bytep row : std::span(png_get_rows(png, info), png_get_image_height(png, info))) {
			const auto sample = [&](int i) {
				return wide ? (row[2 * i] * 256 + row[2 * i + 1]) / 65535.0 : row[i] / 255.0;
			};
			for (int i = 0; i < picture.width * 3; i += 3)
				picture.pixels.push_back({sample(i), sample(i + 1), sample(i + 2)});
		}
	}
	png_destroy_read_struct(&png, &info, nullptr);
}

struct ImageLut {
	Picture picture;
	int points;
	bool hald;

	const Color &entry(std::array<int, 3> node) const
	{
		const auto [r, g, b] = node;
		if (hald)
			return picture.pixels[(b * points + g) * points + r];
		const int across = b * points + r;
		return picture.pixels[(across / picture.width * points + g) * picture.width + across % picture.width];
	}

	// Steps from the cell's dark corner to its light one, the axis with the largest fraction first.
	void apply(std::span<float> color) const
	{
		std::array<int, 3> node{}, axes{0, 1, 2};
		Color fraction{};
		for (const int axis : axes) {
			const double position = std::clamp<double>(color[axis], 0, 1) * (points - 1);
			node[axis] = std::min(int(position), points - 2);
			fraction[axis] = position - node[axis];
		}
		std::sort(axes.begin(), axes.end(), [&](int a, int b) { return fraction[a] > fraction[b]; });
		Color sum = entry(node);
		for (const int axis : axes) {
			const Color &from = entry(node);
			node[axis]++;
			for (int channel = 0; channel < 3; channel++)
				sum[channel] += (entry(node)[channel] - from[channel]) * fraction[axis];
		}
		std::copy(sum.begin(), sum.end(), color.begin());
	}
};

} // namespace

std::optional<ReferenceLut> pngReference(const std::filesystem::path &path, bool hald)
{
	const auto lut = std::make_shared<ImageLut>();
	if (FILE *file = std::fopen(path.c_str(), "rb")) {
		load(file, lut->picture);
		std::fclose(file);
	}
	lut->points = int(std::lround(std::cbrt(lut->picture.pixels.size())));
	lut->hald = hald;
	if (lut->points < 2 || lut->points * lut->points * lut->points != std::ssize(lut->picture.pixels))
		return std::nullopt;
	return [lut](std::span<float> rgb) {
		for (size_t i = 0; i + 3 <= rgb.size(); i += 3)
			lut->apply(rgb.subspan(i, 3));
	};
}

} // namespace tintwarp::test
