#include "plugin/backend/cuda/device.h"

namespace tintwarp {

namespace {

CUcontext createContext(const Driver &cu, CUdevice device)
{
	CUcontext context = nullptr;
	cu.CtxCreate(&context, CU_CTX_SCHED_BLOCKING_SYNC, device);
	cu.CtxPopCurrent.unchecked(nullptr);
	return context;
}

} // namespace

CudaDevice::CudaDevice(const Driver &driver, CUdevice device)
	: cu(driver), context(createContext(cu, device), cu.CtxDestroy.unchecked)
{
	const Scope scope(*this);
	std::array<char, 128> text = {};
	cu.DeviceGetName(text.data(), int(text.size() - 1), device);
	name = text.data();
	cu.DeviceGetAttribute(&limits.multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device);
	cu.DeviceGetAttribute(&limits.sharedBytesPerBlock, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN,
			      device);
	// Before Volta a block keeps its arguments in shared memory too.
	limits.sharedBytesPerBlock -= int(sizeof(KernelArguments));

	CUmodule module = nullptr;
	cu.ModuleLoadData(&module, tintwarpFatbin);
#define TW_LOAD(kernel) cu.ModuleGetFunction(&kernels[size_t(Kernel::kernel)], module, #kernel);
	TW_KERNELS(TW_LOAD)
#undef TW_LOAD
	cu.FuncSetAttribute(kernels[size_t(Kernel::cubeInSharedMemory)],
			    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, limits.sharedBytesPerBlock);
	cu.StreamCreate(&stream, CU_STREAM_NON_BLOCKING);
	cu.StreamCreate(&uploadStream, CU_STREAM_NON_BLOCKING);
}

CudaDevice::Scope::Scope(const CudaDevice &device) : cu(device.cu)
{
	cu.CtxPushCurrent(device.context.get());
}

CudaDevice::Scope::Scope(const CudaDevice &device, std::nothrow_t /*tag*/)
	: cu(device.cu), pushed(cu.CtxPushCurrent.unchecked(device.context.get()) == CUDA_SUCCESS)
{
}

CudaDevice::Scope::~Scope()
{
	if (pushed)
		cu.CtxPopCurrent.unchecked(nullptr);
}

void CudaDevice::launch(const Launch &shape, KernelArguments &arguments) const
{
	void *pointers[] = {&arguments};
	cu.LaunchKernel(kernels[size_t(shape.kernel)], shape.blocks, 1, 1, shape.threads, 1, 1, shape.sharedBytes,
			stream, pointers, nullptr);
}

void CudaDevice::run(KernelArguments &arguments) const
{
	if (arguments.plan.grade.falseColor.automatic)
		launch(rangeLaunch, arguments);
	if (arguments.baking.isUnderWay())
		launch(bakingLaunch, arguments);
	launch(chooseLaunch(arguments.plan, limits), arguments);
}

} // namespace tintwarp
