// IEEE half-precision numbers, as bit patterns.
#pragma once

#include "kernels/vec.h"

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
#else
// Not Imath's, whose header cannot share a file with libobs's. The exponents' biases differ by 112. Infinities and
// NaNs come out as large finite numbers.
TW_INLINE float halfToFloat(uint16_t bits)
{
	return bitCast<float>(uint32_t(bits & 0x8000) << 16 | uint32_t(bits & 0x7FFF) << 13) * 0x1p112f;
}

// For magnitudes up to largestHalf. Rounds to the nearest, and ties to even.
TW_INLINE uint16_t floatToHalf(float value)
{
	const auto bits = bitCast<uint32_t>(fabsf(value));
	const uint32_t normal = (bits - (112 << 23) + 0xFFF + (bits >> 13 & 1)) >> 13;
	const uint32_t subnormal = bitCast<uint32_t>(fabsf(value) + 0.5f) - bitCast<uint32_t>(0.5f);
	return uint16_t((bitCast<uint32_t>(value) >> 16 & 0x8000) | (bits < 113 << 23 ? subnormal : normal));
}
#endif

} // namespace tintwarp
