#include "tests/driver/emulation.h"

#include "kernels/cpu/render.h"
#include "kernels/cuda/launch.h"
#include "tests/driver/test_driver.h"

#include <array>
#include <cstring>
#include <memory>

namespace tintwarp::test::driver {

namespace {

std::atomic<int> brokenRules;
thread_local int contextDepth = 0;

CUresult require(bool rule)
{
	brokenRules += !rule;
	return rule ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

// A registered texture or buffer. While it is mapped, its content is here.
struct Resource {
	GLuint name;
	bool isTexture;
	GLint width = 0, height = 0, format = 0, bytes = 0;
	std::vector<unsigned char> memory;
	bool mapped = false;
	// A real driver may give another array at each mapping.
	std::array<Resource *, 2> arrays = {this, this};
	int mappings = 0;

	GLenum type() const { return format == GL_RGBA16F ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE; }

	CUresult setMapped(bool wanted)
	{
		if (mapped == wanted || !(isTexture ? glIsTexture(name) : glIsBuffer(name)))
			return require(false);
		mapped = wanted;
		mappings += wanted;
		memory.resize(bytes);
		if (isTexture && wanted)
			glGetTextureImage(name, 0, GL_RGBA, type(), bytes, memory.data());
		else if (isTexture)
			glTextureSubImage2D(name, 0, 0, 0, width, height, GL_RGBA, type(), memory.data());
		else if (wanted)
			glGetNamedBufferSubData(name, 0, bytes, memory.data());
		else
			glNamedBufferSubData(name, 0, bytes, memory.data());
		return CUDA_SUCCESS;
	}
};

Resource &resourceOf(CUgraphicsResource handle)
{
	return *reinterpret_cast<Resource *>(handle);
}

CUresult registerResource(CUgraphicsResource *handle, GLuint name, bool isTexture)
{
	[[maybe_unused]] static const GLenum loaded = glewInit();
	auto *resource = new Resource{name, isTexture};
	if (isTexture) {
		glGetTextureLevelParameteriv(name, 0, GL_TEXTURE_WIDTH, &resource->width);
		glGetTextureLevelParameteriv(name, 0, GL_TEXTURE_HEIGHT, &resource->height);
		glGetTextureLevelParameteriv(name, 0, GL_TEXTURE_INTERNAL_FORMAT, &resource->format);
		resource->bytes = resource->width * resource->height * (resource->format == GL_RGBA16F ? 8 : 4);
	} else {
		glGetNamedBufferParameteriv(name, GL_BUFFER_SIZE, &resource->bytes);
	}
	*handle = reinterpret_cast<CUgraphicsResource>(resource);
	return require(contextDepth > 0);
}

template <bool Mapped> CUresult setMapped(unsigned count, CUgraphicsResource *resources, CUstream /*stream*/)
{
	for (unsigned i = 0; i < count; i++) {
		if (const CUresult result = resourceOf(resources[i]).setMapped(Mapped))
			return result;
	}
	return require(contextDepth > 0);
}

HostFrame hostFrame(const DeviceFrame &frame)
{
	if (!frame.surface)
		return {frame.rows, frame.pitch};
	Resource *const *array = reinterpret_cast<Resource **>(frame.surface);
	Resource &resource = **array;
	require(resource.mapped && array == &resource.arrays[resource.mappings % 2]);
	return {resource.memory.data(), size_t(resource.bytes / resource.height)};
}

CUresult launch(CUfunction function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream,
		void **pointers, void **)
{
	const auto &arguments = *static_cast<KernelArguments *>(pointers[0]);
	// The CPU's binding takes no baked cube, so there is none to make.
	const std::string_view kernel = reinterpret_cast<const char *>(function);
	if (kernel == "range")
		measureRangeOnCpu(arguments.plan, hostFrame(arguments.input));
	else if (kernel != "bakeStep")
		renderOnCpu(bindForCpu(arguments.plan, arguments.plan.measuredRange), hostFrame(arguments.input),
			    hostFrame(arguments.output), false);
	return require(contextDepth > 0);
}

// Stores a value in a call's first argument.
template <class T, class Value> CUresult give(T *result, Value value)
{
	*result = (T)value;
	return CUDA_SUCCESS;
}

Driver describe()
{
	constexpr auto succeed = [](auto...) { return CUDA_SUCCESS; };
	constexpr auto inContext = [](auto...) { return require(contextDepth > 0); };
	constexpr auto giveHandle = [](auto *handle, auto...) { return give(handle, 1L), require(contextDepth > 0); };
	Driver d;
	d.Init.unchecked = succeed;
	d.CtxDestroy.unchecked = succeed;
	d.DriverGetVersion.unchecked = [](int *version) { return give(version, CUDA_VERSION); };
	d.GetErrorString.unchecked = [](CUresult code, const char **text) {
		return give(text, code == CUDA_ERROR_OUT_OF_MEMORY ? "out of memory" : "error");
	};
	d.GLGetDevices.unchecked = [](unsigned *count, CUdevice *device, auto...) {
		return give(device, 0), give(count, 1);
	};
	d.DeviceGetName.unchecked = [](char *name, int size, CUdevice) {
		return std::strncpy(name, "Emulated GPU", size), CUDA_SUCCESS;
	};
	d.DeviceGetAttribute.unchecked = [](int *value, CUdevice_attribute which, CUdevice) {
		return give(value, which == CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT ? 8 : 232448);
	};
	d.CtxCreate.unchecked = [](CUcontext *context, auto...) { return contextDepth++, give(context, 1L); };
	d.CtxPushCurrent.unchecked = [](CUcontext) { return contextDepth++, CUDA_SUCCESS; };
	d.CtxPopCurrent.unchecked = [](CUcontext *) { return require(contextDepth-- > 0); };
	d.ModuleLoadData.unchecked = giveHandle;
	d.ModuleGetFunction.unchecked = [](CUfunction *function, CUmodule, const char *name) {
		return give(function, name);
	};
	d.FuncSetAttribute.unchecked = inContext;
	d.StreamCreate.unchecked = giveHandle;
	d.StreamSynchronize.unchecked = inContext;
	d.MemAlloc.unchecked = [](CUdeviceptr *address, size_t bytes) { return give(address, std::malloc(bytes)); };
	d.MemFree.unchecked = [](CUdeviceptr address) {
		return std::free(reinterpret_cast<void *>(address)), require(contextDepth > 0);
	};
	d.MemcpyHtoDAsync.unchecked = [](CUdeviceptr to, const void *from, size_t bytes, CUstream) {
		return std::memcpy(reinterpret_cast<void *>(to), from, bytes), require(contextDepth > 0);
	};
	d.GraphicsGLRegisterImage.unchecked = [](CUgraphicsResource *handle, GLuint name, auto...) {
		return registerResource(handle, name, true);
	};
	d.GraphicsGLRegisterBuffer.unchecked = [](CUgraphicsResource *handle, GLuint name, auto...) {
		return registerResource(handle, name, false);
	};
	d.GraphicsUnregisterResource.unchecked = [](CUgraphicsResource handle) {
		const std::unique_ptr<Resource> resource(&resourceOf(handle));
		return require(resource->isTexture ? glIsTexture(resource->name) : glIsBuffer(resource->name));
	};
	d.GraphicsMapResources.unchecked = setMapped<true>;
	d.GraphicsUnmapResources.unchecked = setMapped<false>;
	d.GraphicsSubResourceGetMappedArray.unchecked = [](CUarray *array, CUgraphicsResource handle, auto...) {
		return give(array, &resourceOf(handle).arrays[resourceOf(handle).mappings % 2]);
	};
	d.GraphicsResourceGetMappedPointer.unchecked = [](CUdeviceptr *address, size_t *, CUgraphicsResource handle) {
		return give(address, resourceOf(handle).memory.data());
	};
	d.SurfObjectCreate.unchecked = [](CUsurfObject *surface, const CUDA_RESOURCE_DESC *memory) {
		return give(surface, memory->res.array.hArray);
	};
	d.SurfObjectDestroy.unchecked = inContext;
	d.TexObjectCreate.unchecked = giveHandle;
	d.TexObjectDestroy.unchecked = inContext;
	d.LaunchKernel.unchecked = launch;
	d.EventCreate.unchecked = giveHandle;
	d.EventDestroy.unchecked = inContext;
	d.EventRecord.unchecked = inContext;
	d.EventQuery.unchecked = inContext;
	d.EventElapsedTime.unchecked = [](float *milliseconds, auto...) { return give(milliseconds, 1); };
	return d;
}

} // namespace

const Driver &emulation()
{
	static const Driver driver = describe();
	return driver;
}

int misuses()
{
	return brokenRules;
}

} // namespace tintwarp::test::driver
