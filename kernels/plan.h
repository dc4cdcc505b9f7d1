// What one frame should be, and nothing of how a back end makes it. Plain data that borrows tables in host memory.
#pragma once

#include "kernels/color/edge_blend.h"
#include "kernels/color/grade.h"
#include "kernels/color/pixel.h"
#include "kernels/projection/mapping.h"
#include "kernels/sampling/sampling_kind.h"
#include "kernels/sampling/test_pictures.h"

namespace tintwarp {

struct Plan {
	PixelFormat format; // of both frames
	Size input, output;
	bool resamples; // otherwise each output pixel comes from the same input pixel
	Sampling sampling;
	Pattern pattern; // a test picture, shown in place of the source
	Geometry geometry;
	Grade grade;
	Rect graded; // the part of the output that the grade applies to
	EdgeBlend blend;
	bool dither;
	bool alphaInCodes; // the source multiplied its sRGB codes by alpha, not its light
	float white;       // the stored value of SDR white: 1, except in scRGB
	float rangeGain;   // how far an automatic range moves towards this frame's, from 0 to 1
};

} // namespace tintwarp
