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
	const uint32_t slots = slotsFor(plan);
	if (memory.resize(bakedBytes(slots)))
		stepsDone = 0;
	auto *tables = memory.get<BakedTables>(device);
	arguments.baking = {tables, slots, stepsDone};
	stepping = arguments.baking.isUnderWay();
	if (tables && !stepping) {
		plan.path = GradePath::SingleCube;
		// `tables` is in device memory, and the entries are its first member.
		plan.cube = bakedCube(reinterpret_cast<const uint32_t *>(tables));
	}
}

} // namespace tintwarp
