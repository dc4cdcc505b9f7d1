// Stands in for OBS's interaction window.
#pragma once

#include <obs.hpp>

namespace tintwarp::test {

// Presses the panel's button, and gives the source that OBS was asked to show.
OBSSource openEditor(obs_source_t *filterOrView);

// With the left button.
void pressAt(obs_source_t *editor, int x, int y, bool up = false);
void moveTo(obs_source_t *editor, int x, int y, bool dragging = true);

} // namespace tintwarp::test
