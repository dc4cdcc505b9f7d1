#include "plugin/solvers/geometry/straight_edges.h"

#include "plugin/engine/cameras.h"
#include "plugin/solvers/geometry/strokes.h"
#include "plugin/solvers/least_squares.h"

#include <fmt/format.h>

#include <algorithm>

namespace tintwarp::geometry {

namespace {

// How far each click lies from the picture of the straight line that fits its stroke, in source pixels. Measured in the
// corrected picture instead, the least would be wherever that picture is smallest.
Numbers bendsAt(double strength, Rect rect, const std::vector<Stroke> &strokes)
{
	SourceSettings source = defaultSettings().source;
	source.projection = Projection::Flat;
	source.strength = float(strength);
	const Camera camera = sourceCamera(source, rect);
	Numbers bends;
	for (const Stroke &stroke : strokes) {
		const auto rays = raysOf(camera, stroke);
		if (!rays) {
			bends.insert(bends.end(), stroke.size(), rect.width());
			continue;
		}
		cv::Vec3d normal = perpendicularTo(*rays).direction;
		if (normal.dot(rays->front().cross(rays->back())) < 0)
			normal = -normal;
		for (size_t i = 0; i < stroke.size(); i++) {
			const double off = normal.dot((*rays)[i]);
			const cv::Vec3f onLine = cv::normalize((*rays)[i] - normal * off);
			const Vec2 pixel = project(camera, {onLine[0], onLine[1], onLine[2]}).unchecked.pixel;
			bends.push_back(std::copysign(length(pixel - stroke[i]), off));
		}
	}
	return bends;
}

double rootMeanSquare(const Numbers &numbers)
{
	return cv::norm(numbers) / std::sqrt(numbers.size());
}

} // namespace

Solution straightenEdges(const ToolJob &job)
{
	// The most that clicks one pixel out may move the strength; and the most bend left, as a part of the diagonal.
	constexpr double mostUncertainty = 0.15, mostBend = 0.004, nudge = 0.01;

	if (std::ranges::any_of(job.strokes, [](const Stroke &stroke) { return stroke.size() < 3; }))
		throw CannotTell("click at least three points along each edge that should be straight");
	const Rect rect = clickedRect(job);
	const auto bends = [&](double strength) {
		job.report({0.5f, "Straightening the edges"});
		return bendsAt(strength, rect, job.strokes);
	};
	const NumberRange range = findSetting("lens_strength")->range;
	const double fitted = leastSquares({0}, {nudge}, [&](const Numbers &tried) { return bends(tried[0]); })[0];
	const double strength = std::clamp(fitted, range.least, range.most);

	const Numbers left = bends(strength);
	if (!(cv::norm(bends(strength + nudge), left) > nudge / mostUncertainty))
		throw CannotTell(
			"these edges are too short, or too near the middle, to show the lens's bend; choose long "
			"ones near the sides");
	if (rootMeanSquare(left) > mostBend * std::hypot(rect.width(), rect.height()))
		throw CannotTell("no strength makes these edges straight; check the clicks, or use a chessboard");
	return {{{"source_projection", "flat"},
		 {"lens_strength", std::round(strength * 1e4) / 1e4},
		 {"lens_trim_horizontal", 0.},
		 {"lens_trim_vertical", 0.}},
		fmt::format("At a strength of {:.3f} the edges are straight to {:.2f} px; they were bent by {:.2f} px.",
			    strength, rootMeanSquare(left), rootMeanSquare(bends(0)))};
}

} // namespace tintwarp::geometry
