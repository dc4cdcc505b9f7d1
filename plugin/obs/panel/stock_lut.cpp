#include "plugin/obs/panel/stock_lut.h"

#include "plugin/capture/chain.h"
#include "plugin/obs/panel/sections.h"
#include "plugin/obs/stored_settings.h"

namespace tintwarp {

OBSSource stockLutFilter(obs_source_t *filter)
{
	for (const OBSSource &sibling : filtersOf(obs_filter_get_parent(filter))) {
		if (obs_source_enabled(sibling) && isOneOf(sibling, {"clut_filter"}))
			return sibling;
	}
	return nullptr;
}

void importStockLut(obs_source_t *filter, obs_data_t *data)
{
	const OBSSource stock = stockLutFilter(filter);
	if (!stock)
		return;
	const OBSDataAutoRelease theirs = obs_source_get_settings(stock);
	writeValue(data, "lut_file", readText(theirs, "image_path"));
	writeValue(data, "lut_amount", obs_data_get_double(theirs, "clut_amount"));
	openSection(data, Section::Color);
	obs_source_set_enabled(stock, false);
}

} // namespace tintwarp
