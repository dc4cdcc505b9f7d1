// How resampled pictures look: sharpness, aliasing, seams and edges.
#include "tests/formats/images.h"
#include "tests/host/fixture.h"
#include "tests/host/rotation.h"

#include <fmt/format.h>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

namespace tintwarp::test {
namespace {

ON_EACH_BACKEND(Quality);

const Json fromSphere = {{"source_projection", "equirect"}, {"view_projection", "flat"}};
const char *const samplings[] = {"bicubic", "bilinear", "lanczos"};

TEST_P(Quality, EquirectToEquirectIsTheIdentity)
{
	const Json settings = with(fromSphere, {{"view_projection", "equirect"}});
	// GL itself draws exactly only at powers of two. The kernels' tests go up to 8K.
	const cv::Mat small = noise({1024, 512}),
		      large = noise(affordsHugePictures() ? cv::Size(4096, 2048) : cv::Size(2048, 1024));
	for (const char *sampling : samplings)
		EXPECT_EQ(worstDifference(filtered(small, with(settings, {{"sampling", sampling}})), small), 0)
			<< sampling;

	EXPECT_EQ(worstDifference(filtered(large, settings), large), 0);

	cv::Mat turned;
	cv::hconcat(small.colRange(256, 1024), small.colRange(0, 256), turned);
	EXPECT_EQ(worstDifference(filtered(small, with(settings, {{"yaw", 90}})), turned), 0);
}

TEST_P(Quality, OnePixelStripesShrinkToFlatGrey)
{
	for (const bool upright : {true, false}) {
		const cv::Mat stripes = paintBytes({2000, 1000}, [=](int x, int y) {
			return (upright ? x : y) % 2 ? cv::Vec4b::all(255) : cv::Vec4b(0, 0, 0, 255);
		});
		for (const char *sampling : samplings) {
			for (const int width : {400, 100, 37}) {
				const cv::Mat output =
					filtered(stripes, with(fromSphere, {{"view_projection", "equirect"},
									    {"output_width", width},
									    {"sampling", sampling}}));
				// The stripes meet their own reflection at the poles.
				const cv::Mat middle = output.rowRange(3, output.rows - 3);
				EXPECT_LE(worstDifference(middle, solid(middle.size(), {188, 188, 188, 255})), 4)
					<< upright << sampling << width;
			}
		}
	}
}

TEST_P(Quality, FiltersMatchTheirFormulasInLinearLight)
{
	const auto sinc = [](double x) { return x == 0 ? 1 : std::sin(M_PI * x) / (M_PI * x); };
	const std::function<double(double)> kernels[] = {[](double d) {
								 return d < 1   ? 1.5 * d * d * d - 2.5 * d * d + 1
									: d < 2 ? -0.5 * d * d * d + 2.5 * d * d -
											  4 * d + 2
										: 0;
							 },
							 [](double d) { return std::max(1 - d, 0.0); },
							 [&](double d) { return d < 3 ? sinc(d) * sinc(d / 3) : 0; }};
	// The texture unit decodes sRGB to about eight bits, and has eight-bit bilinear weights. Mesa's decoding is
	// rougher.
	const bool onGpu = GetParam() != std::string("cpu"), onMesa = onGpu && !hasNvidiaGl();
	const cv::Mat input = noise({90, 60});
	for (int i = 0; i < 3; i++) {
		for (const int width : {207, 81, 45, 30}) {
			const double step = 90.0 / width, spread = step > 1.5 ? step : 1;
			const cv::Mat expected = paintBytes({width, width * 2 / 3}, [&](int x, int y) {
				const cv::Point2d at = {(x + 0.5) * step - 0.5, (y + 0.5) * step - 0.5};
				cv::Vec4d sum;
				for (int v = int(at.y) - 9; v <= int(at.y) + 9; v++)
					for (int u = int(at.x) - 9; u <= int(at.x) + 9; u++) {
						const auto &pixel =
							input.at<cv::Vec4b>(std::clamp(v, 0, 59), std::clamp(u, 0, 89));
						if (const double weight = kernels[i](std::abs(u - at.x) / spread) *
									  kernels[i](std::abs(v - at.y) / spread);
						    weight != 0)
							sum += weight * cv::Vec4d(decodeSrgb(pixel[0] / 255.0),
										  decodeSrgb(pixel[1] / 255.0),
										  decodeSrgb(pixel[2] / 255.0), 1);
					}
				return cv::Vec4b(255 * cv::Vec4d(encodeSrgb(sum[0] / sum[3]),
								 encodeSrgb(sum[1] / sum[3]),
								 encodeSrgb(sum[2] / sum[3]), 1));
			});
			EXPECT_LE(
				worstDifference(filtered(input, {{"output_width", width}, {"sampling", samplings[i]}}),
						expected),
				!onGpu             ? 1
				: i == 1 || onMesa ? 6
						   : 3)
				<< samplings[i] << width;
		}
	}
}

// A colour for each direction that changes smoothly everywhere, poles included.
cv::Vec4b smoothSky(const cv::Vec3d &ray)
{
	const cv::Vec3d unit = cv::normalize(ray);
	return cv::Vec4d(128 + 100 * std::sin(3 * unit[0] + unit[1]), 128 + 100 * std::sin(3 * unit[1] - unit[2]),
			 128 + 100 * std::sin(3 * unit[2] + unit[0]), 255);
}

TEST_P(Quality, SeamsPolesAndCubeEdgesDoNotShow)
{
	const cv::Mat sphere = paintBytes({192, 96}, [](int x, int y) {
		const double longitude = ((x + 0.5) / 96 - 1) * M_PI, latitude = ((y + 0.5) / 96 - 0.5) * M_PI;
		return smoothSky({std::sin(longitude), std::tan(latitude), std::cos(longitude)});
	});
	for (const std::string model : {"equirect", "cubemap_3x2", "eac"}) {
		const cv::Mat source = filtered(sphere, with(fromSphere, {{"view_projection", model}}));
		for (const cv::Vec2d &pose : {cv::Vec2d(180, 0), {20, 90}, {-70, -88}, {45, 35}, {-135, -35}}) {
			// Magnified eight times, so that a seam would be wide.
			const cv::Mat output = filtered(source, with(fromSphere, {{"source_projection", model},
										  {"yaw", pose[0]},
										  {"pitch", pose[1]},
										  {"view_fov", 40}}));
			const cv::Matx33d rotation = turnOf(pose[0], pose[1], 0);
			const cv::Mat expected = paintBytes({320, 180}, [&](int x, int y) {
				return smoothSky(rotation * cv::Vec3d(x - 159.5, y - 89.5, 160 / std::tan(M_PI / 9)));
			});
			EXPECT_LE(worstDifference(output, expected), 3) << model << pose;
		}
	}
}

TEST_P(Quality, TheOutlineFadesAndKeepsItsColor)
{
	const cv::Mat input = paint({200, 100}, [](int, int) { return cv::Vec4f(0.8f, 0.4f, 0.1f, 1); });
	const cv::Mat_<cv::Vec4f> output =
		filtered(input, {{"view_projection", "flat"}, {"roll", 20}, {"zoom", 0.5}}, GS_CS_SRGB_16F);
	int soft = 0;
	for (const cv::Vec4f &pixel : output) {
		EXPECT_LT(cv::norm(pixel - cv::Vec4f(0.8f, 0.4f, 0.1f, 1) * pixel[3]), 2e-3);
		soft += pixel[3] > 0.05 && pixel[3] < 0.95;
	}
	EXPECT_EQ(output(0, 0)[3], 0);
	EXPECT_NEAR(cv::sum(output)[3], 100 * 50, 5);
	EXPECT_GT(soft, 200);
}

TEST_P(Quality, TransparentPixelsLendNoColor)
{
	const cv::Mat input = paintBytes(
		{40, 40}, [](int x, int y) { return (x / 5 + y / 5) % 2 ? cv::Vec4b(255, 0, 0, 255) : cv::Vec4b(); });
	for (const char *sampling : samplings) {
		const cv::Mat_<cv::Vec4b> output = filtered(
			input, {{"output_width", 170}, {"sampling", sampling}, {"lut_file", writeCube(2, inverted)}});
		double worst = 0;
		for (const cv::Vec4b &pixel : output)
			worst = std::max({worst, decodeSrgb(pixel[0] / 255.0),
					  std::abs(decodeSrgb(pixel[1] / 255.0) - pixel[3] / 255.0)});
		EXPECT_LT(worst, 0.008) << sampling;
	}
}

// The map moves whole pixels, and further past each of its tears. No pixel may be blurred, even beside a tear or a
// hole.
TEST_P(Quality, ATornStMapStaysSharp)
{
	const cv::Mat input = noise({256, 128});
	const auto from = [](int x, int y) {
		return cv::Point(x + 10 + 5 * (x > 20) + 60 * (x > 71), y + 9 + 4 * (y > 12) + 30 * (y > 41));
	};
	const cv::Rect hole(91, 21, 9, 14);
	const Painter paintMap = [&](int x, int y) {
		return Vec4{(float(from(x, y).x) + 0.5f) / 256, 1 - (float(from(x, y).y) + 0.5f) / 128, 0,
			    float(!hole.contains({x, y}))};
	};
	const Json settings = {
		{"warp_file", folder.write("torn.exr", encodeExr({128, 64}, paintMap, {.channels = "RGBA"}))},
		{"output_width", 128},
		{"output_height", 64}};
	const cv::Mat expected = paintBytes({128, 64}, [&](int x, int y) {
		return hole.contains({x, y}) ? cv::Vec4b() : input.at<cv::Vec4b>(from(x, y));
	});
	for (const char *sampling : samplings)
		EXPECT_EQ(worstDifference(filtered(input, with(settings, {{"sampling", sampling}})), expected), 0)
			<< sampling;
}

// The furthest that a corner lies from the line through its row or column.
double worstBend(const cv::Mat &picture)
{
	cv::Mat grey;
	cv::cvtColor(picture, grey, cv::COLOR_RGBA2GRAY);
	std::vector<cv::Point2f> corners;
	if (!cv::findChessboardCorners(grey, {9, 6}, corners))
		return INFINITY;
	cv::cornerSubPix(grey, corners, {11, 11}, {-1, -1}, {cv::TermCriteria::COUNT, 50, 0});
	const cv::Mat grid = cv::Mat(corners).reshape(2, 6);
	double worst = 0;
	for (int i = 0; i < 6 + 9; i++) {
		const cv::Mat_<cv::Point2f> points = (i < 6 ? grid.row(i) : grid.col(i - 6)).clone();
		cv::Vec4f line;
		cv::fitLine(points, line, cv::DIST_L2, 0, 1e-3, 1e-3);
		for (const cv::Point2f &point : points)
			worst = std::max(worst,
					 std::abs((point - cv::Point2f(line[2], line[3])).cross({line[0], line[1]})));
	}
	return worst;
}

TEST_P(Quality, TheChessboardComesOutStraight)
{
	SKIP_WITHOUT_SAMPLES();
	const cv::Mat photo = loadPicture(samplesDir() / "lenses/opencv/left01.jpg", {640, 480});
	const double before = worstBend(photo);
	const double after =
		worstBend(filtered(photo, {{"source_projection", "lens_file"},
					   {"view_projection", "flat"},
					   {"lens_file", samplesDir() / "lenses/opencv/left_intrinsics.yml"}}));
	std::cout << "bend: " << before << " px before, " << after << " px after\n";
	EXPECT_GT(before, 1.5);
	EXPECT_LE(after, 0.4);
}

TEST_P(Quality, ADualFisheyeShowsNoSeamOnceItIsSetUp)
{
	SKIP_IF_SHADING_IS_SLOW();
	SKIP_WITHOUT_SAMPLES();
	cv::Mat sphere = loadPicture(samplesDir() / "lenses/equirect/courtyard.png", {1024, 512}), frame;
	// Softened, so that what is left of the error is the seam and not resampling.
	cv::GaussianBlur(sphere, sphere, {}, 1.5);
	const auto lens = [&](int yaw) {
		const cv::Matx33d rotation = turnOf(yaw, 0, 0);
		cv::Mat_<cv::Vec2f> map(768, 768);
		map.forEach([&](cv::Vec2f &at, const int *index) {
			const cv::Vec2d plane =
				cv::Vec2d(index[1] - 383.5, index[0] - 383.5) * (195 * M_PI / 180 / 768);
			const cv::Vec2d across = cv::normalize(plane) * std::sin(cv::norm(plane));
			const cv::Vec3d ray = rotation * cv::Vec3d(across[0], across[1], std::cos(cv::norm(plane)));
			at = cv::Vec2d(std::atan2(ray[0], ray[2]), std::asin(ray[1])) * (512 / M_PI) +
			     cv::Vec2d(511.5, 255.5);
		});
		cv::Mat picture;
		cv::remap(sphere, picture, map, cv::noArray(), cv::INTER_CUBIC, cv::BORDER_WRAP);
		return picture;
	};
	const cv::Mat back = mapCodes(lens(182), [](const cv::Vec3d &c) {
		return cv::Vec3d(encodeSrgb(0.9 * decodeSrgb(c[0])), encodeSrgb(0.9 * decodeSrgb(c[1])),
				 encodeSrgb(0.9 * decodeSrgb(c[2])));
	});
	cv::hconcat(back, lens(0), frame);

	const Json plain = {{"source_projection", "dual_fisheye"},
			    {"source_fov", 195},
			    {"view_projection", "equirect"},
			    {"output_width", 1024}};
	const Json matched = with(plain, {{"back_yaw", 2}, {"back_exposure", -std::log2(0.9)}});
	const cv::Range rows = {32, 480};
	const auto error = [&](const cv::Mat &input, const Json &settings) {
		return worstDifference(filtered(input, settings).rowRange(rows), sphere.rowRange(rows));
	};
	EXPECT_GT(error(frame, plain), 40);
	cv::Mat perfect, swapped;
	cv::hconcat(lens(180), lens(0), perfect);
	cv::hconcat(lens(0), back, swapped);
	const double ofResampling = error(perfect, plain);
	EXPECT_LE(ofResampling, 6);
	EXPECT_LE(error(frame, matched), ofResampling + 2);
	EXPECT_LE(error(swapped, with(matched, {{"dual_swap", true}})), ofResampling + 2);

	// A seam runs down the picture, so it would show as a step in the columns' means.
	const auto columnMeans = [](const cv::Mat &picture) {
		cv::Mat means;
		cv::reduce(picture, means, 0, cv::REDUCE_AVG, CV_32F);
		return means;
	};
	EXPECT_LT(worstDifference(columnMeans(filtered(frame, matched)), columnMeans(sphere)), 0.5);
}

} // namespace
} // namespace tintwarp::test
