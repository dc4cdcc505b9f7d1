// One tree for YAML, XML and JSON, so that each kind of lens file is read once whatever its syntax.
#pragma once

#include "plugin/formats/io/error.h"

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tintwarp::formats {

// A value (text), a list (children with no keys) or a map (children with keys). Null has neither.
struct Node {
	std::string key;
	std::string text;
	std::vector<Node> children;
	Line line;

	// The child under the first of `keys` that is there and not null. Case, spaces, _ and - do not count.
	const Node *find(std::initializer_list<std::string_view> keys) const;
	const Node *find(std::string_view wanted) const;
	const Node &require(std::string_view wanted) const;

	double number() const;

	// A list, a list of rows, or an OpenCV or ROS matrix, in reading order.
	std::vector<double> numbers() const;
	std::vector<double> numbers(size_t count) const;
};

// A key or a name, with only what counts in comparing it.
std::string canonical(std::string_view name);

// Holds a tree to the limits on nesting and memory while it is built.
class NodeBudget {
public:
	Node make(std::string_view key, std::string_view text, Line line, int depth);

private:
	size_t spent = 0;
};

Node parseYaml(std::string_view bytes);
Node parseXml(std::string_view bytes);
Node parseJson(std::string_view bytes);

} // namespace tintwarp::formats
