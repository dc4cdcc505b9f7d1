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
	memory.resize(plan.resamples ? TileGrid(plan.output).count * sizeof(Patch) : 0);
	auto *patches = memory.get<Patch>(device);
	arguments.kept = {patches, fitted};
	fitting = patches != nullptr;
}

} // namespace tintwarp
