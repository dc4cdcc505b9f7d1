// Reading bytes through the registry, and judging what comes back.
#pragma once

#include "plugin/formats/registry.h"
#include "tests/formats/ocio_reference.h"
#include "tests/formats/promises.h"
#include "tests/support/files.h"
#include "tests/support/text.h"

#include <algorithm>
#include <fmt/format.h>
#include <gtest/gtest.h>

namespace tintwarp::test {

inline ReadResult<Lut> lutFrom(const std::string &name, std::string_view bytes, ImageLayout layout = ImageLayout::Auto,
			       int atlasLook = 0)
{
	return readLut(TempDir().write(name, bytes), layout, atlasLook);
}

inline ReadResult<LensFile> lensFrom(const std::string &name, std::string_view bytes, Size calibratedAt = {})
{
	return readLens(TempDir().write(name, bytes), calibratedAt);
}

inline ReadResult<WarpMap> warpFrom(const std::string &name, std::string_view bytes)
{
	return readWarp(TempDir().write(name, bytes));
}

// A refusal ends the test, with its message.
template <class T> T accepted(ReadResult<T> result)
{
	if (!result)
		throw std::runtime_error(result.error());
	EXPECT_EQ(brokenPromise(*result), "");
	return std::move(*result);
}

template <class T> testing::AssertionResult refusedFor(const ReadResult<T> &result, std::string_view cause)
{
	if (result)
		return testing::AssertionFailure() << "accepted";
	if (result.error().find(cause) == std::string::npos || !brokenPromise(result.error()).empty())
		return testing::AssertionFailure() << "refused with: " << result.error();
	return testing::AssertionSuccess();
}

#define EXPECT_REFUSED(result, cause) EXPECT_TRUE(tintwarp::test::refusedFor(result, cause))

inline testing::AssertionResult near(Vec4 a, Vec4 b, float tolerance = 1e-5f)
{
	for (const float difference : {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w})
		if (!(std::abs(difference) <= tolerance))
			return testing::AssertionFailure() << fmt::format("({}, {}, {}, {}) is not ({}, {}, {}, {})",
									  a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w);
	return testing::AssertionSuccess();
}

// With an alpha of 0.
inline Vec4 graded(const Lut &lut, Vec4 color)
{
	return withAlpha(applyLut(lut.view(), color, Interpolation::Tetrahedral), 0);
}

struct Agreement {
	double withinOneCode; // the share of colours
	double worstCodes;
};

// Over 8-bit colours, every fifth level of each channel and every grey, with both results clamped to 0 to 1.
inline Agreement compare(const Lut &lut, const ReferenceLut &reference)
{
	std::vector<float> colors;
	const auto add = [&](int r, int g, int b) { colors.insert(colors.end(), {r / 255.f, g / 255.f, b / 255.f}); };
	for (int i = 0; i < 52 * 52 * 52; i++)
		add(i % 52 * 5, i / 52 % 52 * 5, i / 52 / 52 * 5);
	for (int grey = 0; grey < 256; grey++)
		add(grey, grey, grey);
	std::vector<float> expected = colors;
	reference(expected);

	double within = 0, worst = 0;
	for (size_t i = 0; i < colors.size(); i += 3) {
		const Vec4 error = saturate(graded(lut, {colors[i], colors[i + 1], colors[i + 2], 0})) -
				   saturate(Vec4{expected[i], expected[i + 1], expected[i + 2], 0});
		const double codes = 255 * std::max({std::abs(error.x), std::abs(error.y), std::abs(error.z)});
		within += codes <= 1;
		worst = std::max(worst, codes);
	}
	return {within * 3 / double(colors.size()), worst};
}

} // namespace tintwarp::test
