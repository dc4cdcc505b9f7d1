// The log, and the wall that keeps exceptions out of libobs.
#pragma once

#include <fmt/core.h>
#include <util/base.h>

#include <algorithm>
#include <exception>

namespace tintwarp {

// File names and titles stay text: on one line, and never a format string.
template <class... Arguments> void log(int level, fmt::format_string<Arguments...> format, Arguments &&...arguments)
{
	std::string line = fmt::format(format, std::forward<Arguments>(arguments)...);
	std::replace_if(
		line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, ' ');
	blog(level, "[tintwarp] %s", line.c_str());
}

// Gives the result type's empty value if `action` throws.
template <class Action> auto shielded(Action action) noexcept -> decltype(action())
{
	try {
		return action();
	} catch (const std::exception &error) {
		blog(LOG_ERROR, "[tintwarp] %s", error.what());
		return decltype(action())();
	}
}

} // namespace tintwarp
