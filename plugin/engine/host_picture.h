// A whole frame in host memory, and what its pixels mean.
#pragma once

#include "plugin/engine/planner.h"

#include <vector>

namespace tintwarp {

// How colours were multiplied by alpha.
enum class Alpha {
	Opaque,
	InLight,        // linear light was multiplied
	InCodes,        // sRGB codes were multiplied, and OBS lays the result over others in linear light
	BlendedInCodes, // as InCodes, from a source that knows no linear light and is laid over others in codes too
};

inline bool isInCodes(Alpha alpha)
{
	return alpha == Alpha::InCodes || alpha == Alpha::BlendedInCodes;
}

struct PictureFormat {
	Size size;
	ColorSpace space;
	Alpha alpha;
	bool operator==(const PictureFormat &) const = default;

	PixelFormat pixels() const { return pixelFormatOf(space); }
};

// Premultiplied pixels, top row first.
struct HostPicture {
	PictureFormat format;
	size_t pitch;
	std::vector<unsigned char> bytes;
};

} // namespace tintwarp
