// Making the text of test files.
#pragma once

#include <string>
#include <string_view>

namespace tintwarp::test {

inline std::string replaced(std::string text, std::string_view from, std::string_view to)
{
	for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
		text.replace(at, from.size(), to);
	return text;
}

inline std::string repeated(std::string_view text, int count)
{
	std::string result;
	while (count-- > 0)
		result += text;
	return result;
}

} // namespace tintwarp::test
