// The driver's functions with no GPU.
#pragma once

#include "plugin/backend/cuda/driver.h"

namespace tintwarp::test::driver {

const Driver &emulation();

} // namespace tintwarp::test::driver
