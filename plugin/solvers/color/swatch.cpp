#include "plugin/solvers/color/swatch.h"

namespace tintwarp {

namespace {

constexpr float topCode = 254.5f / 255, mostClippedPart = 0.25f;

// A larger square is read at this many steps to each side of its centre.
constexpr int mostSteps = 8;

// Nothing for a pixel that is not opaque, since its colour depends on how the source premultiplied it.
std::optional<Vec4> codeAt(const Frame &frame, int x, int y)
{
	if (x < 0 || y < 0 || x >= frame.pixels.cols || y >= frame.pixels.rows)
		return std::nullopt;
	if (frame.pixels.depth() == CV_8U) {
		const uint32_t pixel = frame.pixels.ptr<uint32_t>(y)[x];
		return Srgb8::isOpaque(pixel) ? std::optional(Srgb8::codes(pixel)) : std::nullopt;
	}
	const Vec4 light = Linear16F::decode(frame.pixels.ptr<Linear16F::Pixel>(y)[x]);
	if (light.w < 0.998f || !std::isfinite(light.x + light.y + light.z + light.w))
		return std::nullopt;
	return srgbFromLinear(light * (1 / storedWhite(frame.space, frame.whiteNits)));
}

} // namespace

std::optional<Swatch> swatchAt(const Frame &frame, Vec2 centre, float radius)
{
	const int steps = clamp(floorToInt(radius), 1, mostSteps), side = 2 * steps + 1;
	const float stride = radius / float(steps);
	Vec4 sum = {}, squares = {};
	float count = 0, clipped = 0;
	for (int row = -steps; row <= steps; row++) {
		for (int column = -steps; column <= steps; column++) {
			const Vec2 at = centre + Vec2{float(column), float(row)} * stride;
			if (const std::optional<Vec4> code = codeAt(frame, floorToInt(at.x), floorToInt(at.y))) {
				sum = sum + *code;
				squares = squares + *code * *code;
				count++;
				clipped += float(!isHdr(frame.space) && greatestChannel(*code) > topCode);
			}
		}
	}
	if (4 * count < float(side * side))
		return std::nullopt;
	const Vec4 mean = sum * (1 / count), variance = squares * (1 / count) - mean * mean;
	return Swatch{withAlpha(mean, 0), std::sqrt(maximum(greatestChannel(variance), 0)),
		      clipped > count * mostClippedPart};
}

} // namespace tintwarp
