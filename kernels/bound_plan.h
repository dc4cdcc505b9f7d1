// A plan as one back end runs it: with its tables in that back end's memory, and the shortcut that it has chosen.
#pragma once

#include "kernels/color/packed_cube.h"
#include "kernels/plan.h"
#include "kernels/sampling/filters.h"

namespace tintwarp {

// The code that grades a colour. The first two are faster for common plans, and give the same result as General.
enum class GradePath {
	Bypass,     // colours stay as they are
	SingleCube, // one sRGB cube over the whole picture
	General,
};

// A cube in half-precision numbers, as exact as a 16-bit frame. What its scattered reads cost a GPU goes by their size.
struct HalfCube {
	const Linear16F::Pixel *entries;

	TW_INLINE Vec4 operator[](int index) const { return Linear16F::decode(entries[index]); }
};

// The look on the path SingleCube.
struct SingleCube {
	const Vec4 *entries; // what the CPU reads
	PackedCube packed;   // what a GPU reads for an 8-bit frame
	int size;            // entries along each axis
	float amount;
	bool baked;      // it stands for the whole grade, but in its doubtful cells
	HalfCube halves; // what a GPU reads for a 16-bit frame

	// `code` must lie in 0 to 1. A caller that knows the amount to be 1 passes a constant false for `mixes`, which
	// compiles the mix away.
	template <class Format, class Rgba> TW_INLINE Rgba apply(Rgba code, Interpolation how, bool mixes = true) const
	{
		const Rgba look = lookUp<Format>(findCell(code, size), how, mixes ? amount : 1);
		return mixes ? code * (1 - amount) + look : look;
	}

	// The look times `share`.
	template <class Format, class Real>
	TW_INLINE LanesOf<Real, Vec4> lookUp(CubeCell<Real> cell, Interpolation how, float share) const
	{
#ifdef __CUDACC__
		if constexpr (Format::format == PixelFormat::Srgb8)
			return packed.lookUp(size, cell, how, share);
		else
			return interpolate(halves, size, cell, how) * share;
#else
		return interpolate(entries, size, cell, how) * share;
#endif
	}

	// Lets the compiler leave out their code.
	TW_INLINE SingleCube withoutTetrahedra() const
	{
		SingleCube cube = *this;
		cube.packed.tetrahedra = nullptr;
		return cube;
	}

	// Only a GPU's cube is ever baked.
	template <class Rgba> TW_INLINE bool doubts([[maybe_unused]] Rgba code) const
	{
#ifdef __CUDACC__
		return packed.entries[findCell(code, size).index] & PackedCube::doubtful;
#else
		return false;
#endif
	}
};

struct BoundPlan : Plan {
	CentreSnapping snapping;
	GradePath path;
	SingleCube cube;           // set only on that path
	LevelRange *measuredRange; // lasts from frame to frame; null unless the palette's range is automatic
};

// Whether a pixel's position, or a warp map, has a say in what becomes of its graded colour.
TW_INLINE bool shades(const Plan &plan)
{
	return plan.blend.active || plan.dither || plan.geometry.warp.entries;
}

#ifndef __CUDACC__

// Binds a plan where it lies, in host memory, to the general path. A back end goes on from here.
inline BoundPlan bindGeneral(const Plan &plan, LevelRange *measuredRange)
{
	return {plan,
		CentreSnapping::forSource(plan.input),
		GradePath::General,
		{},
		plan.grade.falseColor.automatic ? measuredRange : nullptr};
}

// Whether a grade has any step but its LUTs.
inline bool hasControls(const Grade &grade)
{
	return grade.cameraLog.active || grade.correction.active || grade.tone.active ||
	       grade.falseColor.palette != Palette::Off;
}

inline int stageCount(const Grade &grade)
{
	return grade.input.lut.stageCount + grade.look.lut.stageCount;
}

inline bool gradesEveryPixel(const Plan &plan)
{
	return plan.graded == Rect{0, 0, plan.output.width, plan.output.height};
}

inline bool allowsBypass(const Plan &plan)
{
	return !hasControls(plan.grade) && stageCount(plan.grade) == 0;
}

// The step that the path SingleCube can take, or null. After resampling, that path has only tetrahedral code, and
// without it, none for shading.
inline const LutStep *singleCubeStep(const Plan &plan)
{
	const Grade &grade = plan.grade;
	const LutStep &step = grade.input.lut.stageCount ? grade.input : grade.look;
	const bool single = !hasControls(grade) && stageCount(grade) == 1 && step.lut.stages->kind == StageKind::Cube &&
			    step.expects == Signal::Srgb && step.produces == Signal::Srgb && gradesEveryPixel(plan) &&
			    (plan.resamples ? grade.interpolation == Interpolation::Tetrahedral : !shades(plan));
	return single ? &step : nullptr;
}

#endif

} // namespace tintwarp
