#include "tools/record/take.h"

#include "tools/obs_host.h"
#include "tools/record/probe.h"
#include "tools/record/recording.h"
#include "tools/record/stop_signals.h"

#include <fmt/format.h>
#include <util/platform.h>

#include <unistd.h>

#include <algorithm>

namespace tintwarp {

namespace {

constexpr double stillSeconds = 6, patienceSeconds = 30;

double now()
{
	return double(os_gettime_ns()) / 1e9;
}

template <class Condition> void waitFor(const std::string &what, Condition met)
{
	for (const double limit = now() + patienceSeconds; !met(); os_sleep_ms(5)) {
		if (stopRequested())
			throw std::runtime_error("stopped before the recording began");
		if (now() > limit)
			throw std::runtime_error("gave up waiting for " + what);
	}
}

nlohmann::json checkedStatus(obs_source_t *filter)
{
	nlohmann::json status = statusOf(filter);
	if (status.at("state") == "error")
		throw std::runtime_error(status.at("message").get<std::string>());
	return status;
}

double secondsOf(obs_source_t *video)
{
	return double(obs_source_media_get_duration(video)) / 1000;
}

FrameRate rateOf(const RecordedScene &shot, const TakeOptions &options)
{
	if (options.fps)
		return {*options.fps};
	return shot.isStill() ? FrameRate{}
			      : recordingRate(probeTiming(shot.media, options.seconds.value_or(INFINITY)));
}

// Keeps the rest of the host's video format.
void setCanvas(Size size, FrameRate rate)
{
	obs_video_info video = {};
	obs_get_video_info(&video);
	video.base_width = video.output_width = size.width;
	video.base_height = video.output_height = size.height;
	video.fps_num = rate.frames;
	video.fps_den = rate.seconds;
	if (obs_reset_video(&video) != OBS_VIDEO_SUCCESS)
		throw std::runtime_error(fmt::format("OBS cannot record a picture of {}x{}", size.width, size.height));
}

std::vector<OBSSourceAutoRelease> loadSources(const RecordedScene &shot)
{
	std::vector<OBSSourceAutoRelease> sources;
	for (const nlohmann::json &saved : shot.sources()) {
		sources.emplace_back(obs_load_source(toData(saved)));
		// A scene finds its items here.
		obs_source_load(sources.back());
	}
	return sources;
}

// libobs frees its audio before its sources, and a video that is still playing then crashes.
struct OffAirAtExit {
	~OffAirAtExit()
	{
		obs_set_output_source(0, nullptr);
		obs_wait_for_destroy_queue();
	}
};

// Draws a source without putting it on air, where a video would start to play.
class Rehearsal {
public:
	explicit Rehearsal(obs_source_t *shown) : source(shown)
	{
		obs_source_inc_showing(source);
		obs_add_main_render_callback(draw, source);
	}
	~Rehearsal()
	{
		obs_remove_main_render_callback(draw, source);
		obs_source_dec_showing(source);
	}
	Rehearsal(const Rehearsal &) = delete;
	Rehearsal &operator=(const Rehearsal &) = delete;

private:
	static void draw(void *data, uint32_t /*width*/, uint32_t /*height*/)
	{
		if (auto *shown = static_cast<obs_source_t *>(data); !obs_source_active(shown))
			obs_source_video_render(shown);
	}

	obs_source_t *source;
};

void showFirstFrame(const RecordedScene &shot, obs_source_t *source)
{
	waitFor("a picture from " + shot.media.string(), [&] {
		obs_source_show_preloaded_video(source);
		if (obs_source_get_base_width(source) > 0)
			return true;
		if (shot.isStill() || obs_source_media_get_state(source) == OBS_MEDIA_STATE_ENDED)
			throw std::runtime_error(shot.media.string() + " holds no picture that OBS can read");
		return false;
	});
}

double lengthOf(const RecordedScene &shot, obs_source_t *source, std::optional<double> asked)
{
	if (shot.isStill())
		return asked.value_or(stillSeconds);
	const double whole = secondsOf(source);
	if (whole <= 0 && !asked)
		throw std::runtime_error(shot.media.string() + " does not say how long it is; give --seconds");
	return whole > 0 ? std::min(whole, asked.value_or(whole)) : *asked;
}

// libobs would rescale any other size, so the picture is padded to one.
Size encodable(obs_source_t *source)
{
	return {int(obs_source_get_width(source) + 3) / 4 * 4, int(obs_source_get_height(source) + 1) / 2 * 2};
}

// One line that is redrawn on a terminal, and a line a second elsewhere. Unlike fmt::print, fprintf does not
// throw when the terminal has gone.
void showProgress(double done, double total)
{
	std::fprintf(stderr, "Recording: %.0f of %.0f s%c", done, std::ceil(total),
		     isatty(STDERR_FILENO) ? '\r' : '\n');
}

} // namespace

nlohmann::json recordTake(const RecordedScene &shot, const TakeOptions &options, const std::filesystem::path &file)
{
	const ObsHost host({options.canvas, FrameRate{}.frames});
	const OffAirAtExit offAir;
	for (const char *module : {"image-source", "obs-ffmpeg", "obs-x264"})
		ObsHost::loadStockModule(module);
	const std::vector<OBSSourceAutoRelease> sources = loadSources(shot);
	obs_source_t *media = sources.front(), *source = sources.back();
	const OBSSourceAutoRelease filter = obs_source_get_filter_by_name(source, shotFilterName);
	const auto isReady = [&] { return checkedStatus(filter).at("state") == "ready"; };
	const Rehearsal rehearsal(source);
	showFirstFrame(shot, media);
	waitFor("the filter", isReady);

	setCanvas(encodable(source), rateOf(shot, options));
	waitFor("the filter", isReady);

	const double total = lengthOf(shot, media, options.seconds);
	Recording recording(file, options.quality);
	obs_set_output_source(0, source);
	const double start = now();
	for (double elapsed = 0, shown = 0; elapsed < total && !stopRequested(); elapsed = now() - start) {
		if (elapsed >= shown)
			showProgress(shown++, total);
		recording.check();
		os_sleep_ms(5);
	}
	recording.finish();
	return checkedStatus(filter);
}

} // namespace tintwarp
