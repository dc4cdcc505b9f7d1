#include "plugin/obs/roster.h"

namespace tintwarp {

namespace {

struct Roster {
	std::mutex mutex;
	std::vector<Filter *> filters;

	// Used only in the graphics context, in which no filter can be destroyed.
	std::vector<Filter *> present;
	std::vector<std::pair<Filter *, OBSSourceAutoRelease>> early;
};

// Filters may be destroyed after the module is unloaded.
Roster &roster()
{
	static Roster &only = *new Roster;
	return only;
}

} // namespace

void enrol(Filter &filter)
{
	const std::lock_guard lock(roster().mutex);
	roster().filters.push_back(&filter);
}

void strikeOff(Filter &filter)
{
	const std::lock_guard lock(roster().mutex);
	std::erase(roster().filters, &filter);
}

void beforeFrame()
{
	auto &[mutex, filters, present, early] = roster();
	{
		const std::lock_guard lock(mutex);
		present = filters;
	}
	early.clear();
	for (Filter *filter : present) {
		filter->prepare();
		if (OBSSourceAutoRelease parent = filter->earlyParent())
			early.emplace_back(filter, std::move(parent));
	}

	if (early.size() > 1) {
		// Drawing a scene draws the filters inside it, which then cross. So scenes come last.
		for (const bool scenes : {false, true}) {
			for (const auto &[filter, parent] : early) {
				if (bool(obs_source_get_output_flags(parent) & OBS_SOURCE_COMPOSITE) == scenes)
					filter->submitEarly(parent);
			}
		}
		for (const auto &entry : early)
			entry.first->finishEarly();
	}
	early.clear();
}

} // namespace tintwarp
