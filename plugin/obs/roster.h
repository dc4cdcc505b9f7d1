// All filters, for the work that is done for them together before OBS draws a frame.
#pragma once

#include "plugin/obs/filter.h"

namespace tintwarp {

// From any thread, and with no graphics lock.
void enrol(Filter &filter);

// In the graphics context.
void strikeOff(Filter &filter);

// Prepares every filter, then draws the inputs of those on show and sends them through CUDA in one crossing.
void beforeFrame();

} // namespace tintwarp
