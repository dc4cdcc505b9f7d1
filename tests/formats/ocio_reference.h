// What a LUT file should do, worked out with none of the readers' code.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

namespace tintwarp::test {

// Transforms packed RGB triples in place. The results are not clamped.
using ReferenceLut = std::function<void(std::span<float> rgb)>;

// OpenColorIO's default CPU processor, tetrahedral, with the first correction of a .ccc or .cdl. A .cube that it
// refuses is tried again without its TITLE line. Nothing if it cannot read the file.
std::optional<ReferenceLut> ocioReference(const std::filesystem::path &path);

// A PNG LUT, interpolated tetrahedrally in doubles. It is a Hald image if `hald`, else tiles or a strip. Nothing if
// the file is not a PNG with a cubic number of pixels.
std::optional<ReferenceLut> pngReference(const std::filesystem::path &path, bool hald);

// Either of the above, by extension. A PNG is a Hald image if its name holds "hald".
std::optional<ReferenceLut> lutReference(const std::filesystem::path &path);

} // namespace tintwarp::test
