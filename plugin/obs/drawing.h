// Drawing a filter's input and its result. Every call needs the graphics context and a filter that is on a source.
#pragma once

#include "plugin/backend/backend.h"

#include <obs.h>

namespace tintwarp {

// Draws the parts of the input that the plan reads, premultiplied as libobs's own filters have it. An opaque input
// needs no clearing beneath it.
void captureInput(obs_source_t *filter, Texture &texture, ColorSpace space, const Plan &plan, bool opaque);

void drawPicture(const Picture &picture, Size size);

// The input with no filter, as large as fits in `size`.
void drawUntouched(obs_source_t *filter, Size size);

} // namespace tintwarp
