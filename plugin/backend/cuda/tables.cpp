#include "plugin/backend/cuda/tables.h"

#include "kernels/cuda/binding.h"
#include "kernels/cuda/pack_cube.h"

namespace tintwarp {

namespace {

using DevicePointer = std::shared_ptr<const CudaDevice>;

template <class T> std::shared_ptr<DeviceMemory> copyOf(const DevicePointer &device, const std::vector<T> &items)
{
	return items.empty() ? nullptr : makeFreedInBackground<DeviceMemory>(device, std::as_bytes(std::span(items)));
}

template <class T> T *addressOf(const std::shared_ptr<DeviceMemory> &memory)
{
	return memory ? memory->as<T>() : nullptr;
}

void addPackedCube(DeviceTable &table, const DevicePointer &device, const Lut &lut)
{
	const std::optional<HostPackedCube> host = packCube(lut.view());
	if (!host)
		return;
	table.packedEntries = copyOf(device, host->words);
	table.packed = host->cube;
	table.packed.entries = table.packedEntries->as<uint32_t>();
}

DeviceTable upload(const DevicePointer &device, const std::shared_ptr<const Lut> &lut)
{
	DeviceTable table = {lut, copyOf(device, lut->table), copyOf(device, lut->stages)};
	addPackedCube(table, device, *lut);
	return table;
}

DeviceTable upload(const DevicePointer &device, const std::shared_ptr<const WarpMap> &warp)
{
	return {warp, copyOf(device, warp->entries)};
}

const Linear16F::Pixel *halvesOf(const DevicePointer &device, const DeviceTable &table)
{
	return table.halves.get<Linear16F::Pixel>([device, lut = std::static_pointer_cast<const Lut>(table.asset)] {
		return copyOf(device, halveCube(lut->view()));
	});
}

const Tetrahedron *tetrahedraOf(const DevicePointer &device, const DeviceTable &table)
{
	return table.tetrahedra.get<Tetrahedron>([device, lut = std::static_pointer_cast<const Lut>(table.asset)] {
		return copyOf(device, tintwarp::tetrahedraOf(packCube(lut->view())->words, lut->stages[0].size));
	});
}

template <class Make> TableUpload inBackground(Make make)
{
	return std::make_shared<TableUpload::element_type>(chores().ask(std::move(make)));
}

} // namespace

DeviceMemory::DeviceMemory(std::shared_ptr<const CudaDevice> owner, size_t bytes) : device(std::move(owner))
{
	const CudaDevice::Scope scope(*device);
	device->cu.MemAlloc(&address, bytes);
}

DeviceMemory::DeviceMemory(std::shared_ptr<const CudaDevice> owner, std::span<const std::byte> content)
	: DeviceMemory(std::move(owner), content.size())
{
	const CudaDevice::Scope scope(*device);
	device->cu.MemcpyHtoDAsync(address, content.data(), content.size(), device->uploadStream);
	device->cu.StreamSynchronize(device->uploadStream);
}

DeviceMemory::~DeviceMemory()
{
	const CudaDevice::Scope scope(*device, std::nothrow);
	device->cu.StreamSynchronize.unchecked(device->stream);
	device->cu.MemFree.unchecked(address);
}

void OptionalMemory::start(const Make &make)
{
	memory = chores().ask([make]() -> std::shared_ptr<DeviceMemory> {
		try {
			return make();
		} catch (const CudaError &error) {
			if (!error.leavesContextSound())
				throw;
			return nullptr;
		}
	});
}

bool OptionalScratch::resize(size_t wanted)
{
	const bool changes = std::exchange(bytes, wanted) != wanted;
	if (changes)
		memory = {};
	return changes;
}

bool PlanTables::ready() const
{
	for (const TableUpload *pending : {&input, &look, &warp}) {
		if (*pending && !isReady(**pending))
			return false;
		if (*pending)
			(*pending)->get();
	}
	return true;
}

BoundPlan PlanTables::bind(const Plan &plan, LevelRange *range) const
{
	const bool wantsHalves = plan.format == PixelFormat::Linear16F && singleCubeStep(plan);
	const auto lutOf = [&](const TableUpload &upload) -> DeviceLut {
		if (!upload)
			return {};
		const DeviceTable &table = upload->get();
		return {addressOf<LutStage>(table.stages),
			addressOf<Vec4>(table.entries),
			table.packed,
			{wantsHalves ? halvesOf(device, table) : nullptr}};
	};
	BoundPlan bound =
		bindForCuda(plan, {lutOf(input), lutOf(look), warp ? warp->get().entries->as<Vec4>() : nullptr, range});
	if (wantsTetrahedra(bound, device->limits))
		bound.cube.packed.tetrahedra =
			tetrahedraOf(device, (plan.grade.input.lut.stageCount ? input : look)->get());
	return bound;
}

template <class Asset> TableUpload TableCache::share(const std::shared_ptr<const Asset> &asset)
{
	if (!asset)
		return nullptr;
	TableUpload shared = uploads[asset.get()].lock();
	if (!shared)
		uploads[asset.get()] = shared = inBackground([owner = device, asset] { return upload(owner, asset); });
	return shared;
}

PlanTables TableCache::tablesFor(const Assets &assets)
{
	std::erase_if(uploads, [](const auto &entry) { return entry.second.expired(); });
	return {device, share(assets.input), share(assets.look), share(assets.warp)};
}

} // namespace tintwarp
