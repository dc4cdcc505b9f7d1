// A CUDA context of our own, with the kernels loaded and a stream to run them on.
#pragma once

#include "kernels/cuda/launch.h"
#include "plugin/backend/cuda/driver.h"

#include <array>
#include <memory>

namespace tintwarp {

// Making and destroying one are slow: do both off the graphics thread.
class CudaDevice {
public:
	CudaDevice(const Driver &driver, CUdevice device);

	// Makes the context current on this thread for a scope.
	class Scope {
	public:
		explicit Scope(const CudaDevice &device);
		// For destructors: if this fails, so do the unchecked calls in the scope.
		Scope(const CudaDevice &device, std::nothrow_t);
		~Scope();
		Scope(const Scope &) = delete;
		Scope &operator=(const Scope &) = delete;

	private:
		const Driver &cu;
		bool pushed = true;
	};

	// Queues one frame's kernel, after any that measures an automatic range or bakes the grade.
	void run(KernelArguments &arguments) const;

	const Driver cu;
	std::string name;
	DeviceLimits limits = {};
	CUstream stream = nullptr, uploadStream = nullptr;

private:
	void launch(const Launch &shape, KernelArguments &arguments) const;

	// Destroying the context frees its module and streams.
	std::unique_ptr<CUctx_st, PFN_cuCtxDestroy_v4000> context;
	std::array<CUfunction, size_t(Kernel::Count)> kernels = {};
};

} // namespace tintwarp
