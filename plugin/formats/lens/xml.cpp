// XML as OpenCV writes it: elements are keys, "_" is an item of a list, and text is a list of words.
#include "plugin/formats/io/text.h"
#include "plugin/formats/lens/document.h"

#include <pugixml.hpp>

#include <algorithm>

namespace tintwarp::formats {

namespace {

class XmlConverter {
public:
	explicit XmlConverter(std::string_view source) : text(source) {}

	Node convert(pugi::xml_node element, int depth)
	{
		const std::string_view name = element.name();
		Node node = budget.make(name == "_" ? "" : name, "", lineOf(element), depth);
		for (const pugi::xml_node child : element.children()) {
			if (child.type() == pugi::node_element)
				node.children.push_back(convert(child, depth + 1));
			else
				addWords(node, child.value(), depth + 1);
		}
		if (node.children.size() == 1 && node.children[0].key.empty() && node.children[0].children.empty()) {
			node.text = std::move(node.children[0].text);
			node.children.clear();
		}
		return node;
	}

private:
	void addWords(Node &node, std::string_view words, int depth)
	{
		for (size_t start; (start = words.find_first_not_of(" \t\r\n\"")) != std::string_view::npos;) {
			const bool quoted = start > 0 && words[start - 1] == '"';
			const size_t end =
				std::min(words.find_first_of(quoted ? "\"" : " \t\r\n", start), words.size());
			node.children.push_back(budget.make("", words.substr(start, end - start), node.line, depth));
			words.remove_prefix(std::min(end + 1, words.size()));
		}
	}

	// Elements come in file order, so each count goes on from the last.
	Line lineOf(pugi::xml_node element)
	{
		const size_t offset = std::clamp<ptrdiff_t>(element.offset_debug(), counted, std::ssize(text));
		line.number += lineAt(text.substr(counted), offset - counted).number - 1;
		counted = offset;
		return line;
	}

	std::string_view text;
	size_t counted = 0;
	Line line{1};
	NodeBudget budget;
};

} // namespace

Node parseXml(std::string_view bytes)
{
	const std::string_view text = textOf(bytes);
	pugi::xml_document document;
	const auto result = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
	if (!result)
		refuse(lineAt(text, result.offset), "not valid XML, or cut off: {}", result.description());
	return XmlConverter(text).convert(document.document_element(), 0);
}

} // namespace tintwarp::formats
