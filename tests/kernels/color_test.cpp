// The arithmetic under the grade, against the standard library's in doubles.
#include "kernels/color/packed_cube.h"
#include "kernels/cpu/wide_color.h"

#include "tests/support/srgb.h"

#include <gtest/gtest.h>
#include <opencv2/core.hpp>
#include <rapidcheck/gtest.h>

#include <bit>

namespace tintwarp::test {
namespace {

float anyUnit()
{
	return float(*rc::gen::resize(100, rc::gen::inRange(0, (1 << 20) + 1))) / (1 << 20);
}
Vec4 anyColor()
{
	return {anyUnit(), anyUnit(), anyUnit(), 0};
}

RC_GTEST_PROP(Power, IsWithinAMillionthOrSo, ())
{
	const float base = std::exp2(anyUnit() * 20 - 16), exponent = anyUnit() * 3;
	RC_ASSERT(std::abs(power(Floats(base), exponent).lanes[1] / std::pow(double(base), exponent) - 1) < 4e-6);
}

RC_GTEST_PROP(Srgb, FollowsTheStandardOnBothSidesOfItsFits, ())
{
	const float light = std::exp2(anyUnit() * 14 - 10);
	const double code = encodeSrgb(light);
	RC_ASSERT(std::abs(srgbFromLinear(splat(Floats(light))).z.lanes[0] / code - 1) < 8e-6);
	RC_ASSERT(std::abs(linearFromSrgb(splat(Floats(float(code)))).z.lanes[0] / light - 1) < 8e-6);
}

TEST(Half, MatchesOpenCvForEveryFiniteValueAndMidpoint)
{
	for (int bits = 0; bits < 0x7BFF; bits++) {
		const float value = std::bit_cast<cv::float16_t>(uint16_t(bits)),
			    next = std::bit_cast<cv::float16_t>(uint16_t(bits + 1));
		ASSERT_EQ(halfToFloat(bits), value);
		ASSERT_EQ(halfToFloat(bits | 0x8000), -value);
		for (const float t : {0.f, 0.4f, 0.5f, 0.6f})
			ASSERT_EQ(floatToHalf(-std::lerp(value, next, t)),
				  std::bit_cast<uint16_t>(cv::float16_t(-std::lerp(value, next, t))))
				<< bits;
	}
}

TEST(Srgb8, EveryCodeSurvivesLinearLight)
{
	for (uint32_t code = 0; code < 256; code++) {
		const uint32_t pixel = code * 0x01010101;
		EXPECT_EQ(Srgb8::encode(Srgb8::decode(pixel)), pixel);
		EXPECT_EQ(Srgb8::encode(Srgb8::decode(Words(pixel))).lanes[0], pixel);
	}
}

RC_GTEST_PROP(PackedCube, IsWithinAFifthOfACode, ())
{
	const float low = -0.25f * anyUnit(), high = low + 1.25f + 0.25f * anyUnit();
	Vec4 corners[8];
	uint32_t words[8];
	for (int i = 0; i < 8; i++) {
		corners[i] = anyColor() * (high - low) + splat(low);
		words[i] = PackedCube::pack(corners[i], low, high);
	}
	PackedCube cube = PackedCube::spanning(low, high);
	cube.entries = words;
	const auto cell = findCell(anyColor(), 2);
	for (const Interpolation how : {Interpolation::Tetrahedral, Interpolation::Trilinear}) {
		const Vec4 miss = cube.lookUp(2, cell, how, 1) - interpolate(corners, 2, cell, how);
		RC_ASSERT(255 * std::max({std::abs(miss.x), std::abs(miss.y), std::abs(miss.z)}) <= 0.2f);
	}
}

// Red shares its bits with the others' rounding, so that it is the one that could miss.
TEST(PackedCube, KeepsThePrimariesAndSecondaries)
{
	const PackedCube cube = PackedCube::spanning(0, 1);
	for (int i = 0; i < 8; i++) {
		const Vec4 color = {float(i & 1), float(i >> 1 & 1), float(i >> 2), 0};
		const Vec4 miss = cube.unpack(PackedCube::pack(color, 0, 1)) * cube.scale + cube.bias - color;
		EXPECT_LT(255 * std::max({std::abs(miss.x), std::abs(miss.y), std::abs(miss.z)}), 0.001f) << i;
	}
}

RC_GTEST_PROP(FindCell, StaysInsideACubeOfAnySize, ())
{
	const int size = 2 + int(anyUnit() * 254);
	const auto white = findCell(Srgb8::codes(~0u), size);
	RC_ASSERT(white.index + 1 + size + size * size == size * size * size - 1);
	RC_ASSERT(white.r > 0.999f && white.r <= 1);
}

} // namespace
} // namespace tintwarp::test
