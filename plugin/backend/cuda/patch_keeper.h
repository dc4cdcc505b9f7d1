// Keeps one filter's patches on the device, so that they are fitted once for as long as its plan stays the same.
#pragma once

#include "plugin/backend/cuda/tables.h"

#include <optional>
#include <utility>

namespace tintwarp {

class PatchKeeper {
public:
	// Tells a launch where to leave its patches, or to find them. A plan that changes at every frame keeps none.
	// Memory is taken in the background. `revision` must change whenever the plan does.
	void prepare(const std::shared_ptr<const CudaDevice> &device, KernelArguments &arguments, uint64_t revision);

	// Call it once the last launch that was prepared has been queued.
	void launched() { fitted |= std::exchange(fitting, false); }

private:
	std::optional<uint64_t> planRevision;
	bool fitted = false, fitting = false;
	OptionalScratch memory;
};

} // namespace tintwarp
