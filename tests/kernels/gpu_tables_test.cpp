// The tables that only the GPU reads, here read on the host.
#include "kernels/cuda/baked_grade.h"
#include "kernels/cuda/pack_cube.h"
#include "tests/support/generators.h"
#include "tests/support/srgb.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <random>

namespace tintwarp::test {
namespace {

// Colours in 64ths often have equal fractions, and so lie between two tetrahedra.
RC_GTEST_PROP(Tetrahedra, GiveWhatTheEntriesDo, ())
{
	const LutStage stage = {StageKind::Cube, 2 + anyBelow(8)};
	std::mt19937 random(anyBelow(1000));
	const auto unit = [&] { return float(random() % 65) / 64; };
	std::vector<Vec4> table(size_t(stage.size) * stage.size * stage.size);
	std::ranges::generate(table, [&] { return Vec4{unit(), unit(), unit(), 0}; });
	HostPackedCube packed = packCube({&stage, table.data(), 1}).value();
	const std::vector<Tetrahedron> tetrahedra = tetrahedraOf(packed.words, stage.size);
	packed.cube.tetrahedra = tetrahedra.data();
	for (int i = 0; i < 200; i++) {
		const CubeCell<float> cell = findCell(Vec4{unit(), unit(), unit(), 0}, stage.size);
		const Vec4 miss = packed.cube.lookUp(stage.size, cell, Interpolation::Tetrahedral, 1) -
				  tetrahedral(table.data(), stage.size, cell);
		RC_ASSERT(std::max(greatestChannel(miss), -leastChannel(miss)) < 0.2f / 255);
	}
}

// Doubling the saturation clips many colours, and sRGB's curve is at its steepest where they do.
TEST(BakedGrade, IsWithinHalfACodeOrListsTheResult)
{
	const Grade grade = {.correction = {splat(1), {}, 1, 2, false, true}, .whiteNits = 300};
	constexpr int checkedStep = 3, slots = 1000;
	std::vector<uint32_t> memory(bakedBytes(slots) / sizeof(uint32_t));
	auto &tables = *reinterpret_cast<BakedTables *>(memory.data());
	for (const int step : {0, checkedStep, bakingSteps - 1}) {
		for (int item = 0; item < colorsInStep; item++)
			bake(grade, {&tables, slots, step}, item);
	}

	const PackedCube cube = bakedCube(tables.entries).packed;
	struct Tally {
		double worst = 0;
		int count = 0;
	} sound, listed, unlisted;
	for (uint32_t item = 0; item < colorsInStep; item += 7) {
		const uint32_t pixel = (checkedStep - 1) * colorsInStep + item, slot = slotOf(tables, pixel);
		const Vec4 code = Srgb8::codes(pixel);
		const double luma =
			0.2126 * decodeSrgb(code.x) + 0.7152 * decodeSrgb(code.y) + 0.0722 * decodeSrgb(code.z);
		const double red = encodeSrgb(std::clamp(2 * decodeSrgb(code.x) - luma, 0.0, 1.0));
		const Vec4 found =
			slot < slots ? Srgb8::codes(tables.listed(slot, pixel))
				     : cube.lookUp(bakedSize, findCell(code, bakedSize), Interpolation::Tetrahedral, 1);
		Tally &tally = slot == soundCell ? sound : slot < slots ? listed : unlisted;
		tally.worst = std::max(tally.worst, 255 * std::abs(found.x - red));
		tally.count++;
	}
	EXPECT_LT(sound.worst, 0.51);
	EXPECT_LT(listed.worst, 0.51);
	EXPECT_GT(unlisted.worst, 3);
	EXPECT_NEAR(listed.count, slots * colorsInCell / 7.0, 200);
	EXPECT_LT(listed.count + unlisted.count, sound.count / 4);
}

} // namespace
} // namespace tintwarp::test
