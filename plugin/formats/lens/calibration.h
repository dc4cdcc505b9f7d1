// The parts that every kind of lens file shares. Each refuses values that no camera could have.
#pragma once

#include "plugin/formats/lens.h"
#include "plugin/formats/lens/document.h"

namespace tintwarp::formats {

// No distortion yet.
Calibration fromIntrinsics(double fx, double fy, double cx, double cy, Line line);
Calibration fromCameraMatrix(const Node &matrix);

// Returns the model, which the count of coefficients settles if `named` is Auto and they are more than four.
LensModel readDistortion(const Node &coefficients, LensModel named, Calibration &calibration);

// Refuses, by name, a model that we do not have.
LensModel modelNamed(const Node &name);

// From [width, height], or a map of the two.
Size sizeFrom(const Node &size);
Size sizeFrom(const Node &width, const Node &height);

// An ordinary fixed lens.
LensCamera plainCamera(std::string_view name, LensModel model, Size size, const Calibration &calibration);

// Describes the cameras, as found in a file of the kind named.
LensFile lensFile(std::string_view kind, std::vector<LensCamera> cameras);

} // namespace tintwarp::formats
