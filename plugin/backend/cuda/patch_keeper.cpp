#include "plugin/backend/cuda/patch_keeper.h"

namespace tintwarp {

void PatchKeeper::prepare(const std::shared_ptr<const CudaDevice> &device, KernelArguments &arguments,
			  uint64_t revision)
{
	fitting = false;
	if (std::exchange(planRevision, revision) != revision) {
		fitted = false;
		return;
	}
	const Plan &plan = arguments.plan;
	if (const unsigned wanted = plan.resamples ? TileGrid(plan.output).count : 0;
	    std::exchange(tiles, wanted) != wanted)
		memory = {};
	if (tiles == 0)
		return;
	auto *patches = memory.get<Patch>(
		[device, bytes = tiles * sizeof(Patch)] { return makeFreedInBackground<DeviceMemory>(device, bytes); });
	arguments.kept = {patches, fitted};
	fitting = patches != nullptr;
}

} // namespace tintwarp
