#include "tests/bench/npp_timing.h"

#include "plugin/engine/matrix.h"
#include "tests/bench/npp_peer.h"
#include "tools/obs_host.h"

#include <dlfcn.h>

#include <deque>
#include <iostream>

namespace tintwarp::bench {
namespace {

const NppPeer *loadNpp()
{
	if (void *library = dlopen((ObsHost::programFolder() / "npp_peer.so").c_str(), RTLD_NOW))
		return reinterpret_cast<const NppPeer *(*)()>(dlsym(library, "nppPeer"))();
	std::cerr << "skipped NPP: " << dlerror() << '\n';
	return nullptr;
}

void check(int status)
{
	if (status != 0)
		throw std::runtime_error("NPP gave " + std::to_string(status));
}

// The plan's own mapping, as NPP takes it.
std::vector<float> mapOf(const Plan &plan)
{
	const auto [width, height] = plan.output;
	std::vector<float> planes(size_t(2) * width * height);
#pragma omp parallel for
	for (int y = 0; y < plan.output.height; y++) {
		for (int x = 0; x < plan.output.width; x++) {
			const auto point = locate(plan.geometry, {float(x) + 0.5f, float(y) + 0.5f}, anyChart);
			const Vec2 at = isWithinOutlines(point) ? point->pixel - Vec2{0.5f, 0.5f} : Vec2{-9, -9};
			planes[size_t(y) * plan.output.width + x] = at.x;
			planes[size_t(plan.output.height + y) * plan.output.width + x] = at.y;
		}
	}
	return planes;
}

std::optional<Mat3> perspectiveOf(const Plan &plan)
{
	const Geometry &geometry = plan.geometry;
	if (geometry.view.model != Projection::None || geometry.warp.entries || geometry.grid.columns)
		return std::nullopt;
	return diagonalMatrix({float(plan.input.width), float(plan.input.height), 1}) * geometry.viewFromFrame *
	       geometry.frameFromOutput;
}

std::vector<uint32_t> cubeBytes(const std::shared_ptr<const Lut> &look)
{
	std::vector<uint32_t> entries(look ? look->table.size() : 1);
	if (look)
		std::ranges::transform(look->table, entries.begin(), [](Vec4 entry) { return packBytes(entry); });
	return entries;
}

} // namespace

std::vector<double> timeNpp(const KernelClock &clock, PlannedWork &planned, const cv::Mat &pixels)
{
	static const NppPeer *const npp = loadNpp();
	const Plan plan = planned.plan(0);
	const std::shared_ptr<const Lut> &look = planned.assets.look;
	if (!npp || plan.format != PixelFormat::Srgb8 || plan.pattern != Pattern::Off || hasControls(plan.grade) ||
	    planned.assets.input || plan.dither)
		return {};

	const size_t outputBytes = size_t(plan.output.width) * plan.output.height * bytesPerPixel(plan.format);
	std::deque<DeviceMemory> inputs, outputs;
	for (int i = 0; i < framesInTurn(plan); i++) {
		inputs.emplace_back(clock.device, std::as_bytes(std::span(pixels.datastart, pixels.dataend)));
		outputs.emplace_back(clock.device, outputBytes);
	}
	const std::optional<Mat3> perspective = perspectiveOf(plan);
	// Only a flat view of a sphere has a kernel to make its map. For any other that moves, NPP is spared that.
	const bool rebuilds = planned.moves && plan.geometry.view.model == Projection::Flat &&
			      plan.geometry.source.model == Projection::Equirect;
	const std::vector<float> positions = plan.resamples && !perspective ? mapOf(plan) : std::vector<float>(1);
	const std::vector<uint32_t> entries = cubeBytes(look);
	const DeviceMemory cube(clock.device, std::as_bytes(std::span(entries))),
		map(clock.device, std::as_bytes(std::span(positions))), between(clock.device, outputBytes);

	CUstream stream = clock.device->stream;
	return clock.time([&](int run) {
		NppFrame input = {address(inputs[run % inputs.size()]), plan.input.width, plan.input.height};
		const NppFrame output = {address(outputs[run % inputs.size()]), plan.output.width, plan.output.height};
		if (plan.resamples) {
			const NppFrame remapped = {look ? address(between) : output.pixels, output.width,
						   output.height};
			const Mat3 rotation = planned.plan(run).geometry.rotation;
			if (rebuilds)
				check(npp->buildMap(input, remapped, address(map), &rotation.x.x, stream));
			check(perspective ? npp->warpPerspective(input, remapped, &perspective->x.x, stream)
					  : npp->remap(input, remapped, address(map),
						       std::array{2, 1, 3}[int(plan.sampling)], stream));
			input = remapped;
		}
		if (look)
			check(npp->lut(input, output, address(cube), look->stages[0].size, stream));
	});
}

} // namespace tintwarp::bench
