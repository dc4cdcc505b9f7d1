// Kalibr's camchain: cam0, cam1 and so on, each with a camera_model, intrinsics [fx fy cx cy], a distortion_model with
// its four coefficients, and a resolution.
#include "plugin/formats/lens/calibration.h"
#include "plugin/formats/lens/readers.h"

#include <algorithm>

namespace tintwarp::formats {

namespace {

bool isCamera(const Node &node)
{
	const std::string key = canonical(node.key);
	return key.size() > 3 && key.starts_with("cam") && key.find_first_not_of("0123456789", 3) == std::string::npos;
}

LensCamera readCamera(const Node &camera)
{
	// Kalibr calls a fisheye a pinhole with equidistant distortion. Its other cameras have other intrinsics.
	const Node &projection = camera.require("camera_model");
	if (canonical(projection.text) != "pinhole")
		refuse(projection.line, "the camera model {} is not supported; only pinhole is",
		       excerpt(projection.text));
	const Node &intrinsics = camera.require("intrinsics");
	const std::vector<double> k = intrinsics.numbers(4);
	Calibration calibration = fromIntrinsics(k[0], k[1], k[2], k[3], intrinsics.line);

	LensModel model = LensModel::Pinhole;
	if (const Node &name = camera.require("distortion_model"); canonical(name.text) != "none") {
		model = modelNamed(name);
		readDistortion(camera.require("distortion_coeffs"), model, calibration);
	}
	return plainCamera(camera.key, model, sizeFrom(camera.require("resolution")), calibration);
}

} // namespace

bool isKalibrChain(const Node &root)
{
	return std::any_of(root.children.begin(), root.children.end(), isCamera);
}

LensFile readKalibrChain(const Node &root)
{
	std::vector<LensCamera> cameras;
	for (const Node &child : root.children)
		if (isCamera(child))
			cameras.push_back(readCamera(child));
	return lensFile("Kalibr camchain", std::move(cameras));
}

} // namespace tintwarp::formats
