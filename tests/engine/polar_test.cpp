// Patches round a panorama's poles, against the closed form of a flat view.
#include "kernels/sampling/quad.h"
#include "plugin/engine/planner.h"
#include "plugin/settings/setting_table.h"
#include "tests/engine/rendering.h"
#include "tests/support/generators.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <numbers>

namespace tintwarp::test {
namespace {

// A view 90 degrees wide. Its angles are in degrees.
struct FlatView {
	Size sphere, output;
	int yaw, pitch;

	Plan plan() const
	{
		Settings settings = defaultSettings();
		settings.source.projection = Projection::Equirect;
		settings.view = {Projection::Flat, 90, Fit::Manual, Mount::Wall, false, output.width, output.height,
				 Sampling::Bicubic};
		return Planner().plan(settings, {}, {float(yaw), float(pitch), 0, 1}, {sphere, output});
	}

	// The position in the panorama that a pixel shows.
	cv::Vec2d shownBy(int x, int y) const
	{
		constexpr double turn = 2 * std::numbers::pi;
		const double right = x + 0.5 - output.width / 2.0, up = output.height / 2.0 - y - 0.5;
		const double focal = output.width / 2.0, tilt = pitch * turn / 360;
		const double ahead = focal * std::cos(tilt) - up * std::sin(tilt),
			     above = focal * std::sin(tilt) + up * std::cos(tilt);
		return {(0.5 + yaw / 360.0 + std::atan2(right, ahead) / turn) * sphere.width,
			(0.5 - 2 * std::atan2(above, std::hypot(right, ahead)) / turn) * sphere.height};
	}
};

// The CPU decodes no more of the source than a patch's reach.
void expectFollows(const FlatView &view, const Geometry &geometry, const Patch &patch, cv::Point tile)
{
	for (int n = 0; n < tileWidth * tileHeight / 4; n++) {
		const int column = n * 2 % tileWidth, row = n * 2 / tileWidth * 2;
		const Quad<float> quad = PatchQuad<float>(geometry, patch, {}, column, row, ThroughPin{geometry}).quad;
		const Vec2 radius = quad.filterWidth() * Bicubic::radius;
		for (int i = 0; i < 4; i++) {
			const cv::Vec2d expected = view.shownBy(tile.x + column + i % 2, tile.y + row + i / 2);
			RC_ASSERT(std::abs(std::remainder(quad.x[i] - expected[0], view.sphere.width)) < 0.05);
			RC_ASSERT(std::abs(quad.y[i] - expected[1]) < 0.05);
			RC_ASSERT(std::abs(quad.x[i] - patch.origin.x) + radius.x < patch.reach.x + 0.1f);
			RC_ASSERT(std::abs(quad.y[i] - patch.origin.y) + radius.y < patch.reach.y + 0.1f);
		}
	}
}

RC_GTEST_PROP(PolarPatches, FollowTheViewAndKnowTheirReach, (bool looksUp))
{
	const int height = 500 + anyBelow(3341), width = 1280 + anyBelow(2561);
	const FlatView view = {{2 * height, height},
			       {width, width / 2},
			       anyBelow(360) - 180,
			       (70 + anyBelow(21)) * (looksUp ? 1 : -1)};
	const Plan plan = view.plan();
	std::vector<cv::Point> polar;
	for (int top = 0; top < view.output.height; top += tileHeight) {
		for (int left = 0; left < width; left += tileWidth) {
			if (const Patch patch = patchAt(plan, left, top); patch.polar && patch.kind > PatchKind::Traced)
				polar.emplace_back(left, top);
		}
	}
	RC_ASSERT(polar.size() > 100u);
	for (size_t i = anyBelow(7); i < polar.size(); i += 7)
		expectFollows(view, plan.geometry, patchAt(plan, polar[i].x, polar[i].y), polar[i]);
}

} // namespace
} // namespace tintwarp::test
