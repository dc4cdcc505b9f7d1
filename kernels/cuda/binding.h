// How the CUDA back end binds a plan: to copies of its tables in device memory, and to the fastest path that they
// allow.
#pragma once

#include "kernels/bound_plan.h"

namespace tintwarp {

struct DeviceLut {
	const LutStage *stages;
	const Vec4 *entries;
	PackedCube packed; // has no entries unless the LUT is one cube whose values fit
	HalfCube halves;   // has none until a 16-bit frame has wanted them
};

// Null where the plan has no such table.
struct DeviceTables {
	DeviceLut input, look;
	const Vec4 *warp;
	LevelRange *range;
};

inline BoundPlan bindForCuda(const Plan &plan, const DeviceTables &tables)
{
	BoundPlan bound = bindGeneral(plan, tables.range);
	bound.grade.input.lut = {tables.input.stages, tables.input.entries, plan.grade.input.lut.stageCount};
	bound.grade.look.lut = {tables.look.stages, tables.look.entries, plan.grade.look.lut.stageCount};
	bound.geometry.warp.entries = tables.warp;

	const LutStep *step = singleCubeStep(plan);
	const DeviceLut &lut = step == &plan.grade.input ? tables.input : tables.look;
	if (allowsBypass(plan)) {
		bound.path = GradePath::Bypass;
	} else if (step && (plan.format == PixelFormat::Srgb8 ? bool(lut.packed.entries) : bool(lut.halves.entries))) {
		bound.path = GradePath::SingleCube;
		bound.cube = {nullptr, lut.packed, step->lut.stages->size, step->amount, false, lut.halves};
	}
	return bound;
}

} // namespace tintwarp
