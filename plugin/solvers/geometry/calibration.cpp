#include "plugin/solvers/geometry/calibration.h"

#include "plugin/engine/lens_camera.h"
#include "plugin/solvers/least_squares.h"

#include <fmt/format.h>
#include <opencv2/calib3d.hpp>

#include <algorithm>

namespace tintwarp::geometry {

namespace {

// The views as OpenCV takes them. A square is the unit of length, since its real size does not affect the lens.
struct Observations {
	cv::Size size;
	std::vector<std::vector<cv::Point3f>> board;
	std::vector<std::vector<cv::Point2f>> seen;

	void add(const BoardView &view)
	{
		seen.push_back(view.corners);
		auto &points = board.emplace_back();
		for (int row = 0; row < view.grid.height; row++) {
			for (int column = 0; column < view.grid.width; column++)
				points.emplace_back(float(column), float(row), 0.f);
		}
	}
};

double widestTilt(const std::vector<cv::Mat> &rotations)
{
	std::vector<cv::Vec3d> normals;
	double leastCosine = 1;
	for (const cv::Mat &rotation : rotations) {
		cv::Matx33d matrix;
		cv::Rodrigues(rotation, matrix);
		normals.push_back(matrix * cv::Vec3d(0, 0, 1));
		for (const cv::Vec3d &other : normals)
			leastCosine = std::min(leastCosine, std::abs(other.dot(normals.back())));
	}
	return std::acos(leastCosine) * 180 / M_PI;
}

// Nothing if OpenCV's solver breaks down, as it does when the model is far from the lens.
std::optional<LensFit> fitModel(const Observations &views, LensModel model, int flags, const cv::Matx33d &guess = {})
{
	const bool fisheye = model == LensModel::Fisheye;
	const cv::TermCriteria until(cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 50, 1e-8);
	cv::Mat matrix(guess), coefficients = cv::Mat::zeros(fisheye ? 4 : 5, 1, CV_64F);
	std::vector<cv::Mat> rotations, places;
	LensFit fit = {model, views.size};
	try {
		fit.error = fisheye ? cv::fisheye::calibrate(views.board, views.seen, views.size, matrix, coefficients,
							     rotations, places, flags, until)
				    : cv::calibrateCamera(views.board, views.seen, views.size, matrix, coefficients,
							  rotations, places, flags, until);
		for (size_t i = 0; i < views.seen.size(); i++) {
			std::vector<cv::Point2f> expected;
			if (fisheye)
				cv::fisheye::projectPoints(views.board[i], expected, rotations[i], places[i], matrix,
							   coefficients);
			else
				cv::projectPoints(views.board[i], rotations[i], places[i], matrix, coefficients,
						  expected);
			fit.viewErrors.push_back(cv::norm(expected, views.seen[i]) / std::sqrt(expected.size()));
		}
	} catch (const cv::Exception &) {
		return std::nullopt;
	}
	fit.matrix = matrix;
	fit.coefficients = coefficients;
	fit.tiltDegrees = widestTilt(rotations);
	const bool sound = std::isfinite(fit.error) && cv::checkRange(matrix) && cv::checkRange(coefficients) &&
			   fit.matrix(0, 0) > 0 && fit.matrix(1, 1) > 0;
	return sound ? std::optional(fit) : std::nullopt;
}

// A polynomial is free where no board was seen, and may fold the picture back there. A pinhole must reach the frame's
// corners. A fisheye's may be dark, so it need only reach the nearer sides.
bool reachesTheEdges(const LensFit &fit)
{
	Calibration calibration = {fit.matrix(0, 0), fit.matrix(1, 1), fit.matrix(0, 2), fit.matrix(1, 2)};
	std::ranges::copy(fit.coefficients, calibration.coefficients.begin());
	const Rect rect = {0, 0, fit.size.width, fit.size.height};
	const LensFile file = {{{"", fit.model, {rect.right, rect.bottom}, {1, 1}, DigitalLens::None, {calibration}}}};
	const auto camera = lensCamera(file, defaultSettings().source, rect);
	const std::vector<Vec2> edges = fit.model == LensModel::Pinhole
						? std::vector<Vec2>{{0, 0}, {1, 0}, {0, 1}, {1, 1}}
					: rect.right > rect.bottom ? std::vector<Vec2>{{0.5f, 0}, {0.5f, 1}}
								   : std::vector<Vec2>{{0, 0.5f}, {1, 0.5f}};
	return camera &&
	       std::ranges::all_of(edges, [&](Vec2 unit) { return bool(unproject(*camera, pointIn(rect, unit))); });
}

// With as many terms as do not fold the picture.
std::optional<LensFit> fitPinhole(const Observations &views, const std::function<void()> &checkIn)
{
	for (const int fixed : {0, int(cv::CALIB_FIX_K3), cv::CALIB_FIX_K3 | cv::CALIB_FIX_K2}) {
		checkIn();
		if (auto fit = fitModel(views, LensModel::Pinhole, fixed | cv::CALIB_USE_LU);
		    fit && reachesTheEdges(*fit))
			return fit;
	}
	return std::nullopt;
}

// The same. OpenCV's fisheye solver needs a focal length near the answer, so it is started from several.
std::optional<LensFit> fitFisheye(const Observations &views, const std::function<void()> &checkIn)
{
	using namespace cv::fisheye;
	constexpr int always = CALIB_RECOMPUTE_EXTRINSIC | CALIB_FIX_SKEW | CALIB_USE_INTRINSIC_GUESS;
	constexpr int twoTerms = CALIB_FIX_K3 | CALIB_FIX_K4;
	std::optional<LensFit> best;
	const auto consider = [&](int fixed, const cv::Matx33d &guess) {
		checkIn();
		const auto fit = fitModel(views, LensModel::Fisheye, always | fixed, guess);
		if (fit && (!best || fit->error < best->error) && reachesTheEdges(*fit))
			best = fit;
	};
	const cv::Size2d size = views.size;
	for (const double radiansAcross : {2., 3., 4.5}) {
		const double focal = std::max(size.width, size.height) / radiansAcross;
		const cv::Matx33d guess = {focal, 0, (size.width - 1) / 2, 0, focal, (size.height - 1) / 2, 0, 0, 1};
		consider(twoTerms, guess);
		if (!best)
			consider(twoTerms | CALIB_FIX_K2, guess);
	}
	if (best)
		consider(0, cv::Matx33d(best->matrix));
	return best;
}

// The fisheye model fits most ordinary lenses too, so it is chosen only where it is clearly better.
LensFit fitBetterModel(const Observations &views, const std::function<void()> &checkIn)
{
	constexpr double clearlyBetter = 0.85;
	const std::optional<LensFit> pinhole = fitPinhole(views, checkIn), fisheye = fitFisheye(views, checkIn);
	if (fisheye && (!pinhole || fisheye->error < clearlyBetter * pinhole->error))
		return *fisheye;
	if (!pinhole)
		throw CannotTell("no lens fits these views; tilt the board, and move it to each corner of the picture");
	return *pinhole;
}

} // namespace

LensFit calibrateLens(const BoardViews &found, const std::function<void()> &checkIn)
{
	// A view is left out, as blurred or misread, if its error is over both `slightPixels` and this many medians.
	constexpr double mostMedians = 3, slightPixels = 0.5;
	// The error allowed is a part of the diagonal. Boards that are all parallel cannot give the focal length.
	constexpr double mostError = 0.002, leastTiltDegrees = 10;

	Observations all = {{found.rect.width(), found.rect.height()}}, good = all;
	for (const BoardView &view : found.views)
		all.add(view);
	LensFit fit = fitBetterModel(all, checkIn);
	const double worstKept = std::max(mostMedians * medianSize(fit.viewErrors), slightPixels);
	for (size_t i = 0; i < found.views.size(); i++) {
		if (fit.viewErrors[i] <= worstKept)
			good.add(found.views[i]);
	}
	if (good.seen.size() < all.seen.size() && good.seen.size() >= fewestBoardViews)
		fit = fitBetterModel(good, checkIn);

	if (fit.tiltDegrees < leastTiltDegrees)
		throw CannotTell("the chessboard always faced the same way; tilt it in different directions");
	if (fit.error > mostError * std::hypot(fit.size.width, fit.size.height))
		throw CannotTell(fmt::format(
			"the best lens misses the corners by {:.1f} px; keep the board flat, and move it slowly",
			fit.error));
	return fit;
}

} // namespace tintwarp::geometry
