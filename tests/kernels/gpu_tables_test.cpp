// The tables that only the GPU reads, here read on the host.
#include "kernels/cuda/baked_grade.h"
#include "kernels/cuda/pack_cube.h"
#include "tests/support/generators.h"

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
TEST(BakedGrade, IsWithinHalfACodeOutsideItsDoubtfulCells)
{
	Grade grade = {.correction = {splat(1), {}, 1, 2, false, true}, .whiteNits = 300};
	std::vector<uint32_t> entries(bakedEntries);
	constexpr int checkedStep = 3;
	for (const int step : {0, checkedStep}) {
		for (int item = 0; item < colorsInStep; item++)
			bake(grade, {entries.data(), step}, item);
	}

	const auto light = [](double code) {
		return code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4);
	};
	const auto encoded = [](double x) { return x <= 0.0031308 ? x * 12.92 : 1.055 * std::pow(x, 1 / 2.4) - 0.055; };
	const PackedCube cube = bakedCube(entries.data()).packed;
	double worst[2] = {};
	int counts[2] = {};
	for (uint32_t item = 0; item < colorsInStep; item += 7) {
		const Vec4 code = Srgb8::codes((checkedStep - 1) * colorsInStep + item);
		const double luma = 0.2126 * light(code.x) + 0.7152 * light(code.y) + 0.0722 * light(code.z);
		const double red = encoded(std::clamp(2 * light(code.x) - luma, 0.0, 1.0));
		const CubeCell<float> cell = findCell(code, bakedSize);
		const bool doubtful = entries[cell.index] & PackedCube::doubtful;
		const float found = cube.lookUp(bakedSize, cell, Interpolation::Tetrahedral, 1).x;
		worst[doubtful] = std::max(worst[doubtful], 255 * std::abs(found - red));
		counts[doubtful]++;
	}
	EXPECT_LT(worst[0], 0.51);
	EXPECT_GT(worst[1], 3);
	EXPECT_LT(counts[1], counts[0] / 4);
}

} // namespace
} // namespace tintwarp::test
