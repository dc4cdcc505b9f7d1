// IEEE half-precision numbers, as bit patterns.
#pragma once

#include "kernels/vec.h"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#else
#include <Imath/half.h>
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
TW_INLINE float halfToFloat(uint16_t bits)
{
	return imath_half_to_float(bits);
}
TW_INLINE uint16_t floatToHalf(float value)
{
	return imath_float_to_half(value);
}
#endif

} // namespace tintwarp
