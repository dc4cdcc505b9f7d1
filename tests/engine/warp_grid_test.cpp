// The warp grid's spline, its inverse, and its stored text.
#include "plugin/engine/warp_grid.h"
#include "plugin/settings/grid_text.h"
#include "tests/support/generators.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace tintwarp::test {
namespace {

int between(int least, int most)
{
	return least + anyBelow(most + 1 - least);
}

// Each point is moved by up to `reach` cells.
GridPoints anyPoints(float reach)
{
	GridPoints points = {{between(2, mostGridPoints), between(2, mostGridPoints)}};
	const auto shift = [&](int side) { return float(between(-100, 100)) * reach / float(side - 1); };
	for (int i = 0; i < points.size.width * points.size.height; i++)
		points.shifts.push_back({shift(points.size.width), shift(points.size.height)});
	return points;
}

Vec2 anyPosition()
{
	return Vec2{float(between(0, 960)), float(between(0, 960))} * (1.f / 960);
}

RC_GTEST_PROP(WarpGrid, PassesThroughItsPoints, (bool straight))
{
	const GridPoints points = anyPoints(0.5f);
	const auto [columns, rows] = points.size;
	const int column = between(0, columns - 1), row = between(0, rows - 1);
	const Vec2 unit = {float(column) / float(columns - 1), float(row) / float(rows - 1)};
	const PerCent shift = points.shifts[row * columns + column];
	RC_ASSERT(length(warpByGrid(WarpGrid(points, straight).view(), unit).position - unit -
			 Vec2{shift.x, shift.y} * 0.01f) < 2e-6f);
}

RC_GTEST_PROP(WarpGrid, IsInvertedEverywhereUnlessItFolds, (bool straight))
{
	// Small wobbles on a large bend, made stronger until it is about to fold.
	const GridPoints wobble = anyPoints(0.1f);
	const GridPoints bend = pointsOf({wobble.size,
					  false,
					  {{3, 2},
					   {{0, 9},
					    {float(between(-15, 15)), float(between(-30, 30))},
					    {-9, 0},
					    {0, 0},
					    {0, float(between(-30, 30))},
					    {0, -9}}}});
	for (float strength = 0.25f; strength < 9; strength *= 1.3f) {
		GridPoints points = wobble;
		for (size_t i = 0; i < points.shifts.size(); i++)
			points.shifts[i] = {bend.shifts[i].x + wobble.shifts[i].x * strength,
					    bend.shifts[i].y + wobble.shifts[i].y * strength};
		const WarpGrid grid(points, straight);
		if (grid.folds())
			break;
		for (int i = 0; i < 41 * 41; i++) {
			const int column = i % 41, row = i / 41;
			const Vec2 unit = {float(column) / 40, float(row) / 40};
			const Vec3 found = unwarpByGrid(grid.view(), warpByGrid(grid.view(), unit).position);
			RC_ASSERT(found.z > 0);
			RC_ASSERT(length(Vec2{found.x, found.y} - unit) < 1e-4f);
		}
	}
}

RC_GTEST_PROP(WarpGrid, KeepsItsShapeWhenPointsAreAddedBetweenItsOwn, (bool straight))
{
	const GridPoints points = anyPoints(0.3f);
	const auto finer = [](int side) { return (side - 1) * between(1, (mostGridPoints - 1) / (side - 1)) + 1; };
	const GridPoints denser = pointsOf({{finer(points.size.width), finer(points.size.height)}, straight, points});
	const Vec2 unit = anyPosition();
	RC_ASSERT(length(warpByGrid(WarpGrid(points, straight).view(), unit).position -
			 warpByGrid(WarpGrid(denser, straight).view(), unit).position) < 5e-6f);
}

RC_GTEST_PROP(GridText, GivesBackItsPoints, ())
{
	const GridPoints points = anyPoints(0.777f);
	RC_ASSERT(parseGridPoints(formatGridPoints(points)) == points);
}

TEST(GridText, RefusesWhatIsNotAWholeGrid)
{
	for (const char *text :
	     {"2x2", "2x2 0 0 0 0 0 0 0", "2x2 0 0 0 0 0 0 0 0 0", "1x2 0 0 0 0", "18x2", "2 2 0 0 0 0 0 0 0 0",
	      "2x2 nan 0 0 0 0 0 0 0", "2x2 101 0 0 0 0 0 0 0", "99999999999x2"})
		EXPECT_FALSE(parseGridPoints(text)) << text;
	EXPECT_TRUE(parseGridPoints(" 2x2\n0 0  1.5 -2\r\n0 0  0 1e1\n"));
}

} // namespace
} // namespace tintwarp::test
