#include "tests/driver/test_driver.h"

#include "tests/driver/emulation.h"

#include <dlfcn.h>

#include <atomic>
#include <map>
#include <mutex>

namespace tintwarp::test::driver {
namespace {

struct Tally {
	int calls, successes;
	CUresult fault;
};

struct State {
	std::map<std::string, Tally, std::less<>> tallies;
	bool real, poisoned;
	int faults, version, sharedBytes, lastSharedBytes;
	KernelArguments lastArguments;
};

std::mutex mutex;
State state;

// A call that frees something still does so, as a real driver's does on a poisoned context.
bool frees(std::string_view name)
{
	return name.ends_with("Destroy") || name == "cuMemFree" || name == "cuGraphicsUnregisterResource" ||
	       name == "cuCtxPopCurrent";
}

CUresult faultFor(const char *name)
{
	const std::lock_guard lock(mutex);
	Tally &tally = state.tallies[name];
	tally.calls++;
	const std::string_view function = name;
	if (function == "cuCtxDestroy" || function == "cuCtxCreate")
		state.poisoned = false;
	const bool onContext =
		function.starts_with("cuGraphics") || function.starts_with("cuMem") || function == "cuLaunchKernel";
	const CUresult fault = state.poisoned && onContext ? CUDA_ERROR_ILLEGAL_ADDRESS : tally.fault;
	state.faults += fault != CUDA_SUCCESS;
	return fault;
}

template <auto Member> struct Hook;

template <class... Arguments, DriverFunction<CUresult (*)(Arguments...)> Driver::*Member> struct Hook<Member> {
	static inline std::atomic<CUresult (*)(Arguments...)> behind;

	static CUresult call(Arguments... arguments)
	{
		const char *name = (emulation().*Member).name;
		const CUresult fault = faultFor(name);
		if (fault && !frees(name) && name != std::string_view("cuGraphicsUnmapResources"))
			return fault;
		const CUresult result = behind.load()(arguments...);

		const std::lock_guard lock(mutex);
		state.tallies[name].successes += result == CUDA_SUCCESS;
		observe(std::tuple(arguments...));
		return fault ? fault : result;
	}

	static void observe(const std::tuple<Arguments...> &arguments)
	{
		using Signature = CUresult (*)(Arguments...);
		if constexpr (std::is_same_v<Signature, PFN_cuDriverGetVersion_v2020>) {
			if (state.version)
				*std::get<0>(arguments) = state.version;
		} else if constexpr (std::is_same_v<Signature, PFN_cuDeviceGetAttribute_v2000>) {
			if (state.sharedBytes &&
			    std::get<1>(arguments) == CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)
				*std::get<0>(arguments) = state.sharedBytes;
		} else if constexpr (std::is_same_v<Signature, PFN_cuLaunchKernel_v4000>) {
			state.lastSharedBytes = int(std::get<7>(arguments));
			state.lastArguments = *static_cast<KernelArguments *>(std::get<9>(arguments)[0]);
		}
	}
};

template <auto Member> void *hooked(int version, cuuint64_t flags)
{
	auto behind = (emulation().*Member).unchecked;
	const std::lock_guard lock(mutex);
	if (state.real) {
		static const auto lookUp = reinterpret_cast<PFN_cuGetProcAddress_v12000>(
			dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2"));
		lookUp((emulation().*Member).name, reinterpret_cast<void **>(&behind), version, flags, nullptr);
	}
	Hook<Member>::behind = behind;
	return reinterpret_cast<void *>(Hook<Member>::call);
}

template <class Action> auto locked(Action action)
{
	const std::lock_guard lock(mutex);
	return action();
}

} // namespace

void install(bool realGpu)
{
	Dl_info self = {};
	dladdr(reinterpret_cast<void *>(faultFor), &self);
	setenv("TINTWARP_CUDA_DRIVER", self.dli_fname, 1);
	locked([&] { state = {.real = realGpu}; });
}

void uninstall()
{
	unsetenv("TINTWARP_CUDA_DRIVER");
}

std::vector<std::string> functionNames()
{
#define TW_NAME(function, version) "cu" #function,
	return {TW_DRIVER_FUNCTIONS(TW_NAME)}; // NOLINT(bugprone-suspicious-missing-comma)
}

void fail(const std::string &function, int result)
{
	locked([&] { state.tallies[function].fault = CUresult(result); });
}
void poisonContext()
{
	locked([] { state.poisoned = true; });
}
void reportVersion(int version)
{
	locked([&] { state.version = version; });
}
void reportSharedMemory(int bytes)
{
	locked([&] { state.sharedBytes = bytes; });
}
int calls(const std::string &function)
{
	return locked([&] { return state.tallies[function].calls; });
}
int faults()
{
	return locked([] { return state.faults; });
}
KernelArguments lastArguments()
{
	return locked([] { return state.lastArguments; });
}
int lastSharedBytes()
{
	return locked([] { return state.lastSharedBytes; });
}

int liveObjects()
{
	const std::lock_guard lock(mutex);
	int live = 0;
	for (const auto &[name, tally] : state.tallies) {
		const bool makes = (name.ends_with("Create") && name != "cuStreamCreate") || name == "cuMemAlloc" ||
				   name.starts_with("cuGraphicsGLRegister");
		live += makes ? tally.successes : frees(name) && name != "cuCtxPopCurrent" ? -tally.successes : 0;
	}
	return live;
}

} // namespace tintwarp::test::driver

extern "C" __attribute__((visibility("default"))) CUresult
cuGetProcAddress_v2(const char *symbol, void **pfn, int cudaVersion, cuuint64_t flags,
		    CUdriverProcAddressQueryResult * /*symbolStatus*/)
{
	using namespace tintwarp;
	*pfn = nullptr;
#define TW_HOOK(function, version)                                                                                     \
	if (std::string_view(symbol) == "cu" #function)                                                                \
		*pfn = test::driver::hooked<&Driver::function>(cudaVersion, flags);
	TW_DRIVER_FUNCTIONS(TW_HOOK)
	return *pfn ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}
