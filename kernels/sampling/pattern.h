// Sampling a test picture. It takes the place of the source, and passes through the view and the warps.
#pragma once

#include "kernels/sampling/exact.h"
#include "kernels/sampling/test_pictures.h"

namespace tintwarp {

// The checkerboard lies on an ordinary camera's picture, so that the lens correction bends it. Any other source has no
// such picture, and the checkerboard lies on the view's.
TW_INLINE bool liesOnSource(const Geometry &geometry, Pattern pattern)
{
	return pattern == Pattern::Checkerboard && geometry.view.model != Projection::None &&
	       isRectangular(geometry.source.model);
}

TW_INLINE Vec2 sizeOf(Rect rect)
{
	return {float(rect.width()), float(rect.height())};
}

// A test picture is taken to be this many pixels on a side, so that a patch's tolerance suits it.
inline constexpr float patternSide = 4096;

// Where a position of the view lies on the test picture. The grid runs over longitude and latitude.
TW_OUTLINE SoftOptional<SourcePoint> patternPoint(const Geometry &geometry, Pattern pattern,
						  SoftOptional<ViewPoint> inView)
{
	if (liesOnSource(geometry, pattern)) {
		auto point = sourcePoint(geometry, inView, anyChart);
		point.unchecked.pixel = unitIn(geometry.source.rect, point.unchecked.pixel) * patternSide;
		return point;
	}
	auto [point, margin] = inView;
	if (geometry.view.model != Projection::None) {
		const OptionalRay ray = viewRay(geometry.view, pointIn(geometry.view.rect, point.unit));
		margin = minimum(ray.margin, margin);
		if (pattern == Pattern::Grid) {
			const Vec3 turned = geometry.rotation * ray.unchecked;
			point.unit = {longitudeOf(turned) / (2 * pi) + 0.5f, latitudeOf(turned) / pi + 0.5f};
		}
	}
	return {{{point.unit * patternSide}, point.outline, point.opacity, point.intensity}, margin};
}

struct TestPicture {
	Pattern pattern;
	Vec2 size; // of the picture that a checkerboard lies on

	static TW_INLINE TestPicture of(const Geometry &geometry, Pattern pattern)
	{
		return {pattern, sizeOf(liesOnSource(geometry, pattern) ? geometry.source.rect : geometry.view.rect)};
	}

	TW_INLINE Vec4 lightAt(Vec2 pixel) const
	{
		const Vec2 unit = pixel * (1 / patternSide);
		return pattern == Pattern::Grid ? globeGrid((unit - Vec2{0.5f, 0.5f}) * Vec2{2 * pi, pi})
						: checkerboard(size, unit);
	}

	// A wholly covered pixel, from its position and the steps to its neighbours.
	TW_INLINE Vec4 overPixel(Vec2 pixel, Vec2 across, Vec2 down) const
	{
		Vec4 sum = {};
		TW_UNROLL
		for (int i = 0; i < patternSamples; i++)
			sum = sum + lightAt(pixel + across * patternOffset(i).x + down * patternOffset(i).y);
		return sum * (1.f / patternSamples);
	}
};

// Any pixel.
TW_OUTLINE Sample<float> samplePattern(const Geometry &geometry, Pattern pattern, float white, Vec2 output)
{
	Sample<float> sum = {{}, 0, 1};
	TW_ROLLED
	for (int i = 0; i < patternSamples; i++) {
		const auto point = patternPoint(geometry, pattern, viewPoint(geometry, output + patternOffset(i)));
		if (isWithinOutlines(point) && point->opacity > 0)
			sum = {sum.light + TestPicture::of(geometry, pattern).lightAt(point->pixel) * point->opacity,
			       sum.coverage + point->opacity, point->intensity};
	}
	if (sum.coverage == 0)
		return sum;
	return {withAlpha(sum.light * (white / sum.coverage), 1), sum.coverage / patternSamples, sum.intensity};
}

} // namespace tintwarp
