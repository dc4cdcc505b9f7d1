// libobs with no window: started, with video and audio running and the Tintwarp module loaded.
#pragma once

#include "kernels/vec.h"

#include <nlohmann/json_fwd.hpp>
#include <obs.hpp>

#include <filesystem>
#include <string>

namespace tintwarp {

struct VideoFormat {
	Size canvas = {1920, 1080};
	int fps = 60;
	bool hdr = false;
};

// Needs an X display, which Xvfb can give. Failures throw. Only one may exist at a time.
class ObsHost {
public:
	// Loads $TINTWARP_MODULE with the data folder $TINTWARP_DATA; by default, those beside this program.
	explicit ObsHost(const VideoFormat &video);
	~ObsHost();
	ObsHost(const ObsHost &) = delete;
	ObsHost &operator=(const ObsHost &) = delete;

	static void resetVideo(const VideoFormat &video);

	// One of OBS's own modules, such as "obs-ffmpeg".
	static void loadStockModule(const std::string &name);

	// The folder of the running program.
	static std::filesystem::path programFolder();

	// The data folder that the module is loaded with.
	static std::filesystem::path dataFolder();

private:
	void *display = nullptr;
};

OBSDataAutoRelease toData(const nlohmann::json &settings);

// What a Tintwarp filter's get_status proc gives.
nlohmann::json statusOf(obs_source_t *filter);

} // namespace tintwarp
