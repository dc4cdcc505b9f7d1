// The `lens` tool: against OpenCV on its own photos, and against simulated lenses whose true rays are known.
#include "plugin/engine/lens_camera.h"
#include "tests/host/pictures.h"
#include "tests/solvers/geometry_jobs.h"
#include "tests/support/files.h"

#include <fmt/format.h>
#include <opencv2/calib3d.hpp>
#include <opencv2/imgproc.hpp>

namespace tintwarp::test::geometry {
namespace {

using testing::HasSubstr;

const cv::Size frameSize = {640, 480};

// The ray that a position shows, where pixel i spans i to i + 1. Neither formula is one that the tool fits.
using Optics = cv::Vec3d (*)(cv::Point2d);

cv::Vec3d barrelRay(cv::Point2d pixel)
{
	const cv::Point2d plane = (pixel - cv::Point2d(326, 236)) / 520;
	return {plane.x, plane.y, 1 - 0.2 * plane.dot(plane)};
}

cv::Vec3d equisolidRay(cv::Point2d pixel)
{
	const cv::Point2d plane = (pixel - cv::Point2d(316, 243)) / 240;
	const double squared = plane.dot(plane), across = std::sqrt(1 - squared / 4);
	return {plane.x * across, plane.y * across, 1 - squared / 2};
}

// A board whose middle lies `distance` squares away along the ray of `aim`, and which is turned by `turn`.
struct BoardPose {
	cv::Point2d aim;
	double distance;
	cv::Matx33d turn;
};

cv::Mat photographBoard(Optics optics, cv::Size squares, const BoardPose &pose)
{
	constexpr int supersampling = 2;
	const cv::Vec3d centre = cv::normalize(optics(pose.aim)) * pose.distance,
			normal = pose.turn * cv::Vec3d(0, 0, 1);
	const cv::Matx33d toBoard = pose.turn.t();
	cv::Mat1f fine(frameSize * supersampling);
	fine.forEach([&](float &code, const int *at) {
		const cv::Vec3d ray = optics(cv::Point2d(at[1] + 0.5, at[0] + 0.5) / supersampling);
		const double reach = normal.dot(centre) / normal.dot(ray);
		const cv::Vec3d point = toBoard * (ray * reach - centre);
		const double out =
			std::max(std::abs(point[0]) - squares.width / 2., std::abs(point[1]) - squares.height / 2.);
		const double pattern = std::sin(M_PI * (point[0] + squares.width / 2.)) *
				       std::sin(M_PI * (point[1] + squares.height / 2.));
		code = reach < 0 || out > 1 ? 110 : out > 0 ? 215 : float(125 + 90 * std::clamp(pattern * 20, -1., 1.));
	});
	cv::Mat picture;
	cv::resize(fine, picture, frameSize, 0, 0, cv::INTER_AREA);
	cv::GaussianBlur(picture, picture, {}, 0.7);
	picture.convertTo(picture, CV_8U);
	cv::cvtColor(picture, picture, cv::COLOR_GRAY2RGBA);
	return picture;
}

// Twelve places in the picture. At each the board faces the camera, to within 25 degrees.
std::vector<cv::Mat> tourOfBoard(Optics optics, cv::Size squares, double distance)
{
	cv::RNG random(3);
	std::vector<cv::Mat> frames;
	for (const double y : {125, 240, 355}) {
		for (const double x : {150, 260, 380, 490}) {
			const cv::Vec3d ray = cv::normalize(optics({x, y}));
			const cv::Vec3d tilt{random.uniform(-25., 25.), random.uniform(-25., 25.),
					     random.uniform(-10., 10.)};
			const cv::Matx33d turn =
				turnOf(std::atan2(ray[0], ray[2]) * 180 / M_PI, -std::asin(ray[1]) * 180 / M_PI, 0) *
				turnOf(tilt[0], tilt[1], tilt[2]);
			frames.push_back(photographBoard(optics, squares, {{x, y}, distance, turn}));
		}
	}
	return frames;
}

class LensTool : public testing::Test {
protected:
	ToolJob showing(const std::vector<cv::Mat> &frames, const Values &settings = {}) const
	{
		ToolJob job = jobShowing(frames, settings);
		job.folder = folder / "lenses";
		return job;
	}

	// The furthest that the saved lens puts a true ray from its pixel, in the part that the boards covered.
	static double worstMiss(const Settings &settings, LensModel model, Optics optics)
	{
		const LensFile file = readLens(settings.source.lensFile).value();
		EXPECT_EQ(file.cameras.at(0).model, model);
		const Camera camera =
			lensCamera(file, settings.source, {0, 0, frameSize.width, frameSize.height}).value();
		double worst = 0;
		for (int y = 80; y <= 400; y += 20) {
			for (int x = 80; x <= 560; x += 20) {
				const cv::Vec3f ray = cv::normalize(optics(cv::Point2d(x, y)));
				const Vec2 pixel = project(camera, {ray[0], ray[1], ray[2]})->pixel;
				worst = std::max<double>(worst, length(pixel - Vec2{float(x), float(y)}));
			}
		}
		fmt::print("worst miss: {:.2f} px\n", worst);
		return worst;
	}

	TempDir folder;
};

TEST_F(LensTool, CalibratesAPinholeInsideItsCropAndReportsEachBoard)
{
	std::vector<cv::Mat> frames = tourOfBoard(barrelRay, {8, 6}, 19);
	for (cv::Mat &frame : frames)
		cv::copyMakeBorder(frame.clone(), frame, 0, 0, 700, 0, cv::BORDER_CONSTANT);
	ToolJob job = showing(frames, {{"crop_left", 700.}, {"lens_model", "fisheye"}, {"lens_camera", 2.}});
	ToolProgress last = {};
	job.report = [&](const ToolProgress &progress) {
		EXPECT_GE(progress.part, last.part);
		last = progress;
	};
	const Solution solution = solveLens(job);
	const Settings settings = withValues(job.settings, solution.values);
	EXPECT_TRUE(settings.projects());
	EXPECT_EQ(settings.source.projection, Projection::Calibrated);
	EXPECT_LT(worstMiss(settings, LensModel::Pinhole, barrelRay), 1);
	EXPECT_THAT(solution.summary, HasSubstr("pinhole"));

	ASSERT_EQ(last.outlines.size(), frames.size());
	const Stroke &first = last.outlines.front();
	ASSERT_EQ(first.size(), 4);
	EXPECT_LT(length((first[0] + first[1] + first[2] + first[3]) * 0.25f - Vec2{700 + 150, 125}), 10);
}

TEST_F(LensTool, ChoosesTheFisheyeModelForAFisheye)
{
	const ToolJob job = showing(tourOfBoard(equisolidRay, {9, 7}, 10));
	EXPECT_LT(worstMiss(withValues(job.settings, solveLens(job).values), LensModel::Fisheye, equisolidRay), 1);
}

// Both calibrations are judged on the corners that OpenCV's own sample finds, which the tool never sees.
TEST_F(LensTool, FitsTheSamplePhotosAsWellAsOpenCvAndReplacesNoFile)
{
	SKIP_WITHOUT_SAMPLES();
	const cv::Size grid = {9, 6};
	std::vector<cv::Point3f> board;
	for (int y = 0; y < grid.height; y++) {
		for (int x = 0; x < grid.width; x++)
			board.emplace_back(float(x), float(y), 0.f);
	}
	std::vector<cv::Mat> photos;
	std::vector<std::vector<cv::Point2f>> seen;
	for (const char *name : {"left01.jpg", "left02.jpg", "left03.jpg", "left04.jpg"}) {
		photos.push_back(loadPicture(samplesDir() / "lenses/opencv" / name, frameSize));
		cv::Mat grey;
		cv::cvtColor(photos.back(), grey, cv::COLOR_RGBA2GRAY);
		ASSERT_TRUE(cv::findChessboardCorners(grey, grid, seen.emplace_back()));
		cv::cornerSubPix(grey, seen.back(), {5, 5}, {-1, -1}, {cv::TermCriteria::COUNT, 30, 0});
	}
	cv::Mat matrix, coefficients;
	const double openCvError = cv::calibrateCamera(std::vector(seen.size(), board), seen, frameSize, matrix,
						       coefficients, cv::noArray(), cv::noArray());

	std::filesystem::create_directory(folder / "lenses");
	const std::filesystem::path taken = folder.write("lenses/lens-640x480-1.yml", "precious");
	const Solution solution = solveLens(showing(photos));
	const std::string path = std::get<std::string>(solution.values.at("lens_file"));
	EXPECT_THAT(solution.summary, HasSubstr("4 views"));
	EXPECT_EQ(readText(taken), "precious");
	EXPECT_EQ(path, folder / "lenses/lens-640x480-2.yml");
	ASSERT_EQ(readLens(path).value().cameras.at(0).model, LensModel::Pinhole);

	const cv::FileStorage file(path, cv::FileStorage::READ);
	file["camera_matrix"] >> matrix;
	file["distortion_coefficients"] >> coefficients;
	double squares = 0;
	for (const auto &corners : seen) {
		cv::Mat rotation, place;
		cv::solvePnP(board, corners, matrix, coefficients, rotation, place);
		std::vector<cv::Point2f> expected;
		cv::projectPoints(board, rotation, place, matrix, coefficients, expected);
		squares += cv::norm(expected, corners, cv::NORM_L2SQR);
	}
	const double error = std::sqrt(squares / double(seen.size() * board.size())),
		     stated = file["avg_reprojection_error"];
	fmt::print("OpenCV: {:.3f} px; ours: {:.3f} px, stated as {:.3f} px\n", openCvError, error, stated);
	EXPECT_NEAR(error, openCvError, 0.05);
	EXPECT_NEAR(stated, openCvError, 0.05);
}

TEST_F(LensTool, SaysWhyFramesCannotTellAndSavesNothing)
{
	const auto refusal = [&](const std::vector<cv::Mat> &frames) { return refusalOf(solveLens, showing(frames)); };
	const auto facing = [](double x, double y) {
		return photographBoard(barrelRay, {8, 6}, {{x, y}, 17, cv::Matx33d::eye()});
	};
	const cv::Size tiny = {160, 120};
	EXPECT_THAT(refusal({solid(tiny, {0, 0, 0, 255})}), HasSubstr("blank"));
	EXPECT_THAT(refusal({solid(tiny, cv::Scalar::all(255))}), HasSubstr("clipped"));
	EXPECT_THAT(refusal({photoLike(tiny)}), HasSubstr("no chessboard"));
	EXPECT_THAT(refusal({photoLike(tiny), photoLike(tiny * 2)}), HasSubstr("changed its size"));
	const cv::Mat still = facing(320, 240);
	EXPECT_THAT(refusal({still}), HasSubstr("too few places"));
	EXPECT_THAT(refusal({facing(200, 160), facing(440, 160), facing(200, 320), facing(440, 320)}),
		    HasSubstr("faced the same way"));
	EXPECT_THROW(solveLens(cancelledAfter(showing({still}), 5)), Cancelled);
	EXPECT_FALSE(std::filesystem::exists(folder / "lenses"));
}

// Clicks at whole pixels along a straight line of the ideal picture, as docs/projection.md says that a lens bends it.
// The line's ends are in half diagonals from the centre of a 1920x1080 frame.
Stroke bentEdge(double strength, cv::Point2d from, cv::Point2d to)
{
	Stroke stroke;
	for (const double along : {0., 0.25, 0.5, 0.75, 1.}) {
		const cv::Point2d ideal = from + (to - from) * along;
		cv::Point2d bent = ideal;
		for (int step = 0; step < 100; step++)
			bent = ideal * (1 - strength * bent.dot(bent) / 2);
		const cv::Point2d pixel = cv::Point2d(960, 540) + bent * std::hypot(960, 540);
		stroke.push_back({float(std::floor(pixel.x) + 0.5), float(std::floor(pixel.y) + 0.5)});
	}
	return stroke;
}

TEST_F(LensTool, FindsTheStrengthThatStraightensEdges)
{
	for (const double strength : {-0.3, 0., 0.15, 0.7}) {
		ToolJob job = showing({solid({1920, 1080}, {})}, {{"lens_strength", 0.4}, {"lens_trim_vertical", 0.1}});
		job.strokes = {bentEdge(strength, {-0.7, -0.38}, {0.7, -0.35}),
			       bentEdge(strength, {0.7, -0.3}, {0.66, 0.38})};
		const Settings settings = withValues(job.settings, solveLens(job).values);
		EXPECT_TRUE(settings.projects());
		EXPECT_EQ(settings.source.projection, Projection::Flat);
		EXPECT_NEAR(settings.source.strength, strength, 0.01);
		EXPECT_EQ(settings.source.trimDown, 0);
	}
}

TEST_F(LensTool, SaysWhyEdgesCannotTell)
{
	const auto refusal = [&](const Stroke &stroke) {
		ToolJob job = showing({solid({1920, 1080}, {})});
		job.strokes = {stroke};
		return refusalOf(solveLens, job);
	};
	EXPECT_THAT(refusal({{100, 100}, {900, 100}}), HasSubstr("three points"));
	EXPECT_THAT(refusal({{100, 100}, {100, 100}, {100, 100}}), HasSubstr("too short"));
	EXPECT_THAT(refusal(bentEdge(0.3, {-0.7, 0}, {0.7, 0})), HasSubstr("near the middle"));
	EXPECT_THAT(refusal({{100, 100}, {500, 200}, {900, 60}, {1300, 220}, {1800, 100}}), HasSubstr("no strength"));
}

} // namespace
} // namespace tintwarp::test::geometry
