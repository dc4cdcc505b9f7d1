// Times what is queued on a CUDA stream.
#pragma once

#include "plugin/backend/cuda/tables.h"

#include <functional>

namespace tintwarp::bench {

inline constexpr int kernelRuns = 200;

// Frames are used in turn, and there are enough of them to overflow the second-level cache.
int framesInTurn(const Plan &plan);

inline CUdeviceptr address(const DeviceMemory &memory)
{
	return CUdeviceptr(memory.as<char>());
}

// Every call needs the CUDA context.
class KernelClock {
public:
	explicit KernelClock(std::shared_ptr<const CudaDevice> owner);

	// The microseconds of each run of `launch`, which is given the run's number.
	std::vector<double> time(const std::function<void(int)> &launch) const;

	void copy(CUdeviceptr to, CUdeviceptr from, size_t bytes) const;

	const std::shared_ptr<const CudaDevice> device;

private:
	DeviceMemory ballast;
	std::array<CUevent, kernelRuns + 1> events = {};
};

} // namespace tintwarp::bench
