// Products of small half-precision matrices, which a whole warp works out together. Cards have them from Turing on.
// Source: mma.m16n8k8 and mma.m16n8k16 in NVIDIA's PTX ISA.
//
// The threads form eight teams of four. Of a left matrix, or of the sums, a thread holds two neighbouring entries of
// each of its team's two rows. Of a right matrix, it holds the two matching entries of its team's column.
#pragma once

#include "kernels/cuda/frames.cuh"

namespace tintwarp {

inline constexpr int teamSize = 4, matrixSide = 8;

TW_INLINE int ownTeam()
{
	return ownLane() / teamSize;
}
TW_INLINE int placeInTeam()
{
	return threadIdx.x % teamSize;
}

inline constexpr bool hasTensorCores = __CUDA_ARCH__ >= 750;

#if __CUDA_ARCH__ >= 750

// These two add the product of a 16 by 8 and an 8 by 8 matrix to `sums`.
TW_INLINE void addProduct(__half2 *sums, const __half2 *left, __half2 right)
{
	asm volatile("mma.sync.aligned.m16n8k8.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3}, {%4}, {%0, %1};"
		     : "+r"(reinterpret_cast<uint32_t &>(sums[0])), "+r"(reinterpret_cast<uint32_t &>(sums[1]))
		     : "r"(bitCast<uint32_t>(left[0])), "r"(bitCast<uint32_t>(left[1])), "r"(bitCast<uint32_t>(right)));
}
TW_INLINE void addProduct(Vec2 *sums, const __half2 *left, __half2 right)
{
	asm volatile(
		"mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, {%0, %1, %2, %3};"
		: "+f"(sums[0].x), "+f"(sums[0].y), "+f"(sums[1].x), "+f"(sums[1].y)
		: "r"(bitCast<uint32_t>(left[0])), "r"(bitCast<uint32_t>(left[1])), "r"(bitCast<uint32_t>(right)));
}

// Adds `Count` such products. From Ampere on, one instruction does two.
template <int Count> TW_INLINE void addProducts(__half2 *sums, const __half2 (*left)[2], const __half2 *right)
{
	constexpr int pairs = __CUDA_ARCH__ >= 800 ? Count / 2 : 0;
	TW_UNROLL
	for (int m = 0; m < 2 * pairs; m += 2)
		asm volatile("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3, %4, %5}, {%6, %7}, "
			     "{%0, %1};"
			     : "+r"(reinterpret_cast<uint32_t &>(sums[0])), "+r"(reinterpret_cast<uint32_t &>(sums[1]))
			     : "r"(bitCast<uint32_t>(left[m][0])), "r"(bitCast<uint32_t>(left[m][1])),
			       "r"(bitCast<uint32_t>(left[m + 1][0])), "r"(bitCast<uint32_t>(left[m + 1][1])),
			       "r"(bitCast<uint32_t>(right[m])), "r"(bitCast<uint32_t>(right[m + 1])));
	TW_UNROLL
	for (int m = 2 * pairs; m < Count; m++)
		addProduct(sums, left[m], right[m]);
}

#endif

} // namespace tintwarp
