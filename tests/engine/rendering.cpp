#include "tests/engine/rendering.h"

#include "kernels/cpu/source.h"
#include "kernels/tile.h"
#include "tests/host/pictures.h"

namespace tintwarp::test {

namespace {

// Like a texture unit, it only decodes.
struct DecodingSource : HostSource<Srgb8> {
	static constexpr bool convertsAlpha = false;
};

// It has no fast way.
template <class Resampler>
bool sampleOpaqueQuad(const DecodingSource &, TapLimits, bool, const Quad<float> &, QuadLight<float> &)
{
	return false;
}

cv::Vec4b bytesOf(uint32_t pixel)
{
	return {uchar(pixel), uchar(pixel >> 8), uchar(pixel >> 16), uchar(pixel >> 24)};
}

template <class Source> cv::Mat pixelByPixel(const Plan &intent, const cv::Mat &input)
{
	const BoundPlan plan = bindGeneral(intent, nullptr);
	const Source source = {
		HostSource<Srgb8>{{input.data, input.step}, plan.snapping, Source::convertsAlpha && plan.alphaInCodes}};
	return paintBytes({plan.output.width, plan.output.height}, [&](int x, int y) {
		return bytesOf(plan.resamples ? outputSample<Srgb8>(
							plan, samplePixel<Bicubic, Srgb8>(plan, source, x, y), {x, y})
					      : outputPixel<Srgb8, float>(plan, source.row(y)[x], {x, y}));
	});
}

} // namespace

cv::Mat rendered(const Plan &plan, const cv::Mat &input, Instructions instructions)
{
	cv::Mat output(plan.output.height, plan.output.width, input.type());
	renderOnCpu(bindForCpu(plan), {input.data, input.step}, {output.data, output.step}, false, instructions);
	return output;
}

cv::Mat renderedSingly(const Plan &plan, const cv::Mat &input)
{
	return pixelByPixel<HostSource<Srgb8>>(plan, input);
}

cv::Mat renderedSinglyAsOnGpu(const Plan &plan, const cv::Mat &input)
{
	return pixelByPixel<DecodingSource>(plan, input);
}

Patch patchAt(const Plan &plan, int left, int top)
{
	ControlPoint controls[controlsInPatch];
	for (int i = 0; i < controlsInPatch; i++)
		controls[i] = finishControl(plan, startControl(plan, left, top, i));
	return fitPatch<Bicubic>(plan, controls, {});
}

cv::Mat renderedInQuads(const Plan &intent, const cv::Mat &input)
{
	const BoundPlan plan = bindGeneral(intent, nullptr);
	const DecodingSource source = {{{input.data, input.step}, plan.snapping}};
	return paintBytes({plan.output.width, plan.output.height}, [&](int x, int y) {
		const int left = x - x % tileWidth, top = y - y % tileHeight;
		const Patch patch = patchAt(plan, left, top);
		const PatchQuad<float> own(plan.geometry, patch, {float(x & ~1), float(y & ~1)}, (x & ~1) - left,
					   (y & ~1) - top, ThroughPinAndGrid{plan.geometry});
		return bytesOf(renderAnyQuad<Bicubic, Srgb8>(plan, patch, source, own.quad, {}, {x & ~1, y & ~1})
				       .at[x % 2 + y % 2 * 2]);
	});
}

} // namespace tintwarp::test
