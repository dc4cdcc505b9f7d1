// Gyroflow's lens profiles: fisheye_params holds a camera matrix and coefficients, measured at calib_dimension, for
// OpenCV's fisheye unless distortion_model says otherwise. A zoom lens repeats them under interpolations, an anamorphic
// one gives its stretch, and digital_lens names a GoPro's in-camera stretch.
#include "plugin/formats/io/text.h"
#include "plugin/formats/lens/calibration.h"
#include "plugin/formats/lens/readers.h"

#include <algorithm>

namespace tintwarp::formats {

namespace {

// Gyroflow writes 0 or null for a factor that is not in use.
double factor(const Node &root, std::string_view key)
{
	const Node *node = root.find(key);
	const double value = node ? node->number() : 0;
	if (value != 0 && (value < 0.01 || value > 100))
		refuse("{} must be from 0.01 to 100, not {:g}", key, value);
	return value == 0 ? 1 : value;
}

DigitalLens digitalLens(const Node &root)
{
	const Node *name = root.find("digital_lens");
	if (!name)
		return DigitalLens::None;
	if (name->text == "gopro_superview")
		return DigitalLens::SuperView;
	if (name->text == "gopro6_superview")
		return DigitalLens::SuperViewHero6;
	if (name->text == "gopro_hyperview")
		return DigitalLens::HyperView;
	refuse("the digital lens {} is not supported", excerpt(name->text));
}

Calibration readParameters(const Node &parameters, LensModel model, double crop, double focalLengthMm)
{
	Calibration calibration = fromCameraMatrix(parameters.require("camera_matrix"));
	readDistortion(parameters.require("distortion_coeffs"), model, calibration);
	calibration.fx /= crop;
	calibration.fy /= crop;
	calibration.focalLengthMm = focalLengthMm;
	return calibration;
}

std::vector<Calibration> readZoomTable(const Node &steps, LensModel model, double crop)
{
	std::vector<Calibration> table;
	for (const Node &step : steps.children) {
		if (step.find("identifier") && !step.find("camera_matrix"))
			refuse("its zoom table refers to other profiles; choose the profile for one focal length");
		// The key is the lens's position, which most cameras report in millimetres.
		const Node *focalLength = step.find("focal_length");
		table.push_back(readParameters(
			step, model, crop, focalLength ? focalLength->number() : finiteNumber(step.key, step.line)));
	}
	std::stable_sort(table.begin(), table.end(),
			 [](const Calibration &a, const Calibration &b) { return a.focalLengthMm < b.focalLengthMm; });
	const auto sameStep = [](const Calibration &a, const Calibration &b) {
		return a.focalLengthMm == b.focalLengthMm;
	};
	table.erase(std::unique(table.begin(), table.end(), sameStep), table.end());
	return table;
}

} // namespace

bool isGyroflowProfile(const Node &root)
{
	return root.find({"fisheye_params", "calib_dimension"}) != nullptr;
}

LensFile readGyroflowProfile(const Node &root)
{
	const Node *modelName = root.find("distortion_model"), *name = root.find("name");
	const Node *focalLength = root.find("focal_length"), *steps = root.find("interpolations");
	const LensModel model = modelName ? modelNamed(*modelName) : LensModel::Fisheye;
	const double crop = factor(root, "crop");

	LensCamera camera = plainCamera(
		name ? name->text : "camera", model, sizeFrom(root.require("calib_dimension")),
		readParameters(root.require("fisheye_params"), model, crop, focalLength ? focalLength->number() : 0));
	camera.stretch = {float(factor(root, "input_horizontal_stretch")),
			  float(factor(root, "input_vertical_stretch"))};
	camera.digitalLens = digitalLens(root);
	if (steps && !steps->children.empty())
		camera.zoomTable = readZoomTable(*steps, model, crop);
	return lensFile("Gyroflow profile", {camera});
}

} // namespace tintwarp::formats
