// The check that every image passes before its pixels get any memory.
#pragma once

#include "kernels/vec.h"
#include "plugin/formats/io/error.h"
#include "plugin/formats/limits.h"

namespace tintwarp::formats {

inline Size checkedImageSize(int64_t width, int64_t height)
{
	if (width < 1 || height < 1)
		refuse("the image has no pixels");
	if (width > limits::imageSide || height > limits::imageSide || width * height > limits::imagePixels)
		refuse("image size past the limit: {}x{}, where the most is {} pixels and {} a side", width, height,
		       limits::imagePixels, limits::imageSide);
	return {int(width), int(height)};
}

} // namespace tintwarp::formats
