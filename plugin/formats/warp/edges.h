// The outline of what a warp draws.
#pragma once

#include "plugin/formats/warp.h"

namespace tintwarp::formats {

// Gives each undrawn entry beside a drawn one its neighbour's position and intensity. Interpolation across the
// outline would otherwise sweep through the whole picture on its way to a meaningless position.
void padOutline(WarpMap &map);

} // namespace tintwarp::formats
