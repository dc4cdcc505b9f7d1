// The few operations whose fast form differs between a GPU and a CPU.
#pragma once

#include "kernels/vec.h"

#if !defined(__CUDACC__) && defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace tintwarp {

// The floor of a number within 2^22 of 0. `biased` is that integer plus wholeBias, so that a sum of several can
// drop their biases at once.
struct Whole {
	uint32_t biased;
	float real;

	TW_INLINE int integer() const;
};

#ifdef __CUDACC__

// A GPU converts between integers and floats at an eighth of its speed. Adding 1.5 x 2^23 leaves the integer in the
// bits.
inline constexpr float integerBias = 12582912;
inline constexpr uint32_t wholeBias = 0x4B400000;

// Of `a` times `scale`.
TW_INLINE Whole wholePart(float a, float scale = 1)
{
	const float biased = __fmaf_rd(a, scale, integerBias);
	return {bitCast<uint32_t>(biased), biased - integerBias};
}

// In half turns these need no slow path for huge angles, which would swell every model.
TW_INLINE float sine(float radians)
{
	return sinpif(radians * (1 / pi));
}
TW_INLINE float cosine(float radians)
{
	return cospif(radians * (1 / pi));
}
TW_INLINE float tangent(float radians)
{
	return sine(radians) / cosine(radians);
}

template <class T> TW_INLINE T pick(bool first, T a, T b)
{
	return first ? a : b;
}

// Four bytes, lowest first, each times `scale`.
TW_INLINE Vec4 unpackBytes(uint32_t bytes, float scale)
{
	const auto lane = [&](int i) {
		return fmaf(bitCast<float>(__byte_perm(bytes, 0x4B000000, 0x7440 + i)), scale, -0x1p23f * scale);
	};
	return {lane(0), lane(1), lane(2), lane(3)};
}

// The nearest bytes to four values, where 1 is 255. Values outside 0 to 1 are clamped.
TW_INLINE uint32_t packBytes(Vec4 a)
{
	const auto lane = [](float value) { return bitCast<uint32_t>(fmaf(saturate(value), 255, integerBias)); };
	return __byte_perm(__byte_perm(lane(a.x), lane(a.y), 0x40), __byte_perm(lane(a.z), lane(a.w), 0x40), 0x5410);
}

// In each lane: `below` where `value` is at most `limit`, else `above`.
TW_INLINE Vec4 choose(Vec4 value, float limit, Vec4 below, Vec4 above)
{
	return {value.x <= limit ? below.x : above.x, value.y <= limit ? below.y : above.y,
		value.z <= limit ? below.z : above.z, value.w <= limit ? below.w : above.w};
}

// Flushing denormals saves four instructions around each of these.
TW_INLINE float binaryLog(float a)
{
	asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(a));
	return a;
}

TW_INLINE float binaryExp(float a)
{
	asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(a));
	return a;
}

TW_INLINE Vec4 binaryLog(Vec4 a)
{
	return {binaryLog(a.x), binaryLog(a.y), binaryLog(a.z), binaryLog(a.w)};
}
TW_INLINE Vec4 binaryExp(Vec4 a)
{
	return {binaryExp(a.x), binaryExp(a.y), binaryExp(a.z), binaryExp(a.w)};
}

#else

using IntLanes = int32_t __attribute__((vector_size(16)));

inline constexpr uint32_t wholeBias = 0;

TW_INLINE Whole wholePart(float a, float scale = 1)
{
	const float real = floorf(a * scale);
	return {uint32_t(int(real)), real};
}

TW_INLINE float sine(float radians)
{
	return sinf(radians);
}
TW_INLINE float cosine(float radians)
{
	return cosf(radians);
}
TW_INLINE float tangent(float radians)
{
	return tanf(radians);
}

// With no branch, which a CPU would mispredict on noise.
template <class T> TW_INLINE T pick(bool first, T a, T b)
{
	return bitCast<T>(bitCast<int>(b) ^ (-int(first) & (bitCast<int>(a) ^ bitCast<int>(b))));
}

TW_INLINE Vec4 unpackBytes(uint32_t bytes, float scale)
{
	const IntLanes lanes = (IntLanes{} + int32_t(bytes)) >> IntLanes{0, 8, 16, 24} & 255;
	return Vec4(__builtin_convertvector(lanes, Lanes)) * scale;
}

TW_INLINE uint32_t packBytes(Vec4 a)
{
	const IntLanes lanes = __builtin_convertvector(saturate(a).lanes * 255 + 0.5f, IntLanes);
#ifdef __SSE2__
	const __m128i words = _mm_packs_epi32(bitCast<__m128i>(lanes), bitCast<__m128i>(lanes));
	return _mm_cvtsi128_si32(_mm_packus_epi16(words, words));
#else
	return lanes[0] | lanes[1] << 8 | lanes[2] << 16 | uint32_t(lanes[3]) << 24;
#endif
}

TW_INLINE Vec4 choose(Vec4 value, float limit, Vec4 below, Vec4 above)
{
	return Vec4(value.lanes <= limit ? below.lanes : above.lanes);
}

// The exponent, plus the series for 2 atanh((m - 1) / (m + 1)) = ln m, with the mantissa m near 1.
TW_INLINE Vec4 binaryLog(Vec4 a)
{
	constexpr int32_t rootHalfBits = 0x3F3504F3;
	const IntLanes shifted = (IntLanes(a.lanes) & 0x7FFFFFFF) - rootHalfBits;
	const auto mantissa = Lanes((shifted & 0x7FFFFF) + rootHalfBits);
	const Lanes t = (mantissa - 1) / (mantissa + 1), tt = t * t;
	const Lanes series = t * (2.88539008f + tt * (0.96179669f + tt * (0.57707802f + tt * 0.42264f)));
	return Vec4(__builtin_convertvector(shifted >> 23, Lanes) + series);
}

// The nearest whole power, times Taylor's series for the rest. It stops short of denormals, which are slow.
TW_INLINE Vec4 binaryExp(Vec4 a)
{
	const auto x = lesser(greater(a, splat(-100)), splat(100)).lanes;
	const IntLanes biased = __builtin_convertvector(x + 127.5f, IntLanes);
	const Lanes f = x - __builtin_convertvector(biased - 127, Lanes), ff = f * f;
	const Lanes low = 1 + f * 0.69314718f + ff * (0.24022651f + f * 0.05550411f);
	const Lanes high = 0.00961813f + f * 0.00133336f + ff * 0.00015404f;
	return Vec4((low + ff * ff * high) * Lanes(biased << 23));
}

#endif

TW_INLINE int Whole::integer() const
{
	return int(biased - wholeBias);
}

// Bases must not be negative.
TW_INLINE Vec4 power(Vec4 base, float exponent)
{
	return binaryExp(binaryLog(base) * exponent);
}

} // namespace tintwarp
