// The LUT readers. Each takes a file's bytes, and throws FormatError to refuse them.
#pragma once

#include "plugin/formats/lut.h"

#include <string_view>

namespace tintwarp::formats {

Lut parseCube(std::string_view bytes);
std::string formatCube(int size, const std::vector<Vec4> &entries);

Lut parseLutImage(std::string_view bytes, ImageLayout layout);

// `extension` is one of ocioExtensions().
Lut parseOcioFile(std::string_view bytes, const std::string &extension);

// What the installed OpenColorIO reads, in lower case. Some come twice.
std::vector<std::string> ocioExtensions();

} // namespace tintwarp::formats
