// Plays a shot through headless libobs, in real time, and records it.
#pragma once

#include "kernels/vec.h"
#include "tools/record/recorded_scene.h"

#include <optional>

namespace tintwarp {

struct TakeOptions {
	Size canvas = {1280, 720};     // the size of views that have none of their own
	std::optional<int> fps;        // by default a video's own
	std::optional<double> seconds; // by default all of a video
	int quality = 16;              // x264's rate factor
};

// Stops early if that is requested. Returns the filter's status at the end.
// Throws for unreadable media, or if the filter reports an error.
nlohmann::json recordTake(const RecordedScene &shot, const TakeOptions &options, const std::filesystem::path &file);

} // namespace tintwarp
