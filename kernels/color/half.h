// IEEE half-precision numbers, as the low 16 bits of a word.
#pragma once

#include "kernels/lanes.h"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

namespace tintwarp {

inline constexpr float largestHalf = 65504;

#ifdef __CUDACC__
TW_INLINE float halfToFloat(uint16_t bits)
{
	return __half2float(__ushort_as_half(bits));
}
TW_INLINE uint16_t floatToHalf(float value)
{
	return __half_as_ushort(__float2half_rn(value));
}
TW_INLINE uint32_t twoHalves(float low, float high)
{
	return bitCast<uint32_t>(__floats2half2_rn(low, high));
}
#else
// Not Imath's, whose header cannot share a file with libobs's. The exponents' biases differ by 112. Infinities and
// NaNs come out as large finite numbers.
template <class Word> TW_INLINE LanesOf<Word, float> halfToFloat(Word half)
{
	const LanesOf<Word, uint32_t> bits(half);
	return bitCast<LanesOf<Word, float>>((bits & 0x8000) << 16 | (bits & 0x7FFF) << 13) * 0x1p112f;
}

// For magnitudes up to largestHalf. Rounds to the nearest, and ties to even. A half's mantissa is 13 bits shorter.
// Below 2^-14 its step is 2^-24, as a float's is just above 0.5, so adding 0.5 does the rounding.
template <class Real> TW_INLINE LanesOf<Real, uint32_t> floatToHalf(Real value)
{
	using Word = LanesOf<Real, uint32_t>;
	const auto bits = bitCast<Word>(fabsf(value));
	const Word normal = (bits - (112 << 23) + 0xFFF + (bits >> 13 & 1)) >> 13;
	const Word subnormal = bitCast<Word>(fabsf(value) + 0.5f) - bitCast<uint32_t>(0.5f);
	return (bitCast<Word>(value) >> 16 & 0x8000) | select(fabsf(value) < 0x1p-14f, subnormal, normal);
}

template <class Real> TW_INLINE LanesOf<Real, uint32_t> twoHalves(Real low, Real high)
{
	return floatToHalf(low) | floatToHalf(high) << 16;
}
#endif

// A NaN becomes 0, and what is too large becomes the largest half.
template <class Real> TW_INLINE LanesOf<Real, uint32_t> twoFiniteHalves(Real low, Real high)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
	uint32_t both;
	asm("cvt.rn.satfinite.f16x2.f32 %0, %1, %2;" : "=r"(both) : "f"(high), "f"(low));
	return both & __heq2_mask(bitCast<__half2>(both), bitCast<__half2>(both));
#else
	const auto finite = [](Real value) TW_INLINE_LAMBDA {
		return minimum(maximum(value, 0), largestHalf) + maximum(minimum(value, 0), -largestHalf);
	};
	return twoHalves(finite(low), finite(high));
#endif
}

} // namespace tintwarp
