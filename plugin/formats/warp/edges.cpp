#include "plugin/formats/warp/edges.h"

namespace tintwarp::formats {

void padOutline(WarpMap &map)
{
	// The nearest come first.
	constexpr int neighbours[8][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
	const Rect whole{0, 0, map.size.width, map.size.height};
	const auto at = [&](int x, int y) -> Vec4 & { return map.entries[size_t(y) * whole.right + x]; };
	for (int y = 0; y < whole.bottom; y++) {
		for (int x = 0; x < whole.right; x++) {
			if (at(x, y).w > 0)
				continue;
			for (const auto &[dx, dy] : neighbours) {
				if (whole.holds(x + dx, y + dy) && at(x + dx, y + dy).w > 0) {
					at(x, y) = withAlpha(at(x + dx, y + dy), 0);
					break;
				}
			}
		}
	}
}

} // namespace tintwarp::formats
