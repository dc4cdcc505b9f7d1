// The scene collections that every release must open.
#pragma once

#include "tests/host/filters.h"
#include "tests/support/files.h"

namespace tintwarp::test {

inline std::filesystem::path collectionsDir()
{
	return sourceDir() / "tests/obs/collections";
}

// The settings of the first filter in a collection, less its back end.
inline Json firstFilterIn(const std::string &collection)
{
	Json settings = Json::parse(readText(collectionsDir() / collection))["sources"][0]["filters"][0]["settings"];
	settings.erase("backend");
	return settings;
}

} // namespace tintwarp::test
