// ST-maps: an image in which each pixel's red and green say where to look in the picture, from 0 to 1 with the origin
// at the bottom left. Alpha is coverage, and blue is not used.
#include "plugin/formats/io/error.h"
#include "plugin/formats/io/png.h"
#include "plugin/formats/warp/edges.h"
#include "plugin/formats/warp/exr.h"
#include "plugin/formats/warp/readers.h"

namespace tintwarp::formats {

namespace {

WarpMap fromPixels(Size size, std::vector<Vec4> pixels, std::string_view precision)
{
	if (size.width < 2 || size.height < 2)
		refuse("an ST-map needs at least 2x2 pixels, not {}x{}", size.width, size.height);
	for (size_t i = 0; i < pixels.size(); i++) {
		const Vec4 pixel = pixels[i];
		if (!std::isfinite(pixel.x) || !std::isfinite(pixel.y) || !std::isfinite(pixel.w))
			refuse("the pixel at {}, {} is not a finite number", i % size.width, i / size.width);
		// Far outside any picture, yet safe to subtract and to scale to pixels.
		constexpr float far = 1024;
		pixels[i] = {clamp(pixel.x, -far, far), 1 - clamp(pixel.y, -far, far), 1, saturate(pixel.w)};
	}
	WarpMap map{size, std::move(pixels), false, 0,
		    fmt::format("{}x{} ST-map, {}", size.width, size.height, precision)};
	padOutline(map);
	return map;
}

} // namespace

WarpMap parsePngStMap(std::string_view bytes)
{
	const PngHeader header = readPngHeader(bytes);
	if (header.bitDepth < 16)
		refuse("an 8-bit PNG has too few positions for an ST-map; save it as a 16-bit PNG or an EXR");
	if (!header.hasColor)
		refuse("not an ST-map: a grey image has no red and green");
	const PngPixels image = decodePng(bytes);
	std::vector<Vec4> pixels;
	pixels.reserve(size_t(image.size.width) * image.size.height);
	for (int y = 0; y < image.size.height; y++)
		for (int x = 0; x < image.size.width; x++)
			pixels.push_back(image.at(x, y));
	return fromPixels(image.size, std::move(pixels), "16-bit");
}

WarpMap parseExrStMap(std::string_view bytes)
{
	ExrPixels image = decodeExr(bytes);
	return fromPixels(image.size, std::move(image.pixels), image.halfPrecision ? "half float" : "float");
}

} // namespace tintwarp::formats
