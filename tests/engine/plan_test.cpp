// Plans for any settings, run by the CPU kernels with no OBS.
#include "plugin/engine/needed_region.h"
#include "plugin/engine/planner.h"
#include "plugin/settings/setting_table.h"
#include "tests/engine/rendering.h"
#include "tests/host/pictures.h"
#include "tests/support/generators.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace tintwarp::test {
namespace {

Plan planFor(const Settings &settings, const cv::Mat &input, ColorSpace space = ColorSpace::Srgb)
{
	return Planner().plan(settings, {}, settings.motion.pose, {{input.cols, input.rows}, {48, 27}, space, 300});
}

Settings fromSphere(Projection view)
{
	Settings settings = defaultSettings();
	settings.source.projection = Projection::Equirect;
	settings.view.projection = view;
	return settings;
}

TEST(Plan, EquirectToEquirectIsTheIdentityAt8K)
{
	const cv::Mat input = noise({7680, 3840});
	EXPECT_EQ(worstDifference(rendered(planFor(fromSphere(Projection::Equirect), input), input), input), 0);
}

RC_GTEST_PROP(NeededRegion, HoldsEveryPixelThatIsRead, ())
{
	static const cv::Mat input = noise({1024, 512});
	Settings settings = fromSphere(Projection::Flat);
	settings.view = {Projection::Flat, float(5 + anyBelow(140)), Fit::Fill,         Mount(anyBelow(3)),
			 anyBelow(2) == 0, 4 + anyBelow(150),        4 + anyBelow(150), Sampling(anyBelow(3))};
	settings.motion.pose = {float(anyBelow(360)), float(anyBelow(360)), float(anyBelow(360)), 1};
	settings.source.stereo = Stereo(anyBelow(3));
	settings.source.eye = Eye::Right;
	const Plan plan = planFor(settings, input);
	cv::Mat partial = cv::Mat::zeros(input.size(), input.type());
	for (const Rect &part : neededRegion(plan).parts) {
		if (const cv::Rect area(part.left, part.top, part.width(), part.height()); !area.empty())
			input(area).copyTo(partial(area));
	}
	RC_ASSERT(worstDifference(rendered(plan, partial), rendered(plan, input)) <= 1);
}

TEST(NeededRegion, IsASeventhOfAPanoramaForA90DegreeView)
{
	Settings settings = fromSphere(Projection::Flat);
	for (const float yaw : {0.f, 170.f}) {
		const NeededRegion region =
			neededRegion(Planner().plan(settings, {}, {yaw, 0, 0, 1}, {{7680, 3840}, {1920, 1080}}));
		EXPECT_LT((region.parts[0].width() + region.parts[1].width()) * region.parts[0].height(),
			  7680 * 3840 / 7);
	}
}

// Neighbours differ in alpha, in coverage and in which side of the graded region they lie on.
RC_GTEST_PROP(Lanes, GiveWhatEachPixelWouldAlone, ())
{
	cv::Mat input = photoLike({1 + anyBelow(150), 1 + anyBelow(70)});
	for (int i = anyBelow(3) * input.cols; i > 0; i--)
		input.at<cv::Vec4b>(anyBelow(input.rows), anyBelow(input.cols)) *= anyBelow(3) / 3.0;
	Settings settings = defaultSettings();
	settings.color.exposure = float(anyBelow(3)) / 4;
	settings.color.wipe = float(anyBelow(100));
	settings.color.dither = anyBelow(2) == 0;
	settings.projector.blend.left = float(anyBelow(2) * 20);
	if (anyBelow(2) == 0) {
		settings.view.width = 1 + anyBelow(200);
		settings.view.height = 1 + anyBelow(100);
	}
	Plan plan = planFor(settings, input);
	plan.alphaInCodes = anyBelow(2) == 0;
	const cv::Mat expected = renderedSingly(plan, input);
	for (const Instructions instructions : {Instructions::Fastest, Instructions::Baseline})
		RC_ASSERT(worstDifference(rendered(plan, input, instructions), expected) <= 1);
}

// The map zooms by up to four, bulges, darkens, and is torn once each way. If it is partly transparent, no patch fits.
RC_GTEST_PROP(WarpedQuads, GiveWhatEachPixelWouldAlone, ())
{
	static const cv::Mat input = photoLike({400, 300});
	const Size size = {20 + anyBelow(120), 20 + anyBelow(60)};
	const Vec2 span = Vec2{float(size.width) / 400, float(size.height) / 300} * (float(1 + anyBelow(16)) / 4);
	const Vec2 tear = {float(2 + anyBelow(size.width - 5)), float(2 + anyBelow(size.height - 5))};
	const float jump = float(3 + anyBelow(60)) / 300, opacity = anyBelow(3) == 0 ? 0.9f : 1;
	WarpMap warp = {size, {}, false, 0, ""};
	for (int y = 0; y < size.height; y++) {
		for (int x = 0; x < size.width; x++) {
			const Vec2 unit =
				unitIn({0, 0, size.width, size.height}, {float(x), float(y)}) - Vec2{0.5f, 0.5f};
			const Vec2 to = Vec2{0.4f, 0.4f} + unit * span * (1 + dot(unit, unit) / 8);
			warp.entries.push_back({to.x + (float(x) > tear.x ? jump : 0),
						to.y + (float(y) > tear.y ? jump : 0), 1 - unit.x * unit.x, opacity});
		}
	}
	warp.roughness = roughnessOf(warp);
	Settings settings = defaultSettings();
	settings.view.width = size.width;
	settings.view.height = size.height;
	const Assets assets = {.warp = std::make_shared<WarpMap>(warp)};
	const Plan plan = Planner().plan(settings, assets, {}, {{input.cols, input.rows}, size});
	RC_ASSERT(worstDifference(rendered(plan, input), renderedSingly(plan, input)) <= 1);
}

// One entry differs from all the others, wherever it lies among a tile's control points.
RC_GTEST_PROP(WarpedQuads, ShowASingleEntryOfTheMap, ())
{
	const cv::Mat input = noise({128, 64});
	const cv::Point speck = {anyBelow(128), anyBelow(64)}, far = {anyBelow(128), anyBelow(64)};
	const bool drawsRest = anyBelow(2) == 0;
	const auto entry = [](cv::Point to, bool drawn) {
		return Vec4{(float(to.x) + 0.5f) / 128, (float(to.y) + 0.5f) / 64, 1, float(drawn)};
	};
	WarpMap warp = {{128, 64}, {}, false, 0, ""};
	for (int i = 0; i < 128 * 64; i++)
		warp.entries.push_back(entry({i % 128, i / 128}, drawsRest));
	warp.entries[speck.y * 128 + speck.x] = entry(far, !drawsRest);
	const Assets assets = {.warp = std::make_shared<WarpMap>(warp)};
	const cv::Mat_<cv::Vec4b> output =
		rendered(Planner().plan(defaultSettings(), assets, {}, {{128, 64}, {128, 64}}), input);
	cv::Mat alpha;
	cv::extractChannel(output, alpha, 3);
	RC_ASSERT(cv::countNonZero(alpha) == (drawsRest ? 128 * 64 - 1 : 1));
	RC_ASSERT((output(speck)[3] == 0) == drawsRest);
}

// A bump of a twentieth of a pixel, of any breadth that could hide between a tile's control points.
RC_GTEST_PROP(WarpMaps, AreSmoothUnlessTheyHaveABump, ())
{
	const Size size = {640, 360};
	const Vec2 centre = {float(anyBelow(size.width)), float(anyBelow(size.height))};
	const float radius = float(1 + anyBelow(16)), height = anyBelow(2) == 0 ? 0 : 0.05f;
	WarpMap warp = {size, {}, false, 0, ""};
	for (int i = 0; i < size.width * size.height; i++) {
		const Vec2 at = {float(i % size.width), float(i / size.width % size.height)};
		const Vec2 unit = unitIn({0, 0, size.width, size.height}, at) - Vec2{0.5f, 0.5f};
		const Vec2 to = Vec2{0.5f, 0.5f} + unit * (0.8f + 0.2f * dot(unit, unit));
		warp.entries.push_back({to.x + height / 640 * saturate(1 - length(at - centre) / radius), to.y, 1, 1});
	}
	warp.roughness = roughnessOf(warp);
	const Assets assets = {.warp = std::make_shared<WarpMap>(warp)};
	const Plan plan = Planner().plan(defaultSettings(), assets, {}, {size, size});
	RC_ASSERT(plan.geometry.warp.isSmooth == (height == 0));
	static const cv::Mat input = photoLike({size.width, size.height});
	if (plan.geometry.warp.isSmooth && radius < 3)
		RC_ASSERT(worstDifference(rendered(plan, input), renderedSingly(plan, input)) <= 1);
}

// A tile decides from its control points alone whether an outline or a blend comes near it.
RC_GTEST_PROP(Patches, KnowOfEveryOutlineAndBlend, ())
{
	static const cv::Mat input = photoLike({320, 180});
	Settings settings = defaultSettings();
	ProjectorSettings &projector = settings.projector;
	for (PerCent &corner : projector.corners)
		corner = {float(anyBelow(40) - 20), float(anyBelow(40) - 20)};
	projector.blend = {float(anyBelow(2) * anyBelow(30)), float(anyBelow(2) * anyBelow(30)),
			   float(anyBelow(2) * anyBelow(30)), float(anyBelow(2) * anyBelow(30))};
	projector.blackLift = float(anyBelow(2) * 5);
	settings.quad.corners[0].x = float(anyBelow(2) * -20);
	settings.view.width = 400;
	settings.view.height = 250;
	const Plan plan = planFor(settings, input);
	cv::Mat tiled = rendered(plan, input), single = renderedSingly(plan, input), faint;
	// Where a pixel is barely covered, a 500th of a pixel is worth several codes. There only its alpha is compared.
	cv::inRange(single, cv::Scalar::all(0), cv::Scalar(255, 255, 255, 16), faint);
	for (const cv::Mat &picture : {tiled, single})
		cv::bitwise_and(picture, cv::Scalar(0, 0, 0, 255), picture, faint);
	RC_ASSERT(worstDifference(tiled, single) <= 2);
}

// A sample that lies on a line's very edge may fall to either side.
RC_GTEST_PROP(Patches, DrawATestPictureAsEachPixelWouldAlone, ())
{
	Settings settings = fromSphere(anyBelow(2) == 0 ? Projection::Flat : Projection::Fisheye);
	settings.projector.pattern = anyBelow(2) == 0 ? Pattern::Grid : Pattern::Checkerboard;
	settings.motion.pose = {float(anyBelow(360)), float(anyBelow(180) - 90), float(anyBelow(90)), 1};
	settings.view.width = 601;
	settings.view.height = 333;
	const cv::Mat input = noise({8, 4});
	const Plan plan = planFor(settings, input);
	cv::Mat apart;
	cv::absdiff(rendered(plan, input), renderedSingly(plan, input), apart);
	RC_ASSERT(cv::countNonZero(apart.reshape(1) > 1) < 601 * 333 / 100);
}

RC_GTEST_PROP(Instructions, GiveTheSamePictureAndWriteNothingOutsideIt, ())
{
	Settings settings = fromSphere(Projection::Flat);
	settings.view = {Projection::Flat,  float(20 + anyBelow(100)), Fit::Fill, Mount::Wall, false, 1 + anyBelow(300),
			 1 + anyBelow(100), Sampling(anyBelow(3))};
	settings.motion.pose = {float(anyBelow(360)), float(anyBelow(360)), float(anyBelow(360)), 1};
	const bool deep = anyBelow(2) == 0;
	cv::Mat input;
	photoLike({512, 256}).convertTo(input, deep ? CV_16F : CV_8U, deep ? 1 / 255.0 : 1);
	const Plan plan = planFor(settings, input, deep ? ColorSpace::Extended709 : ColorSpace::Srgb);

	cv::Mat results[2];
	for (const int i : {0, 1}) {
		cv::Mat framed(plan.output.height + 2, plan.output.width + 32, input.type(), cv::Scalar::all(7));
		const cv::Mat before = framed.clone();
		renderOnCpu(bindForCpu(plan), {input.data, input.step}, {framed.data, framed.step}, false,
			    Instructions(i));
		framed.convertTo(results[i], CV_32F, deep ? 255 : 1);
		const cv::Rect frame(0, 0, plan.output.width, plan.output.height);
		RC_ASSERT(cv::sum(results[i](frame))[3] == 255.0 * frame.area());
		framed(frame) = cv::Scalar::all(7);
		RC_ASSERT(std::equal(framed.datastart, framed.dataend, before.datastart));
	}
	// Beside a pole a filter skips source pixels, and rounding decides which for about one pixel in four million.
	const cv::Mat apart = cv::abs(results[0] - results[1]);
	RC_ASSERT(cv::countNonZero(apart.reshape(1) > 1) <= 3);
}

TEST(Planner, ReportsAMissingLensFileOnlyWhileNoneIsNamed)
{
	Settings settings = fromSphere(Projection::Flat);
	settings.source.projection = Projection::Calibrated;
	Planner planner;
	const auto problem = [&] {
		EXPECT_EQ(planner.plan(settings, {}, {}, {{64, 32}, {64, 32}}).geometry.view.model, Projection::None);
		return planner.problem();
	};
	EXPECT_EQ(problem(), "choose a lens file");
	EXPECT_EQ(problem(), "choose a lens file") << "from the cached camera";
	settings.source.lensFile = "loading.json";
	EXPECT_EQ(problem(), "");
}

// Under the sanitizers this also shows that no setting takes a kernel outside its frames.
TEST(Plan, AnySettingsGiveAFinitePicture)
{
	cv::RNG random(1);
	for (int turn = 0; turn < 3000; turn++) {
		Settings settings = defaultSettings();
		for (const Setting &setting : settingTable()) {
			const NumberRange &range = setting.range;
			const double numbers[] = {range.least,
						  range.most,
						  -1e300,
						  1e300,
						  NAN,
						  1e-30,
						  random.uniform(range.least, range.most)};
			if (!setting.choices.empty())
				setting.assign(settings, setting.choices[random(setting.choices.size())]);
			else if (std::holds_alternative<bool>(setting.fallback))
				setting.assign(settings, random(2) == 0);
			else if (random(8) == 0)
				setting.assign(settings, numbers[random(std::size(numbers))]);
		}
		settings.view.width = 1 + int(random(40));
		settings.view.height = 1 + int(random(24));
		settings.color.autoRange = false;
		settings.projector.pattern = random(8) == 0 ? settings.projector.pattern : Pattern::Off;
		cv::Mat input, light;
		noise({1 + int(random(90)), 1 + int(random(60))}).convertTo(input, CV_16F, 1 / 255.0);
		rendered(planFor(settings, input, ColorSpace(1 + random(3))), input).convertTo(light, CV_32F);
		ASSERT_TRUE(cv::checkRange(light)) << turn;
	}
}

} // namespace
} // namespace tintwarp::test
