// Cubes that are meant for trilinear interpolation, which a stage cannot ask for.
#pragma once

#include "plugin/formats/lut.h"

namespace tintwarp::formats {

// Splits the cells of the last stage, a cube, until tetrahedral interpolation comes close to trilinear.
// False if it already does, or if the cube is too large to split.
bool refineLastCube(Lut &lut);

} // namespace tintwarp::formats
