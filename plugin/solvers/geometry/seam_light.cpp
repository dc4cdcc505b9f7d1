#include "plugin/solvers/geometry/seam_light.h"

#include "plugin/solvers/least_squares.h"

#include <algorithm>

namespace tintwarp::geometry {

namespace {

// One small part of the overlap, in each lens.
struct Cell {
	std::array<Vec2, 2> pixels;
	std::array<double, 2> light;
};

std::vector<Cell> wellExposedCells(const DualPicture &picture, const Camera &camera)
{
	constexpr StripGrid grid = {.pixelsPerDegree = 3, .halfHeightDegrees = 12};
	constexpr int width = 9, height = 3;
	// Cameras bend their tone curves outside these.
	constexpr double darkest = 0.01, brightestPart = 0.75;

	const Strips strips = picture.unroll(camera, grid);
	const cv::Mat1b usable =
		sharedBand(strips) & (cv::max(strips[0].light, strips[1].light) < brightestPart * picture.ceiling());
	std::vector<Cell> cells;
	for (int top = 0; top + height <= usable.rows; top += height) {
		for (int left = grid.padding(); left < grid.padding() + grid.turn(); left += width) {
			const cv::Rect area(left, top, width, height);
			if (cv::countNonZero(usable(area)) < area.area())
				continue;
			Cell cell = {};
			for (const int lens : {0, 1}) {
				cell.pixels[lens] = grid.sourcePixel(
					camera, lens, {float(left) + width / 2.f, float(top) + height / 2.f});
				cell.light[lens] = cv::mean(strips[lens].light(area))[0];
			}
			if (std::min(cell.light[0], cell.light[1]) > darkest)
				cells.push_back(cell);
		}
	}
	return cells;
}

// How much brighter a camera shows each cell through the front lens, in stops.
Numbers stepsOf(const Camera &camera, const std::vector<Cell> &cells)
{
	Numbers steps;
	for (const Cell &cell : cells) {
		const auto shown = [&](int lens) {
			return cell.light[lens] *
			       gainAt(chartGain(camera, lens), cell.pixels[lens].x, cell.pixels[lens].y);
		};
		steps.push_back(std::log2(shown(0) / shown(1)));
	}
	return steps;
}

} // namespace

SourceSettings fitSeamLight(const DualPicture &picture, SourceSettings source)
{
	constexpr size_t fewestCells = 30;
	constexpr int reweightings = 3;
	// Only the slope of the fall-off at the seam can be measured. Where a rim is steeper than the model, following
	// that slope would brighten a wide band. So it has a limit, and is drawn weakly towards none.
	constexpr float mostFalloff = 0.8f, mostExposure = 2, pullOnFalloff = 0.03f;

	const std::vector<Cell> cells = wellExposedCells(picture, picture.camera(source));
	if (cells.size() < fewestCells)
		return source;
	const auto stepsWith = [&](const Numbers &values) {
		source.halves[1].exposure = float(values[0]);
		source.falloff = std::min(float(values[1]), mostFalloff);
		return stepsOf(picture.camera(source), cells);
	};
	Numbers values = {source.halves[0].exposure, 0}, steps = stepsWith(values);
	for (int round = 0; round < reweightings; round++) {
		const Numbers weights = robustWeights(steps, 0.02);
		values = leastSquares(values, {0.01}, [&](const Numbers &tried) {
			Numbers residuals = stepsWith(tried);
			std::ranges::transform(residuals, weights, residuals.begin(), std::multiplies());
			residuals.push_back(tried[1] * pullOnFalloff);
			return residuals;
		});
		steps = stepsWith(values);
	}
	source.falloff = std::max(source.falloff, 0.f);
	source.halves[1].exposure = std::clamp(source.halves[1].exposure, -mostExposure, mostExposure);
	return source;
}

} // namespace tintwarp::geometry
