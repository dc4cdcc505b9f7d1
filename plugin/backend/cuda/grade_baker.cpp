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
	if (const uint32_t wanted = slotsFor(plan); std::exchange(slots, wanted) != wanted) {
		memory = {};
		stepsDone = 0;
	}
	auto *tables = memory.get<BakedTables>(
		[device, bytes = bakedBytes(slots)] { return makeFreedInBackground<DeviceMemory>(device, bytes); });
	arguments.baking = {tables, slots, stepsDone};
	stepping = arguments.baking.isUnderWay();
	if (tables && !stepping) {
		plan.path = GradePath::SingleCube;
		// `tables` is in device memory, and the entries are its first member.
		plan.cube = bakedCube(reinterpret_cast<const uint32_t *>(tables));
	}
}

} // namespace tintwarp
