// The parts of the source that a plan reads, so that only those are drawn.
#pragma once

#include "kernels/plan.h"

namespace tintwarp {

// Two parts where a view straddles a panorama's seam; otherwise the second has no width.
struct NeededRegion {
	Rect parts[2];
};

NeededRegion neededRegion(const Plan &plan);

} // namespace tintwarp
