#include "tests/bench/kernel_clock.h"

#include <dlfcn.h>

namespace tintwarp::bench {

namespace {

constexpr size_t longCopy = 256 << 20;

} // namespace

int framesInTurn(const Plan &plan)
{
	constexpr int bytesToRotate = 200 << 20;
	return std::clamp(bytesToRotate / (2 * plan.output.width * plan.output.height * bytesPerPixel(plan.format)), 2,
			  12);
}

KernelClock::KernelClock(std::shared_ptr<const CudaDevice> owner)
	: device(std::move(owner)), ballast(device, 2 * longCopy)
{
	for (CUevent &event : events)
		device->cu.EventCreate(&event, CU_EVENT_DEFAULT);
}

void KernelClock::copy(CUdeviceptr to, CUdeviceptr from, size_t bytes) const
{
	static const auto function = reinterpret_cast<PFN_cuMemcpyDtoDAsync_v3020>(
		dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuMemcpyDtoDAsync_v2"));
	if (function(to, from, bytes, device->stream) != CUDA_SUCCESS)
		throw std::runtime_error("a device copy failed");
}

std::vector<double> KernelClock::time(const std::function<void(int)> &launch) const
{
	const Driver &cu = device->cu;
	for (int run = 0; run < 12; run++)
		launch(run);
	// Long copies go first, so that the GPU never waits for the host between an event and a launch.
	for (int i = 0; i < 40; i++)
		copy(address(ballast), address(ballast) + longCopy, longCopy);
	for (int run = 0; run < kernelRuns; run++) {
		cu.EventRecord(events[run], device->stream);
		launch(run);
	}
	cu.EventRecord(events[kernelRuns], device->stream);
	cu.StreamSynchronize(device->stream);
	std::vector<double> microseconds;
	for (int run = 0; run < kernelRuns; run++) {
		float milliseconds = 0;
		cu.EventElapsedTime(&milliseconds, events[run], events[run + 1]);
		microseconds.push_back(milliseconds * 1000);
	}
	return microseconds;
}

} // namespace tintwarp::bench
