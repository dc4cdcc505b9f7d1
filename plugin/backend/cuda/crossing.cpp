#include "plugin/backend/cuda/crossing.h"

#include <algorithm>

namespace tintwarp {

bool Crossing::holds(const Passenger &passenger) const
{
	return std::find(waiting.begin(), waiting.end(), &passenger) != waiting.end();
}

void Crossing::launchAll()
{
	for (Passenger *passenger : crossing) {
		KernelArguments &arguments = passenger->arguments;
		passenger->input->bind(arguments);
		passenger->output->bind(arguments);
		passenger->stopwatch->time([&] { device.run(arguments); });
	}
}

void Crossing::cross()
{
	crossing.clear();
	crossing.swap(waiting);
	resources.clear();
	for (const Passenger *passenger : crossing) {
		passenger->input->beforeMap();
		resources.insert(resources.end(), {passenger->input->resource(), passenger->output->resource()});
	}

	const CudaDevice::Scope scope(device);
	device.cu.GraphicsMapResources(unsigned(resources.size()), resources.data(), device.stream);
	try {
		launchAll();
	} catch (const CudaError &) {
		device.cu.GraphicsUnmapResources.unchecked(unsigned(resources.size()), resources.data(), device.stream);
		throw;
	}
	device.cu.GraphicsUnmapResources(unsigned(resources.size()), resources.data(), device.stream);
	for (const Passenger *passenger : crossing)
		passenger->output->afterUnmap();
}

} // namespace tintwarp
