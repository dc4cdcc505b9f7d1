// The `stitch` tool, on simulated rigs whose true rays are known.
#include "plugin/engine/cameras.h"
#include "plugin/engine/layout.h"
#include "plugin/settings/seam_text.h"
#include "tests/host/pictures.h"
#include "tests/solvers/geometry_jobs.h"
#include "tests/solvers/geometry_rig.h"
#include "tests/support/files.h"

#include <fmt/format.h>

#include <set>

namespace tintwarp::test::geometry {
namespace {

using testing::HasSubstr;

const cv::Size smallFrame = {1600, 800}, frame4k = {3840, 1920};

// Root mean squares over the 6 degrees in which the lenses are mixed, all the way round, wherever both see.
struct SeamError {
	double pixels; // between what the two lenses show, in a panorama as wide as the frame is long
	double stops;  // between how brightly they show it
};

// `margin` is what was added to the left and top of the rig's frame.
SeamError seamError(const DualRig &rig, const Settings &settings, cv::Size frame, cv::Point margin = {})
{
	const Camera camera = sourceCamera(settings.source, sourceRect(settings.source, {frame.width, frame.height}));
	cv::Vec2d sums;
	int count = 0;
	for (int azimuth = 0; azimuth < 360; azimuth++) {
		for (int offAxis = 800; offAxis <= 1000; offAxis += 5) {
			const cv::Vec3f ray = turnOf(0, 0, azimuth) * turnOf(offAxis / 10., 0, 0) * cv::Vec3d(0, 0, 1);
			std::array<cv::Vec3d, 2> shown;
			std::array<double, 2> light = {};
			for (const int i : {0, 1}) {
				const OptionalPoint point = project(camera, {ray[0], ray[1], ray[2]}, i);
				const cv::Point2d pixel =
					cv::Point2d(point->pixel.x, point->pixel.y) - cv::Point2d(margin);
				shown[i] = rig.lenses[i].worldRay(pixel);
				if (point && point->share > 0 && rig.lenses[i].distanceOut(pixel) < 1)
					light[i] = point->gain * rig.lenses[i].transmission(pixel);
			}
			if (light[0] > 0 && light[1] > 0) {
				const cv::Vec2d error(degreesBetween(shown[0], shown[1]),
						      std::log2(light[0] / light[1]));
				sums += error.mul(error), count++;
			}
		}
	}
	EXPECT_GT(count, 1000);
	return {std::sqrt(sums[0] / count) / 360 * std::max(rig.size.width, rig.size.height),
		std::sqrt(sums[1] / count)};
}

Settings stitched(const ToolJob &job)
{
	return withValues(job.settings, solveStitch(job).values);
}

TEST(Stitch, ClosesTheSeamOfAPaintedSceneWithParallax)
{
	DualRig rig = seededRig(1, smallFrame);
	rig.lenses[1].parallax = 1;
	const ToolJob job = jobShowing({photograph(rig, paintedPanorama(1))}, {{"source_projection", "dual_fisheye"}});
	EXPECT_GT(seamError(rig, job.settings, rig.size).pixels, 5);

	const Solution solution = solveStitch(job);
	Settings settings = withValues(job.settings, solution.values);
	const SeamError error = seamError(rig, settings, rig.size);
	EXPECT_LT(error.pixels, 0.2);
	EXPECT_LT(error.stops, 0.02);
	EXPECT_THAT(solution.summary, HasSubstr("The lenses meet to 0.0"));
	EXPECT_TRUE(settings.projects());
	EXPECT_EQ(settings.source.projection, Projection::DualFisheye);
	const Camera camera = sourceCamera(settings.source, {0, 0, rig.size.width, rig.size.height});
	for (const int i : {0, 1}) {
		const DualFisheye::Lens &lens = camera.asDualFisheye.lenses[i];
		EXPECT_LT(cv::norm(cv::Point2d(lens.centre.x, lens.centre.y) - rig.lenses[i].centre), 2);
		EXPECT_NEAR(lens.focal * lens.halfFov, rig.lenses[i].radius, 2);
		EXPECT_NEAR(settings.source.halves[i].fov, rig.lenses[i].fovDegrees, 3);
	}
	EXPECT_NEAR(settings.source.halves[1].exposure, -rig.lenses[1].exposure, 0.05);
	EXPECT_NEAR(settings.source.falloff, rig.lenses[0].falloff, 0.15);

	settings.source.seamAmount = 0;
	EXPECT_GT(seamError(rig, settings, rig.size).pixels, 0.8) << "the correction should be needed";
}

TEST(Stitch, FindsAStackedRigInsideItsCropWithALensOnItsSide)
{
	DualRig rig = seededRig(2, {800, 1600});
	rig.lenses[1].turn = rig.lenses[1].turn * turnOf(0, 0, -90);
	cv::Mat frame;
	cv::copyMakeBorder(photograph(rig, paintedPanorama(2)), frame, 30, 0, 900, 50, cv::BORDER_CONSTANT,
			   cv::Scalar::all(255));
	const Settings settings =
		stitched(jobShowing({frame}, {{"crop_left", 900.}, {"crop_right", 50.}, {"crop_top", 30.}}));
	EXPECT_EQ(settings.source.dualLayout, DualLayout::OverUnder);
	EXPECT_LT(seamError(rig, settings, frame.size(), {900, 30}).pixels, 0.2);
}

TEST(Stitch, KeepsTheFrontLensAndTheViewAndReadsLinearLight)
{
	const DualRig rig = seededRig(3, {1920, 1080});
	cv::Mat1f decoding(1, 256);
	for (int code = 0; code < 256; code++)
		decoding(code) = float(decodeSrgb(code / 255.) * 300 / 80);
	cv::Mat light;
	cv::LUT(photograph(rig, paintedPanorama(3)), decoding, light);
	light.convertTo(light, CV_16F);
	ToolJob job = jobShowing({}, {{"view_projection", "equirect"},
				      {"front_roll", 90.},
				      {"front_pitch", 2.},
				      {"front_exposure", 0.3},
				      {"dual_seam", "3 3"}});
	job.sourceFrame = [&] { return Frame{light, ColorSpace::ScRgb, 300}; };

	const Solution solution = solveStitch(job);
	for (const char *key : {"view_projection", "front_yaw", "front_pitch", "front_roll", "front_exposure"})
		EXPECT_FALSE(solution.values.contains(key)) << key;
	const SeamError error = seamError(rig, withValues(job.settings, solution.values), rig.size);
	EXPECT_LT(error.pixels, 0.25);
	EXPECT_LT(error.stops, 0.02);
}

TEST(Stitch, SaysWhyAPictureCannotTell)
{
	const auto refusal = [](const cv::Mat &frame) { return refusalOf(solveStitch, jobShowing({frame})); };
	const cv::Size size = {1200, 600};
	DualRig rig = seededRig(4, size);
	EXPECT_THAT(refusal(solid(size, {0, 0, 0, 255})), HasSubstr("blank"));
	EXPECT_THAT(refusal(solid(size, {90, 120, 40, 255})), HasSubstr("blank"));
	EXPECT_THAT(refusal(photoLike({64, 32})), HasSubstr("too small"));
	EXPECT_THAT(refusal(photoLike(size)), HasSubstr("too little in common"));
	EXPECT_THAT(refusal(photograph(rig, solid({64, 32}, {128, 128, 128, 255}))),
		    testing::AnyOf(HasSubstr("blank"), HasSubstr("too little in common")));

	cv::Mat twoScenes = photograph(rig, paintedPanorama(4));
	photograph(rig, paintedPanorama(5))(rig.lenses[0].half).copyTo(twoScenes(rig.lenses[0].half));
	EXPECT_THAT(refusal(twoScenes), HasSubstr("too little in common"));

	rig.lenses[0].fovDegrees = rig.lenses[1].fovDegrees = 170;
	EXPECT_THAT(refusal(photograph(rig, paintedPanorama(4))), HasSubstr("too little in common"));

	rig.lenses[0].exposure = rig.lenses[1].exposure = 7;
	EXPECT_THAT(refusal(photograph(rig, paintedPanorama(4))), HasSubstr("clipped"));
}

TEST(Stitch, StopsWhenCancelled)
{
	const ToolJob job = jobShowing({photograph(seededRig(1, {1200, 600}), paintedPanorama(1))});
	for (const int reports : {0, 10, 70})
		EXPECT_THROW(solveStitch(cancelledAfter(job, reports)), Cancelled) << reports;
}

// $TINTWARP_PANORAMAS may name a folder of further equirectangular pictures, which the rigs then take in turn.
TEST(Stitch, SeededRigsFromRealPanoramasMeetToHalfAPixelAt4k)
{
	SKIP_WITHOUT_SAMPLES();
	std::set<std::filesystem::path> paths = {samplesDir() / "lenses/equirect/courtyard.png"};
	if (const char *folder = std::getenv("TINTWARP_PANORAMAS"))
		paths.insert(std::filesystem::directory_iterator(folder), {});
	const int rigs = std::getenv("TINTWARP_FULL") ? 100 : 3;
	std::vector<double> errors;
	for (int first = 0; const std::filesystem::path &path : paths) {
		const cv::Mat panorama = loadPanorama(path);
		for (int seed = first++; seed < rigs; seed += int(paths.size())) {
			const DualRig rig = seededRig(2000 + seed, frame4k);
			try {
				const Settings settings = stitched(jobShowing({photograph(rig, panorama)}));
				errors.push_back(seamError(rig, settings, rig.size).pixels);
			} catch (const CannotTell &) {
				errors.push_back(INFINITY);
			}
			if (!(errors.back() < 0.5))
				fmt::print("rig {} in {}: {:.2f} px\n", seed, path.filename().string(), errors.back());
		}
	}
	std::ranges::sort(errors);
	const auto passed = std::ranges::count_if(errors, [](double error) { return error < 0.5; });
	fmt::print("{} of {} rigs under 0.5 px; median {:.2f} px, worst {:.2f} px\n", passed, rigs, errors[rigs / 2],
		   errors.back());
	EXPECT_GE(100 * passed, 95 * rigs);
}

TEST(SeamText, IsReadBackAndRefusedWhenMalformed)
{
	const SeamTerms terms = {{0.5f, -1.25f}, {0, 2}, {-10, 0.125f}};
	EXPECT_EQ(parseSeamTerms(formatSeamTerms(terms)), terms);
	EXPECT_EQ(parseSeamTerms(""), SeamTerms());
	EXPECT_TRUE(parseSeamTerms(formatSeamTerms(SeamTerms(SeamWarp::mostTerms))));
	EXPECT_FALSE(parseSeamTerms(formatSeamTerms(SeamTerms(SeamWarp::mostTerms + 2))));
	for (const char *text : {"1", "1 2 3 4", "1 2 x", "nan 0", "0 11", "1,5 2", "1e99 0"})
		EXPECT_FALSE(parseSeamTerms(text)) << text;
}

TEST(SeamWarp, IsUndoneByUnprojecting)
{
	const Settings settings = withValues(defaultSettings(), {{"source_projection", "dual_fisheye"},
								 {"dual_seam", "0.5 0 1 -0.5 0 1 0.4 0.3 -1 0"}});
	const Camera camera = sourceCamera(settings.source, {0, 0, 2000, 1000});
	for (int azimuth = 0; azimuth < 360; azimuth += 15) {
		for (const double offAxis : {92, 120, 175}) {
			const cv::Vec3f ray = turnOf(0, 0, azimuth) * turnOf(offAxis, 0, 0) * cv::Vec3d(0, 0, 1);
			const Vec2 pixel = project(camera, {ray[0], ray[1], ray[2]})->pixel;
			EXPECT_LT(degreesBetween(toVector(*unproject(camera, pixel)), ray), 1e-3);
		}
	}
}

} // namespace
} // namespace tintwarp::test::geometry
