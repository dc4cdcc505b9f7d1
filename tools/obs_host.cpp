#include "tools/obs_host.h"

#include <X11/Xlib.h>
#include <nlohmann/json.hpp>
#include <obs-nix-platform.h>

#include <cstdlib>
#include <stdexcept>

namespace tintwarp {

namespace fs = std::filesystem;

namespace {

void loadModule(const fs::path &binary, const fs::path &data)
{
	obs_module_t *module = nullptr;
	if (obs_open_module(&module, binary.c_str(), data.c_str()) != MODULE_SUCCESS || !obs_init_module(module))
		throw std::runtime_error("cannot load " + binary.string());
}

fs::path chosenOr(const char *variable, const fs::path &usual)
{
	const char *chosen = std::getenv(variable);
	return chosen ? fs::absolute(chosen) : usual;
}

} // namespace

ObsHost::ObsHost(const VideoFormat &video)
{
	XInitThreads();
	display = XOpenDisplay(nullptr);
	obs_set_nix_platform(OBS_NIX_PLATFORM_X11_EGL);
	obs_set_nix_platform_display(display);
	if (!obs_startup("en-US", nullptr, nullptr))
		throw std::runtime_error("libobs did not start; it needs an X display, such as xvfb-run gives");
	resetVideo(video);
	const obs_audio_info audio = {48000, SPEAKERS_STEREO};
	if (!obs_reset_audio(&audio))
		throw std::runtime_error("libobs could not start audio");
	loadModule(chosenOr("TINTWARP_MODULE", programFolder() / "tintwarp.so"), dataFolder());
}

ObsHost::~ObsHost()
{
	obs_shutdown();
	if (display)
		XCloseDisplay(static_cast<Display *>(display));
}

void ObsHost::resetVideo(const VideoFormat &video)
{
	obs_video_info info = {};
	info.graphics_module = TINTWARP_OBS_OPENGL;
	info.fps_num = video.fps;
	info.fps_den = 1;
	info.base_width = info.output_width = video.canvas.width;
	info.base_height = info.output_height = video.canvas.height;
	info.output_format = video.hdr ? VIDEO_FORMAT_P010 : VIDEO_FORMAT_NV12;
	info.colorspace = video.hdr ? VIDEO_CS_2100_PQ : VIDEO_CS_709;
	info.range = VIDEO_RANGE_PARTIAL;
	info.gpu_conversion = true;
	info.scale_type = OBS_SCALE_BICUBIC;
	if (const int code = obs_reset_video(&info); code != OBS_VIDEO_SUCCESS)
		throw std::runtime_error("libobs could not start video (" + std::to_string(code) + ")");
	// OBS's own defaults for SDR white and the HDR peak.
	obs_set_video_levels(300, 1000);
}

void ObsHost::loadStockModule(const std::string &name)
{
	loadModule(fs::path(TINTWARP_OBS_PLUGINS) / (name + ".so"), fs::path(TINTWARP_OBS_DATA) / "obs-plugins" / name);
}

fs::path ObsHost::programFolder()
{
	return fs::read_symlink("/proc/self/exe").parent_path();
}

fs::path ObsHost::dataFolder()
{
	return chosenOr("TINTWARP_DATA", programFolder() / "data");
}

OBSDataAutoRelease toData(const nlohmann::json &settings)
{
	return obs_data_create_from_json(settings.is_null() ? "{}" : settings.dump().c_str());
}

nlohmann::json statusOf(obs_source_t *filter)
{
	calldata_t call = {};
	proc_handler_call(obs_source_get_proc_handler(filter), "get_status", &call);
	const char *text = calldata_string(&call, "json");
	nlohmann::json status = nlohmann::json::parse(text ? text : "{}");
	calldata_free(&call);
	return status;
}

} // namespace tintwarp
