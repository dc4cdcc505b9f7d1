// The level, the quad, the warp grid and several projectors, against OpenCV and closed forms.
#include "tests/host/rotation.h"
#include "tests/obs/position_fixture.h"

#include <fmt/format.h>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

namespace tintwarp::test {
namespace {

using Surface = PositionTest;
INSTANTIATE_ON_EACH_BACKEND(Surface);

using Corners = std::vector<cv::Point2f>;

Corners cornersOf(cv::Size2f size)
{
	return {{0, 0}, {size.width, 0}, {size.width, size.height}, {0, size.height}};
}

// The corners are in pixels from the picture's edges.
Json quadAt(const Corners &corners, cv::Size picture)
{
	Json settings;
	for (int i = 0; const std::string corner : {"top_left", "top_right", "bottom_right", "bottom_left"}) {
		settings["quad_" + corner + "_x"] = 100.0 * corners[i].x / picture.width;
		settings["quad_" + corner + "_y"] = 100.0 * corners[i++].y / picture.height;
	}
	return settings;
}

// Between pixel centres, by a map between edges.
cv::Vec2d through(const cv::Matx33d &map, double x, double y)
{
	const cv::Vec3d at = map * cv::Vec3d(x + 0.5, y + 0.5, 1);
	return {at[0] / at[2] - 0.5, at[1] / at[2] - 0.5};
}

TEST_P(Surface, TheLevelTurnsTheRigAndNotTheShot)
{
	const cv::Size sphere = {1024, 512}, size = {320, 240};
	for (const double yaw : {20, 160}) {
		const cv::Matx33d rotation = turnOf(0, 12, -7) * turnOf(yaw, 5, 3);
		const Positions expected = positionsFrom(size, [&](int x, int y) {
			const cv::Vec3d ray = cv::normalize(rotation * cv::Vec3d(x - 159.5, y - 119.5, 160));
			return cv::Vec2d(511.5 + std::atan2(ray[0], ray[2]) * 512 / M_PI,
					 255.5 + std::asin(ray[1]) * 512 / M_PI);
		});
		expectAgreement(ours(sphere, {{"source_projection", "equirect"},
					      {"view_projection", "flat"},
					      {"level_pitch", 12},
					      {"level_roll", -7},
					      {"yaw", yaw},
					      {"pitch", 5},
					      {"roll", 3},
					      {"output_width", 320},
					      {"output_height", 240}}),
				expected, sphere);
	}
}

TEST_P(Surface, FillZoomsJustEnoughToHideARoll)
{
	// A w by h rectangle turned by a fits in its old place when shrunk by cos a + (w / h) sin a.
	const cv::Size size = {400, 200};
	const double angle = 10 * M_PI / 180, zoom = std::cos(angle) + 2 * std::sin(angle);
	const cv::Matx33d roll = turnOf(0, 0, 10);
	const Positions expected = positionsFrom(size, [&](int x, int y) {
		const cv::Vec3d at = roll * cv::Vec3d(x - 199.5, y - 99.5, 0) / zoom;
		return cv::Vec2d(at[0] + 199.5, at[1] + 99.5);
	});
	for (const char *key : {"roll", "level_roll"})
		expectAgreement(ours(size, {{"view_projection", "flat"}, {"fit", "fill"}, {key, 10}}), expected, size);
}

TEST_P(Surface, TheQuadMatchesOpenCvsPerspective)
{
	const cv::Size source = {640, 360}, size = {400, 300};
	const Corners inside = {{120, 40}, {560, 90}, {500, 330}, {70, 290}},
		      overhanging = {{-90, 30}, {500, -40}, {560, 400}, {40, 300}};
	for (const auto &[corners, turns] : {std::pair(inside, 0), {inside, 1}, {inside, 2}, {overhanging, 3}}) {
		// A quarter turn clockwise brings the top left corner to the top right.
		Corners shown = cornersOf(size);
		std::rotate(shown.begin(), shown.begin() + turns, shown.end());
		const cv::Matx33d map = cv::getPerspectiveTransform(shown, corners);
		const Positions measured =
			ours(source, with(quadAt(corners, source),
					  {{"quad_turns", turns}, {"output_width", 400}, {"output_height", 300}}));
		const Positions expected = positionsFrom(size, [&](int x, int y) { return through(map, x, y); });
		expectAgreement(measured, expected, source);
		for (int i = 0; i < int(expected.total()); i++)
			ASSERT_TRUE(cv::Rect2f(-2, -2, 643, 363).contains(expected(i)) || std::isnan(measured(i)[0]))
				<< "past the picture";
	}
}

TEST_P(Surface, TheQuadComesAfterTheLensCorrection)
{
	const cv::Size source = {640, 360}, size = {300, 300};
	const cv::Matx33d camera(450, 0, 322, 0, 450, 176, 0, 0, 1);
	const std::vector<double> distortion = {-0.2, 0.05, 0.001, 0, 0};
	const Corners corners = {{150, 50}, {520, 70}, {480, 320}, {110, 290}};
	const cv::Matx33d map = cv::getPerspectiveTransform(cornersOf(size), corners);
	const double focal = 320 / std::tan(35 * M_PI / 180);
	const Positions expected = positionsFrom(size, [&](int x, int y) {
		const cv::Vec2d at = through(map, x, y);
		std::vector<cv::Point2d> landed;
		cv::projectPoints(std::vector{cv::Point3d(at[0] - 319.5, at[1] - 179.5, focal)}, cv::Vec3d(),
				  cv::Vec3d(), camera, distortion, landed);
		return cv::Vec2d(landed[0]);
	});
	const std::string lens =
		folder.write("lens.yaml", "K: [450, 450, 322, 176]\nD: [-0.2, 0.05, 0.001, 0, 0]\nDIM: [640, 360]\n");
	expectAgreement(ours(source, with(quadAt(corners, source), {{"source_projection", "lens_file"},
								    {"lens_file", lens},
								    {"view_projection", "flat"},
								    {"view_fov", 70},
								    {"output_width", 300},
								    {"output_height", 300}})),
			expected, source);
}

TEST_P(Surface, TheQuadsShapeIsTheBoardsOwn)
{
	const cv::Size source = {1280, 720};
	const OBSSource still = makeStill(solid(source, {0, 0, 0, 255}));
	const auto sizeOf = [&](cv::Size2d board, const cv::Vec3d &rotation, double focal, const Json &more) {
		std::vector<cv::Point3f> real;
		for (const cv::Point2f &corner : cornersOf(board))
			real.emplace_back(corner.x - board.width / 2, corner.y - board.height / 2, 0);
		Corners seen;
		cv::projectPoints(real, rotation, cv::Vec3d(0.2, -0.1, focal / 280),
				  cv::Matx33d(focal, 0, 640, 0, focal, 360, 0, 0, 1), cv::noArray(), seen);
		const OBSSource filter = addTintwarp(still, with(quadAt(seen, source), more));
		const cv::Size size(int(obs_source_get_width(still)), int(obs_source_get_height(still)));
		obs_source_filter_remove(still, filter);
		return size;
	};
	// The camera's focal length is told by the perspective, unless two sides are parallel.
	for (const double focal : {600, 1500})
		EXPECT_NEAR(sizeOf({2, 1}, {0.4, 0.6, 0.1}, focal, {}).aspectRatio(), 2, 0.02) << focal;
	EXPECT_NEAR(sizeOf({1, 1.5}, {0.7, 0, 0}, 640, {{"source_fov", 90}}).aspectRatio(), 1 / 1.5, 0.01);
	for (const auto &[shape, size] :
	     {std::pair("16_9", cv::Size(1280, 720)), {"4_3", {960, 720}}, {"a4", {1018, 720}}, {"letter", {932, 720}}})
		EXPECT_EQ(sizeOf({2, 1}, {0.3, 0.3, 0}, 900, {{"quad_shape", shape}}), size) << shape;
	EXPECT_EQ(sizeOf({1, 1.4}, {0.5, 0, 0}, 900, {{"quad_shape", "a4"}}), cv::Size(509, 720));
	EXPECT_EQ(sizeOf({1.4, 1}, {0.5, 0, 0}, 900, {{"quad_shape", "a4"}, {"quad_turns", 1}}), cv::Size(720, 1018));
}

// The grid's points, from a shift in per cent at each position of 0 to 1.
Json gridOf(cv::Size points, const std::function<cv::Vec2d(double u, double v)> &shift)
{
	std::string text = fmt::format("{}x{}", points.width, points.height);
	for (int row = 0; row < points.height; row++) {
		for (int column = 0; column < points.width; column++) {
			const cv::Vec2d moved = shift(column / (points.width - 1.0), row / (points.height - 1.0));
			text += fmt::format(" {} {}", moved[0], moved[1]);
		}
	}
	return {{"grid_points", text}, {"grid_columns", points.width}, {"grid_rows", points.height}};
}

TEST_P(Surface, TheGridBendsThePinnedPictureAtAnyDensity)
{
	const cv::Size size = {640, 360};
	const Corners pinned = {{32, 0}, {640, 18}, {608, 360}, {0, 360}};
	const Json pin = {{"pin_top_left_x", 5}, {"pin_top_right_y", 5}, {"pin_bottom_right_x", -5}};
	const cv::Matx33d unpin = cv::getPerspectiveTransform(pinned, cornersOf(size));
	// The top and bottom sag towards the middle: along a parabola, as on a curved screen, or in a V, as in a
	// corner.
	for (const bool straight : {false, true}) {
		const auto sag = [&](double u) { return straight ? 0.1 - 0.2 * std::abs(u - 0.5) : 0.4 * u * (1 - u); };
		const Json grid = with(
			gridOf({3, 2}, [&](double u, double v) { return cv::Vec2d(0, 100 * sag(u) * (1 - 2 * v)); }),
			{{"grid_lines", straight ? "straight" : "smooth"}});
		const Positions expected = positionsFrom(size, [&](int x, int y) {
			const cv::Vec2d at = through(unpin, x, y);
			const double drop = sag((at[0] + 0.5) / 640);
			return cv::Vec2d(at[0], ((at[1] + 0.5) / 360 - drop) / (1 - 2 * drop) * 360 - 0.5);
		});
		for (const int columns : {3, straight ? 9 : 6, 17})
			expectAgreement(
				ours(size, with(with(pin, grid), {{"grid_columns", columns}, {"grid_rows", columns}})),
				expected, size);
	}
}

TEST_P(Surface, AnExportedStMapDoesWhatThePinAndTheGridDid)
{
	const cv::Size size = {320, 180};
	const Json warp =
		with(gridOf({4, 4}, [](double u, double v) { return cv::Vec2d(5 * std::sin(3 * v), 6 * u * (1 - u)); }),
		     {{"pin_top_right_x", -9}});
	const OBSSource still = makeStill(noise(size)), filter = addTintwarp(still, warp);
	const auto exportTo = [&](const std::string &path) { return callFileProc(filter, "export_st_map", path); };
	const std::string file = folder / "warp.exr", other = folder.write("notes.txt", "mine");
	const cv::Mat direct = shot(still, filter);
	ASSERT_EQ(exportTo(file), "");
	expectAgreement(ours(size, {{"warp_file", file}}), ours(size, warp), size);
	EXPECT_NEAR(cv::mean(filtered(noise(size), {{"warp_file", file}}))[3], cv::mean(direct)[3], 1);

	EXPECT_EQ(exportTo(other), "notes.txt: not a .exr file, so it was not replaced");
	change(filter, {{"warp_file", file}});
	expectReady(filter);
	EXPECT_EQ(exportTo(file), "warp.exr: in use by a Tintwarp filter; choose another name");
}

class Wall : public EachBackend {
protected:
	// The light on a wall of projectors, each of which is a view of one scene and gives `black` for black.
	cv::Mat lightOn(const cv::Mat &picture, cv::Size projectors, cv::Size overlap, const Json &more = {},
			double black = 0, double gamma = 0)
	{
		const OBSSource still = makeStill(picture), scene = sceneOf({still}, picture.size());
		cv::Mat wall = cv::Mat::zeros(picture.size(), CV_32FC4);
		for (int i = 0; i < projectors.area(); i++) {
			const int column = i % projectors.width, row = i / projectors.width;
			const OBSSource view = makeView(scene, with({{"backend", GetParam()},
								     {"projectors_across", projectors.width},
								     {"projector_column", column + 1},
								     {"overlap_across", overlap.width},
								     {"projectors_down", projectors.height},
								     {"projector_row", row + 1},
								     {"overlap_down", overlap.height}},
								    more));
			const cv::Mat_<cv::Vec4b> shown = shot(view, view);
			const cv::Mat light = paint(shown.size(), [&](int x, int y) {
				cv::Vec4f pixel;
				for (int c = 0; c < 3; c++)
					pixel[c] = black + (1 - black) * lightOf(shown(y, x)[c], gamma);
				return pixel;
			});
			wall({{column * (shown.cols - overlap.width), row * (shown.rows - overlap.height)},
			      shown.size()}) += light;
		}
		return wall;
	}

	// A projector with a gamma of its own bends sRGB's curve by that over 2.2.
	static double lightOf(int code, double gamma)
	{
		return std::pow(decodeSrgb(code / 255.0), gamma > 0 ? gamma / 2.2 : 1);
	}

	// The worst miss in codes, where a wall should give `floor` and `gain` times the picture's light.
	static double miss(const cv::Mat_<cv::Vec4f> &wall, const cv::Mat_<cv::Vec4b> &picture, double floor = 0,
			   double gain = 1, double gamma = 0)
	{
		double worst = 0;
		for (int i = 0; i < int(wall.total()) * 3; i++) {
			const double wanted = floor + gain * lightOf(picture(i / 3)[i % 3], gamma);
			worst = std::max(worst, 255 * std::abs(encodeSrgb(wall(i / 3)[i % 3]) - encodeSrgb(wanted)));
		}
		return worst;
	}

	const cv::Mat photo = photoLike({512, 128});
};
INSTANTIATE_ON_EACH_BACKEND(Wall);

TEST_P(Wall, TheProjectorsLightAddsUpToThePicture)
{
	EXPECT_LE(miss(lightOn(photo, {3, 1}, {32, 0}), photo), 1);
	EXPECT_LE(miss(lightOn(photo, {2, 2}, {120, 24}), photo), 1);
	EXPECT_LE(miss(lightOn(photo, {3, 1}, {32, 0}, {{"blend_gamma", 2.6}}, 0, 2.6), photo, 0, 1, 2.6), 1.2);
}

TEST_P(Wall, TheLiftMakesBlackEvenWhereTheSceneIsEmptyToo)
{
	cv::Mat picture = photo.clone();
	picture.rowRange(0, 40) = cv::Scalar(0, 0, 0, 255);
	picture.rowRange(88, 128) = cv::Scalar::all(0);
	// The lift is the light that a projector must be asked for to give its own black again.
	const double lift = decodeSrgb(0.08), black = lift / (1 + lift);
	EXPECT_GT(miss(lightOn(picture, {3, 1}, {32, 0}, {}, black), picture, 2 * black, 1 - black), 8);
	for (const auto &[projectors, most] : {std::pair(cv::Size(3, 1), 2), {{2, 2}, 4}})
		EXPECT_LE(miss(lightOn(picture, projectors, {32, 24}, {{"black_lift", 8}}, black), picture,
			       most * black, 1 - most * black),
			  1)
			<< projectors;
}

TEST_P(Wall, TheTestPictureAgreesAcrossOverlaps)
{
	const Json board = {{"test_pattern", "checkerboard"}};
	const cv::Mat whole = filtered(photo, board);
	cv::Mat_<float> error;
	cv::extractChannel(cv::abs(lightOn(photo, {3, 1}, {32, 0}, board) - lightOn(whole, {1, 1}, {})), error, 1);
	// A sample that lies on a line may fall to either side.
	EXPECT_LT(cv::countNonZero(error > 0.01), 60);
}

TEST_P(Wall, TheBlendFollowsTheGrid)
{
	const cv::Mat white = solid({320, 64}, cv::Scalar::all(255));
	const Json blend = {{"blend_right", 25}};
	const cv::Mat shifted = filtered(white, with(blend, {{"grid_points", "2x2 -10 0 -10 0 -10 0 -10 0"}}));
	EXPECT_LE(worstDifference(shifted.colRange(0, 288), filtered(white, blend).colRange(32, 320)), 1);
}

TEST_P(Wall, ASliceThatCannotBeIsNamed)
{
	const OBSSource still = makeStill(photo);
	for (const auto &[settings, cause] : {std::pair(Json{{"projector_column", 4}}, "no projector 4 of 3"),
					      {Json{{"overlap_across", 400}}, "over half"}}) {
		const OBSSource view =
			makeView(still, with({{"projectors_across", 3}, {"backend", GetParam()}}, settings));
		const Screen screen(view);
		EXPECT_TRUE(says(settled(view), cause));
	}
}

} // namespace
} // namespace tintwarp::test
