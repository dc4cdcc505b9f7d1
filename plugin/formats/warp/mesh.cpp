// Paul Bourke's warp meshes: the type of picture, then "nx ny", then a row of "x y u v intensity" for each node, x
// changing fastest. In the output, x spans plus and minus the aspect ratio and y runs up from -1 to 1. In the picture,
// u and v run from 0 to 1, v upward. A negative intensity, or u or v out of range, marks a node that is not drawn.
#include "plugin/formats/io/text.h"
#include "plugin/formats/limits.h"
#include "plugin/formats/warp/mesh_raster.h"
#include "plugin/formats/warp/readers.h"

#include <algorithm>

namespace tintwarp::formats {

namespace {

struct PictureType {
	std::string_view name;
	float aspect;
};

// Numbered from 1.
constexpr PictureType pictureTypes[] = {
	{"flat", 0}, {"fisheye", 1}, {"cylindrical", 0}, {"spherical", 2}, {"cubic", 0}};

PictureType readType(RowScanner &rows)
{
	if (!rows.next() || rows.fieldCount() != 1 || !rows.startsWithNumber())
		refuse(rows.line(), "not a warp mesh: it does not start with a type number");
	float type[1];
	rows.read(type);
	if (type[0] < 1 || type[0] > std::size(pictureTypes) || type[0] != std::floor(type[0]))
		refuse(rows.line(), "the mesh type {:g} is not one of 1 to {}", type[0], std::size(pictureTypes));
	return pictureTypes[int(type[0]) - 1];
}

Size readSize(RowScanner &rows)
{
	if (!rows.next())
		refuse("the file is cut off before the mesh's size");
	float sides[2];
	rows.read(sides);
	const auto side = [&](float nodes) {
		return wholeNumber(nodes, 2, limits::meshNodes, "mesh size", rows.line());
	};
	const Size size{side(sides[0]), side(sides[1])};
	wholeNumber(double(size.width) * size.height, 4, limits::meshNodes, "node count", rows.line());
	return size;
}

// Positions are left as the file has them.
std::vector<MeshNode> readNodes(RowScanner &rows, size_t declared)
{
	std::vector<MeshNode> nodes;
	size_t found = 0;
	while (rows.next()) {
		float values[5];
		rows.read(values);
		rows.watchForCut();
		const auto [x, y, u, v, intensity] = values;
		const bool drawn = intensity >= 0 && u == saturate(u) && v == saturate(v);
		// The bound on intensity keeps interpolation finite.
		if (found++ < declared)
			nodes.push_back(
				{{x, y}, {saturate(u), 1 - saturate(v), clamp(intensity, 0.f, 1e6f), float(drawn)}});
	}
	requireRowCount(found, declared);
	return nodes;
}

void normalisePositions(std::vector<MeshNode> &nodes)
{
	float aspect = 0;
	for (const MeshNode &node : nodes)
		aspect = std::max(aspect, std::abs(node.position.x));
	if (aspect == 0)
		refuse("the mesh has no width: every x is 0");
	for (MeshNode &node : nodes)
		node.position = {0.5f + 0.5f * node.position.x / aspect, 0.5f - 0.5f * node.position.y};
}

// The nodes themselves, if they lie evenly over the whole output, whichever corner they start from.
std::optional<WarpMap> asRegularGrid(const Mesh &mesh)
{
	// A quarter of a pixel at 4K, and more than the rounding in a file with four decimals.
	constexpr float tolerance = 6e-5f;
	const auto [width, height] = mesh.size;
	const Vec2 start = mesh.nodes[0].position;
	WarpMap map{mesh.size};
	for (int y = 0; y < height; y++) {
		for (int x = 0; x < width; x++) {
			const MeshNode &node =
				mesh.at(start.x > 0.5f ? width - 1 - x : x, start.y > 0.5f ? height - 1 - y : y);
			const Vec2 even{float(x) / float(width - 1), float(y) / float(height - 1)};
			if (length(node.position - even) > tolerance)
				return std::nullopt;
			map.entries.push_back(node.entry);
		}
	}
	return map;
}

} // namespace

WarpMap parseMesh(std::string_view bytes)
{
	RowScanner rows(textOf(bytes));
	const PictureType type = readType(rows);
	Mesh mesh{readSize(rows)};
	mesh.nodes = readNodes(rows, size_t(mesh.size.width) * mesh.size.height);
	normalisePositions(mesh.nodes);

	std::optional<WarpMap> regular = asRegularGrid(mesh);
	WarpMap map = regular ? std::move(*regular) : rasterise(mesh);
	if (std::none_of(map.entries.begin(), map.entries.end(), [](Vec4 entry) { return entry.w > 0; }))
		refuse("the mesh draws nothing");
	map.nodesOnEdges = true;
	map.pictureAspect = type.aspect;
	map.description = fmt::format("{}x{} mesh for a {} picture", mesh.size.width, mesh.size.height, type.name);
	return map;
}

} // namespace tintwarp::formats
