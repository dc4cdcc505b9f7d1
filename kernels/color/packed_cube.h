// A cube at four bytes an entry, so that a 33-point one fits a GPU's shared memory or first-level cache. It serves
// 8-bit frames only, where its error is at most a fifth of a code.
#pragma once

#include "kernels/color/lut.h"

namespace tintwarp {

// The packed corners of one of a cell's six tetrahedra, in the order of the walk through it.
struct alignas(16) Tetrahedron {
	uint32_t first, second, third, last;
};
inline constexpr int tetrahedraInCell = 6;

// Which of all a cube's tetrahedra holds a colour. The three comparisons cannot all agree, so they count from 1 to 6.
TW_INLINE int tetrahedronOf(CubeCell<float> cell)
{
	return cell.index * tetrahedraInCell + (cell.r >= cell.g ? 0 : -1) + (cell.g > cell.b ? 2 : 0) +
	       (cell.b > cell.r ? 4 : 0);
}

// Red is the top 11 bits, green the next 10 and blue the last 10. Each is read as the mantissa of a float from 1 to 2,
// which takes one or two instructions; `scale` and `bias` restore the values after interpolation.
struct PackedCube {
	const uint32_t *entries;
	// Null, or the entries again, so arranged that a colour needs one read and not four. Outside shared memory,
	// scattered reads are what a look-up costs.
	const Tetrahedron *tetrahedra;
	Vec4 scale, bias;
	// The bits of 1.0f. A GPU instruction can hold only one constant, so with this in a register, one instruction
	// both masks a field and sets its exponent.
	uint32_t one;

	static constexpr int greenShift = 11, redShift = 21;
	static constexpr uint32_t blueMask = 1023, greenMask = blueMask << greenShift;
	// The bit that is left marks a cell that is not to be used, in its first entry; see cuda/baked_grade.h.
	static constexpr uint32_t doubtful = 1024;

	// The widest range of values that may be packed: half a step of 10 bits is then 0.19 of an 8-bit code.
	static constexpr float widestSpread = 1.5f;

	// 127 is the exponent field of 1.0f, and a mantissa has 23 bits. Red and blue are shifted to its top. Green
	// stays two bits lower, which its scale makes up for.
	TW_INLINE Vec4 unpack(uint32_t word) const
	{
		return {bitCast<float>(uint32_t((uint64_t(127) << 32 | word) >> 9)),
			bitCast<float>((word & greenMask) | one), bitCast<float>((word << 13 & blueMask << 13) | one),
			0};
	}

	TW_INLINE Vec4 operator[](int index) const { return unpack(entries[index]); }

	TW_INLINE Vec4 fromTetrahedra(CubeCell<float> cell) const
	{
#ifdef __CUDACC__
		__builtin_assume(__isGlobal(tetrahedra));
#endif
		const Tetrahedron corners = tetrahedra[tetrahedronOf(cell)];
		return mixAlongWalk(cell, unpack(corners.first), unpack(corners.second), unpack(corners.third),
				    unpack(corners.last));
	}

	// The look times `amount`.
	TW_INLINE Vec4 lookUp(int size, CubeCell<float> cell, Interpolation how, float amount) const
	{
		const Vec4 mixed = tetrahedra && how == Interpolation::Tetrahedral
					   ? fromTetrahedra(cell)
					   : interpolate(*this, size, cell, how);
		return mixed * (scale * amount) + bias * amount;
	}

	// The unpacking for values from `low` to `high`, with no entries yet.
	static TW_INLINE PackedCube spanning(float low, float high)
	{
		const Vec4 scale = Vec4{2048.f / 2046, 4096.f / 1023, 1024.f / 1023, 0} * (high - low);
		return {nullptr, nullptr, scale, splat(low) - scale - Vec4{(high - low) / 2046, 0, 0, 0},
			bitCast<uint32_t>(1.f)};
	}

	static TW_INLINE uint32_t pack(Vec4 value, float low, float high)
	{
		const Vec4 unit = saturate((value - splat(low)) * (1 / (high - low)));
		const uint32_t rest = uint32_t(lrintf(unit.y * 1023)) << greenShift | uint32_t(lrintf(unit.z * 1023));
		// Reading red does not mask off green and blue, which add up to a step. So its range starts one step
		// under `low`, and its rounding allows for them.
		return uint32_t(lrintf(unit.x * 2046 + 1 - float(rest) / (1 << redShift))) << redShift | rest;
	}
};

} // namespace tintwarp
