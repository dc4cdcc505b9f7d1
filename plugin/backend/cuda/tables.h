// LUTs and warp maps in device memory.
#pragma once

#include "plugin/backend/cuda/device.h"
#include "plugin/base/threads.h"
#include "plugin/engine/assets.h"

#include <future>
#include <map>
#include <span>
#include <utility>

namespace tintwarp {

// Making and destroying one wait for the GPU: do both off the graphics thread.
class DeviceMemory {
public:
	DeviceMemory(std::shared_ptr<const CudaDevice> owner, size_t bytes);
	DeviceMemory(std::shared_ptr<const CudaDevice> owner, std::span<const std::byte> content);
	~DeviceMemory();
	DeviceMemory(const DeviceMemory &) = delete;
	DeviceMemory &operator=(const DeviceMemory &) = delete;

	template <class T> T *as() const { return reinterpret_cast<T *>(address); }

private:
	std::shared_ptr<const CudaDevice> device;
	CUdeviceptr address = 0;
};

// Device memory that only makes a kernel faster. It is made in the background when first wanted, and a card with no
// room goes without.
class OptionalMemory {
public:
	using Make = std::function<std::shared_ptr<DeviceMemory>()>;

	// Null until it is there. Only the first call's `make` runs.
	template <class T> T *get(const Make &make)
	{
		if (!memory.valid())
			start(make);
		return isReady(memory) && memory.get() ? memory.get()->as<T>() : nullptr;
	}

private:
	void start(const Make &make);

	std::shared_future<std::shared_ptr<DeviceMemory>> memory;
};

// The same for uninitialised memory whose size may change.
class OptionalScratch {
public:
	// Returns whether that is another size, and so lets go of the memory.
	bool resize(size_t wanted);

	// Null until it is there, and if its size is 0.
	template <class T> T *get(const std::shared_ptr<const CudaDevice> &device)
	{
		return bytes == 0 ? nullptr : memory.get<T>([device, size = bytes] {
			return makeFreedInBackground<DeviceMemory>(device, size);
		});
	}

private:
	size_t bytes = 0;
	OptionalMemory memory;
};

// Whichever of these an asset has.
struct DeviceTable {
	std::shared_ptr<const void> asset; // keeps its address from being used again
	std::shared_ptr<DeviceMemory> entries, stages, packedEntries;
	PackedCube packed;
	mutable OptionalMemory halves, tetrahedra;
};

// Null, or a table that is being uploaded in the background.
using TableUpload = std::shared_ptr<std::shared_future<DeviceTable>>;

// The tables of one set of assets.
struct PlanTables {
	std::shared_ptr<const CudaDevice> device;
	TableUpload input, look, warp;

	// Throws if an upload failed.
	bool ready() const;

	// Points a plan at the device's copies. `range` is in device memory, and is needed only for an automatic one.
	BoundPlan bind(const Plan &plan, LevelRange *range) const;
};

// Gives filters that use one file one copy of it.
class TableCache {
public:
	explicit TableCache(std::shared_ptr<const CudaDevice> owner) : device(std::move(owner)) {}

	PlanTables tablesFor(const Assets &assets);

private:
	template <class Asset> TableUpload share(const std::shared_ptr<const Asset> &asset);

	std::shared_ptr<const CudaDevice> device;
	std::map<const void *, TableUpload::weak_type> uploads;
};

} // namespace tintwarp
