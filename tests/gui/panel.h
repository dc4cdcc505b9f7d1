// A filter's panel, worked as OBS's properties view works it.
#pragma once

#include "tests/host/filters.h"

#include <memory>
#include <vector>

namespace tintwarp::test {

class Panel {
public:
	explicit Panel(obs_source_t *shown);

	// Throws if there is no such field.
	obs_property_t *operator[](const std::string &name) const;

	// Every field, or with `onlyVisible` those that a user sees, from top to bottom.
	std::vector<obs_property_t *> fields(bool onlyVisible = false) const;
	std::vector<std::string> visibleNames() const;
	std::string label(const std::string &name) const;

	// The HTML that an information field shows beside its label.
	std::string information(const std::string &name) const;

	// Both throw for a field that is hidden. `edit` says whether the panel asked to be rebuilt.
	bool edit(const std::string &name, const Json &value) const;
	void click(const std::string &name) const;

	// A stored value; null if the user has set none.
	Json stored(const std::string &key) const;

private:
	obs_property_t *reachable(const std::string &name) const;

	obs_source_t *filter;
	std::unique_ptr<obs_properties_t, decltype(&obs_properties_destroy)> properties;
};

} // namespace tintwarp::test
