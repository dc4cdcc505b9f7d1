// Makes cameras of the parameters found in a document: OpenCV's, ROS's, Kalibr's, MATLAB's, ORB-SLAM's and the rest.
// A camera is an owner with a focal length, a centre, and distortion that is not another camera's.
#include "plugin/formats/io/text.h"
#include "plugin/formats/lens/calibration.h"
#include "plugin/formats/lens/distortion.h"
#include "plugin/formats/lens/frame_size.h"
#include "plugin/formats/lens/models.h"
#include "plugin/formats/lens/readers.h"

#include <fmt/ranges.h>

#include <algorithm>

namespace tintwarp::formats {

namespace {

// The first of the values that give an owner's focal length and centre, or null if it lacks them.
const Element *intrinsicsOf(const Parameters &owner)
{
	if (const Element *matrix = owner.find(Role::Matrix))
		return matrix;
	if (!owner.find(Role::CentrePair) && !owner.find(Role::Cx))
		return nullptr;
	const Element *pair = owner.find(Role::FocalPair);
	return pair ? pair : owner.find(Role::Fx);
}

// MATLAB counts pixels from 1, and gives the height first. It is told by how it spells this key.
bool isMatlab(const Parameters &owner)
{
	const Element *radial = owner.find(Role::Radial);
	return radial && radial->key == "RadialDistortion";
}

Calibration fromNamedIntrinsics(const Parameters &owner, Line line)
{
	const auto pairOf = [&](Role both, Role x, Role y) -> std::vector<double> {
		if (const Element *pair = owner.find(both))
			return pair->numbers(2);
		// One focal length serves for both.
		const Element *first = owner.find(x), *second = owner.find(y);
		if (!second && y == Role::Cy)
			refuse(first->line, "{} has no cy to go with it", excerpt(first->key));
		return {first->number(), (second ? second : first)->number()};
	};
	const std::vector<double> focal = pairOf(Role::FocalPair, Role::Fx, Role::Fy);
	const std::vector<double> centre = pairOf(Role::CentrePair, Role::Cx, Role::Cy);
	Calibration calibration = fromIntrinsics(focal[0], focal[1], centre[0], centre[1], line);
	if (const Element *skew = owner.find(Role::Skew))
		calibration.skew = skew->number();
	return calibration;
}

Calibration readIntrinsics(const Parameters &owner)
{
	const Element &first = *intrinsicsOf(owner);
	Calibration calibration =
		owner.find(Role::Matrix) ? fromCameraMatrix(first) : fromNamedIntrinsics(owner, first.line);
	if (isMatlab(owner)) {
		calibration.cx -= 1;
		calibration.cy -= 1;
	}
	// Some programs give fractions of the picture, millimetres, or an offset from its middle. Even a fisheye that
	// sees all round has a focal length of a third of its radius.
	const double nearest = std::min(calibration.cx, calibration.cy);
	if (nearest < 2 || calibration.fx < nearest / 10)
		refuse(first.line,
		       "the focal length {:g} and the centre {:g}, {:g} are not in pixels from the picture's corner",
		       calibration.fx, calibration.cx, calibration.cy);
	return calibration;
}

// Such as [480, 640, 3] or "640x480". 0x0 for anything else.
Size possibleSize(const Element &value)
{
	std::vector<std::string_view> sides = split(value.text, "xX ,()");
	for (const Element &child : value.children)
		sides.push_back(child.text);
	const auto side = [&](size_t i) { return parseNumber(sides[i]).value_or(0); };
	const auto plausible = [](double pixels) { return pixels >= 1 && pixels <= 20000; };
	if (sides.size() < 2 || sides.size() > 3 || !plausible(side(0)) || !plausible(side(1)))
		return {};
	return {int(side(0)), int(side(1))};
}

Size turned(Size size)
{
	return {size.height, size.width};
}

// In the file's order; 0x0 if the owner gives none.
Size statedSize(const Parameters &owner, const Calibration &calibration)
{
	const Element *width = owner.find(Role::Width), *height = owner.find(Role::Height);
	if (const Element *size = owner.find(Role::Size); size && !owner.find(Role::Width, "imagewidth")) {
		// NumPy's shape of a colour picture ends in its channels.
		std::vector<double> sides = size->numbers();
		sides = sides.size() == 3 && sides[2] <= 4 ? sides : size->numbers(2);
		const Size stated = sizeFrom(sides[0], sides[1], size->line);
		return isMatlab(owner) ? turned(stated) : stated;
	}
	if (width && height) {
		// Anything smaller counts a chessboard's corners.
		constexpr double leastSide = 32;
		if (std::min(std::abs(width->number()), std::abs(height->number())) >= leastSide)
			return sizeFrom(width->number(), height->number(), width->line);
	} else if (owner.find(Role::Width, "imagewidth") || owner.find(Role::Height, "imageheight")) {
		refuse((width ? width : height)->line, "the image size needs both a width and a height");
	}
	const Element *other = owner.find(Role::PossibleSize);
	const Size size = other ? possibleSize(*other) : Size{};
	const bool fits =
		size.width > 0 && std::min(offCentre(calibration, size), offCentre(calibration, turned(size))) < 0.3;
	return fits ? size : Size{};
}

// Sets the camera's size, and returns what the status should add to it.
std::string_view settleSize(LensCamera &camera, const OwnerChain &chain, Size calibratedAt)
{
	const Calibration &calibration = camera.zoomTable.front();
	if (calibratedAt.width > 0 && calibratedAt.height > 0) {
		camera.size = calibratedAt;
		return " as set";
	}
	for (auto owner = chain.begin(); owner != chain.end() && camera.size.width == 0; ++owner)
		camera.size = statedSize(**owner, calibration);
	if (camera.size.width == 0) {
		camera.size = likelyFrameSize(calibration);
		camera.sizeAssumed = true;
		return " assumed (the file has no size; the source's own is used if it fits as well)";
	}
	// Further off than a mounted lens is, and than a usable calibration puts it.
	constexpr double suspect = 0.15, farOff = 0.4, atTheEdge = 0.9;
	const double off = offCentre(calibration, camera.size);
	if (off > suspect && offCentre(calibration, turned(camera.size)) < off / 2) {
		camera.size = turned(camera.size);
		return " (the file gives the height first)";
	}
	if (off > atTheEdge)
		refuse("the centre {:g}, {:g} does not fit its size of {}x{}; set the calibration's width and height",
		       calibration.cx, calibration.cy, camera.size.width, camera.size.height);
	return off > farOff ? " (its centre is far from the middle; check that size)" : "";
}

// The nearest owner with distortion, unless that is another camera.
const Parameters *distortionFor(const OwnerChain &chain)
{
	const auto found =
		std::find_if(chain.begin(), chain.end(), [](const Parameters *each) { return hasDistortion(*each); });
	return found == chain.end() || (found != chain.begin() && intrinsicsOf(**found)) ? nullptr : *found;
}

std::string nameOf(const Owner &owner, const Parameters &parameters)
{
	if (const Element *name = parameters.find(Role::Name))
		return name->text;
	return fmt::format("camera{}{}", owner.empty() ? "" : " ", fmt::join(owner, " "));
}

[[noreturn]] void refuseForLackOfCameras(const Element &root, const ParametersByOwner &all)
{
	if (root.key == "lensdatabase")
		refuse("Lensfun's lens models are not supported; only OpenCV's pinhole and fisheye are");
	// A model that we lack has other parameters, and its name is the better message.
	for (const auto &[owner, parameters] : all)
		statedModel({&parameters});
	for (const auto &[owner, parameters] : all)
		if (const Element *first = intrinsicsOf(parameters))
			refuse(first->line, "{} has no distortion coefficients to go with it", excerpt(first->key));
	refuse("not a lens calibration: it has no camera matrix, and no fx, fy, cx and cy");
}

// Names the first few cameras, by the numbers that choose them.
std::string describeAll(const std::vector<LensCamera> &cameras, const std::vector<std::string_view> &sizeNotes)
{
	if (cameras.size() == 1)
		return fmt::format("calibration, {}{}", describe(cameras[0]), sizeNotes[0]);
	constexpr size_t mostNamed = 4;
	std::string text = fmt::format("calibration of {} cameras", cameras.size());
	for (size_t i = 0; i < std::min(cameras.size(), mostNamed); i++)
		text += fmt::format(". {}: {}, {}{}", i, printable(cameras[i].name, 40), describe(cameras[i]),
				    sizeNotes[i]);
	return text;
}

} // namespace

LensFile readCameras(const Element &root, Size calibratedAt)
{
	const ParametersByOwner all = findParameters(root);
	std::vector<LensCamera> cameras;
	std::vector<std::string_view> sizeNotes;
	for (const auto &[owner, parameters] : all) {
		if (!intrinsicsOf(parameters))
			continue;
		const OwnerChain chain = ownerChainOf(all, owner);
		const StatedModel stated = statedModel(chain);
		const Parameters *distortion = distortionFor(chain);
		// With no coefficients to mark it, a camera is told from other matrices by a model of its own.
		const bool named = parameters.find(Role::DistortionModel) || parameters.find(Role::CameraModel);
		if (!distortion && !(stated.undistorted && named))
			continue;
		Calibration calibration = readIntrinsics(parameters);
		const LensModel model = stated.undistorted ? LensModel::Pinhole
							   : readDistortion(*distortion, stated.model, calibration);
		cameras.push_back(plainCamera(nameOf(owner, parameters), stated.unfamiliar ? LensModel::Auto : model,
					      {}, calibration));
		sizeNotes.push_back(settleSize(cameras.back(), chain, calibratedAt));
	}
	if (cameras.empty())
		refuseForLackOfCameras(root, all);
	std::string description = describeAll(cameras, sizeNotes);
	return {std::move(cameras), std::move(description)};
}

} // namespace tintwarp::formats
