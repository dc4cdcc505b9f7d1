#include "plugin/backend/cuda/driver.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <cstdlib>

namespace tintwarp {

void throwCudaError(CUresult code, const char *function, PFN_cuGetErrorString_v6000 describe)
{
	if (code == CUDA_ERROR_NO_BINARY_FOR_GPU || code == CUDA_ERROR_UNSUPPORTED_PTX_VERSION)
		throw CudaError(code, "this build has no kernels for this graphics card");
	const char *text = nullptr;
	describe(code, &text);
	throw CudaError(code, fmt::format("{} failed: {} ({})", function, text ? text : "unknown error", int(code)));
}

Driver Driver::load()
{
	const char *chosen = std::getenv("TINTWARP_CUDA_DRIVER");
	// Never closed: the driver starts threads of its own.
	void *library = dlopen(chosen ? chosen : "libcuda.so.1", RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
	if (!library)
		throw CudaError(CUDA_ERROR_NO_DEVICE, "no NVIDIA driver is installed");

	constexpr int neededMajor = CUDA_VERSION / 1000;
	const auto tooOld = [=] {
		return CudaError(CUDA_ERROR_NOT_SUPPORTED,
				 fmt::format("the NVIDIA driver is too old for CUDA {}; version {} or later is needed",
					     neededMajor, neededMajor == 12 ? 525 : 580));
	};
	const auto lookUp = reinterpret_cast<PFN_cuGetProcAddress_v12000>(dlsym(library, "cuGetProcAddress_v2"));
	const auto find = [&](const char *name, int version) {
		void *function = nullptr;
		if (!lookUp ||
		    lookUp(name, &function, version, CU_GET_PROC_ADDRESS_LEGACY_STREAM, nullptr) != CUDA_SUCCESS ||
		    !function)
			throw tooOld();
		return function;
	};

	Driver driver;
	const auto describe = reinterpret_cast<PFN_cuGetErrorString_v6000>(find("cuGetErrorString", 6000));
#define TW_FIND(function, version)                                                                                     \
	driver.function.unchecked =                                                                                    \
		reinterpret_cast<decltype(driver.function.unchecked)>(find(driver.function.name, version));            \
	driver.function.describe = describe;
	TW_DRIVER_FUNCTIONS(TW_FIND)
#undef TW_FIND

	int version = 0;
	driver.DriverGetVersion(&version);
	if (version / 1000 < neededMajor)
		throw tooOld();
	driver.Init(0);
	return driver;
}

CUdevice Driver::deviceOfGl() const
{
	unsigned count = 0;
	CUdevice device = 0;
	const CUresult code = GLGetDevices.unchecked(&count, &device, 1, CU_GL_DEVICE_LIST_ALL);
	if (code != CUDA_SUCCESS || count == 0) {
		const auto *renderer = reinterpret_cast<const char *>(glGetString(GL_RENDERER));
		throw CudaError(code, fmt::format("OBS draws on {}, which CUDA cannot share",
						  renderer ? renderer : "another GPU"));
	}
	return device;
}

} // namespace tintwarp
