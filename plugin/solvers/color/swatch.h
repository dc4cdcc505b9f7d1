// The colour of a small part of a frame.
#pragma once

#include "plugin/solvers/solver.h"

namespace tintwarp {

struct Swatch {
	Vec4 code;    // the mean, as straight sRGB codes, which pass 1 in HDR
	float spread; // the standard deviation of the codes
	bool clipped; // much of it has a channel at the top of an SDR signal
};

// The same thing as two cameras see it.
struct SwatchPair {
	Swatch source, reference;
};

// Of the square that reaches `radius` pixels from `centre`. Nothing if that is nearly all transparent or outside the
// frame.
std::optional<Swatch> swatchAt(const Frame &frame, Vec2 centre, float radius);

} // namespace tintwarp
