#include "plugin/backend/cuda/grade_baker.h"

#include "plugin/base/threads.h"

namespace tintwarp {

namespace {

// Null if the card has no room.
std::shared_ptr<DeviceMemory> allocateCube(const std::shared_ptr<const CudaDevice> &device)
try {
	return makeFreedInBackground<DeviceMemory>(device, bakedEntries * sizeof(uint32_t));
} catch (const CudaError &error) {
	if (!error.leavesContextSound())
		throw;
	return nullptr;
}

} // namespace

void GradeBaker::prepare(const std::shared_ptr<const CudaDevice> &device, KernelArguments &arguments, uint64_t revision)
{
	stepping = false;
	BoundPlan &plan = arguments.plan;
	if (const GradeKey now = {revision, plan.grade.whiteNits}; std::exchange(grade, now) != now) {
		stepsDone = 0;
		return;
	}
	if (!isWorthBaking(plan))
		return;
	if (!entries.valid())
		entries = chores().ask([device] { return allocateCube(device); });
	if (!isReady(entries) || !entries.get())
		return;

	auto *cube = entries.get()->as<uint32_t>();
	stepping = stepsDone < bakingSteps;
	if (stepping) {
		arguments.baking = {cube, stepsDone};
	} else {
		plan.path = GradePath::SingleCube;
		plan.cube = bakedCube(cube);
	}
}

} // namespace tintwarp
