// The part of the source that a tile reads, decoded to linear light once, with the pixels past an edge filled in.
#pragma once

#include "kernels/cpu/source.h"
#include "kernels/cpu/wide_color.h"
#include "kernels/sampling/quad.h"

#include <vector>

namespace tintwarp {

struct StagedSource {
	static constexpr bool convertsAlpha = true;
	const Vec4 *texels;
	Rect rect;
	CentreSnapping snapping;

	// A column or row, as an offset into `texels`: `first` differs from lane to lane, and `further` from tap to
	// tap. Kept apart, the lanes' addresses are worked out once for a whole window.
	struct Line {
		Ints first;
		int further;
	};

	TW_INLINE Line column(Ints x, int further) const { return {x - rect.left, further}; }
	TW_INLINE Line row(Ints y, int further) const
	{
		return {(y - rect.top) * rect.width(), further * rect.width()};
	}
	TW_INLINE Colors texel(Line x, Line y) const
	{
		return entryAt(texels + y.further + x.further, y.first + x.first);
	}
};

TW_INLINE StagedSource tapsOf(const StagedSource &source, TapLimits /*limits*/)
{
	return source;
}

class StagingBuffer {
public:
	// For filters that read from `low` to `high`. The result holds until the next call.
	template <class Format>
	TW_OUTLINE StagedSource fill(const ClampedTaps<HostSource<Format>> taps, Vec2 low, Vec2 high)
	{
		const HostSource<Format> &source = taps.source;
		const Rect rect = {floorToInt(low.x) - 1, floorToInt(low.y) - 1, floorToInt(high.x) + 2,
				   floorToInt(high.y) + 2};
		// All lanes read as many rows as the one that needs most, and give the extra ones no weight.
		if (const size_t needed = size_t(2) * rect.width() * (rect.height() + 1); texels.size() < needed)
			texels.resize(needed, splat(1));

		const bool betweenSides = rect.left >= taps.rect.left && rect.right <= taps.rect.right;
		Vec4 *to = texels.data();
		for (int y = rect.top; y < rect.bottom; y++) {
			const auto *row = taps.row(y);
			// The next tile most likely reads on from here.
			for (int ahead = 0; ahead < rect.width(); ahead += cacheLineBytes / sizeof *row)
				__builtin_prefetch(row + taps.column(rect.right + ahead));
			if (betweenSides) {
				source.decodeRow(row, rect.left, rect.right, to);
				to += rect.width();
			} else {
				for (int x = rect.left; x < rect.right; x++)
					*to++ = source.texel(taps.column(x), row);
			}
		}
		return {texels.data(), rect, source.snapping};
	}

private:
	static constexpr int cacheLineBytes = 64;

	std::vector<Vec4> texels;
};

} // namespace tintwarp
