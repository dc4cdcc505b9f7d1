// The loops over one band of tiles. This file is compiled once for each instruction set; see CMakeLists.txt.
#include "kernels/cpu/band.h"

#include "kernels/cpu/traced.h"

#include <bitset>

namespace tintwarp {
namespace {

// Out of line, so that its registers are allocated apart from the resampling loops'.
template <class Format> TW_OUTLINE void gradeBand(const BoundPlan &plan, HostFrame input, HostFrame output, int top)
{
	const HostTarget<Format> target = {output, plan.output};
	const SingleCube cube = plan.cube;
	const Interpolation how = plan.grade.interpolation;
	for (int y = top; y < top + tileHeight && y < target.size.height; y++) {
		const auto *row = HostSource<Format>{input}.row(y);
		for (int x = 0; x < target.size.width; x += laneCount) {
			const auto pixels = loadPixels(row + x, target.size.width - x);
			if constexpr (Format::format == PixelFormat::Srgb8) {
				if (plan.path == GradePath::SingleCube && allOf(Srgb8::isOpaque(pixels))) {
					target.store(x, y, Srgb8::opaque(cube.apply<Srgb8>(Srgb8::codes(pixels), how)));
					continue;
				}
			} else if (plan.path == GradePath::SingleCube &&
				   suitsSingleCube(Format::decode(pixels), plan.grade.hdr)) {
				target.store(x, y,
					     outputThroughCube(plan, Format::decode(pixels), {how, plan.grade.hdr}));
				continue;
			}
			target.store(x, y, outputPixel<Format, Floats>(plan, pixels, {x + laneNumbers(), y}));
		}
	}
}

// One copy of the models serves every filter and format.
TW_OUTLINE ControlPoint finishControlOutlined(const Plan &plan, ControlPoint control)
{
	return finishControl(plan, control);
}

template <class Resampler> Patch patchFor(const Plan &plan, int left, int top)
{
	ControlPoint controls[controlsInPatch];
	for (int i = 0; i < controlsInPatch; i++)
		controls[i] = startControl(plan, left, top, i);
	const bool warped = hasRoughWarp(plan.geometry);
	const WarpDomain domain = warped ? WarpDomain::around(controls) : WarpDomain{};
	for (int i = 0; i < controlsInPatch; i++)
		controls[i] = finishControlOutlined(plan, warped ? domain.place(controls[i], i) : controls[i]);
	return fitPatch<Resampler>(plan, controls, domain);
}

template <class Resampler, class Format>
void resampleBand(const BoundPlan &plan, HostFrame input, HostFrame output, int top)
{
	const HostSource<Format> source = {input, plan.snapping, plan.alphaInCodes};
	const HostTarget<Format> target = {output, plan.output};
	const int rowsAtOnce = hasRoughWarp(plan.geometry) ? stripHeight : tileHeight;
	StagingBuffer buffer;
	for (int left = 0; left < plan.output.width; left += tileWidth) {
		const Patch patch = patchFor<Resampler>(plan, left, top);
		const StagedSource staged =
			patch.kind < PatchKind::Widened
				? StagedSource{}
				: buffer.fill(tapsOf(source, TapLimits::ofPatch(plan.geometry.source, patch)),
					      patch.origin - patch.reach, patch.origin + patch.reach);
		// Under a rough map, a misfit past the frame's edge has the whole strip traced, as on a GPU.
		const int columns =
			hasRoughWarp(plan.geometry) ? tileWidth : std::min(tileWidth, plan.output.width - left);
		std::bitset<tileHeight> misfits; // by their strips' first rows
		for (int row = 0; row < tileHeight; row += rowsAtOnce) {
			for (int column = 0; column < columns && patch.kind > PatchKind::Traced;
			     column += 2 * laneCount) {
				const TilePart<Floats> part = {left, top, column + 2 * laneNumbers(),
							       row,  2,   row + rowsAtOnce};
				if (isPlain(plan, patch))
					renderPlainPart<Resampler, Format>(plan, patch, staged, target, part);
				else if (!renderAnyPart<Resampler, Format>(plan, patch, staged, target, part))
					misfits.set(row);
			}
		}
		for (int row = 0; row < tileHeight; row += stripHeight) {
			if (patch.kind <= PatchKind::Traced || misfits[row])
				renderTracedStrip<Resampler>(plan, source, buffer, target, left, top + row);
		}
	}
}

template <class Format> void renderBand(const BoundPlan &plan, HostFrame input, HostFrame output, int top)
{
	if (!plan.resamples)
		gradeBand<Format>(plan, input, output, top);
	else if (plan.sampling == Sampling::Bilinear)
		resampleBand<Bilinear, Format>(plan, input, output, top);
	else if (plan.sampling == Sampling::Lanczos)
		resampleBand<Lanczos, Format>(plan, input, output, top);
	else
		resampleBand<Bicubic, Format>(plan, input, output, top);
}

} // namespace

void TINTWARP_BAND(const BoundPlan &plan, HostFrame input, HostFrame output, int top)
{
	(plan.format == PixelFormat::Srgb8 ? renderBand<Srgb8> : renderBand<Linear16F>)(plan, input, output, top);
}

} // namespace tintwarp
