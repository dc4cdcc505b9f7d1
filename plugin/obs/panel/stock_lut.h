// Taking over from OBS's own Apply LUT filter.
#pragma once

#include <obs.hpp>

namespace tintwarp {

// OBS's Apply LUT filter on the same source; null if there is none that is on.
OBSSource stockLutFilter(obs_source_t *filter);

// Takes over its file and amount, and turns it off.
void importStockLut(obs_source_t *filter, obs_data_t *data);

} // namespace tintwarp
