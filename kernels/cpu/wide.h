// Numbers of several pixels in one SIMD register, with the operations that vec.h and lanes.h give for one pixel.
#pragma once

#include "kernels/lanes.h"

#include <simde/x86/avx.h>

#include <utility>

namespace tintwarp {

#ifdef __AVX2__
inline constexpr int laneCount = 8;
#define TW_SIMD(operation) simde_mm256_##operation
#else
inline constexpr int laneCount = 4;
#define TW_SIMD(operation) simde_mm_##operation
#endif

template <class T> struct RegisterOf {
	using Type __attribute__((vector_size(4 * laneCount))) = T;
};
template <class T> using Register = typename RegisterOf<T>::Type;

// All ones in the lanes where a condition holds.
struct Mask {
	Register<int32_t> lanes;

	friend TW_INLINE Mask operator&&(Mask a, Mask b) { return {a.lanes & b.lanes}; }
	friend TW_INLINE Mask operator||(Mask a, Mask b) { return {a.lanes | b.lanes}; }
	TW_INLINE int bits() const { return TW_SIMD(movemask_ps)(Register<float>(lanes)); }
};

TW_INLINE bool anyOf(Mask condition)
{
	return condition.bits() != 0;
}
TW_INLINE bool allOf(Mask condition)
{
	return condition.bits() == (1 << laneCount) - 1;
}

template <class T> struct Wide {
	Register<T> lanes;

	Wide() = default;
	TW_INLINE Wide(T all) : lanes(all - Register<T>{}) {}
	TW_INLINE Wide(Register<T> each) : lanes(each) {}
	template <class From>
	TW_INLINE explicit Wide(Wide<From> from) : lanes(__builtin_convertvector(from.lanes, Register<T>))
	{
	}

	TW_INLINE Wide &operator+=(Wide other) { return *this = *this + other; }
	TW_INLINE Wide &operator-=(Wide other) { return *this = *this - other; }
	friend TW_INLINE Wide operator-(Wide a) { return -a.lanes; }
	friend TW_INLINE Wide operator<<(Wide a, int bits) { return a.lanes << bits; }
	friend TW_INLINE Wide operator>>(Wide a, int bits) { return a.lanes >> bits; }

	// clang-format off
#define TW_OPERATOR(Result, op) friend TW_INLINE Result operator op(Wide a, Wide b) { return {a.lanes op b.lanes}; }
	TW_OPERATOR(Wide, +) TW_OPERATOR(Wide, -) TW_OPERATOR(Wide, *) TW_OPERATOR(Wide, /)
	TW_OPERATOR(Wide, &) TW_OPERATOR(Wide, |)
	TW_OPERATOR(Mask, <) TW_OPERATOR(Mask, <=) TW_OPERATOR(Mask, ==) TW_OPERATOR(Mask, >=) TW_OPERATOR(Mask, >)
#undef TW_OPERATOR

	// As friends these do not hide the C library's.
	friend TW_INLINE Wide fabsf(Wide a) { return TW_SIMD(andnot_ps)(Wide(-0.f).lanes, a.lanes); }
	friend TW_INLINE Wide sqrtf(Wide a) { return TW_SIMD(sqrt_ps)(a.lanes); }
	// clang-format on
};

using Floats = Wide<float>;
using Ints = Wide<int32_t>;
using Words = Wide<uint32_t>;

template <class T, class Element> struct Rebind<Wide<T>, Element> {
	using Type = Wide<Element>;
};

// Lane i of the result is lane `Choice(i)` of `a` and `b` laid end to end.
template <auto Choice, class T> TW_INLINE Wide<T> shuffle(Wide<T> a, Wide<T> b)
{
	return [&]<int... Lane>(std::integer_sequence<int, Lane...>) TW_INLINE_LAMBDA {
		return __builtin_shufflevector(a.lanes, b.lanes, Choice(Lane)...);
	}(std::make_integer_sequence<int, laneCount>());
}

// 0, 1, 2 and so on.
TW_INLINE Ints laneNumbers()
{
	Ints numbers = 0;
	for (int lane = 0; lane < laneCount; lane++)
		numbers.lanes[lane] = lane;
	return numbers;
}

template <class T> TW_INLINE Wide<T> select(Mask first, Wide<T> a, Wide<T> b)
{
	return first.lanes < 0 ? a.lanes : b.lanes;
}

TW_INLINE int largestLane(Ints values)
{
	int most = values.lanes[0];
	for (int lane = 1; lane < laneCount; lane++)
		most = values.lanes[lane] > most ? values.lanes[lane] : most;
	return most;
}

template <class Function, std::same_as<Point<Floats>>... Each>
TW_INLINE auto eachLane(Function function, Each... positions)
{
	struct {
		Floats x, y, z;
	} all = {};
	for (int lane = 0; lane < laneCount; lane++) {
		const Vec3 one = function(Vec2{positions.x.lanes[lane], positions.y.lanes[lane]}...);
		all.x.lanes[lane] = one.x;
		all.y.lanes[lane] = one.y;
		all.z.lanes[lane] = one.z;
	}
	return all;
}

TW_INLINE Floats minimum(Floats a, Floats b)
{
	return TW_SIMD(min_ps)(a.lanes, b.lanes);
}
TW_INLINE Floats maximum(Floats a, Floats b)
{
	return TW_SIMD(max_ps)(a.lanes, b.lanes);
}
TW_INLINE Floats saturate(Floats a)
{
	return minimum(maximum(a, 0), 1);
}

TW_INLINE Floor<Floats> floorOf(Floats a, float scale = 1)
{
#ifdef __AVX2__
	const Floats real = TW_SIMD(floor_ps)((a * scale).lanes);
#else
	const Floats cut(Ints(a * scale)), real = select(cut > a * scale, cut - 1, cut);
#endif
	return {Words(Ints(real)), real};
}
TW_INLINE Ints floorToInt(Floats a)
{
	return floorOf(a).integer();
}

// The exponent, plus the series for ln m = 2 atanh((m - 1) / (m + 1)) over ln 2. Subtracting the bits of sqrt(1 / 2)
// puts the mantissa m between sqrt(1 / 2) and sqrt(2), where four terms are enough.
TW_INLINE Floats binaryLog(Floats a)
{
	constexpr int32_t rootHalfBits = 0x3F3504F3;
	const Ints shifted = bitCast<Ints>(fabsf(a)) - rootHalfBits;
	const auto mantissa = bitCast<Floats>((shifted & 0x7FFFFF) + rootHalfBits);
	const Floats t = (mantissa - 1) / (mantissa + 1), tt = t * t;
	return Floats(shifted >> 23) + t * (2.88539008f + tt * (0.96179669f + tt * (0.57707802f + tt * 0.42264f)));
}

// The nearest whole power of two, built in a float's exponent (whose bias is 127), times Taylor's series for the rest.
// The clamp keeps clear of denormals, which are slow.
TW_INLINE Floats binaryExp(Floats a)
{
	const Floats x = minimum(maximum(a, -100), 100);
	const Ints biased(x + 127.5f);
	const Floats f = x - Floats(biased - 127), ff = f * f;
	const Floats low = 1 + f * 0.69314718f + ff * (0.24022651f + f * 0.05550411f);
	const Floats high = 0.00961813f + f * 0.00133336f + ff * 0.00015404f;
	return (low + ff * ff * high) * bitCast<Floats>(biased << 23);
}

#undef TW_SIMD

} // namespace tintwarp
