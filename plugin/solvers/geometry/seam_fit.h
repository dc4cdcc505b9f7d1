// The settings of a dual fisheye that bring its matches together.
#pragma once

#include "plugin/solvers/geometry/seam_matches.h"
#include "plugin/solvers/least_squares.h"

namespace tintwarp::geometry {

// How far apart a camera shows the two sides of each match, in degrees.
Numbers missesOf(const Camera &camera, const SeamMatches &matches);

// Fits both fields of view, and the back lens's angles and centre, with no seam correction. `rimCentre` is the centre
// of the back lens's circle, in per cent, near which its optical centre is taken to lie.
SourceSettings fitLenses(const DualPicture &picture, SourceSettings source, Vec2 rimCentre, const SeamMatches &matches);

// Fits the correction that takes up what the lenses leave. It stays small where there are no matches.
SeamTerms fitSeamWarp(const DualPicture &picture, SourceSettings source, const SeamMatches &matches,
		      const std::function<void()> &checkIn);

} // namespace tintwarp::geometry
