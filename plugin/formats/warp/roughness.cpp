// Source of the measure: the detail coefficients of the four-point interpolating wavelet of Deslauriers and Dubuc.
#include "plugin/formats/warp.h"

#include <algorithm>

namespace tintwarp {

namespace {

// The most by which `miss(entry, step)` differs from 0, in either coordinate, where `step` moves by `stride` entries
// along a row or a column, and `reach` steps each way lie in the map.
template <class Miss> float largestMiss(const WarpMap &map, int stride, int reach, Miss miss)
{
	const auto [width, height] = map.size;
	const int margin = stride * reach;
	Vec4 most = {};
	const auto add = [&](Vec4 value) { most = maximum(maximum(value, value * -1), most); };
	for (int y = 0; y < height; y += stride) {
		for (int x = 0; x < width; x += stride) {
			const Vec4 *entry = &map.entries[size_t(y) * width + x];
			if (x >= margin && x + margin < width)
				add(miss(entry, stride));
			if (y >= margin && y + margin < height)
				add(miss(entry, ptrdiff_t(stride) * width));
		}
	}
	return std::max(most.x, most.y);
}

} // namespace

float roughnessOf(const WarpMap &map)
{
	const bool onlyMoves =
		std::ranges::all_of(map.entries, [](Vec4 entry) { return entry.z == 1 && entry.w == 1; });
	if (!onlyMoves)
		return INFINITY;
	// Straight lines between entries miss a curve by an eighth of its second difference.
	float sum = largestMiss(map, 1, 1, [](const Vec4 *at, ptrdiff_t step) {
		return (at[-step] - at[0] * 2 + at[step]) * (1.f / 8);
	});
	for (int stride = 1; stride <= coarsestRoughness; stride *= 2) {
		sum += largestMiss(map, stride, 3, [](const Vec4 *at, ptrdiff_t step) {
			return ((at[-step] + at[step]) * 9 - at[-3 * step] - at[3 * step]) * (1.f / 16) - at[0];
		});
	}
	return sum;
}

} // namespace tintwarp
