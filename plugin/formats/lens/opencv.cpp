// OpenCV calibrations, and ROS's camera_info, which is one with its model named: a 3x3 camera matrix, 4 to 14
// distortion coefficients and perhaps an image size. OpenCV fixes no keys, so these are the ones in common use.
// A stereo file ends each camera's keys in 1 and 2, or in left and right.
#include "plugin/formats/lens/calibration.h"
#include "plugin/formats/lens/readers.h"

namespace tintwarp::formats {

namespace {

constexpr std::string_view matrixKeys[] = {
	"camera_matrix", "intrinsic_matrix", "intrinsics", "intrinsic", "mtx", "K", "M"};
constexpr std::string_view distortionKeys[] = {"distortion_coefficients",
					       "distortion_coeffs",
					       "dist_coeffs",
					       "dist_coeff",
					       "dist_coefs",
					       "distortion",
					       "dist",
					       "D"};

template <class Keys> const Node *findWithSuffix(const Node &root, const Keys &keys, const std::string &suffix)
{
	for (const std::string_view key : keys)
		if (const Node *found = root.find(std::string(key) + suffix))
			return found;
	return nullptr;
}

bool flagValue(const Node &flag)
{
	const std::string word = canonical(flag.text);
	if (word == "true" || word == "yes")
		return true;
	return word != "false" && word != "no" && flag.number() != 0;
}

LensModel namedModel(const Node &root)
{
	// cv::omnidir's files look like a pinhole's but for this key.
	if (const Node *xi = root.find("xi"))
		refuse(xi->line, "the omnidirectional lens model (xi) is not supported");
	if (const Node *name = root.find({"distortion_model", "distortion_type"}))
		return modelNamed(*name);
	if (const Node *flag = root.find({"fisheye_model", "fisheye", "is_fisheye", "use_fisheye"}))
		return flagValue(*flag) ? LensModel::Fisheye : LensModel::Pinhole;
	const Node *name = root.find({"camera_model", "model", "model_type"});
	return name ? modelNamed(*name) : LensModel::Auto;
}

Size imageSize(const Node &root)
{
	const Node *width = root.find({"image_width", "width"}), *height = root.find({"image_height", "height"});
	if (width && height)
		return sizeFrom(*width, *height);
	if (const Node *half = width ? width : height)
		refuse(half->line, "the image size needs both a width and a height");
	const Node *size = root.find({"image_size", "resolution", "camera_resolution", "img_size", "DIM"});
	return size ? sizeFrom(*size) : Size{};
}

} // namespace

LensFile readOpenCvCalibration(const Node &root)
{
	std::vector<LensCamera> cameras;
	for (const std::string suffix : {"", "1", "2", "left", "right"}) {
		const Node *matrix = findWithSuffix(root, matrixKeys, suffix);
		// K1 and K2 are also what files call two distortion coefficients.
		if (!matrix || (!suffix.empty() && matrix->children.empty()))
			continue;
		Calibration calibration = fromCameraMatrix(*matrix);
		const Node *distortion = findWithSuffix(root, distortionKeys, suffix);
		if (!distortion)
			refuse(matrix->line, "{} has no distortion coefficients to go with it", excerpt(matrix->key));
		const LensModel model = readDistortion(*distortion, namedModel(root), calibration);
		const Node *name = root.find("camera_name");
		const std::string stem = name ? name->text : "camera";
		cameras.push_back(plainCamera(suffix.empty() ? stem : fmt::format("{} {}", stem, suffix), model,
					      imageSize(root), calibration));
	}
	if (cameras.empty())
		refuse("not a lens calibration: it has no camera matrix");
	return lensFile(root.find("distortion_model") ? "ROS camera_info" : "OpenCV calibration", std::move(cameras));
}

} // namespace tintwarp::formats
