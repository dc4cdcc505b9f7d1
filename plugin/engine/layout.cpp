#include "plugin/engine/layout.h"

#include "plugin/formats/registry.h"

#include <algorithm>

namespace tintwarp {

namespace {

constexpr int largestSide = 16384;

int side(double pixels)
{
	return int(std::clamp<double>(std::round(pixels), 1, largestSide));
}

Size automaticSize(const Settings &settings, Rect source, Size canvas)
{
	if (const float shape = traitsOf(settings.view.projection).sphereShape; shape > 0) {
		// Whole faces for a cube, and an even width for two to one.
		const int unit = shape == 2 ? 2 : 3, width = std::max(source.width() / unit, 1) * unit;
		return {width, side(double(width) / shape)};
	}
	const bool keepsSize = !settings.projects() || settings.projectsFrom(Projection::Flat) ||
			       settings.projectsFrom(Projection::Calibrated);
	const std::string &warp = settings.projector.warpFile;
	return keepsSize && (warp.empty() || !isMeshFile(warp)) ? Size{source.width(), source.height()} : canvas;
}

} // namespace

Rect sourceRect(const SourceSettings &source, Size input)
{
	Rect rect = {std::min(source.crop.left, input.width - 1), std::min(source.crop.top, input.height - 1)};
	rect.right = std::max(input.width - source.crop.right, rect.left + 1);
	rect.bottom = std::max(input.height - source.crop.bottom, rect.top + 1);
	const auto keepEye = [&](int &low, int &high) {
		const int half = std::max((high - low) / 2, 1);
		(source.eye == Eye::Left ? high : low) = source.eye == Eye::Left ? low + half : high - half;
	};
	if (source.stereo == Stereo::SideBySide)
		keepEye(rect.left, rect.right);
	if (source.stereo == Stereo::OverUnder)
		keepEye(rect.top, rect.bottom);
	return rect;
}

Size outputSize(const Settings &settings, Size input, Size canvas)
{
	if (input.width <= 0 || input.height <= 0)
		return {0, 0};
	const Size automatic = automaticSize(settings, sourceRect(settings.source, input), canvas);
	const int width = settings.view.width, height = settings.view.height;
	if (width == 0 && height == 0)
		return automatic;
	const double aspect = double(automatic.width) / automatic.height;
	return {width ? width : side(height * aspect), height ? height : side(width / aspect)};
}

} // namespace tintwarp
