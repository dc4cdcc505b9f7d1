#include "plugin/backend/shader/position_map.h"

#include "plugin/backend/shader/charts.h"
#include "plugin/backend/shader/probes.h"

#include <algorithm>
#include <array>
#include <optional>

namespace tintwarp {

namespace {

// A patch passes through a grid of these, the Chebyshev-Lobatto points, and its error peaks at the others.
constexpr float gridLines[] = {-1, -0.5f, 0.5f, 1};
constexpr Vec2 checkPoints[] = {{0, 0}, {-1, 0},          {1, 0},         {0, -1},
				{0, 1}, {-0.79f, -0.79f}, {0.79f, 0.79f}, {0.79f, -0.79f}};
constexpr int middleProbe = patchCoefficients;
static_assert(patchCoefficients + std::size(checkPoints) == probeCount);

// In a tile with fewer pixels to a side, working out each costs less than trying a patch.
constexpr int smallestPatch = 3;

// In source pixels; in output pixels, for a model's limit; and as a part of the mix of two charts.
constexpr float positionTolerance = 0.035f, limitTolerance = 0.05f, shareTolerance = 0.004f;

using Values = std::array<Vec4, probeCount>;
using Bicubic4 = std::array<Vec4, patchCoefficients>;

constexpr Vec2 probePoint(int probe)
{
	return probe < patchCoefficients ? Vec2{gridLines[probe % 4], gridLines[probe / 4]}
					 : checkPoints[probe - patchCoefficients];
}

// Turns four values at `gridLines`, `stride` apart, into the coefficients of their cubic, from the lowest power.
void fitCubic(Vec4 *values, int stride)
{
	Vec4 &a = values[0], &b = values[stride], &c = values[2 * stride], &d = values[3 * stride];
	const Vec4 outerSum = d + a, outerRise = d - a, innerSum = c + b, innerRise = c - b;
	a = (innerSum * 4 - outerSum) * (1.f / 6);
	b = (innerRise * 8 - outerRise) * (1.f / 6);
	c = (outerSum - innerSum) * (2.f / 3);
	d = (outerRise - innerRise * 2) * (2.f / 3);
}

Vec4 evaluate(const Bicubic4 &patch, Vec2 at)
{
	Vec4 sum = {};
	for (int row = 3; row >= 0; row--) {
		const Vec4 *c = &patch[4 * row];
		sum = sum * at.y + (c[0] + (c[1] + (c[2] + c[3] * at.x) * at.x) * at.x);
	}
	return sum;
}

// `slope` is source pixels to an output pixel. An error shows more where the source is magnified, and less where the
// filter is many pixels wide.
float toleranceAt(float slope)
{
	return positionTolerance * std::max(std::clamp(slope, 0.25f, 1.f), slope / 4);
}

struct Bounds {
	Vec4 low = splat(INFINITY), high = splat(-INFINITY);

	void include(Vec4 value) { low = minimum(value, low), high = maximum(value, high); }
	Vec4 spread() const { return high - low; }
};

// A position of a source that has poles, as a point of the disc whose centre is the top row (0) or the bottom row (1).
Vec2 aroundPole(Rect source, int pole, Vec2 pixel)
{
	const float angle = (2 * unitIn(source, pixel).x - 1) * pi;
	return Vec2{cosine(angle), sine(angle)} *
	       (pole == 0 ? pixel.y - float(source.top) : float(source.bottom) - pixel.y);
}

// The columns and rows at which a view's own charts meet, midway across any padding.
Point<std::vector<int>> creasesOf(const Camera &view)
{
	Point<std::vector<int>> creases;
	for (int chart = 1, count = chartCount(view); chart < count; chart++) {
		const Rect before = chartRect(view, chart - 1), rect = chartRect(view, chart);
		if (rect.top == before.top)
			creases.x.push_back((before.right + rect.left) / 2);
		else
			creases.y.push_back((before.bottom + rect.top) / 2);
	}
	return creases;
}

std::optional<int> creaseWithin(const std::vector<int> &creases, int low, int high)
{
	const auto found = std::ranges::find_if(creases, [&](int crease) { return crease > low && crease < high; });
	return found == creases.end() ? std::nullopt : std::optional(*found);
}

class Baker {
public:
	explicit Baker(const Geometry &whole)
		: size{whole.view.rect.width(), whole.view.rect.height()},
		  geometry{.frameFromOutput = {{1.f / float(size.width), 0, 0},
					       {0, 1.f / float(size.height), 0},
					       {0, 0, 1}},
			   .view = whole.view,
			   .rotation = whole.rotation,
			   .source = whole.source}
	{
	}

	std::vector<Vec4> bake()
	{
		const int side = rootSize(std::max(size.width, size.height));
		const int across = (size.width - 1) / side + 1, down = (size.height - 1) / side + 1;
		// Enough for a patch in every root and more, so that the list is seldom moved.
		entries.reserve(size_t(across) * down * patchCoefficients * 4);
		entries.resize(size_t(across) * down);
		for (int root = 0; root < across * down; root++) {
			const int left = root % across * side, top = root / across * side;
			bakeNode(root,
				 {left, top, std::min(left + side, size.width), std::min(top + side, size.height)});
		}
		return std::move(entries);
	}

private:
	static Vec4 node(TileKind kind, size_t first = 0, int z = 0, int w = 0)
	{
		return {float(kind), float(first), float(z), float(w)};
	}

	void bakeNode(size_t index, const Rect &tile)
	{
		const std::optional<int> creaseX = creaseWithin(creases.x, tile.left, tile.right),
					 creaseY = creaseWithin(creases.y, tile.top, tile.bottom);
		const int side = std::max(tile.width(), tile.height());
		std::optional<Vec4> leaf;
		if (tile.width() == 0 || tile.height() == 0)
			leaf = node(TileKind::Empty);
		else if (side == 1)
			leaf = bakePixel(pointIn(tile, {0.5f, 0.5f}));
		else if (side >= smallestPatch && !creaseX && !creaseY)
			leaf = bakePatch(tile);
		const size_t children = entries.size();
		const int x = creaseX.value_or((tile.left + tile.right) / 2),
			  y = creaseY.value_or((tile.top + tile.bottom) / 2);
		entries[index] = leaf.value_or(node(TileKind::Split, children, x, y));
		if (leaf)
			return;
		entries.resize(children + 4);
		bakeNode(children, {tile.left, tile.top, x, y});
		bakeNode(children + 1, {x, tile.top, tile.right, y});
		bakeNode(children + 2, {tile.left, y, x, tile.bottom});
		bakeNode(children + 3, {x, y, tile.right, tile.bottom});
	}

	void appendPixel(Vec2 centre, const SoftOptional<SourcePoint> &point)
	{
		entries.emplace_back(point->pixel.x, point->pixel.y, point.margin, point->share);
		for (const Vec2 direction : {Vec2{1, 0}, Vec2{0, 1}}) {
			const Slope slope = slopeAt(geometry, centre, point, direction);
			entries.emplace_back(slope.pixel.x, slope.pixel.y, slope.margins.limit, 0);
		}
	}

	Vec4 bakePixel(Vec2 centre)
	{
		const SoftOptional<SourcePoint> point = locate(geometry, centre, anyChart);
		if (!point)
			return node(TileKind::Empty);
		const size_t first = entries.size();
		appendPixel(centre, point);
		if (point->share < 1) {
			if (const auto other = locate(geometry, centre, overlappingChart(point->chart))) {
				appendPixel(centre, other);
				return node(TileKind::Mixed, first, point->chart, other->chart);
			}
		}
		return node(TileKind::Single, first, point->chart);
	}

	Probes probe(const Rect &tile, int chart) const
	{
		const Vec2 centre = pointIn(tile, {0.5f, 0.5f}),
			   half = {halfSpan(tile.width()), halfSpan(tile.height())};
		PerProbe<float> x, y;
#pragma GCC unroll 24
		for (int i = 0; i < probeCount; i++) {
			x[i] = centre.x + probePoint(i).x * half.x;
			y[i] = centre.y + probePoint(i).y * half.y;
		}
		return locateProbes(geometry, x, y, chart);
	}

	// Whether the tile lies clear of the source's picture, to one side of it.
	bool missesSource(const Probes &probes) const
	{
		const Camera &source = geometry.source;
		if (source.edges != Edges::Outline && source.edges != Edges::Ring)
			return false;
		Bounds beyond;
		for (int i = 0; i < probeCount; i++) {
			if (const Vec2 unit = unitIn(source.rect, {probes.x[i], probes.y[i]}); probes.margin[i] > 0)
				beyond.include({-unit.x, unit.x - 1, -unit.y, unit.y - 1});
		}
		// Between the probes the mapping may bulge, by a part of its spread. Near a flat source's horizon that
		// spread has no bound.
		const Vec4 clear = beyond.low - minimum(beyond.spread() * 0.25f, splat(0.5f));
		return std::isfinite(beyond.low.x) &&
		       (clear.z > 0 || clear.w > 0 || (source.edges == Edges::Outline && (clear.x > 0 || clear.y > 0)));
	}

	// The pole that the tile's middle lies within a quarter of the picture from.
	std::optional<int> nearPole(const Probes &probes) const
	{
		const float down = unitIn(geometry.source.rect, {0, probes.y[middleProbe]}).y;
		return geometry.source.edges == Edges::Sphere && std::abs(down - 0.5f) > 0.25f
			       ? std::optional<int>(down > 0.5f)
			       : std::nullopt;
	}

	// `margins` are those of the probes on their best charts, or null where no limit is near.
	std::optional<Bicubic4> fit(const Rect &tile, const Probes &probes, const Probes *margins,
				    std::optional<int> pole = {}) const
	{
		const Rect source = geometry.source.rect;
		const Vec2 middle = {probes.x[middleProbe], probes.y[middleProbe]};
		const Vec2 origin = pole ? aroundPole(source, *pole, middle) : middle;
		// As sourceStep, whose rounding would be a call.
		const float period = sidesMeet(geometry.source) && !pole ? float(source.width()) : 0;
		Values values;
		Bounds bounds;
		for (int i = 0; i < probeCount; i++) {
			const Vec2 pixel = {probes.x[i], probes.y[i]};
			const Vec2 offset = (pole ? aroundPole(source, *pole, pixel) : pixel) - origin;
			const float turn = offset.x > period / 2 ? period : offset.x < -period / 2 ? -period : 0;
			values[i] = {offset.x - turn, offset.y, margins ? margins->margin[i] : 1, probes.share[i]};
			bounds.include(values[i]);
		}
		Bicubic4 patch;
		std::copy_n(values.begin(), patchCoefficients, patch.begin());
		for (int line = 0; line < 4; line++)
			fitCubic(&patch[4 * line], 1);
		for (int line = 0; line < 4; line++)
			fitCubic(&patch[line], 4);

		const Vec4 slope = bounds.spread() * (1.f / float(std::max(tile.width(), tile.height())));
		// Near a pole, a short way round the disc is a long way along a row.
		const float nearest = length(origin) - length(Vec2{bounds.spread().x, bounds.spread().y}) / 2;
		const float strictness = pole ? std::clamp(nearest * 2 * pi / float(source.width()), 0.2f, 1.f) : 1;
		const Vec4 tolerance = {toleranceAt(slope.x) * strictness, toleranceAt(slope.y) * strictness,
					limitTolerance * slope.z + 1e-6f, shareTolerance};
		TW_UNROLL
		for (int i = patchCoefficients; i < probeCount; i++) {
			const Vec4 miss = evaluate(patch, probePoint(i)) - values[i];
			const Vec4 spare = tolerance - maximum(miss, miss * -1);
			if (!(spare.x >= 0 && spare.y >= 0 && spare.z >= 0 && spare.w >= 0))
				return std::nullopt;
		}
		patch[0] = patch[0] + Vec4{origin.x, origin.y, 0, 0};
		return patch;
	}

	// The second chart that the tile needs: the first again if it needs none, and nothing if it needs more.
	std::optional<int> secondChart(const Probes &probes) const
	{
		const int first = probes.chart[middleProbe];
		int second = first;
		for (int i = 0; i < probeCount && geometry.source.edges >= Edges::Faces; i++) {
			const int own = probes.chart[i];
			for (const int chart : {own, probes.share[i] < 1 ? overlappingChart(own) : own}) {
				if (chart != first && second != first && chart != second)
					return std::nullopt;
				second = chart == first ? second : chart;
			}
		}
		return second;
	}

	// Nothing if the tile must be split.
	std::optional<Vec4> bakePatch(const Rect &tile)
	{
		const Probes best = probe(tile, anyChart);
		float least = INFINITY, most = -INFINITY;
		for (const float margin : best.margin)
			least = minimum(margin, least), most = maximum(margin, most);
		const float bulge = (most - least) / 4;
		if (most + bulge < 0 || missesSource(best))
			return node(TileKind::Empty);
		const Probes *margins = least > bulge ? nullptr : &best;

		const int chart = best.chart[middleProbe];
		const std::optional<int> other = secondChart(best);
		if (!other)
			return std::nullopt;
		const size_t first = entries.size();
		if (other == chart) {
			// Plain positions come first, since they are exact where the view only turns about the poles.
			std::optional<Bicubic4> patch = fit(tile, best, margins);
			const std::optional<int> pole = patch ? std::nullopt : nearPole(best);
			if (pole)
				patch = fit(tile, best, margins, pole);
			if (!patch)
				return std::nullopt;
			entries.insert(entries.end(), patch->begin(), patch->end());
			return node(pole ? TileKind::Polar : TileKind::Single, first, chart, pole.value_or(0));
		}

		const Probes onChart = probe(tile, chart);
		const std::optional<Bicubic4> patch = fit(tile, onChart, margins);
		if (!patch)
			return std::nullopt;
		const Probes onOther = probe(tile, *other);
		const std::optional<Bicubic4> otherPatch = fit(tile, onOther, margins);
		const auto sharesSumTo = [&](float sum) {
			return std::ranges::equal(onChart.share, onOther.share, [&](float a, float b) {
				return std::abs(a + b - sum) < shareTolerance;
			});
		};
		const bool adjacent = geometry.source.edges == Edges::Faces && sharesSumTo(2);
		if (!otherPatch || !(adjacent || sharesSumTo(1)))
			return std::nullopt;
		entries.insert(entries.end(), patch->begin(), patch->end());
		entries.insert(entries.end(), otherPatch->begin(), otherPatch->end());
		return node(adjacent ? TileKind::Adjacent : TileKind::Mixed, first, chart, *other);
	}

	const Size size;
	const Geometry geometry; // whose output is the view's picture
	const Point<std::vector<int>> creases = creasesOf(geometry.view);
	std::vector<Vec4> entries;
};

} // namespace

std::vector<Vec4> bakePositionMap(const Geometry &geometry)
{
	return Baker(geometry).bake();
}

} // namespace tintwarp
