// Matrices on linear light: between sets of primaries, and between the colours of white.
#pragma once

#include "plugin/engine/matrix.h"

namespace tintwarp {

// CIE 1931 chromaticities. White is D65.
struct Primaries {
	Vec2 red, green, blue;
};

Mat3 rec709From(const Primaries &primaries);

// In Rec. 709, takes a scene under a light of that colour to how it would look at neutralKelvin. A tint above 0 is a
// greener light, and so gives a more magenta picture.
Mat3 whiteBalanceMatrix(float kelvin, float tint);

} // namespace tintwarp
