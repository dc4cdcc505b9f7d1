#include "kernels/cpu/render.h"

#include "kernels/cpu/frames.h"
#include "kernels/range.h"
#include "kernels/tile.h"

#include <algorithm>

namespace tintwarp {
namespace {

// Each of these makes the rows of one band of tiles, from `top` down.
using BandRenderer = void(const Plan &plan, HostFrame input, HostFrame output, int top);

template <class Format> TW_INLINE void gradeBand(const Plan &shared, HostFrame input, HostFrame output, int top)
{
	using Pixel = typename Format::Pixel;
	// A copy that no call sees, so that the compiler keeps the cube's numbers in registers.
	const Plan plan = shared;
	const HostSource<Format> source = {input};
	for (int y = top; y < std::min(top + tileHeight, plan.output.height); y++) {
		const Pixel *in = source.row(y);
		auto *out = HostTarget{output}.row<Pixel>(y);
		for (int x = 0; x < plan.output.width; x++) {
			if constexpr (Format::format == PixelFormat::Srgb8) {
				if (plan.finish == Finish::OneCube && Srgb8::isOpaque(in[x])) [[likely]] {
					out[x] = applyOneCube(plan, source, Srgb8::codes(in[x]),
							      plan.grade.interpolation);
					continue;
				}
			}
			out[x] = finishPixel<Format>(shared, in[x], x, y);
		}
	}
}

// One copy of the models serves every filter and format.
TW_OUTLINE Node locateNodeOnce(const Geometry &geometry, int left, int top, int node)
{
	return locateNode(geometry, left, top, node);
}

template <class Filter, class Format>
TW_INLINE void resampleBand(const Plan &plan, HostFrame input, HostFrame output, int top)
{
	const HostSource<Format> source = {input, plan.snap};
	const HostTarget target = {output, plan.output};
	for (int left = 0; left < plan.output.width; left += tileWidth) {
		Node nodes[patchNodes];
		for (int node = 0; node < patchNodes; node++)
			nodes[node] = locateNodeOnce(plan.geometry, left, top, node);
		const Patch patch = patchFor<Filter>(plan, nodes, left, top);
		if (patch.kind == PatchKind::Exact) {
			for (int i = 0; i < tileWidth * tileHeight; i++)
				renderExactPixel<Filter, Format>(plan, source, target, left + i % tileWidth,
								 top + i / tileWidth);
		} else {
			for (int column = 0; column < tileWidth; column += 2)
				renderPatch<Filter, Format>(plan, patch, source, target, {left, top, column, 0, 2});
		}
	}
}

#ifdef __x86_64__
template <BandRenderer Band>
__attribute__((target("avx2,fma"))) void withAvx2(const Plan &plan, HostFrame input, HostFrame output, int top)
{
	Band(plan, input, output, top);
}
#endif

template <BandRenderer Band> BandRenderer *forThisCpu()
{
#ifdef __x86_64__
	if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
		return withAvx2<Band>;
#endif
	return [](const Plan &plan, HostFrame input, HostFrame output, int top) { Band(plan, input, output, top); };
}

template <class Format> BandRenderer *chooseRenderer(const Plan &plan)
{
	if (!plan.resamples)
		return forThisCpu<gradeBand<Format>>();
	switch (plan.sampling) {
	case Sampling::Bilinear:
		return forThisCpu<resampleBand<Bilinear, Format>>();
	case Sampling::Lanczos:
		return forThisCpu<resampleBand<Lanczos, Format>>();
	default:
		return forThisCpu<resampleBand<Bicubic, Format>>();
	}
}

// A colour's unused fourth lane can shrink to a denormal, and each use of one costs some CPUs a hundred cycles.
class FlushingDenormals {
#ifdef __SSE2__
public:
	FlushingDenormals()
	{
		_MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
	}
	~FlushingDenormals()
	{
		_MM_SET_FLUSH_ZERO_MODE(before);
	}

private:
	unsigned before = _MM_GET_FLUSH_ZERO_MODE();
#endif
};

} // namespace

void measureRangeOnCpu(const Plan &plan, HostFrame input)
{
	Histogram histogram = {};
	for (int sample = 0; sample < rangeSamples; sample++) {
		const int bin = plan.format == PixelFormat::Srgb8
					? rangeBin(plan, HostSource<Srgb8>{input}, sample)
					: rangeBin(plan, HostSource<Linear16F>{input}, sample);
		if (bin >= 0) {
			histogram.fine[bin]++;
			histogram.coarse[bin / Histogram::groupSize]++;
		}
	}
	updateRange(plan, histogram);
}

void renderOnCpu(const Plan &plan, HostFrame input, HostFrame output, const std::atomic<bool> &cancelled)
{
	BandRenderer *band =
		plan.format == PixelFormat::Srgb8 ? chooseRenderer<Srgb8>(plan) : chooseRenderer<Linear16F>(plan);
	// Waking other threads costs more than a small frame does.
	const bool worthSharing = plan.output.width * plan.output.height > 128 * 128;
#pragma omp parallel for schedule(dynamic) if (worthSharing)
	for (int top = 0; top < plan.output.height; top += tileHeight) {
		[[maybe_unused]] const FlushingDenormals flushing;
		if (!cancelled)
			band(plan, input, output, top);
	}
}

} // namespace tintwarp
