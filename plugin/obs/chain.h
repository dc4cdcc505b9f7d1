// Questions about a filter's place in its source's chain of filters.
#pragma once

#include "plugin/engine/planner.h"

#include <obs.hpp>

#include <vector>

namespace tintwarp {

inline constexpr const char *filterId = "tintwarp_filter";

// From the first to be applied to the last.
std::vector<OBSSource> filtersOf(obs_source_t *parent);

// The nearest filter ahead that draws, or else the parent. Null if the filter is on no source.
obs_source_t *drawnInput(obs_source_t *filter);

// Whether no later filter draws.
bool drawsLast(obs_source_t *filter, obs_source_t *parent);

Size inputSize(obs_source_t *filter);
ColorSpace inputSpace(obs_source_t *filter);
gs_color_space toObs(ColorSpace space);
Size canvasSize();

// Only for telling one source from another.
std::vector<const obs_source_t *> sourcesOnShow();

} // namespace tintwarp
