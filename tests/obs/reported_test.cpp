// Every row of the samples' reported/expected.tsv: a file, its settings, and the right result in words.
#include "tests/host/fixture.h"
#include "tests/obs/positions.h"

#include <regex>
#include <sstream>

namespace tintwarp::test {
namespace {

struct Row {
	std::string file, settings, result;
};

// The numbers that each match of a pattern captures. In the pattern, N stands for a number.
std::vector<std::vector<double>> numbersIn(const std::string &text, const std::string &pattern)
{
	const std::regex expression(std::regex_replace(pattern, std::regex("N"), " ?([0-9.]+)"));
	std::vector<std::vector<double>> found;
	for (std::sregex_iterator match(text.begin(), text.end(), expression), end; match != end; ++match) {
		found.emplace_back();
		for (size_t i = 1; i < match->size(); i++)
			found.back().push_back(std::stod(match->str(i)));
	}
	return found;
}

class Reported : public EachBackend {
protected:
	const std::filesystem::path samples = samplesDir() / "reported";

	Json settingsOf(const Row &row) const
	{
		Json settings;
		std::istringstream words(row.settings);
		for (std::string key, value; std::getline(words >> std::ws, key, '=') && words >> value;) {
			if (key.ends_with("_file"))
				settings[key] = samples / value;
			else
				settings[key] = Json::accept(value) ? Json::parse(value) : Json(value);
		}
		return settings;
	}

	static void expectColor(const cv::Vec4b &actual, const double *expected, const Row &row)
	{
		const auto within = numbersIn(row.result, "withinN");
		for (int channel = 0; channel < 3; channel++)
			EXPECT_NEAR(actual[channel], expected[channel], within.empty() ? 0 : within[0][0]) << actual;
	}

	// Each of these returns how many facts it checked.

	int checkColors(const Row &row, const Json &settings)
	{
		auto changes = numbersIn(row.result, R"(\(N,N,N\) -> \(N,N,N\))");
		const size_t unchanged = row.result.find("unchanged");
		for (const auto &c :
		     numbersIn(row.result.substr(0, unchanged == std::string::npos ? 0 : unchanged), R"(\(N,N,N\))"))
			changes.push_back({c[0], c[1], c[2], c[0], c[1], c[2]});
		for (const auto &c : changes)
			expectColor(filtered(solid({8, 8}, {c[0], c[1], c[2], 255}), settings).at<cv::Vec4b>(4, 4),
				    &c[3], row);
		return int(changes.size());
	}

	int checkPositions(const Row &row, const Json &settings)
	{
		// A mesh fills the canvas, which the rows take to be the size of the source.
		const Json sized = with({{"output_width", 640}, {"output_height", 480}}, settings);
		const Positions measured = measurePositions(
			{640, 480}, [&](const cv::Mat &waves) { return filtered(waves, sized, GS_CS_SRGB_16F); });
		const auto points = numbersIn(row.result, R"(output \(N,N\) shows source \(N,N\))");
		for (const auto &p : points)
			EXPECT_LT(cv::norm(cv::Vec2d(measured(int(p[1]), int(p[0]))) - cv::Vec2d(p[2], p[3])), 0.05)
				<< measured(int(p[1]), int(p[0]));
		return int(points.size());
	}

	int checkAsSource(const Row &row, const Json &settings)
	{
		const OBSSource source = makeSource("image_source", {{"file", samples / row.file}});
		const cv::Mat output = shot(source, addTintwarp(source, settings));
		const auto points = numbersIn(row.result, R"(\(N,N\) = \(N,N,N\))");
		for (const auto &p : points)
			expectColor(output.at<cv::Vec4b>(int(p[1]), int(p[0])), &p[2], row);
		return int(points.size());
	}

	// What a few rows add in plain words.
	void checkRemarks(const Row &row, const Json &settings)
	{
		if (row.result.find("second neutral; third inverts") != std::string::npos) {
			checkColors({.result = "(200,100,50) unchanged"}, with(settings, {{"lut_atlas_look", 2}}));
			checkColors({.result = "(200,100,50) -> (55,155,205)"},
				    with(settings, {{"lut_atlas_look", 3}}));
		}
		if (row.result.find("names the size") != std::string::npos) {
			const OBSSource still = makeStill(noise({640, 480})), filter = addTintwarp(still, settings);
			const Screen screen(still);
			EXPECT_TRUE(says(settled(filter), "1920x1440 assumed"));
		}
	}
};
INSTANTIATE_ON_EACH_BACKEND(Reported);

TEST_P(Reported, EveryRowGivesItsRightResult)
{
	SKIP_IF_SHADING_IS_SLOW();
	SKIP_WITHOUT_SAMPLES();
	std::istringstream table(readText(samples / "expected.tsv"));
	std::string line;
	std::getline(table, line);
	int rows = 0;
	for (; std::getline(table, line); rows++) {
		SCOPED_TRACE(line);
		Row row;
		std::istringstream cells(line);
		for (std::string *cell : {&row.file, &row.settings, &row.result})
			std::getline(cells, *cell, '\t');
		const Json settings = settingsOf(row);
		if (settings.contains("lut_file"))
			EXPECT_GE(checkColors(row, settings), 2);
		else if (settings.contains("lens_file") || settings.contains("warp_file"))
			EXPECT_GE(checkPositions(row, settings), 1);
		else
			EXPECT_GE(checkAsSource(row, settings), 3);
		checkRemarks(row, settings);
	}
	EXPECT_GE(rows, 30);
}

} // namespace
} // namespace tintwarp::test
