#include "plugin/backend/cuda/launch_batch.h"

#include "plugin/base/threads.h"

#include <algorithm>

namespace tintwarp {

LaunchBatch::LaunchBatch(const std::shared_ptr<const CudaDevice> &owner)
	: device(*owner), grid(makeFreedInBackground<DeviceMemory>(
				  owner, GridView{mostGridPoints, mostGridPoints}.coefficientCount() * sizeof(Vec4)))
{
}

bool LaunchBatch::holds(const Entry &entry) const
{
	return std::find(waiting.begin(), waiting.end(), &entry) != waiting.end();
}

void LaunchBatch::launchAll()
{
	for (Entry *entry : running) {
		KernelArguments &arguments = entry->arguments;
		entry->input->bind(arguments);
		entry->output->bind(arguments);
		if (entry->grid) {
			const GridView host = entry->grid->view();
			device.cu.MemcpyHtoDAsync(reinterpret_cast<CUdeviceptr>(grid->as<Vec4>()), host.coefficients,
						  host.coefficientCount() * sizeof(Vec4), device.stream);
			arguments.plan.geometry.grid.coefficients = grid->as<Vec4>();
		}
		entry->stopwatch->time([&] { device.run(arguments); });
	}
}

void LaunchBatch::run()
{
	running.clear();
	running.swap(waiting);
	resources.clear();
	for (const Entry *entry : running) {
		if (std::find(resources.begin(), resources.end(), entry->input->resource()) == resources.end()) {
			entry->input->beforeMap();
			resources.push_back(entry->input->resource());
		}
		resources.push_back(entry->output->resource());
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
	for (const Entry *entry : running)
		entry->output->afterUnmap();
}

} // namespace tintwarp
