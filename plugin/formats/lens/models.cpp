#include "plugin/formats/lens/models.h"

#include "plugin/formats/io/text.h"

namespace tintwarp::formats {

namespace {

// All in canonical form. librealsense projects its modified and inverse Brown-Conrady models as OpenCV does, but for
// adding the small tangential terms after the radial ones.
constexpr std::string_view pinholeNames = "pinhole perspective plumbbob rationalpolynomial radtan radtan8 "
					  "radialtangential opencv opencv5 opencv8 fullopencv "
					  "opencvstandard standard brown brownconrady modifiedbrownconrady "
					  "inversebrownconrady pinholeradtan pinholeradtan8";
constexpr std::string_view fisheyeNames = "fisheye equidistant equi opencvfisheye kannalabrandt kannalabrandt4 "
					  "kannalabrandt8 kb4 pinholeequi pinholeequidistant equidistantcamera";
constexpr std::string_view undistortedNames = "none rectified simplepinhole pinholenodistortion";

// The models that we know of and lack, with what to call them.
constexpr std::pair<std::string_view, std::string_view> foreignModels[] = {
	{"ds doublesphere", "double sphere"},
	{"omni omnidir omnidirectional omniradtan mei ucm xi", "omnidirectional"},
	{"eucm", "extended unified"},
	{"ocam scaramuzza mappingcoefficients taylorcoefficient invpol", "Scaramuzza's omnidirectional"},
	{"fov atan ftheta pinholeatan pinholefov", "field of view"},
	{"thinprismfisheye radtanthinprismfisheye fisheye62 fisheye624", "thin-prism fisheye"},
	{"poly3 poly5 ptlens", "Lensfun"},
	{"radialdivision division", "division"},
	{"equirectangular", "a 360 picture, which needs no lens file"},
};

// Enumerations are often saved with their type's name in front.
std::string bareName(const Element &name)
{
	std::string text = canonical(name.text.substr(name.text.rfind('.') + 1));
	for (const std::string_view prefix : {"rs2", "distortion", "lensmodel"})
		if (text.starts_with(prefix))
			text.erase(0, prefix.size());
	return text;
}

[[noreturn]] void refuseModel(Line line, std::string_view written, std::string_view kind)
{
	refuse(line, "the lens model {}{} is not supported; only OpenCV's pinhole and fisheye are", excerpt(written),
	       kind);
}

void refuseIfForeign(Line line, std::string_view written, std::string_view name)
{
	for (const auto &[names, kind] : foreignModels)
		if (listed(names, name))
			refuseModel(line, written, fmt::format(" ({})", kind));
}

// Auto for a name that we do not know.
LensModel familiarModel(const Element &name)
{
	const std::string bare = bareName(name);
	refuseIfForeign(name.line, name.text, bare);
	if (listed(pinholeNames, bare) || listed(undistortedNames, bare))
		return LensModel::Pinhole;
	return listed(fisheyeNames, bare) ? LensModel::Fisheye : LensModel::Auto;
}

bool flagValue(const Element &flag)
{
	const std::string word = canonical(flag.text);
	if (word == "true" || word == "yes")
		return true;
	return word != "false" && word != "no" && flag.number() != 0;
}

} // namespace

LensModel modelNamed(const Element &name)
{
	const LensModel model = familiarModel(name);
	if (model == LensModel::Auto)
		refuseModel(name.line, name.text, "");
	return model;
}

StatedModel statedModel(const OwnerChain &camera)
{
	StatedModel stated;
	for (const Parameters *owner : camera) {
		for (const Parameter &each : owner->all()) {
			if (each.role != Role::CameraModel && each.role != Role::PossibleModel)
				continue;
			const LensModel model = familiarModel(*each.value);
			stated.unfamiliar |= model == LensModel::Auto && each.role == Role::CameraModel;
			stated.undistorted |=
				each.role == Role::CameraModel && listed(undistortedNames, bareName(*each.value));
			if (stated.model == LensModel::Auto)
				stated.model = model;
		}
	}
	// After the names, which say better what the model is. cv::omnidir's files differ from a pinhole's only by xi.
	for (const Parameters *owner : camera)
		for (const Parameter &each : owner->all())
			if (each.role == Role::ForeignTerm)
				refuseIfForeign(each.value->line, each.value->key, each.name);

	// Kalibr and others call a fisheye a pinhole camera with equidistant distortion, so these prevail.
	if (const Element *name = findInherited(camera, Role::DistortionModel))
		return {modelNamed(*name), listed(undistortedNames, bareName(*name))};
	if (const Element *flag = findInherited(camera, Role::FisheyeFlag))
		return {flagValue(*flag) ? LensModel::Fisheye : LensModel::Pinhole};
	stated.unfamiliar &= stated.model == LensModel::Auto;
	return stated;
}

} // namespace tintwarp::formats
