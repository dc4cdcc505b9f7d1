// Kernels alone, on mapped GL textures, beside a device copy, NPP and a GL compute shader.
#include "plugin/backend/cuda/grade_baker.h"
#include "plugin/backend/cuda/patch_keeper.h"
#include "plugin/backend/cuda/shared_frame.h"
#include "tests/bench/gl_compute.h"
#include "tests/bench/inputs.h"
#include "tests/bench/npp_timing.h"
#include "tests/host/filters.h"

#include <fmt/format.h>

#include <deque>

namespace tintwarp::bench {
namespace {

// Pairs of an input and an output, mapped for as long as this lasts.
class MappedFrames {
public:
	MappedFrames(const CudaDevice &owner, const Plan &plan, const cv::Mat &pixels) : device(owner)
	{
		for (int i = 0; i < framesInTurn(plan); i++) {
			const auto input = std::make_shared<Texture>(plan.input, plan.format);
			glTextureSubImage2D(input->glName(), 0, 0, 0, pixels.cols, pixels.rows, GL_RGBA,
					    pixels.depth() == CV_8U ? GL_UNSIGNED_BYTE : GL_HALF_FLOAT, pixels.data);
			frames.emplace_back(device, input, SharedFrame::Role::Input);
			frames.emplace_back(device, std::make_shared<Texture>(plan.output, plan.format),
					    SharedFrame::Role::Output);
		}
		for (const SharedFrame &frame : frames)
			resources.push_back(frame.resource());
		device.cu.GraphicsMapResources(unsigned(resources.size()), resources.data(), device.stream);
	}
	MappedFrames(const MappedFrames &) = delete;
	MappedFrames &operator=(const MappedFrames &) = delete;

	~MappedFrames()
	{
		device.cu.GraphicsUnmapResources.unchecked(unsigned(resources.size()), resources.data(), device.stream);
	}

	void bind(KernelArguments &arguments, int run)
	{
		for (const int side : {0, 1})
			frames[(2 * run + side) % frames.size()].bind(arguments);
	}

private:
	const CudaDevice &device;
	std::deque<SharedFrame> frames;
	std::vector<CUgraphicsResource> resources;
};

class KernelBench {
public:
	KernelBench()
		: device(std::make_shared<CudaDevice>(driver, driver.deviceOfGl())), scope(*device), tables(device),
		  clock(device)
	{
	}

	void run(const Workload &work, Size size)
	{
		const Case which = {"kernel", work.name, size};
		if (!wanted(which))
			return;
		PlannedWork planned(work, size);
		const Plan plan = planned.plan(0);
		const cv::Mat pixels = storedPixels(inputPicture(work, size));
		timeOurs(which, planned, pixels);
		report(which, "device copy", timeCopy(plan));
		if (const std::vector<double> npp = timeNpp(clock, planned, pixels); !npp.empty())
			report(which, "NPP", npp);
		if (work.settings.size() == 1 && planned.assets.look && plan.format == PixelFormat::Srgb8)
			report(which, "GL compute",
			       timeGlComputeLut(*planned.assets.look, {size_t(framesInTurn(plan)), pixels.data}, size,
						kernelRuns));
	}

private:
	void timeOurs(const Case &which, PlannedWork &planned, const cv::Mat &pixels)
	{
		const Plan first = planned.plan(0);
		const PlanTables onDevice = tables.tablesFor(planned.assets);
		test::waitUntil([&] { return onDevice.ready(); }, "the tables are uploaded");

		const DeviceMemory range(device, std::vector<std::byte>(sizeof(LevelRange)));
		const Vec4 unused = {};
		const GridView grid = first.geometry.grid;
		const DeviceMemory coefficients(
			device, std::as_bytes(grid.columns ? std::span(grid.coefficients, grid.coefficientCount())
							   : std::span<const Vec4>(&unused, 1)));
		MappedFrames frames(*device, first, pixels);
		GradeBaker baker;
		PatchKeeper keeper;
		const auto launch = [&](int run, uint64_t revision = 0) {
			KernelArguments arguments = {onDevice.bind(planned.plan(run), range.as<LevelRange>())};
			arguments.plan.geometry.grid.coefficients = coefficients.as<Vec4>();
			baker.prepare(device, arguments, revision);
			keeper.prepare(device, arguments, planned.moves ? run : revision);
			frames.bind(arguments, run);
			device->run(arguments);
			baker.launched();
			keeper.launched();
			return arguments;
		};

		if (singleCubeStep(first))
			test::waitUntil([&] { return onDevice.bind(first, nullptr).path == GradePath::SingleCube; },
					"the cube's fast table is uploaded");
		const BoundPlan bound = onDevice.bind(first, range.as<LevelRange>());
		const auto awaitTetrahedra = [&] {
			if (wantsTetrahedra(bound, device->limits))
				test::waitUntil(
					[&] { return onDevice.bind(first, nullptr).cube.packed.tetrahedra != nullptr; },
					"the tetrahedra are uploaded");
		};
		awaitTetrahedra();
		if (isWorthBaking(bound))
			test::waitUntil([&] { return launch(0).plan.cube.baked; }, "the grade is baked");
		const bool keepsPatches = first.resamples && !planned.moves;
		if (keepsPatches)
			test::waitUntil([&] { return launch(0).kept.areFitted; }, "the patches are kept");
		report(which, "Tintwarp", clock.time(launch), {{"device", device->name}});
		if (isWorthBaking(bound) || keepsPatches)
			report(which, "settings changing", clock.time([&](int run) { launch(run, run + 1); }));

		// As on the desktop cards from the RTX 30 series on, and on the oldest.
		const DeviceLimits own = device->limits;
		for (const int kilobytes : {99, 48}) {
			device->limits.sharedBytesPerBlock = std::min(kilobytes * 1024, own.sharedBytesPerBlock);
			if (chooseLaunch(bound, own).kernel != Kernel::cubeInSharedMemory)
				continue;
			awaitTetrahedra();
			report(which, fmt::format("{} KB shared", kilobytes), clock.time(launch));
		}
		device->limits = own;
	}

	std::vector<double> timeCopy(const Plan &plan) const
	{
		const size_t bytes = size_t(plan.output.width) * plan.output.height * bytesPerPixel(plan.format);
		std::deque<DeviceMemory> frames;
		for (int i = 0; i < 2 * framesInTurn(plan); i++)
			frames.emplace_back(device, bytes);
		return clock.time([&](int run) {
			clock.copy(address(frames[(2 * run + 1) % frames.size()]),
				   address(frames[size_t(2) * run % frames.size()]), bytes);
		});
	}

	const Driver driver = Driver::load();
	std::shared_ptr<CudaDevice> device;
	CudaDevice::Scope scope;
	TableCache tables;
	KernelClock clock;
};

} // namespace

void benchKernels()
{
	obs_enter_graphics();
	const std::unique_ptr<void, void (*)(void *)> leave(gs_get_context(), [](void *) { obs_leave_graphics(); });
	glewInit();
	KernelBench bench;
	for (const auto &list : {headlineWork(), featureWork()}) {
		for (const Workload &work : list) {
			for (const Size size : everySize)
				bench.run(work, size);
		}
	}
}

} // namespace tintwarp::bench
