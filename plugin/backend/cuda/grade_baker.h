// Bakes one filter's grade into a cube, a step in each frame, for as long as the grade stays the same.
#pragma once

#include "plugin/backend/cuda/tables.h"

#include <optional>
#include <utility>

namespace tintwarp {

class GradeBaker {
public:
	// Gives a launch the next step to take or, after the last, the cube to grade with. A grade that changes at
	// every frame is never baked. Memory is taken in the background, and without it the formulas go on. `revision`
	// must change whenever the plan's colour settings or files do.
	void prepare(const std::shared_ptr<const CudaDevice> &device, KernelArguments &arguments, uint64_t revision);

	// Call it once the last launch that was prepared has been queued.
	void launched() { stepsDone += std::exchange(stepping, false); }

private:
	// All that the cube depends on.
	struct GradeKey {
		uint64_t revision;
		float whiteNits;
		bool operator==(const GradeKey &) const = default;
	};

	std::optional<GradeKey> grade;
	int stepsDone = 0;
	bool stepping = false;
	OptionalScratch memory;
};

} // namespace tintwarp
