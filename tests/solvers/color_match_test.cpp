// Matching one camera to another, with a chart and without.
#include "plugin/solvers/color/lab.h"
#include "tests/kernels/maker_logs.h"
#include "tests/solvers/color_scenes.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <opencv2/imgproc.hpp>

namespace tintwarp::test {
namespace {

using testing::HasSubstr;

// A camera that differs from a true one by its sensor's crosstalk, balance, exposure, flare, gamma and an S-curve.
ColorMap seededCamera(int seed)
{
	cv::RNG random(7919 * uint64_t(seed) + 13);
	cv::Matx33d crosstalk;
	random.fill(crosstalk, cv::RNG::UNIFORM, -0.03, 0.09);
	const cv::Vec3d gains =
		cv::Vec3d(random.uniform(0.65, 1.1), 0.85, random.uniform(0.65, 1.1)) * random.uniform(0.6, 1.);
	const cv::Matx33d sensor = cv::Matx33d::diag(gains) * (cv::Matx33d::eye() * 0.91 + crosstalk);
	const double flare = random.uniform(0., 0.006), gamma = random.uniform(0.85, 1.2),
		     bend = random.uniform(-0.2, 0.35);
	return [=](const cv::Vec3d &code) {
		return eachChannel(sensor * eachChannel(code, decodeSrgb), [&](double light) {
			const double level = std::pow(encodeSrgb(std::clamp(light + flare, 0., 1.)), gamma);
			return std::lerp(level, level * level * (3 - 2 * level), bend);
		});
	};
}

// OpenCV converts to CIELAB, and the published pairs below check deltaE2000.
double meanDeltaE(const cv::Mat &first, const cv::Mat &second)
{
	const auto labOf = [](const cv::Mat &picture) {
		cv::Mat codes, lab;
		cv::resize(picture, codes, {std::min(picture.cols, 96), std::min(picture.rows, 64)}, 0, 0,
			   cv::INTER_NEAREST);
		codes.convertTo(codes, CV_32F, 1. / 255);
		cv::cvtColor(codes, lab, cv::COLOR_RGB2Lab);
		return cv::Mat_<cv::Vec3f>(lab);
	};
	const auto a = labOf(first), b = labOf(second);
	double sum = 0;
	for (int i = 0; i < int(a.total()); i++)
		sum += deltaE2000(a(i), b(i));
	return sum / double(a.total());
}

TEST(DeltaE, GivesThePairsOfSharmaWuAndDalal)
{
	EXPECT_NEAR(deltaE2000({50, 2.6772, -79.7751}, {50, 0, -82.7485}), 2.0425, 1e-4);
	EXPECT_NEAR(deltaE2000({50, 2.49, -0.001}, {50, -2.49, 0.0009}), 7.1792, 1e-4);
	EXPECT_NEAR(deltaE2000({50, 2.5, 0}, {73, 25, -18}), 27.1492, 1e-4);
	EXPECT_NEAR(deltaE2000({60.2574, -34.0099, 36.2677}, {60.4626, -34.1751, 39.4387}), 1.2644, 1e-4);
}

// A pixel for each patch of a ColorChecker, from X-Rite's CIELAB values for charts made after November 2014.
cv::Mat chartColors()
{
	const std::vector<cv::Vec3f> lab = {
		{37.54, 14.37, 14.92},  {64.66, 19.27, 17.5},    {49.32, -3.82, -22.54}, {43.46, -12.74, 22.72},
		{54.94, 9.61, -24.79},  {70.48, -32.26, -0.37},  {62.73, 35.83, 56.5},   {39.43, 10.75, -45.17},
		{50.57, 48.64, 16.67},  {30.1, 22.54, -20.87},   {71.77, -24.13, 58.19}, {71.51, 18.24, 67.37},
		{28.37, 15.42, -49.8},  {54.38, -39.72, 32.27},  {42.43, 51.05, 28.62},  {81.8, 2.67, 80.41},
		{50.63, 51.28, -14.12}, {49.57, -29.71, -28.32}, {95.19, -1.03, 2.93},   {81.29, -0.57, 0.44},
		{66.89, -0.75, -0.06},  {50.76, -0.13, 0.14},    {35.63, -0.46, -0.48},  {20.64, 0.07, -0.46}};
	cv::Mat colors;
	cv::cvtColor(cv::Mat(lab).reshape(3, 4), colors, cv::COLOR_Lab2RGB);
	colors.convertTo(colors, CV_8U, 255);
	cv::cvtColor(colors, colors, cv::COLOR_RGB2RGBA);
	return colors;
}

const Stroke upright = {{40, 30}, {270, 45}, {255, 170}, {55, 160}};
const Stroke upsideDown = {{250, 150}, {100, 165}, {90, 60}, {240, 40}};

// The patches in their black frame, with its corners a few pixels from where they are marked.
cv::Mat chartShot(const cv::Mat &colors, const Stroke &corners, int seed)
{
	const cv::Mat chart = paintBytes({120, 80}, [&](int x, int y) {
		const bool border = (x + 2) % 20 < 4 || (y + 2) % 20 < 4;
		return border ? cv::Vec4b(20, 20, 20, 255) : colors.at<cv::Vec4b>(y / 20, x / 20);
	});
	cv::RNG random(seed + 1);
	std::vector<cv::Point2f> placed;
	for (const auto &[x, y] : corners)
		placed.emplace_back(x + random.uniform(-3.f, 3.f), y + random.uniform(-3.f, 3.f));
	cv::Mat shot = noise({320, 200}, seed);
	const std::vector<cv::Point2f> own = {{0, 0}, {120, 0}, {120, 80}, {0, 80}};
	cv::warpPerspective(chart, shot, cv::getPerspectiveTransform(own, placed), shot.size(), cv::INTER_LINEAR,
			    cv::BORDER_TRANSPARENT);
	return withGrain(shot, seed);
}

ToolJob chartJob(const cv::Mat &ours, const cv::Mat &theirs, const Values &present = {}, int seed = 1)
{
	ToolJob job = colorJob(chartShot(ours, upright, seed), chartShot(theirs, upsideDown, seed + 1000), present);
	job.strokes = {upright};
	job.referenceStrokes = {upsideDown};
	return job;
}

double errorLeft(const ToolJob &job, const cv::Mat &ours, const cv::Mat &theirs)
{
	return meanDeltaE(gradedPicture(ours, job, solveMatch(job).values), theirs);
}

TEST(ChartMatch, BringsTwoCamerasTogether)
{
	double worst = 0;
	for (int seed = 1; seed <= 20; seed++) {
		const cv::Mat ours = mapCodes(chartColors(), seededCamera(seed)),
			      theirs = mapCodes(chartColors(), seededCamera(seed + 100));
		const double error = errorLeft(chartJob(ours, theirs, {}, seed), ours, theirs);
		EXPECT_LT(error, 1.5) << "seed " << seed << ", from " << meanDeltaE(ours, theirs);
		worst = std::max(worst, error);
	}
	RecordProperty("worst", std::to_string(worst));
}

TEST(ChartMatch, TakesALogCameraToAnOrdinaryOne)
{
	const cv::Mat ours = mapCodes(chartColors(), [](const cv::Vec3d &code) {
		return eachChannel(sLog3Cine.to709().inv() * eachChannel(code, decodeSrgb).mul({1.3, 1, 0.6}),
				   sLog3Cine.encode);
	});
	const cv::Mat theirs = mapCodes(chartColors(), seededCamera(3));
	EXPECT_LT(errorLeft(chartJob(ours, theirs, {{"camera_log", "slog3_cine"}}), ours, theirs), 1.5);
}

TEST(ChartMatch, WorksThroughTheLookAndThePresentControls)
{
	const ColorMap look = [](const cv::Vec3d &code) {
		return cv::Vec3d(0.06 + 0.8 * code[0] + 0.1 * code[1], 0.04 + 0.9 * code[1],
				 std::pow(code[2], 1.2) * 0.85);
	};
	const TempDir folder;
	const std::string path = folder.write("look.cube", cubeText(17, look));
	const cv::Mat ours = mapCodes(chartColors(), seededCamera(4)), theirs = mapCodes(chartColors(), look);
	ToolJob job = chartJob(ours, theirs, {{"lut_file", path}, {"tint", 20.}, {"gain", -0.1}, {"saturation", 0.}});
	AssetLoader loader;
	loader.want(job.settings);
	while (!loader.settled())
		loader.poll();
	job.assets = loader.assets();
	ASSERT_TRUE(job.assets.look);
	EXPECT_LT(errorLeft(job, ours, theirs), 1.5);
}

TEST(ChartMatch, ThatCannotTellIsRefusedWithTheCause)
{
	const cv::Mat chart = chartColors();
	EXPECT_THAT(refusalOf(solveMatch, chartJob(chart * 2.5, chart)), HasSubstr("clipped"));
	EXPECT_THAT(refusalOf(solveMatch, chartJob(chart, solid({6, 4}, {90, 90, 90, 255}))),
		    HasSubstr("no chart between the corners in the other"));
	ToolJob job = chartJob(chart, chart);
	std::rotate(job.strokes[0].begin(), job.strokes[0].begin() + 2, job.strokes[0].end());
	EXPECT_THAT(refusalOf(solveMatch, job), HasSubstr("no chart between the corners in this"));
	std::swap(job.strokes[0][0], job.strokes[0][1]);
	EXPECT_THAT(refusalOf(solveMatch, job), HasSubstr("four corners"));
	job.strokes = {{{200, 30}, {500, 30}, {500, 170}, {200, 170}}};
	EXPECT_THAT(refusalOf(solveMatch, job), HasSubstr("outside"));
	job.strokes = {};
	EXPECT_THAT(refusalOf(solveMatch, job), HasSubstr("both pictures"));
}

// Overlapping shapes of many sizes and colours.
cv::Mat collage(int seed)
{
	cv::Mat scene = photoLike({720, 360}, seed);
	cv::RNG random(seed);
	for (int i = 0; i < 500; i++) {
		const int level = random.uniform(50, 200), reach = 4 + 1500 / (40 + i);
		const auto channel = [&] { return double(level + random.uniform(-45, 45)); };
		const cv::Point centre = {random.uniform(0, scene.cols), random.uniform(0, scene.rows)};
		const cv::Size axes = {random.uniform(3, reach), random.uniform(3, reach)};
		cv::ellipse(scene, centre, axes, random.uniform(0, 180), 0, 270, {channel(), channel(), channel(), 255},
			    cv::FILLED);
	}
	return scene;
}

// Two views that share half their width. The second is turned and zoomed, and stands to one side, so that what is
// nearer shifts further: the ground by degrees, and one object all at once.
std::pair<cv::Mat, cv::Mat> twoViews(const cv::Mat &scene)
{
	const cv::Size size(scene.cols * 3 / 5, scene.rows * 4 / 5);
	cv::Mat_<cv::Vec2f> map(size);
	map.forEach([&](cv::Vec2f &from, const int *at) {
		const float x = float(at[1]), y = float(at[0]), down = y / float(size.height),
			    across = x / float(size.width);
		const float parallax =
			14 * down * down + (std::hypot(across - 0.25f, down - 0.5f) < 0.15f ? 10.f : 0.f);
		from = {float(size.width) / 2 + 0.94f * x - 0.04f * y + parallax,
			float(scene.rows) / 14 + 0.94f * y + 0.04f * x};
	});
	cv::Mat second;
	cv::remap(scene, second, map, {}, cv::INTER_LINEAR);
	return {scene(cv::Rect({0, scene.rows / 10}, size)).clone(), second};
}

// It is measured over the whole of the first view, half of which the other camera cannot see.
void expectMostRemoved(const cv::Mat &scene, int seed)
{
	const auto [first, second] = twoViews(scene);
	const ColorMap ourCamera = seededCamera(seed), theirCamera = seededCamera(seed + 100);
	const cv::Mat ours = mapCodes(first, ourCamera), wanted = mapCodes(first, theirCamera);
	const ToolJob job = colorJob(withGrain(ours, seed), withGrain(mapCodes(second, theirCamera), seed + 100));
	const double before = meanDeltaE(ours, wanted), after = errorLeft(job, ours, wanted);
	EXPECT_LE(after, 0.2 * before) << "seed " << seed;
	testing::Test::RecordProperty("seed" + std::to_string(seed), cv::format("%.2f to %.2f", before, after));
}

TEST(SceneMatch, RemovesMostOfAKnownDifference)
{
	for (int seed = 1; seed <= 4; seed++)
		expectMostRemoved(collage(seed), seed);
}

TEST(SceneMatch, RemovesMostOfAKnownDifferenceInPhotos)
{
	SKIP_WITHOUT_SAMPLES();
	const cv::Mat courtyard = loadPicture(samplesDir() / "lenses/equirect/courtyard.png", {1024, 512}),
		      street = loadPicture(samplesDir() / "lenses/fisheye/front.png", {960, 640});
	for (int seed = 11; seed <= 16; seed++)
		expectMostRemoved(seed % 2 ? courtyard : street, seed);
}

TEST(SceneMatch, ReadsADeepReference)
{
	const cv::Mat first = twoViews(collage(5)).first, second = twoViews(collage(5)).second;
	cv::Mat deep;
	paint(second.size(), [&](int x, int y) {
		const cv::Vec4b &code = second.at<cv::Vec4b>(y, x);
		const cv::Vec3f light = eachChannel(cv::Vec3d(code[0], code[1], code[2]) / 255, decodeSrgb);
		return cv::Vec4f(light[0], light[1], light[2], 1);
	}).convertTo(deep, CV_16F);
	const cv::Mat ours = mapCodes(first, seededCamera(5));
	EXPECT_LE(errorLeft(colorJob(ours, deep), ours, first), 0.2 * meanDeltaE(ours, first));
}

TEST(SceneMatch, ThatCannotTellIsRefusedWithTheCause)
{
	const cv::Mat scene = collage(6), left = scene.colRange(0, 350), right = scene.colRange(370, 720);
	const auto cause = [](const cv::Mat &ours, const cv::Mat &theirs) {
		return refusalOf(solveMatch, colorJob(ours, theirs));
	};
	EXPECT_THAT(cause(left, right), HasSubstr("do not overlap"));
	EXPECT_THAT(cause(withGrain(solid({320, 180}, {16, 16, 16, 255}), 1), left),
		    HasSubstr("This picture is blank"));
	EXPECT_THAT(cause(left, solid({320, 180}, {0, 0, 0, 0})), HasSubstr("The other picture is blank"));
	EXPECT_THAT(cause(left + cv::Scalar(255, 0, 0, 0), left), HasSubstr("clipped"));
}

TEST(SceneMatch, StopsWhenItIsCancelled)
{
	const cv::Mat scene = collage(7).colRange(0, 300);
	ToolJob job = colorJob(scene, scene);
	job.report = [](const ToolProgress &progress) {
		if (progress.part > 0.6f)
			throw Cancelled();
	};
	EXPECT_THROW(solveMatch(job), Cancelled);
}

} // namespace
} // namespace tintwarp::test
