// YAML, including OpenCV's, with its "%YAML:1.0" line and its tags.
#include "plugin/formats/io/text.h"
#include "plugin/formats/lens/document.h"
#include "plugin/formats/limits.h"

#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

namespace tintwarp::formats {

namespace {

// An alias is copied at each use, so the budget also ends aliases that multiply or contain themselves.
Node convert(const YAML::Node &source, std::string_view key, int depth, NodeBudget &budget)
{
	Node node = budget.make(key, source.Scalar(), {source.Mark().line + 1}, depth);
	for (const auto &item : source)
		node.children.push_back(source.IsMap() ? convert(item.second, item.first.Scalar(), depth + 1, budget)
						       : convert(item, "", depth + 1, budget));
	return node;
}

} // namespace

Node parseYaml(std::string_view bytes)
{
	std::string text(textOf(bytes));
	// YAML lets a lone CR end a line, but yaml-cpp does not.
	for (size_t i = 0; i < text.size(); i++)
		if (text[i] == '\r' && text[i + 1] != '\n')
			text[i] = '\n';
	try {
		NodeBudget budget;
		return convert(YAML::Load(text), "", 0, budget);
	} catch (const YAML::DeepRecursion &error) {
		refuse(Line{error.mark.line + 1}, "nesting past the limit of {} levels", limits::nesting);
	} catch (const YAML::Exception &error) {
		refuse(Line{error.mark.line + 1}, "not valid YAML, or cut off: {}", printable(error.msg, 80));
	}
}

} // namespace tintwarp::formats
