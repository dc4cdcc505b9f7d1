#include "plugin/formats/lens/calibration.h"

#include "plugin/formats/io/text.h"
#include "plugin/formats/limits.h"

#include <algorithm>

namespace tintwarp::formats {

namespace {

constexpr size_t fisheyeCoefficients = 4;

constexpr std::string_view pinholeNames[] = {"pinhole", "plumb_bob",         "rational_polynomial", "radtan",
					     "opencv",  "radial-tangential", "opencv_standard",     "brown_conrady"};
constexpr std::string_view fisheyeNames[] = {"fisheye", "equidistant", "equi", "opencv_fisheye", "kannala_brandt"};

int sideLength(double pixels, Line line)
{
	return wholeNumber(pixels, 1, limits::imageSide, "image size", line);
}

} // namespace

Calibration fromIntrinsics(double fx, double fy, double cx, double cy, Line line)
{
	if (!std::isnormal(float(fx)) || !std::isnormal(float(fy)) || fx < 0 || fy < 0)
		refuse(line, "the focal lengths must be above 0, not {:g} and {:g}; is the camera calibrated?", fx, fy);
	return {fx, fy, cx, cy};
}

Calibration fromCameraMatrix(const Node &matrix)
{
	const std::vector<double> m = matrix.numbers(9);
	Calibration calibration = fromIntrinsics(m[0], m[4], m[2], m[5], matrix.line);
	if (m[3] != 0 || m[6] != 0 || m[7] != 0 || m[8] != 1)
		refuse(matrix.line, "{} is not of the form [fx s cx, 0 fy cy, 0 0 1]; is it transposed?",
		       excerpt(matrix.key));
	calibration.skew = m[1];
	return calibration;
}

LensModel readDistortion(const Node &coefficients, LensModel named, Calibration &calibration)
{
	const std::vector<double> values = coefficients.numbers();
	if (values.size() < fisheyeCoefficients || values.size() > calibration.coefficients.size())
		refuse(coefficients.line, "{} distortion coefficients where 4 to 14 are expected", values.size());
	// Some tools pad a fisheye's list with zeros.
	if (named == LensModel::Fisheye &&
	    std::any_of(values.begin() + fisheyeCoefficients, values.end(), [](double v) { return v != 0; }))
		refuse(coefficients.line, "{} distortion coefficients where a fisheye has 4", values.size());
	std::copy(values.begin(), values.end(), calibration.coefficients.begin());
	return named == LensModel::Auto && values.size() > fisheyeCoefficients ? LensModel::Pinhole : named;
}

LensModel modelNamed(const Node &name)
{
	const auto matches = [given = canonical(name.text)](std::string_view known) {
		return canonical(known) == given;
	};
	if (std::any_of(std::begin(pinholeNames), std::end(pinholeNames), matches))
		return LensModel::Pinhole;
	if (std::any_of(std::begin(fisheyeNames), std::end(fisheyeNames), matches))
		return LensModel::Fisheye;
	refuse(name.line, "the lens model {} is not supported; only OpenCV's pinhole and fisheye are",
	       excerpt(name.text));
}

Size sizeFrom(const Node &width, const Node &height)
{
	return {sideLength(width.number(), width.line), sideLength(height.number(), height.line)};
}

Size sizeFrom(const Node &size)
{
	const Node *width = size.find({"width", "w"}), *height = size.find({"height", "h"});
	if (width && height)
		return sizeFrom(*width, *height);
	const std::vector<double> sides = size.numbers(2);
	return {sideLength(sides[0], size.line), sideLength(sides[1], size.line)};
}

LensCamera plainCamera(std::string_view name, LensModel model, Size size, const Calibration &calibration)
{
	return {printable(name, 80), model, size, {1, 1}, DigitalLens::None, {calibration}};
}

LensFile lensFile(std::string_view kind, std::vector<LensCamera> cameras)
{
	std::string description(kind);
	const LensCamera &first = cameras.front();
	if (cameras.size() > 1) {
		description += fmt::format(", {} cameras", cameras.size());
	} else {
		if (first.model != LensModel::Auto)
			description += first.model == LensModel::Fisheye ? ", fisheye" : ", pinhole";
		if (first.size.width > 0)
			description += fmt::format(", {}x{}", first.size.width, first.size.height);
		if (first.zoomTable.size() > 1)
			description += fmt::format(", {} zoom steps", first.zoomTable.size());
	}
	return {std::move(cameras), description};
}

} // namespace tintwarp::formats
