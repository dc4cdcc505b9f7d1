#include "plugin/formats/lut/stages.h"

#include "plugin/formats/io/error.h"
#include "plugin/formats/limits.h"

namespace tintwarp::formats {

bool isFinite(Vec4 value)
{
	return std::isfinite(value.x) && std::isfinite(value.y) && std::isfinite(value.z) && std::isfinite(value.w);
}

Vec4 latticeColor(int index, int size)
{
	const auto level = [&](int steps) { return float(steps % size) / float(size - 1); };
	return {level(index), level(index / size), level(index / size / size), 0};
}

bool sameBounds(const Bounds &a, const Bounds &b)
{
	const auto same = [](Vec4 p, Vec4 q) { return p.x == q.x && p.y == q.y && p.z == q.z; };
	return same(a.low, b.low) && same(a.high, b.high);
}

void addMatrix(Lut &lut, const Mat3 &matrix, Vec4 offset, const Bounds &clampTo)
{
	for (const Vec3 row : {matrix.x, matrix.y, matrix.z, rgb(offset), rgb(clampTo.low), rgb(clampTo.high)})
		if (!isFinite({row.x, row.y, row.z, 0}))
			refuse("a matrix or a range has a value that is not a finite number");
	lut.stages.push_back({StageKind::Matrix, 0, 0, matrix, withAlpha(offset, 0), withAlpha(clampTo.low, 0),
			      withAlpha(clampTo.high, 0)});
}

void addRescale(Lut &lut, const Bounds &from, const Bounds &to, const Bounds &clampTo)
{
	if (sameBounds(from, to) && sameBounds(clampTo, {}))
		return;
	const Vec4 before = from.high - from.low, after = to.high - to.low;
	const Vec4 scale{after.x / before.x, after.y / before.y, after.z / before.z, 0};
	addMatrix(lut, {{scale.x, 0, 0}, {0, scale.y, 0}, {0, 0, scale.z}}, to.low - from.low * scale, clampTo);
}

std::span<Vec4> addTable(Lut &lut, StageKind kind, int size)
{
	if (size < 2)
		refuse("a table has fewer than 2 entries");
	const size_t first = lut.table.size(),
		     end = first + (kind == StageKind::Cube ? size_t(size) * size * size : size);
	if (end > limits::tableEntries)
		refuse("size past the limit: its tables need over {} entries in all", limits::tableEntries);
	lut.stages.push_back({kind, size, uint32_t(first)});
	lut.table.resize(end);
	return std::span(lut.table).subspan(first);
}

} // namespace tintwarp::formats
