// Which CUDA kernel, and which grade path in it, serves given settings on a given card. No GPU is needed.
#include "kernels/cuda/binding.h"
#include "kernels/cuda/launch.h"
#include "kernels/cuda/pack_cube.h"
#include "plugin/engine/planner.h"
#include "plugin/settings/setting_table.h"

#include <gtest/gtest.h>

#include <set>

namespace tintwarp::test {
namespace {

// A chain of stages that share one table, in which the first entry is `brightest` and the rest are black.
std::shared_ptr<const Lut> lutOf(int size, float brightest = 1, const std::vector<StageKind> &kinds = {StageKind::Cube})
{
	Lut lut = {{}, std::vector(size_t(size) * size * size, splat(0))};
	lut.table[0] = splat(brightest);
	for (const StageKind kind : kinds)
		lut.stages.push_back({kind, size});
	return std::make_shared<Lut>(std::move(lut));
}

// Unless a row changes it: one 33-point look on an 8-bit 1080p frame, on an H100.
struct Case {
	Settings settings = defaultSettings();
	Assets assets = {.look = lutOf(33)};
	FrameFacts facts = {{1920, 1080}, {1920, 1080}, ColorSpace::Srgb, 300};
	DeviceLimits device = {132, 227 * 1024};

	Case &resampled(Sampling sampling = Sampling::Bicubic)
	{
		settings.view.mirror = true;
		settings.view.sampling = sampling;
		return *this;
	}

	// Host memory stands for device memory, which binding never reads.
	std::pair<Kernel, GradePath> choice() const
	{
		const Plan plan = Planner().plan(settings, assets, settings.motion.pose, facts);
		const auto uploaded = [](const LutView &lut, std::optional<HostPackedCube> &packed) -> DeviceLut {
			packed = packCube(lut);
			if (packed)
				packed->cube.entries = packed->words.data();
			static constexpr Linear16F::Pixel half = {};
			return {lut.stages, lut.table, packed ? packed->cube : PackedCube{}, {&half}};
		};
		std::optional<HostPackedCube> input, look;
		const BoundPlan bound =
			bindForCuda(plan, {uploaded(plan.grade.input.lut, input), uploaded(plan.grade.look.lut, look),
					   plan.geometry.warp.entries, nullptr});
		const Launch launch = chooseLaunch(bound, device);
		EXPECT_LE(int(launch.sharedBytes), device.sharedBytesPerBlock);
		return {launch.kernel, bound.path};
	}
};

struct Row {
	const char *name;
	void (*change)(Case &);
	Kernel kernel;
	GradePath path;
};

using enum Kernel;

// clang-format off
#define ROW(name, kernel, path, ...) {name, []([[maybe_unused]] Case &c) { __VA_ARGS__; }, kernel, GradePath::path}
const Row rows[] = {
	ROW("one look", cubeInSharedMemory, SingleCube),
	ROW("one input LUT", cubeInSharedMemory, SingleCube, std::swap(c.assets.input, c.assets.look)),
	ROW("half the amount", cubeInSharedMemory, SingleCube, c.settings.color.amount = 0.5f),
	ROW("trilinear", cubeInSharedMemory, SingleCube, c.settings.color.interpolation = Interpolation::Trilinear),
	ROW("alpha in codes", cubeInSharedMemory, SingleCube, c.facts.alphaInCodes = true),
	ROW("the widest cube that packs", cubeInSharedMemory, SingleCube, c.assets.look = lutOf(33, 1.5f)),
	ROW("too few pixels to repay the copy", cubeInCache, SingleCube, c.facts.input = {960, 540}),
	ROW("as few, on fewer multiprocessors", cubeInSharedMemory, SingleCube,
	    c.facts.input = {960, 540}, c.device.multiprocessors = 80),

	ROW("too bright to pack", grade8, General, c.assets.look = lutOf(33, 1.51f)),
	ROW("too negative to pack", grade8, General, c.assets.look = lutOf(33, -0.51f)),
	ROW("curves", grade8, General, c.assets.look = lutOf(33, 1, {StageKind::Curves})),
	ROW("a shaper", grade8, General, c.assets.look = lutOf(33, 1, {StageKind::Curves, StageKind::Cube})),
	ROW("two LUTs", grade8, General, c.assets.input = lutOf(17)),
	ROW("expects linear light", grade8, General, c.settings.color.look.expects = Signal::Linear),
	ROW("produces PQ", grade8, General, c.settings.color.look.produces = Signal::Pq),
	ROW("a correction", grade8, General, c.settings.color.exposure = 1),
	ROW("false colour", grade8, General, c.settings.color.palette = Palette::Iron),
	ROW("dither", grade8, General, c.settings.color.dither = true),
	ROW("a wipe", grade8, General, c.settings.color.wipe = 50),
	ROW("a region", grade8, General, c.settings.color.region.bottom = 50),
	ROW("an edge blend", grade8, General, c.settings.projector.blend.left = 10),
	ROW("10-bit SDR", cube16, SingleCube, c.facts.space = ColorSpace::Srgb16F),
	ROW("HDR", cube16, SingleCube, c.facts.space = ColorSpace::Extended709),
	ROW("HDR, too bright to pack", cube16, SingleCube, c.facts.space = ColorSpace::ScRgb, c.assets.look = lutOf(33, 2)),
	ROW("HDR and a correction", grade16, General, c.facts.space = ColorSpace::ScRgb, c.settings.color.exposure = 1),
	ROW("nothing to do", grade8, Bypass, c.assets = {}),

	ROW("bicubic", bicubic8, SingleCube, c.resampled()),
	ROW("bilinear", bilinear8, SingleCube, c.resampled(Sampling::Bilinear)),
	ROW("Lanczos", lanczos8, SingleCube, c.resampled(Sampling::Lanczos)),
	ROW("HDR bicubic", bicubic16, SingleCube, c.resampled().facts.space = ColorSpace::ScRgb),
	ROW("HDR bilinear", bilinear16, SingleCube, c.resampled(Sampling::Bilinear).facts.space = ColorSpace::ScRgb),
	ROW("HDR Lanczos", lanczos16, SingleCube, c.resampled(Sampling::Lanczos).facts.space = ColorSpace::ScRgb),
	ROW("resampled, no LUT", bicubic8, Bypass, c.resampled().assets = {}),
	ROW("resampled HDR, no LUT", bicubic16, Bypass, c.resampled().assets = {}, c.facts.space = ColorSpace::ScRgb),
	ROW("resampled, only dither", bicubic8, Bypass, c.resampled().assets = {}, c.settings.color.dither = true),
	ROW("resampled, too bright to pack", bicubic8, General, c.resampled().assets.look = lutOf(33, 2)),
	ROW("resampled, trilinear", bicubic8, General,
	    c.resampled().settings.color.interpolation = Interpolation::Trilinear),
	ROW("a warp map", bicubic8, SingleCube,
	    c.assets.warp = std::make_shared<WarpMap>(WarpMap{{2, 2}, std::vector(4, splat(1))})),
};
#undef ROW
// clang-format on

TEST(KernelChoice, FollowsTheTable)
{
	std::set<Kernel> chosen = {rangeLaunch.kernel, bakingLaunch.kernel,
				   chooseLaunch({{}, {}, GradePath::SingleCube, bakedCube(nullptr)}, {1, 0}).kernel};
	for (const Row &row : rows) {
		Case changed;
		row.change(changed);
		EXPECT_EQ(changed.choice(), std::pair(row.kernel, row.path)) << row.name;
		chosen.insert(row.kernel);
	}
	EXPECT_EQ(chosen.size(), size_t(Kernel::Count)) << "a kernel has no row";
}

// A block's limit is 48 KB on Pascal, 64 on Turing, 99 on later GeForce cards and 227 on an H100.
TEST(KernelChoice, PutsACubeInSharedMemoryOnlyIfItFits)
{
	for (const auto &[kilobytes, largestCube] : {std::pair(48, 23), {64, 25}, {99, 29}, {227, 38}}) {
		Case card;
		card.device.sharedBytesPerBlock = kilobytes * 1024;
		card.assets.look = lutOf(largestCube);
		EXPECT_EQ(card.choice(), std::pair(cubeInSharedMemory, GradePath::SingleCube)) << kilobytes;
		card.assets.look = lutOf(largestCube + 1);
		EXPECT_EQ(card.choice(), std::pair(cubeInCache, GradePath::SingleCube)) << kilobytes;
	}
}

} // namespace
} // namespace tintwarp::test
