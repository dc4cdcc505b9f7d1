// A click on something grey.
#include "tests/kernels/maker_logs.h"
#include "tests/solvers/color_scenes.h"

#include <gmock/gmock.h>

namespace tintwarp::test {
namespace {

using testing::HasSubstr;

// A black body's CIE 1931 chromaticity.
struct Lamp {
	double kelvin, x, y;

	cv::Vec3d onCard(double reflectance) const
	{
		return xyzFrom709.inv() * cv::Vec3d(x / y, 1, (1 - x - y) / y) * reflectance;
	}
};

constexpr Lamp lamps[] = {{2500, 0.4770, 0.4137}, {2856, 0.4476, 0.4074}, {3200, 0.4234, 0.3990},
			  {4000, 0.3805, 0.3768}, {5000, 0.3451, 0.3516}, {6500, 0.3135, 0.3237},
			  {8000, 0.2952, 0.3048}, {10000, 0.2807, 0.2884}};

const cv::Rect card(100, 20, 30, 30);

cv::Mat sceneWithCard(const cv::Vec3d &code)
{
	cv::Mat scene = noise({160, 90});
	scene(card) = cv::Scalar(code[0] * 255, code[1] * 255, code[2] * 255, 255);
	return scene;
}

ToolJob clickOnCard(const cv::Mat &scene, const Values &present = {})
{
	ToolJob job = colorJob(scene, {}, present);
	job.strokes = {{{115, 35}}};
	return job;
}

// Between the card's highest and lowest channels, in codes.
double castLeft(const cv::Mat &scene, const ToolJob &job, const Solution &solution)
{
	const cv::Scalar mean = cv::mean(gradedPicture(scene, job, solution.values)(card));
	return std::max({mean[0], mean[1], mean[2]}) - std::min({mean[0], mean[1], mean[2]});
}

TEST(ClickedGrey, IsNeutralUnderEveryLamp)
{
	for (const Lamp &lamp : lamps) {
		for (const double reflectance : {0.06, 0.18, 0.45}) {
			for (const double green : {0.9, 1., 1.15}) {
				const cv::Mat scene = sceneWithCard(
					eachChannel(lamp.onCard(reflectance).mul({1, green, 1}), encodeSrgb));
				const ToolJob job = clickOnCard(scene);
				const Solution solution = solveWhiteBalance(job);
				EXPECT_LE(castLeft(scene, job, solution), 1)
					<< lamp.kelvin << " K: " << solution.summary;
				if (green == 1) {
					EXPECT_NEAR(1e6 / std::get<double>(solution.values.at("white_kelvin")),
						    1e6 / lamp.kelvin, 10);
				}
			}
		}
	}
}

TEST(ClickedGrey, IsNeutralThroughThePresentGrade)
{
	const Values present = {{"camera_log", "slog3_cine"},     {"exposure", 0.5}, {"temperature", 15.},
				{"white_kelvin", 3000.},          {"contrast", 1.2}, {"gain_blue", 0.05},
				{"curve_red", "0 0 0.5 0.53 1 1"}};
	for (const Lamp &lamp : lamps) {
		const cv::Mat scene =
			sceneWithCard(eachChannel(sLog3Cine.to709().inv() * lamp.onCard(0.18), sLog3Cine.encode));
		const ToolJob job = clickOnCard(scene, present);
		EXPECT_LE(castLeft(scene, job, solveWhiteBalance(job)), 1) << lamp.kelvin;
	}
}

TEST(ClickedGrey, BluerThanAnyKelvinIsFinishedByTemperature)
{
	const cv::Mat scene = sceneWithCard(eachChannel({0.11, 0.18, 0.38}, encodeSrgb));
	const ToolJob job = clickOnCard(scene);
	const Solution solution = solveWhiteBalance(job);
	EXPECT_LE(castLeft(scene, job, solution), 1);
	EXPECT_GT(std::get<double>(solution.values.at("temperature")), 0);
}

TEST(ClickedGrey, IsReadFromADeepFrame)
{
	const cv::Vec3d light = lamps[2].onCard(0.18);
	const ToolJob job = clickOnCard(cv::Mat(90, 160, CV_16FC4, cv::Scalar(light[0], light[1], light[2], 1)));
	EXPECT_NEAR(std::get<double>(solveWhiteBalance(job).values.at("white_kelvin")), 3200, 50);
}

TEST(ClickedGrey, ThatCannotTellIsRefusedWithTheCause)
{
	const auto cause = [](const cv::Mat &scene) { return refusalOf(solveWhiteBalance, clickOnCard(scene)); };
	EXPECT_THAT(cause(sceneWithCard({1, 0.9, 0.8})), HasSubstr("clipped"));
	EXPECT_THAT(cause(sceneWithCard({0.02, 0.01, 0.01})), HasSubstr("too dark"));
	EXPECT_THAT(cause(sceneWithCard({0.1, 0.8, 0.1})), HasSubstr("too colourful"));
	EXPECT_THAT(cause(sceneWithCard({0.8, 0.1, 0.1})), HasSubstr("too colourful"));
	EXPECT_THAT(cause(solid({160, 90}, {0, 0, 0, 0})), HasSubstr("no picture"));
	EXPECT_THAT(refusalOf(solveWhiteBalance,
			      clickOnCard(sceneWithCard({0.9, 0.8, 0.7}), {{"curve_master", "0 0 0.5 1"}})),
		    HasSubstr("hide"));
	EXPECT_THAT(cause(noise({64, 32})), HasSubstr("no picture"));
	EXPECT_THAT(refusalOf(solveWhiteBalance, colorJob(noise({64, 32}))), HasSubstr("Click one spot"));
}

} // namespace
} // namespace tintwarp::test
