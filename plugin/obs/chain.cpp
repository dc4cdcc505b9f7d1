#include "plugin/obs/chain.h"

#include <algorithm>

namespace tintwarp {

namespace {

// Audio filters and those that work on frames in memory are marked as asynchronous.
bool draws(obs_source_t *filter)
{
	return obs_source_enabled(filter) &&
	       (obs_source_get_output_flags(filter) & OBS_SOURCE_ASYNC_VIDEO) == OBS_SOURCE_VIDEO;
}

constexpr gs_color_space obsSpaces[] = {GS_CS_SRGB, GS_CS_SRGB_16F, GS_CS_709_EXTENDED, GS_CS_709_SCRGB};

} // namespace

std::vector<OBSSource> filtersOf(obs_source_t *parent)
{
	std::vector<OBSSource> filters;
	if (parent)
		obs_source_enum_filters(
			parent,
			[](obs_source_t *, obs_source_t *filter, void *list) {
				static_cast<std::vector<OBSSource> *>(list)->emplace_back(filter);
			},
			&filters);
	return filters;
}

obs_source_t *drawnInput(obs_source_t *filter)
{
	obs_source_t *input = obs_filter_get_target(filter);
	while (input && obs_source_get_type(input) == OBS_SOURCE_TYPE_FILTER && !draws(input))
		input = obs_filter_get_target(input);
	return input;
}

bool drawsLast(obs_source_t *filter, obs_source_t *parent)
{
	obs_source_t *last = nullptr;
	obs_source_enum_filters(
		parent,
		[](obs_source_t *, obs_source_t *each, void *found) {
			if (draws(each))
				*static_cast<obs_source_t **>(found) = each;
		},
		&last);
	return last == filter;
}

Size inputSize(obs_source_t *filter)
{
	obs_source_t *target = obs_filter_get_target(filter);
	return target ? Size{int(obs_source_get_base_width(target)), int(obs_source_get_base_height(target))} : Size{};
}

ColorSpace inputSpace(obs_source_t *filter)
{
	// scRGB is not asked for, but a source may have nothing else.
	obs_source_t *input = drawnInput(filter);
	const gs_color_space space = input ? obs_source_get_color_space(input, 3, obsSpaces) : GS_CS_SRGB;
	return ColorSpace(std::find(std::begin(obsSpaces), std::end(obsSpaces) - 1, space) - obsSpaces);
}

gs_color_space toObs(ColorSpace space)
{
	return obsSpaces[int(space)];
}

Size canvasSize()
{
	obs_video_info video = {};
	return obs_get_video_info(&video) ? Size{int(video.base_width), int(video.base_height)} : Size{1920, 1080};
}

std::vector<const obs_source_t *> sourcesOnShow()
{
	std::vector<const obs_source_t *> shown;
	obs_enum_all_sources(
		[](void *list, obs_source_t *source) {
			if (obs_source_showing(source))
				static_cast<std::vector<const obs_source_t *> *>(list)->push_back(source);
			return true;
		},
		&shown);
	return shown;
}

} // namespace tintwarp
