// LUTs on 8-bit sources, against OpenColorIO, FFmpeg and closed forms.
#include "tests/formats/ocio_reference.h"
#include "tests/host/fixture.h"

#include <fmt/format.h>

#include <fstream>
#include <map>

namespace tintwarp::test {
namespace {

namespace fs = std::filesystem;

ON_EACH_BACKEND(Luts);

// The part of the colours whose three channels are all within one code of the reference.
double partWithinOneCode(const cv::Mat &input, const cv::Mat &output, const ReferenceLut &reference)
{
	std::atomic<int> close = 0;
	cv::parallel_for_({0, input.rows}, [&](const cv::Range &rows) {
		std::vector<float> row(size_t(input.cols) * 3);
		for (int y = rows.start; y < rows.end; y++) {
			const uchar *in = input.ptr(y), *out = output.ptr(y);
			for (int x = 0; x < input.cols; x++)
				for (int c = 0; c < 3; c++)
					row[3 * x + c] = float(in[4 * x + c]) / 255;
			reference(row);
			int count = 0;
			for (int x = 0; x < input.cols; x++) {
				bool near = out[4 * x + 3] == 255;
				for (int c = 0; c < 3; c++)
					near &= std::abs(std::clamp(row[3 * x + c], 0.f, 1.f) * 255 -
							 float(out[4 * x + c])) <= 1;
				count += near;
			}
			close += count;
		}
	});
	return double(close) / double(input.total());
}

TEST_P(Luts, EverySampleIsWithinOneCodeOfItsReference)
{
	SKIP_IF_SHADING_IS_SLOW();
	SKIP_WITHOUT_SAMPLES();
	std::map<std::string, int> counts;
	for (const bool everyColor : {true, false}) {
		const cv::Mat input = everyColor ? allColors() : noise({512, 512});
		const OBSSource still = makeStill(input), filter = addTintwarp(still, {});
		for (const fs::path &path : fs::recursive_directory_iterator(samplesDir() / "luts")) {
			if (everyColor != (path.extension() == ".cube" || path.extension() == ".png") ||
			    !fs::is_regular_file(path))
				continue;
			const std::optional<ReferenceLut> reference = lutReference(path);
			if (!reference)
				continue;
			SCOPED_TRACE(path);
			change(filter, {{"lut_file", path}});
			ASSERT_EQ(settled(filter)["state"], "ready") << statusOf(filter);
			const bool baked = says(statusOf(filter), "approximated");
			EXPECT_GE(partWithinOneCode(input, shot(still, filter), *reference), everyColor ? 1
											     : baked    ? 0.98
													: 0.999);
			counts[everyColor ? "on all colours" : baked ? "baked" : "mapped exactly"]++;
		}
	}
	std::cout << Json(counts) << '\n';
	EXPECT_GE(counts["on all colours"], 25);
	EXPECT_GE(counts["baked"] + counts["mapped exactly"], 55);
}

TEST_P(Luts, ObsOwnLutsLoadAndMatch)
{
	const cv::Mat input = noise({256, 256});
	int count = 0;
	for (const fs::path &path : fs::directory_iterator(TINTWARP_OBS_DATA "/obs-plugins/obs-filters/LUTs")) {
		EXPECT_EQ(partWithinOneCode(input, filtered(input, {{"lut_file", path}}), *lutReference(path)), 1)
			<< path;
		count++;
	}
	EXPECT_GE(count, 8);
}

TEST_P(Luts, BundledLooksChangeThePicture)
{
	const cv::Mat input = photoLike({160, 90});
	for (const fs::path &path : fs::directory_iterator(sourceDir() / "data/looks")) {
		const cv::Mat output = filtered(input, {{"lut_file", path}});
		EXPECT_EQ(partWithinOneCode(input, output, *lutReference(path)), 1) << path;
		EXPECT_GT(worstDifference(input, output), 10) << path;
	}
}

TEST_P(Luts, IdentityLeavesEveryColorAlone)
{
	const cv::Mat every = affordsHugePictures() ? allColors() : noise({1024, 512}), some = noise({512, 256});
	for (const int size : {2, 33})
		EXPECT_EQ(worstDifference(filtered(every, {{"lut_file", writeCube(size, unchanged)}}), every), 0)
			<< size;
	for (const int size : {2, 3, 5, 16, 17, 32, 38, 39, 64, 65, 129}) {
		const std::string file = writeCube(size, unchanged);
		for (const Json &settings : {Json{{"lut_interpolation", "trilinear"}}, Json{{"lut_amount", 0.37}},
					     Json{{"input_lut_file", file}}})
			EXPECT_EQ(worstDifference(filtered(some, with(settings, {{"lut_file", file}})), some), 0)
				<< size << settings;
	}
}

TEST_P(Luts, CubeVariantsGiveTheirExpectedColors)
{
	SKIP_WITHOUT_SAMPLES();
	const cv::Mat input = (cv::Mat_<cv::Vec4b>(1, 3) << cv::Vec4b(0, 0, 0, 255), cv::Vec4b(200, 90, 40, 255),
			       cv::Vec4b(128, 128, 250, 255));
	std::ifstream table(samplesDir() / "cube-variants/expected.tsv");
	std::string name, expected;
	std::getline(table, expected);
	int rows = 0;
	for (; std::getline(table, name, '\t') && std::getline(table, expected); rows++) {
		SCOPED_TRACE(name);
		const OBSSource still = makeStill(input),
				filter = addTintwarp(still, {{"lut_file", samplesDir() / "cube-variants" / name}});
		Screen screen(still);
		const Json status = settled(filter);
		const cv::Mat output = screen.grab();
		if (expected.find("error") != std::string::npos) {
			EXPECT_EQ(status["state"], "error");
			EXPECT_TRUE(says(status, name)) << status;
			EXPECT_EQ(worstDifference(output, input), 0);
			continue;
		}
		std::replace(expected.begin(), expected.end(), ',', ' ');
		std::istringstream numbers(expected);
		for (int i = 0; i < 9; i++) {
			double code = -1;
			numbers >> code;
			EXPECT_NEAR(output.at<cv::Vec4b>(i / 3)[i % 3], code, 0.75);
		}
	}
	EXPECT_GE(rows, 26);
}

TEST_P(Luts, EachInterpolationMatchesFfmpeg)
{
	const cv::Mat input = noise({256, 128});
	const std::string file = writeCube(4, sampleLook);
	cv::Mat results[2];
	for (const int i : {0, 1}) {
		const std::string name = i ? "trilinear" : "tetrahedral";
		results[i] = filtered(input, {{"lut_file", file}, {"lut_interpolation", name}});
		// FFmpeg rounds down.
		EXPECT_LE(worstDifference(results[i],
					  throughFfmpeg(input, fmt::format("lut3d=file='{}':interp={}", file, name),
							input.size())),
			  1)
			<< name;
	}
	EXPECT_GT(worstDifference(results[0], results[1]), 4);
}

TEST_P(Luts, AmountMixesCodeValuesOfTheLookAlone)
{
	const cv::Mat input = noise({128, 128});
	const auto swapped = [](const cv::Vec3d &c) { return cv::Vec3d(c[1], c[2], c[0]); };
	const Json look = {{"lut_file", writeCube(2, inverted)}, {"lut_amount", 0.3}};
	const auto mixed = [](const cv::Vec3d &c) { return 0.7 * c + 0.3 * inverted(c); };
	EXPECT_LE(worstDifference(filtered(input, look), mapCodes(input, mixed)), 1);
	EXPECT_LE(worstDifference(filtered(input, with(look, {{"input_lut_file", writeCube(2, swapped)}})),
				  mapCodes(mapCodes(input, swapped), mixed)),
		  1);
}

TEST_P(Luts, SoftAlphaGetsTheLookOfItsOwnColor)
{
	const auto stored = [](const cv::Vec3d &code, int alpha) {
		const auto channel = [&](int c) {
			return cv::saturate_cast<uchar>(255 * encodeSrgb(decodeSrgb(code[c]) * alpha / 255));
		};
		return cv::Vec4b(channel(0), channel(1), channel(2), alpha);
	};
	const cv::Vec3d color = cv::Vec3d(128, 60, 200) / 255;
	const cv::Mat input = paintBytes({256, 5}, [&](int x, int) { return stored(color, x); });
	const cv::Mat expected = paintBytes({256, 5}, [&](int x, int) { return stored(inverted(color), x); });
	const cv::Mat output = filtered(input, {{"lut_file", writeCube(2, inverted)}});
	EXPECT_EQ(output.at<cv::Vec4b>(0, 0), cv::Vec4b(0, 0, 0, 0));
	EXPECT_LE(worstDifference(output, expected), 2);
	EXPECT_EQ(worstDifference(filtered(input, {{"lut_file", writeCube(2, unchanged)}}), input), 0);
}

// libobs premultiplies a camera's frame in code values, unless the frame asks for linear light.
TEST_P(Luts, SoftAlphaFromACameraLooksLikeAGradedFrame)
{
	const cv::Mat frame = paintBytes({256, 4}, [](int x, int) { return cv::Vec4b(128, 60, 200, x); }),
		      graded = mapCodes(frame, inverted);
	for (const bool linearAlpha : {false, true}) {
		const auto shown = [&](const cv::Mat &picture, const Json &settings) {
			const OBSSource camera = makeCamera(), filter = addTintwarp(camera, settings);
			Screen screen(camera);
			obs_source_frame sent = frameOf(picture);
			sent.flags = linearAlpha ? OBS_SOURCE_FRAME_LINEAR_ALPHA : 0;
			obs_source_output_video(camera, &sent);
			screen.run(3);
			settled(filter);
			return screen.grab();
		};
		EXPECT_LE(worstDifference(shown(frame, {{"lut_file", writeCube(2, inverted)}}), shown(graded, {})), 2)
			<< linearAlpha;
	}
}

TEST_P(Luts, OddSizesAreRight)
{
	SKIP_IF_SHADING_IS_SLOW();
	// Software GL's own drawing moves noise by a code at sizes that are not powers of two.
	const int slack = hasNvidiaGl() ? 0 : 1;
	const std::string file = writeCube(33, inverted);
	for (const cv::Size size : {cv::Size(1, 1), {3, 2}, {427, 720}, {1921, 1081}}) {
		const cv::Mat input = noise(size);
		EXPECT_LE(worstDifference(filtered(input, {{"lut_file", file}}), mapCodes(input, inverted)), slack)
			<< size;
		cv::Mat mirrored;
		cv::flip(input, mirrored, 1);
		EXPECT_LE(worstDifference(filtered(input, {{"lut_file", file}, {"mirror", true}}),
					  mapCodes(mirrored, inverted)),
			  slack)
			<< size;
	}
}

} // namespace
} // namespace tintwarp::test
