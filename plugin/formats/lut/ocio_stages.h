// From OpenColorIO's operations to our stages.
#pragma once

#include "plugin/formats/lut.h"

#include <OpenColorIO/OpenColorIO.h>

namespace tintwarp::formats {

namespace ocio = OCIO_NAMESPACE;

// The description lists the stages, and says "approximated" if any operation had to be baked.
Lut stagesOf(const ocio::Config &config, const ocio::Processor &processor);

} // namespace tintwarp::formats
