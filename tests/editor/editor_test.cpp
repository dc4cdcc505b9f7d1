#include "tests/editor/hand.h"
#include "tests/support/generators.h"

#include <rapidcheck/gtest.h>

namespace tintwarp::test {
namespace {

const Values sphere = {{"source_projection", "equirect"s}, {"view_projection", "flat"s}};

Values with(Values base, const Values &changes)
{
	for (const auto &[key, value] : changes)
		base[key] = value;
	return base;
}

float between(float least, float most)
{
	return mix(least, most, float(anyBelow(1001)) / 1000);
}

// Where the filter itself, at the size of the editor's picture, reads the source for a place in the window.
Vec2 sourceUnder(Hand &hand, Vec2 at)
{
	const Box box = hand.picture();
	Settings settings = hand.settings();
	settings.view.width = int(box.size.x);
	settings.view.height = int(box.size.y);
	Planner planner;
	const Facts facts = hand.facts();
	return locate(planner.plan(settings, {}, settings.motion.pose, {facts.input, facts.canvas}).geometry,
		      at - box.corner, anyChart)
		->pixel;
}

// The same the other way: from 0 to 1 across the output, the place that shows a position of the picture.
void expectShownAt(Hand &hand, Vec2 unit, Vec2 at)
{
	const Box box = hand.picture();
	const Vec2 miss = (sourceUnder(hand, at) / Vec2{1920, 1080} - unit) * box.size;
	EXPECT_LT(length(miss), 0.05f) << miss.x << " " << miss.y;
}

TEST(Editor, ShowsOnlyTheTabsThatApply)
{
	const auto tabsOf = [](Hand hand) {
		std::string shown;
		for (const std::string tab : {"shot", "lens", "board", "projector", "color"})
			shown += hand.shows("tab." + tab) ? tab + " " : "";
		return shown;
	};
	EXPECT_EQ(tabsOf({TabName::Shot, {}}), "lens board projector color ");
	EXPECT_EQ(tabsOf({TabName::Shot, {{"use_projection", false}}}), "board projector color ");
	EXPECT_EQ(tabsOf({TabName::Shot, with(sphere, {{"use_quad", false}})}), "shot lens projector color ");
	EXPECT_EQ(tabsOf({TabName::Shot, {}, {1920, 1080}, Role::View}), "shot board projector ");
	EXPECT_TRUE(Hand(TabName::Shot, {{"use_projection", false}}).shows("help.board"));
	EXPECT_TRUE(Hand(TabName::Shot, sphere, {}).shows("editor.no_picture"));
}

RC_GTEST_PROP(Shot, ThePointStaysUnderThePointer, (bool mirror, bool ceiling, bool wheels))
{
	Hand hand(TabName::Shot,
		  with(sphere, {{"view_projection", *rc::gen::element("flat"s, "panini"s, "stereographic"s)},
				{"view_fov", 80.0},
				{"mirror", mirror},
				{"mount", ceiling ? "ceiling"s : "wall"s},
				{"level_roll", between(-20, 20)},
				{"yaw", between(-180, 180)},
				{"pitch", between(-10, 10) + (ceiling ? 45. : 0.)},
				{"roll", between(-40, 40)},
				{"zoom", between(1, 4)}}),
		  {2000, 1000});
	hand.window = {std::round(between(900, 2500)), std::round(between(600, 1400))};
	const auto anywhere = [&] { return hand.picture().at({between(0.25f, 0.75f), between(0.25f, 0.75f)}); };
	const Vec2 from = anywhere(), to = wheels ? from : anywhere(), before = sourceUnder(hand, from);
	const double zoom = hand.number("zoom");
	wheels ? hand.send({.kind = Kind::Wheel, .at = from, .notches = 3}) : hand.drag(from, to);
	const Vec2 miss = sourceUnder(hand, to) - before;
	RC_ASSERT(std::hypot(std::remainder(miss.x, 2000), miss.y) < 0.05);
	RC_ASSERT(std::abs(hand.number("zoom") / zoom - (wheels ? std::sqrt(2) : 1)) < 1e-5);
}

TEST(Shot, ShiftRollsThePictureWithThePointer)
{
	for (const bool mirror : {false, true}) {
		Hand hand(TabName::Shot, with(sphere, {{"mirror", mirror}}));
		const Vec2 middle = hand.picture().middle(), from = middle + Vec2{200, 0}, to = middle + Vec2{120, 160};
		const Vec2 before = sourceUnder(hand, from);
		hand.drag(from, to, true);
		EXPECT_LT(length(sourceUnder(hand, to) - before), 0.05);
		EXPECT_EQ(hand.number("yaw"), 0);
	}
}

TEST(Shot, AnOrdinaryCameraStopsAtItsEdgeAndAtItsWholePicture)
{
	Hand hand(TabName::Shot, {{"zoom", 2.0}}, {1920, 1080}, Role::View);
	const Box box = hand.picture();
	hand.drag(box.at({0.95f, 0.5f}), box.at({-0.5f, 0.5f}));
	EXPECT_NEAR(sourceUnder(hand, box.at({1, 0.5f})).x, 1920, 1);
	hand.send({.kind = Kind::Wheel, .at = box.middle(), .notches = -40});
	EXPECT_NEAR(hand.number("zoom"), 1, 1e-4);
	EXPECT_NEAR(hand.number("yaw"), 0, 0.01);
}

TEST(Shot, APresetIsStoredOutlinedAndRecalledByName)
{
	Hand hand(TabName::Shot, with(sphere, {{"yaw", 90.0}, {"preset_3_name", "Choir"s}}), {2000, 1000});
	hand.click("editor.store", 2);
	hand.click("editor.straight_ahead");
	EXPECT_EQ(hand.number("yaw"), 0);
	const Drawing drawing = hand.drawing();
	const Box overview = drawing.pictures.back().box;
	EXPECT_LT(
		length(std::ranges::find(drawing.labels, "3", &Label::text)->box.middle() - overview.at({0.75f, 0.5f})),
		0.5);
	hand.click("3: Choir");
	EXPECT_EQ(hand.number("yaw"), 90);
	hand.click(overview.at({0.25f, 0.25f}));
	EXPECT_NEAR(hand.number("yaw"), -90, 0.01);
	EXPECT_NEAR(hand.number("pitch"), 45, 0.01);
}

TEST(Lens, ACircleMovesByItsInsideAndGrowsByItsEdge)
{
	Hand hand(TabName::Lens, with(sphere, {{"source_projection", "dual_fisheye"s}}), {2000, 1000});
	const Box box = hand.picture();
	hand.drag(box.at({0.7f, 0.4f}), box.at({0.71f, 0.37f}));
	EXPECT_NEAR(hand.number("front_x"), 52, 1e-3);
	EXPECT_NEAR(hand.number("front_y"), 47, 1e-3);
	hand.drag(box.at({0.25f, 0}), box.at({0.25f, 0.05f}));
	EXPECT_NEAR(hand.number("back_radius"), 90, 0.1);
	EXPECT_EQ(hand.number("front_radius"), 100);
	EXPECT_EQ(hand.number("back_y"), 50);
}

TEST(Lens, TheDraggedHorizonBecomesLevel)
{
	// A horizon that is 10 degrees high a quarter turn to the right, and level straight ahead, is a roll of 10.
	Hand round(TabName::Lens, sphere, {2000, 1000});
	Box box = round.picture();
	round.drag(box.at({0.375f, 0.5f}), box.middle());
	round.drag(box.at({0.625f, 0.5f}), box.at({0.75f, 0.5f - 10.f / 180}));
	EXPECT_NEAR(round.number("level_roll"), -10, 0.05);
	EXPECT_NEAR(round.number("level_pitch"), 0, 0.05);

	Hand flat(TabName::Lens, {{"view_projection", "flat"s}});
	box = flat.picture();
	flat.drag(box.at({0.2f, 0.5f}), box.corner + Vec2{100, 400});
	flat.drag(box.at({0.8f, 0.5f}), box.corner + Vec2{700, 460});
	EXPECT_NEAR(flat.number("level_roll"), std::atan(0.1) * 180 / M_PI, 0.01);
	EXPECT_EQ(flat.number("level_pitch"), 0);
}

TEST(Board, EachCornerLandsOnThePointerEvenThroughAFold)
{
	Hand hand(TabName::Board, {{"mirror", true}});
	const Box box = hand.picture();
	hand.drag(box.corner + Vec2{5, 5}, box.at({0.9f, 0.9f}));
	EXPECT_LT(hand.facts().shown.quad.corners[0].x, 50);
	hand.drag(box.at({0.9f, 0.9f}), box.at({0.2f, 0.1f}));
	hand.drag(box.far(), box.at({1.3f, 0.8f}));
	// One that is off the picture waits at the edge of the area.
	hand.press(Key::Left);
	const Corners corners = hand.settings().quad.corners;
	EXPECT_NEAR(corners[0].x, 20, 1e-3);
	EXPECT_NEAR(corners[0].y, 10, 1e-3);
	EXPECT_NEAR(corners[2].x, 130 - 100.0 / 1920, 1e-3);
	hand.drag({box.far().x + 12, box.at({0, 0.8f}).y}, box.at({0.7f, 0.7f}));
	EXPECT_NEAR(hand.number("quad_bottom_right_x"), 70, 1e-3);

	hand.click("editor.turn_left");
	hand.click("choice.a4");
	EXPECT_EQ(hand.number("quad_turns"), 3);
	EXPECT_EQ(hand.settings().quad.shape, QuadShape::A4);
	hand.click("editor.reset");
	EXPECT_FALSE(hand.settings().quad.active());
}

TEST(Projector, AGridPointLandsOnThePointerThroughThePin)
{
	Hand hand(TabName::Projector, {});
	const Box box = hand.picture();
	hand.drag(box.at({1, 0}), box.at({0.9f, 0.15f}));
	expectShownAt(hand, {1, 0}, box.at({0.9f, 0.15f}));
	hand.click("editor.grid");
	hand.drag(box.at({0, 1}), box.at({0.05f, 0.93f}));
	expectShownAt(hand, {0, 1}, box.at({0.05f, 0.93f}));

	const Vec2 before = sourceUnder(hand, box.at({0.3f, 0.6f}));
	hand.click("+");
	EXPECT_EQ(hand.number("grid_columns"), 5);
	EXPECT_LT(length(sourceUnder(hand, box.at({0.3f, 0.6f})) - before), 0.01);
}

TEST(Projector, SeveralPointsMoveTogetherAndKeysMoveOutputPixels)
{
	Hand hand(TabName::Projector, {{"output_width", 1000.0}, {"output_height", 500.0}});
	hand.click("editor.grid");
	const Box box = hand.picture();
	hand.drag(box.at({0.4f, -0.02f}), box.at({1.02f, 0.1f}));
	hand.click(box.middle(), true);
	hand.drag(box.at({0.5f, 0}), box.at({0.5f, 0.1f}));
	hand.press(Key::Right);
	hand.press(Key::Up, true);
	const std::vector<PerCent> shifts = hand.settings().projector.grid.points.shifts;
	for (size_t i = 0; i < shifts.size(); i++) {
		const bool moved = i == 1 || i == 2 || i == 4;
		EXPECT_NEAR(shifts[i].x, moved ? 0.1 : 0, 1e-3) << i;
		EXPECT_NEAR(shifts[i].y, moved ? 10 - 0.02 : 0, 1e-3) << i;
	}
	const Picture magnifier = hand.drawing().pictures.back();
	EXPECT_TRUE(magnifier.blocky);
	EXPECT_LT(length(magnifier.part.middle() - Vec2{0.501f, 0.0998f}), 1e-4);

	// A click chooses a point without moving it.
	const Values before = hand.values;
	hand.drag(box.at({0, 1}) + Vec2{4, -4}, box.at({0, 1}) + Vec2{5, -4});
	EXPECT_EQ(hand.values, before);
}

TEST(Color, TheWipeAndTheScaleChangeNoSetting)
{
	Hand hand(TabName::Color, {{"exposure", 1.0}});
	const Values before = hand.values;
	const Box box = Box::between(hand.drawing().pictures[0].box.corner, hand.drawing().pictures[1].box.far());
	hand.click("choice.exposure");
	hand.drag(box.middle(), box.at({0.25f, 0.5f}));
	EXPECT_EQ(hand.values, before);
	EXPECT_TRUE(hand.shows("scale.grey"));

	const Drawing drawing = hand.drawing();
	const auto colorOf = [&](size_t render) { return drawing.renders[render].settings.color; };
	EXPECT_NEAR(drawing.pictures[1].box.corner.x, box.at({0.25f, 0}).x, 0.5);
	EXPECT_EQ(colorOf(drawing.pictures[0].render).exposure, 0);
	EXPECT_EQ(colorOf(drawing.pictures[1].render).palette, Palette::Exposure);
	EXPECT_EQ(colorOf(drawing.probe->renders[1]), hand.settings().color)
		<< "the numbers are the grade's, not the scale's";
}

TEST(History, ADragOrARunOfKeysIsOneStep)
{
	Hand hand(TabName::Projector, {});
	const Box box = hand.picture();
	hand.drag(box.corner, box.at({0.1f, 0.1f}));
	for (const double time : {1.0, 1.1, 1.2, 5.0}) {
		hand.seconds = time;
		hand.press(Key::Right);
	}
	const auto pixels = [&] { return std::lround(hand.number("pin_top_left_x") * 19.2); };
	for (const int expected : {195, 192, 0, 0}) {
		hand.press(Key::Z, false, true);
		EXPECT_EQ(pixels(), expected);
	}
	hand.press(Key::Z, true, true);
	hand.click("editor.redo");
	EXPECT_EQ(pixels(), 195);

	// A new change ends what could be redone.
	hand.click("editor.reset_corners");
	hand.press(Key::Y, false, true);
	EXPECT_EQ(pixels(), 0);
	hand.click("editor.undo");
	EXPECT_EQ(pixels(), 195);
}

RC_GTEST_PROP(Editor, AnyEventsLeaveSettingsThatAreAllowed, (bool tiny))
{
	Hand hand(TabName(*rc::gen::inRange(0, 5)),
		  with(sphere, {{"source_projection", *rc::gen::elementOf(findSetting("source_projection")->choices)},
				{"view_projection", *rc::gen::elementOf(findSetting("view_projection")->choices)}}),
		  tiny ? Size{1, 1} : Size{640, 360});
	hand.window = {between(200, 1500), between(200, 900)};
	for (int turn = 0; turn < 12; turn++) {
		const auto anywhere = [&] { return hand.window * Vec2{between(-0.1f, 1.1f), between(-0.1f, 1.1f)}; };
		hand.drag(anywhere(), anywhere(), turn % 3 == 0);
		hand.send({.kind = Kind::Wheel, .at = anywhere(), .notches = between(-9, 9)});
		hand.press(Key(1 + turn % 7), false, turn % 2);
	}
	for (const auto &[key, value] : hand.values)
		RC_ASSERT(findSetting(key)->accepted(value) == value);
	for (const Render &render : hand.drawing().renders)
		RC_ASSERT(render.settings.view.width >= 0 && render.settings.view.width <= 8192);
}

} // namespace
} // namespace tintwarp::test
