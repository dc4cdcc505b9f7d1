#include "plugin/backend/cuda/grade_baker.h"

namespace tintwarp {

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
	auto *cube = entries.get<uint32_t>(
		[device] { return makeFreedInBackground<DeviceMemory>(device, bakedEntries * sizeof(uint32_t)); });
	if (!cube)
		return;
	stepping = stepsDone < bakingSteps;
	if (stepping) {
		arguments.baking = {cube, stepsDone};
	} else {
		plan.path = GradePath::SingleCube;
		plan.cube = bakedCube(cube);
	}
}

} // namespace tintwarp
