// The resampling of a tile, in pieces that a GPU's threads share out and a CPU's loop runs in turn.
// `Target` gives store(x, y, left pixel, right pixel), and ignores what lies outside the frame.
#pragma once

#include "kernels/finish.h"
#include "kernels/sampling/patch.h"

namespace tintwarp {

template <class Filter> TW_INLINE Patch patchFor(const Plan &plan, const Hit *nodes, int left, int top)
{
	return plan.pattern == Pattern::Off ? fitPatch<Filter>(plan.geometry, nodes, left, top)
					    : Patch{PatchKind::Exact};
}

// Pixels x and x + 1 of one row, in a tile that no patch fits.
template <class Filter, class Format, class Source, class Target>
TW_INLINE void renderExactPair(const Plan &plan, const Source &source, const Target &target, int x, int y)
{
	if (x >= plan.output.width || y >= plan.output.height)
		return;
	const auto pixelAt = [&](int column) {
		const Vec2 centre = {float(column) + 0.5f, float(y) + 0.5f};
		const Sample sample = plan.pattern == Pattern::Off
					      ? sampleExactly<Filter>(plan.geometry, source, centre)
					      : samplePattern(plan.geometry, plan.pattern, plan.white, centre);
		return finishAny<Format>(plan, sample, column, y);
	};
	target.store(x, y, pixelAt(x), pixelAt(x + 1));
}

// The quads of columns `column` and `column + 1` of the tile at `left`, `top`, from `firstRow` in steps of `rowStep`.
template <class Filter, class Format, class Source, class Target>
TW_INLINE void renderPatchColumns(const Plan &plan, const Patch &patch, const Source &source, const Target &target,
				  int left, int top, int column, int firstRow, int rowStep)
{
	const int x = left + column;
	if (x >= plan.output.width)
		return;
	const Vec2 step = {1 / tileHalf().x, 1 / tileHalf().y};
	const Parabola columns[2] = {patch.columnAt(float(column) * step.x - 1),
				     patch.columnAt(float(column + 1) * step.x - 1)};

	TW_ROLLED
	for (int row = firstRow; row < tileHeight && top + row < plan.output.height; row += rowStep) {
		const int y = top + row;
		typename Format::Pixel pixels[4] = {};
		if (patch.kind != PatchKind::Empty) {
			Quad quad;
			TW_UNROLL
			for (int i = 0; i < 4; i++) {
				const Vec2 at = columns[i & 1].at((float(row) + float(i >> 1)) * step.y - 1);
				quad.x[i] = at.x;
				quad.y[i] = at.y;
			}
			Vec4 light[4];
			sampleQuad<Filter>(plan.geometry.source, patch, source, quad, light);
			if (patch.fades || patch.gain != 1) {
				TW_UNROLL
				for (int i = 0; i < 4; i++) {
					const float coverage =
						patch.fades ? quadCoverage(plan.geometry.source, quad, i) : 1;
					const Sample sample = {light[i] * withAlpha(splat(patch.gain), 1), coverage, 1};
					pixels[i] = finishAny<Format>(plan, sample, x + (i & 1), y + (i >> 1));
				}
			} else {
				TW_UNROLL
				for (int i = 0; i < 4; i++)
					pixels[i] =
						finishSample<Format>(plan, source, light[i], x + (i & 1), y + (i >> 1));
			}
		}
		target.store(x, y, pixels[0], pixels[1]);
		target.store(x, y + 1, pixels[2], pixels[3]);
	}
}

} // namespace tintwarp
