// Everything that a back end needs to make one frame. Plain data, passed to a kernel by value.
#pragma once

#include "kernels/color/grade.h"
#include "kernels/color/packed_cube.h"
#include "kernels/color/pixel.h"
#include "kernels/sampling/pattern.h"

namespace tintwarp {

// What follows sampling. The first two are common cases with faster code, and the same result as Full.
enum class Finish {
	Plain,   // nothing
	OneCube, // on an 8-bit frame, one sRGB cube over the whole picture; after resampling, a tetrahedral one
	Full,
};

// The look where the finish is OneCube.
struct OneCube {
	const Vec4 *entries;
	PackedCube packed; // set by a GPU back end
	int size;
	float amount;

	// The look times its amount.
	template <class Real> TW_INLINE Like<Real, Vec4> lookUp(CubeCell<Real> cell, Interpolation how) const
	{
#ifdef __CUDACC__
		return packed.lookUp(size, cell, how, amount);
#else
		return interpolate(entries, size, cell, how) * amount;
#endif
	}
};

// Fades at the picture's edges, for overlapping projectors.
struct EdgeBlend {
	Vec4 widths; // left, top, right and bottom, as parts of the picture
	float exponent;
	bool active;
};

struct Plan {
	PixelFormat format;
	Size input, output;
	bool resamples; // otherwise each output pixel comes from the same input pixel
	Sampling sampling;
	Snap snap;
	Pattern pattern;
	Finish finish;
	OneCube cube;
	Geometry geometry;
	Grade grade;
	Rect graded; // the part of the output that the grade applies to
	EdgeBlend blend;
	bool dither;
	bool alphaInCodes; // the source multiplied its sRGB codes by alpha, not its light
	float white;       // the stored value of SDR white
	float rangeGain;   // how far an automatic range moves towards this frame's, from 0 to 1
};

} // namespace tintwarp
