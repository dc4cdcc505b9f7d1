// What is recorded or opened in OBS: one media source with one Tintwarp filter.
#pragma once

#include "tools/record/orientation.h"

#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>

namespace tintwarp {

struct RecordedScene {
	std::filesystem::path media;
	nlohmann::json settings = nlohmann::json::object();
	Orientation orientation;

	// Throws for a video with no picture.
	void open(const std::filesystem::path &file);

	bool isStill() const;

	// Takes "key=value". Throws if the filter has no such key, or would refuse the value.
	void set(const std::string &assignment);

	// The sources, as OBS saves them. The first plays the media, and the last has the filter. They are one source
	// unless the video must be turned or stretched, which a scene of its own then does.
	nlohmann::json sources() const;

	// A scene collection whose one scene fits the filtered source to a canvas of this size.
	nlohmann::json sceneCollection(const std::string &name, int width, int height) const;
};

inline constexpr const char *shotFilterName = "Tintwarp";

} // namespace tintwarp
