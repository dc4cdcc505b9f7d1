// Launch shapes, for cards and frames of any size.
#include "kernels/cuda/launch.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace tintwarp::test {
namespace {

RC_GTEST_PROP(ResampleLaunch, GivesEachBlockAsManyTilesAsItHasRoomFor, ())
{
	const auto anyUpTo = [](int most) { return *rc::gen::resize(100, rc::gen::inRange(1, most + 1)); };
	const Size output = {anyUpTo(1 << anyUpTo(14)), anyUpTo(1 << anyUpTo(14))};
	const Launch launch = resampleLaunch(Kernel::bicubic8, output, anyUpTo(200));
	const double tiles = std::ceil(output.width / 32.0) * std::ceil(output.height / 16.0);
	RC_ASSERT(launch.blocks <= tiles);
	RC_ASSERT(launch.blocks * mostTilesInBlock >= tiles);
}

TEST(ResampleLaunch, NoBlockGetsTwoTilesOfOneColumnAt1080p)
{
	for (const int multiprocessors : {80, 128, 132})
		EXPECT_EQ(std::gcd(resampleLaunch(Kernel::bicubic8, {1920, 1080}, multiprocessors).blocks, 60), 1);
}

} // namespace
} // namespace tintwarp::test
