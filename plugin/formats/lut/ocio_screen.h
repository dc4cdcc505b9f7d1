// Faults that OpenColorIO would accept, hang on, or spend unbounded memory on. It reports all others itself.
#pragma once

#include <string_view>

namespace tintwarp::formats {

// Throws FormatError.
void screenForOcio(std::string_view text, std::string_view extension);

} // namespace tintwarp::formats
