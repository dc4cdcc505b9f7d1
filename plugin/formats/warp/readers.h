// The warp readers. Each takes a file's bytes, and throws FormatError to refuse them.
#pragma once

#include "plugin/formats/warp.h"

#include <string_view>

namespace tintwarp::formats {

WarpMap parsePngStMap(std::string_view bytes);
WarpMap parseExrStMap(std::string_view bytes);
WarpMap parseMesh(std::string_view bytes);

} // namespace tintwarp::formats
