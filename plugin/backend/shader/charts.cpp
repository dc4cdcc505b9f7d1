#include "plugin/backend/shader/charts.h"

#include "kernels/glsl/map_layout.h"

#include <algorithm>

namespace tintwarp {

namespace {

// The inverse of texelBeyond in sampling.glsl. Sides 0 and 1 are the left and right.
void bakeBorder(const Camera &source, int chart, int side, Vec4 *grid)
{
	const Rect rect = chartRect(source, chart);
	const auto turned = [&](Vec2 v) { return side < 2 ? v : Vec2{v.y, v.x}; };
	const Vec2 half = turned(Vec2{float(rect.width()), float(rect.height())} * 0.5f);
	for (int i = 0; i < borderRows * borderColumns; i++) {
		const int row = i / borderColumns, column = i % borderColumns;
		const float depth = float(row) / (borderRows - 1), out = 1 + borderGap / half.x + depth * depth;
		const float along =
			(2 * float(column) / (borderColumns - 1) - 1) * std::max(1 - borderInset / half.y, 0.5f);
		const Vec2 unit = turned({side % 2 ? out : -out, along * out});
		const ImagePoint next = acrossEdge(source, pointIn(rect, unit * 0.5f + Vec2{0.5f, 0.5f}), chart);
		grid[i] = {next.pixel.x, next.pixel.y, float(next.chart), 0};
	}
}

} // namespace

// Models do not say how many they have, so this looks all round.
int chartCount(const Camera &camera)
{
	int last = 0;
	for (int longitude = 0; longitude < 24 && camera.edges >= Edges::Faces; longitude++) {
		for (const float slope : {-4.f, -0.3f, 0.3f, 4.f})
			last = std::max(last, project(camera, rayOnCylinder((float(longitude) + 0.5f) * pi / 12, slope))
						      .unchecked.chart);
	}
	return last + 1;
}

ChartLayout chartLayoutOf(const Camera &source)
{
	ChartLayout layout = {source.model};
	for (int chart = 0, count = chartCount(source); chart < count; chart++) {
		const auto [centre, atCentre, rise] = chartGain(source, chart);
		layout.charts.emplace_back(chartRect(source, chart), std::array{centre.x, centre.y, atCentre, rise});
	}
	return layout;
}

std::vector<Vec4> bakeCharts(const Camera &source)
{
	constexpr int gridEntries = borderRows * borderColumns;
	std::vector<Vec4> entries;
	for (int chart = 0; const auto &[rect, gain] : chartLayoutOf(source).charts) {
		entries.resize(size_t(chart) * entriesInChart);
		entries.emplace_back(float(rect.left), float(rect.top), float(rect.right), float(rect.bottom));
		entries.emplace_back(gain[0], gain[1], gain[2], gain[3]);
		for (int side = 0; side < 4 && source.edges == Edges::Faces; side++) {
			entries.resize(entries.size() + gridEntries);
			bakeBorder(source, chart, side, &entries[entries.size() - gridEntries]);
		}
		chart++;
	}
	return entries;
}

} // namespace tintwarp
