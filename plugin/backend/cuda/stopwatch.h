// Times an occasional launch without ever waiting for it. Every call needs the CUDA context.
#pragma once

#include "plugin/backend/cuda/device.h"

namespace tintwarp {

class Stopwatch {
public:
	explicit Stopwatch(const CudaDevice &owner) : device(owner) {}
	Stopwatch(const Stopwatch &) = delete;
	Stopwatch &operator=(const Stopwatch &) = delete;

	~Stopwatch()
	{
		const CudaDevice::Scope scope(device, std::nothrow);
		for (CUevent event : {before, after}) {
			if (event)
				device.cu.EventDestroy.unchecked(event);
		}
	}

	template <class Launches> void time(Launches launches)
	{
		const unsigned turn = calls++ % period;
		if (float milliseconds = 0;
		    turn == period / 4 && device.cu.EventQuery.unchecked(after) == CUDA_SUCCESS &&
		    device.cu.EventElapsedTime.unchecked(&milliseconds, before, after) == CUDA_SUCCESS)
			latest = milliseconds * 1000;
		if (turn == 0)
			mark(before);
		launches();
		if (turn == 0)
			mark(after);
	}

	float microseconds() const { return latest; }

private:
	static constexpr unsigned period = 32;

	void mark(CUevent &event) const
	{
		if (!event)
			device.cu.EventCreate(&event, CU_EVENT_DEFAULT);
		device.cu.EventRecord(event, device.stream);
	}

	const CudaDevice &device;
	CUevent before = nullptr, after = nullptr;
	unsigned calls = 0;
	float latest = 0;
};

} // namespace tintwarp
