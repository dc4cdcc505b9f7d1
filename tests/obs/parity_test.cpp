// Shaders and CUDA against the CPU, on pictures made of hard edges.
#include "plugin/settings/setting_table.h"
#include "tests/formats/images.h"
#include "tests/host/fixture.h"

namespace tintwarp::test {
namespace {

// Shaders promise positions to 0.1 px, which at a hard edge is a tenth of the light, and many codes near black. So
// their pictures are compared in light. The few pixels that are left out lie where unrelated faces of a made-up cubemap
// meet; geometry_test.cpp holds every pixel of real ones.
double usualDifferenceInLight(const cv::Mat &a, const cv::Mat &b)
{
	const auto light = [](const cv::Mat &picture) {
		cv::Mat_<float> table(1, 256), decoded;
		for (int code = 0; code < 256; code++)
			table(code) = float(decodeSrgb(code / 255.0));
		if (picture.depth() != CV_8U)
			return picture.reshape(1, 1);
		cv::LUT(picture.reshape(1, 1), table, decoded);
		return cv::Mat(decoded);
	};
	cv::Mat_<float> differences(cv::abs(light(a) - light(b)));
	float *first = differences[0], *usual = first + differences.total() * 998 / 1000;
	std::nth_element(first, usual, first + differences.total());
	return *usual;
}

class Parity : public EachBackend {
protected:
	cv::Size largeOddSize() const { return affordsHugePictures() ? cv::Size(1921, 1081) : cv::Size(257, 33); }

	// In codes; for deep pictures and for what shaders resample, in hundredths of white.
	double difference(const cv::Mat &picture, const Json &settings, gs_color_space space = GS_CS_SRGB)
	{
		cv::Mat results[2];
		for (const int i : {0, 1}) {
			const char *backend = i ? GetParam() : "cpu";
			const OBSSource still = makeStill(picture, space);
			results[i] = shotOn(still, addFilter(still, with(settings, {{"backend", backend}})), backend);
		}

		if (onShaders() && (settings.contains("view_projection") || settings.contains("warp_file")))
			return usualDifferenceInLight(results[0], results[1]) * 100;
		return worstDifference(results[0], results[1]) * (space == GS_CS_SRGB ? 1 : 100);
	}
};

INSTANTIATE_TEST_SUITE_P(On, Parity, testing::Values("shader", "cuda"), [](const auto &each) { return each.param; });

cv::Mat hardEdges(cv::Size size)
{
	return (noise(size) > 127);
}

TEST_P(Parity, Grades)
{
	cv::Mat soft = noise({427, 720}), alpha(soft.size(), CV_8U);
	cv::RNG(2).fill(alpha, cv::RNG::UNIFORM, 0, 400);
	cv::insertChannel(alpha, soft, 3);
	cv::merge(std::vector(4, alpha), alpha);
	soft = cv::min(soft, alpha);
	const Json look = {{"lut_file", writeCube(33, sampleLook)}};
	const auto wide = [](const cv::Vec3d &c) { return 3 * sampleLook(c) - cv::Vec3d::all(1); };
	for (const Json &settings :
	     {look, with(look, {{"lut_interpolation", "trilinear"}}), Json{{"lut_file", writeCube(65, sampleLook)}},
	      Json{{"lut_file", writeCube(9, wide)}}, with(look, {{"contrast", 1.3}, {"dither", true}, {"wipe", 20}}),
	      Json{{"false_color", "iron"}, {"range_auto", true}}}) {
		for (const cv::Mat &picture : {noise({1, 1}), noise(largeOddSize()), soft})
			EXPECT_LE(difference(picture, settings), onShaders() ? 2 : 1) << settings << picture.size();
	}
}

TEST_P(Parity, EveryProjection)
{
	SKIP_IF_SHADING_IS_SLOW();
	const cv::Mat edges = hardEdges({427, 240}), photo = photoLike({427, 240});
	const cv::Mat checks = paintBytes({427, 240}, [](int x, int y) {
		return (x / 9 + y / 9) % 2 ? cv::Vec4b::all(255) : cv::Vec4b(0, 0, 0, 255);
	});
	const Json pose = {{"yaw", 33}, {"pitch", -27}, {"roll", 11}, {"output_width", 333}};
	std::vector<Json> cases;
	for (const std::string &source : findSetting("source_projection")->choices) {
		if (source != "lens_file")
			cases.push_back(with(pose, {{"source_projection", source}, {"view_projection", "flat"}}));
	}
	for (const std::string &view : findSetting("view_projection")->choices)
		cases.push_back(with(pose, {{"source_projection", "equirect"}, {"view_projection", view}}));
	for (const Json &settings : cases) {
		for (const auto &[sampling, limit] : {std::pair("bicubic", 3), {"lanczos", 3}, {"bilinear", 6}})
			EXPECT_LE(difference(edges, with(settings, {{"sampling", sampling}})), onShaders() ? 6 : limit)
				<< settings << sampling;
		EXPECT_LE(difference(photo, settings), 1) << settings;
		EXPECT_LE(difference(checks, with(settings, {{"sampling", "bilinear"}})), 6) << settings;
	}
}

// Every source through every view, at poses and sizes that nothing has been tuned to.
TEST_P(Parity, AnyViewOfAnySource)
{
	const cv::Mat photo = photoLike({384, 192});
	cv::RNG random(1);
	const auto anyOf = [&](const char *key) {
		const std::vector<std::string> &choices = findSetting(key)->choices;
		return choices[random(choices.size())];
	};
	for (int turn = 0; turn < 40; turn++) {
		const std::string source = anyOf("source_projection");
		const Json settings = {{"source_projection", source == "lens_file" ? "flat" : source},
				       {"view_projection", anyOf("view_projection")},
				       {"lens_strength", random.uniform(-0.3, 0.6)},
				       {"yaw", random.uniform(-100.0, 100.0)},
				       {"pitch", random.uniform(-90.0, 90.0)},
				       {"roll", random.uniform(-180.0, 180.0)},
				       {"zoom", random.uniform(0.7, 2.0)},
				       {"output_width", 260 + random(100)},
				       {"output_height", 130 + random(140)}};
		EXPECT_LE(difference(photo, settings), 3) << settings;
	}
}

// A map that enlarges on the left and shrinks on the right, with a hole and a tear.
TEST_P(Parity, WarpMaps)
{
	const Painter paintMap = [](int x, int y) {
		const float u = float(x) / 333, v = float(y) / 201;
		return Vec4{0.2f * u + 0.9f * u * u, v + (x > 150 ? 0.1f : 0), 0,
			    saturate(length({u - 0.3f, v - 0.5f}) * 20 - 1)};
	};
	const Json map = {{"warp_file", folder.write("map.exr", encodeExr({333, 201}, paintMap, {.channels = "RGBA"}))},
			  {"output_width", 333},
			  {"output_height", 201}};
	const Json dome = with(map, {{"source_projection", "equirect"}, {"view_projection", "fisheye"}, {"yaw", 150}});
	cv::Mat deep;
	photoLike({640, 320}).convertTo(deep, CV_32F, 1 / 255.0);
	for (const Json &settings : {map, dome}) {
		for (const auto &[sampling, limit] : {std::pair("bicubic", 3), {"lanczos", 3}, {"bilinear", 6}})
			EXPECT_LE(difference(hardEdges({640, 320}), with(settings, {{"sampling", sampling}})),
				  onShaders() ? 6 : limit)
				<< settings << sampling;
		EXPECT_LE(difference(deep, settings, GS_CS_709_EXTENDED), 0.3) << settings;
	}
}

TEST_P(Parity, QuadsGridsAndSlices)
{
	const Json quad = {
		{"quad_top_left_x", -10}, {"quad_top_right_y", 20}, {"quad_bottom_left_y", 85}, {"quad_turns", 1}};
	const Json grid = {{"grid_points", "3x3 2 3 0 9 -4 0 0 0 7 -5 0 0 1 -2 0 -8 0 0"}, {"pin_top_left_x", 6}};
	const Json slice = {{"projectors_across", 2},
			    {"overlap_across", 70},
			    {"projectors_down", 2},
			    {"projector_row", 2},
			    {"overlap_down", 30}};
	const Json sphere = {
		{"source_projection", "equirect"}, {"view_projection", "flat"}, {"pitch", 70}, {"level_roll", 20}};
	for (const Json &shape : {quad, grid, with(grid, {{"grid_lines", "straight"}}), with(grid, slice),
				  with(with(quad, grid), with(slice, sphere))}) {
		const Json settings =
			with({{"view_projection", "none"}, {"output_width", 333}, {"output_height", 201}}, shape);
		EXPECT_LE(difference(hardEdges({427, 240}), settings), onShaders() ? 6 : 3) << settings;
		EXPECT_LE(difference(photoLike({427, 240}), with(settings, {{"black_lift", 5}})), 1) << settings;
	}
}

// On CUDA, eight quads share a window that grows with the shrinking and the roll, and is summed in half precision.
TEST_P(Parity, Shrinking)
{
	SKIP_IF_SHADING_IS_SLOW();
	const cv::Mat edges = hardEdges({768, 384});
	cv::Mat deep;
	edges.convertTo(deep, CV_32F, 1 / 255.0);
	// These views are even, so that patches fit them; the first two cross the panorama's join.
	const Json sphere = {{"source_projection", "equirect"}, {"view_projection", "equirect"}, {"yaw", 100}},
		   flat = {{"source_projection", "flat"}, {"view_projection", "flat"}, {"fit", "contain"}};
	for (const auto &[shape, width, roll] :
	     {std::tuple(sphere, 540, 0), {sphere, 190, 0}, {flat, 400, 3}, {flat, 290, 40}, {flat, 150, 25}}) {
		const Json view = with(shape, {{"roll", roll}, {"output_width", width}});
		for (const auto &[sampling, limit] : {std::pair("bicubic", 3), {"lanczos", 3}, {"bilinear", 6}}) {
			const Json settings = with(view, {{"sampling", sampling}});
			EXPECT_LE(difference(edges, settings), onShaders() ? 6 : limit) << settings;
		}
		EXPECT_LE(difference(deep, view, GS_CS_709_EXTENDED), onShaders() ? 6 : 0.5) << view;
		constexpr double glare = 30000;
		EXPECT_LE(difference(deep.mul(cv::Scalar(glare, glare, glare, 1)), view, GS_CS_709_EXTENDED) / glare,
			  onShaders() ? 6 : 0.5)
			<< view;
	}
}

// These are too curved for patches, and a strip's quads read both ends of the panorama.
TEST_P(Parity, SmallViewsAcrossThePanoramasJoin)
{
	SKIP_IF_SHADING_IS_SLOW();
	const cv::Mat edges = hardEdges({768, 384});
	for (const auto &[width, roll] : {std::pair(170, 0), {128, 3}, {90, 40}, {60, 0}}) {
		const Json settings = {{"source_projection", "equirect"},
				       {"view_projection", "flat"},
				       {"yaw", 165},
				       {"roll", roll},
				       {"output_width", width},
				       {"output_height", width * 3 / 4}};
		EXPECT_LE(difference(edges, settings), onShaders() ? 6 : 3) << settings;
	}
}

// These views are large enough for patches on the polar plane, whose filters grow up to three times as wide as others.
TEST_P(Parity, RoundEachPole)
{
	SKIP_IF_SHADING_IS_SLOW();
	const cv::Mat photo = photoLike({2048, 1024});
	for (const auto &[pitch, sampling] : {std::pair(88, "bicubic"), {-75, "lanczos"}, {80, "bilinear"}}) {
		const Json settings = {{"source_projection", "equirect"},
				       {"view_projection", "flat"},
				       {"sampling", sampling},
				       {"pitch", pitch},
				       {"roll", 20},
				       {"output_width", 960},
				       {"output_height", 720}};
		EXPECT_LE(difference(photo, settings), 3) << settings;
	}
}

// NVIDIA's texture unit decodes codes 250 to 252 up to 0.43 off, so sums in half precision can tip those over.
TEST_P(Parity, FlatGreysStayFlat)
{
	SKIP_IF_SHADING_IS_SLOW();
	constexpr int side = 96, across = 16;
	const cv::Mat greys = paintBytes({across * side, across * side}, [](int x, int y) {
		const auto code = uchar(y / side * across + x / side);
		return cv::Vec4b(code, code, code, 255);
	});
	for (const char *sampling : {"bicubic", "lanczos"}) {
		for (const int cell : {131, 101, 79, 53, 29}) {
			const OBSSource still = makeStill(greys);
			const Json settings = {
				{"output_width", across * cell}, {"sampling", sampling}, {"backend", GetParam()}};
			const cv::Mat shown = shotOn(still, addFilter(still, settings), GetParam());
			for (int code = 0; code < 256; code++) {
				const cv::Rect middle(code % across * cell + cell / 4, code / across * cell + cell / 4,
						      cell / 2, cell / 2);
				const cv::Mat flat(middle.size(), CV_8UC4, cv::Scalar(code, code, code, 255));
				EXPECT_LE(worstDifference(shown(middle), flat), code >= 250 && code <= 252 ? 1 : 0)
					<< settings << " at code " << code;
			}
		}
	}
}

// It takes more than one wave of CUDA's blocks on most cards, and has a pole, a seam and an odd size.
TEST_P(Parity, ALargeOutput)
{
	SKIP_IF_SHADING_IS_SLOW();
	const Json view = {{"source_projection", "equirect"},
			   {"view_projection", "flat"},
			   {"yaw", 170},
			   {"pitch", 65},
			   {"output_width", 3841},
			   {"output_height", 2161}};
	for (const char *sampling : {"bicubic", "lanczos", "bilinear"})
		EXPECT_LE(difference(photoLike({2048, 1024}), with(view, {{"sampling", sampling}})), 2) << sampling;
}

TEST_P(Parity, OddSizesAndDeepPixels)
{
	const Json view = {{"view_projection", "cylindrical"},
			   {"source_fov", 100},
			   {"fit", "contain"},
			   {"lut_file", writeCube(17, inverted)}};
	for (const cv::Size size : {cv::Size(1, 1), {427, 720}, largeOddSize()}) {
		EXPECT_LE(difference(photoLike(size), view), 1) << size;
		cv::Mat deep;
		photoLike(size).convertTo(deep, CV_32F, 1 / 255.0);
		for (const char *sampling : {"bicubic", "lanczos", "bilinear"})
			EXPECT_LE(difference(deep, with(view, {{"sampling", sampling}}), GS_CS_709_EXTENDED), 0.3)
				<< size << sampling;
	}
}

} // namespace
} // namespace tintwarp::test
