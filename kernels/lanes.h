// The operations on one pixel whose form differs between a GPU and a CPU, or that cpu/wide.h also has for several.
#pragma once

#include "kernels/vec.h"

#include <concepts>

namespace tintwarp {

// The floor of a number within 2^22 of 0, both as a float and as an integer. On a GPU the integer comes with floorBias
// added (see integerBias), and is kept so: an index made of several can then subtract all their biases at once.
template <class Real> struct Floor {
	LanesOf<Real, uint32_t> biased;
	Real real;

	TW_INLINE LanesOf<Real, int> integer() const;
};

#ifdef __CUDACC__

// A GPU converts between integers and floats at an eighth of its speed, so these add instead. Floats near 1.5 x 2^23
// are one apart: adding that number rounds to an integer, and the sum's bits are that integer plus the number's own
// bits.
inline constexpr float integerBias = 12582912;
inline constexpr uint32_t floorBias = 0x4B400000; // the bits of integerBias

// The floor of `a` times `scale`.
TW_INLINE Floor<float> floorOf(float a, float scale = 1)
{
	const float biased = __fmaf_rd(a, scale, integerBias);
	return {bitCast<uint32_t>(biased), biased - integerBias};
}

// sinf and cosf carry long code for reducing huge angles, which would be inlined in every model. sinpif and cospif
// need none.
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

// Four bytes, lowest first, each times `scale`. A byte put into the low bits of 2^23 (0x4B000000) gives 2^23 plus that
// byte, with no conversion.
TW_INLINE Vec4 unpackBytes(uint32_t bytes, float scale)
{
	const auto channel = [&](int i) {
		return fmaf(bitCast<float>(__byte_perm(bytes, 0x4B000000, 0x7440 + i)), scale, -0x1p23f * scale);
	};
	return {channel(0), channel(1), channel(2), channel(3)};
}

// The nearest bytes to four values, where 1 is 255. Values outside 0 to 1 are clamped.
TW_INLINE uint32_t packBytes(Vec4 a)
{
	const auto channel = [](float value) { return bitCast<uint32_t>(fmaf(saturate(value), 255, integerBias)); };
	return __byte_perm(__byte_perm(channel(a.x), channel(a.y), 0x40), __byte_perm(channel(a.z), channel(a.w), 0x40),
			   0x5410);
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

#else

inline constexpr uint32_t floorBias = 0;

TW_INLINE Floor<float> floorOf(float a, float scale = 1)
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

TW_INLINE Vec4 unpackBytes(uint32_t bytes, float scale)
{
	return Vec4{float(bytes & 255), float(bytes >> 8 & 255), float(bytes >> 16 & 255), float(bytes >> 24)} * scale;
}

TW_INLINE uint32_t packBytes(Vec4 a)
{
	a = saturate(a) * 255 + splat(0.5f);
	return uint32_t(a.x) | uint32_t(a.y) << 8 | uint32_t(a.z) << 16 | uint32_t(a.w) << 24;
}

TW_INLINE float binaryLog(float a)
{
	return log2f(a);
}
TW_INLINE float binaryExp(float a)
{
	return exp2f(a);
}

#endif

template <class Real> TW_INLINE LanesOf<Real, int> Floor<Real>::integer() const
{
	return LanesOf<Real, int>(biased - floorBias);
}

// Pixels that are worked on together may disagree on a condition. These are the forms for one pixel.
template <class T> TW_INLINE T select(bool first, T a, T b)
{
	return first ? a : b;
}
TW_INLINE bool anyOf(bool condition)
{
	return condition;
}
TW_INLINE bool allOf(bool condition)
{
	return condition;
}
// The largest value among the pixels.
TW_INLINE int largestLane(int value)
{
	return value;
}

// Runs a function that takes one pixel's positions, and gives a Vec3, for each pixel.
template <class Function, std::same_as<Vec2>... Each> TW_INLINE Vec3 eachLane(Function function, Each... positions)
{
	return function(positions...);
}

template <class Table> TW_INLINE Vec4 entryAt(const Table &table, int index)
{
	return table[index];
}

// In each channel: `below` where `value` is at most `limit`, else `above`.
template <FourChannels Rgba> TW_INLINE Rgba selectIfAtMost(Rgba value, float limit, Rgba below, Rgba above)
{
	return {select(value.x <= limit, below.x, above.x), select(value.y <= limit, below.y, above.y),
		select(value.z <= limit, below.z, above.z), select(value.w <= limit, below.w, above.w)};
}

template <FourChannels Rgba> TW_INLINE Rgba binaryLog(Rgba a)
{
	return {binaryLog(a.x), binaryLog(a.y), binaryLog(a.z), binaryLog(a.w)};
}
template <FourChannels Rgba> TW_INLINE Rgba binaryExp(Rgba a)
{
	return {binaryExp(a.x), binaryExp(a.y), binaryExp(a.z), binaryExp(a.w)};
}

// Bases must not be negative.
template <class T> TW_INLINE T power(T base, float exponent)
{
	return binaryExp(binaryLog(base) * exponent);
}

} // namespace tintwarp
