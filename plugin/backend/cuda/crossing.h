// Going from GL to CUDA and back costs the same for one frame as for many, so launches wait here and cross together.
#pragma once

#include "plugin/backend/cuda/shared_frame.h"
#include "plugin/backend/cuda/stopwatch.h"

namespace tintwarp {

class Crossing {
public:
	struct Passenger {
		KernelArguments arguments;
		SharedFrame *input, *output;
		Stopwatch *stopwatch;
	};

	explicit Crossing(const CudaDevice &owner) : device(owner) {}

	// The passenger must last until `cross` or `withdraw`.
	void add(Passenger &passenger) { waiting.push_back(&passenger); }
	void withdraw(const Passenger &passenger) { std::erase(waiting, &passenger); }
	bool holds(const Passenger &passenger) const;

	// Maps every frame, launches every kernel and unmaps. It needs the graphics context, and does not wait for the
	// GPU.
	void cross();

private:
	void launchAll();

	const CudaDevice &device;
	std::vector<Passenger *> waiting, crossing;
	std::vector<CUgraphicsResource> resources;
};

} // namespace tintwarp
