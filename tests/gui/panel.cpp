#include "tests/gui/panel.h"

#include <algorithm>

namespace tintwarp::test {

namespace {

void collect(obs_properties_t *group, bool onlyVisible, std::vector<obs_property_t *> &found)
{
	for (obs_property_t *field = obs_properties_first(group); field; obs_property_next(&field)) {
		if (onlyVisible && !obs_property_visible(field))
			continue;
		found.push_back(field);
		if (obs_property_get_type(field) == OBS_PROPERTY_GROUP)
			collect(obs_property_group_content(field), onlyVisible, found);
	}
}

// libobs's settings have no lock, so the next step waits until the filter has read them.
void awaitTick(obs_source_t *filter)
{
	statusOf(filter);
}

} // namespace

Panel::Panel(obs_source_t *shown) : filter(shown), properties(obs_source_properties(shown), obs_properties_destroy) {}

obs_property_t *Panel::operator[](const std::string &name) const
{
	obs_property_t *field = obs_properties_get(properties.get(), name.c_str());
	if (!field)
		throw std::runtime_error("the panel has no " + name);
	return field;
}

std::vector<obs_property_t *> Panel::fields(bool onlyVisible) const
{
	std::vector<obs_property_t *> found;
	collect(properties.get(), onlyVisible, found);
	return found;
}

std::vector<std::string> Panel::visibleNames() const
{
	std::vector<std::string> names;
	for (obs_property_t *field : fields(true))
		names.emplace_back(obs_property_name(field));
	return names;
}

std::string Panel::label(const std::string &name) const
{
	const char *text = obs_property_description((*this)[name]);
	return text ? text : "";
}

std::string Panel::information(const std::string &name) const
{
	const char *text = obs_property_long_description(reachable(name));
	return text ? text : "";
}

obs_property_t *Panel::reachable(const std::string &name) const
{
	const std::vector<std::string> names = visibleNames();
	if (std::find(names.begin(), names.end(), name) == names.end())
		throw std::runtime_error(name + " is hidden");
	return (*this)[name];
}

bool Panel::edit(const std::string &name, const Json &value) const
{
	obs_property_t *field = reachable(name);
	change(filter, {{name, value}});
	awaitTick(filter);
	const bool rebuilds = obs_property_modified(field, OBSDataAutoRelease(obs_source_get_settings(filter)));
	awaitTick(filter);
	return rebuilds;
}

void Panel::click(const std::string &name) const
{
	obs_property_button_clicked(reachable(name), filter);
	awaitTick(filter);
}

Json Panel::stored(const std::string &key) const
{
	return storedSettings(filter)[key];
}

} // namespace tintwarp::test
