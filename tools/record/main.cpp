// tintwarp-record: records a media file, or the demo, through OBS and the filter with no window.
#include "tools/record/child_process.h"
#include "tools/record/demo.h"
#include "tools/record/frame_rate.h"
#include "tools/record/new_file.h"
#include "tools/record/output_file.h"
#include "tools/record/probe.h"
#include "tools/record/stop_signals.h"
#include "tools/record/take.h"
#include "tools/temp_folder.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <util/base.h>
extern "C" {
#include <libavutil/log.h>
}

#include <fstream>

namespace tintwarp {
namespace {

namespace fs = std::filesystem;

constexpr const char *defaultOutput = "tintwarp.mkv";

struct Request {
	std::string media, output, sceneFolder;
	std::vector<std::string> assignments;
	TakeOptions take;
	bool verbose = false;
};

void declareOptions(CLI::App &app, Request &request)
{
	const auto isContainer = [](const std::string &path) -> std::string {
		const fs::path extension = fs::path(path).extension();
		return extension == ".mkv" || extension == ".mp4" || extension == ".mov"
			       ? ""
			       : "the name must end in .mkv, .mp4 or .mov";
	};
	app.add_option("media", request.media, "A video or an image; without one, the demo")->check(CLI::ExistingFile);
	app.add_option("-s,--set", request.assignments, "A filter setting from docs/settings.md; may be repeated")
		->type_name("KEY=VALUE")
		->allow_extra_args(false);
	app.add_option("-o,--output", request.output,
		       "The .mkv, .mp4 or .mov file to write or replace; by default a new tintwarp.mkv")
		->check(isContainer);
	app.add_option("--seconds", request.take.seconds, "How long to record; by default all of a video, or 6")
		->check(CLI::Range(0.1, 86400.0));
	app.add_option("--fps", request.take.fps, "By default a video's own, at its fastest, or 30")
		->check(CLI::Range(1, fastestFps));
	app.add_option("--crf", request.take.quality, "x264's rate factor: lower is better and larger")
		->check(CLI::Range(1, 51))
		->capture_default_str();
	app.add_option("--save-scene", request.sceneFolder,
		       "Record nothing: add an OBS scene collection, Tintwarp.json, to this folder")
		->check(CLI::ExistingDirectory);
	app.add_flag("-v,--verbose", request.verbose, "Show OBS's log");
}

RecordedScene shotFor(const Request &request, const fs::path &demoFolder)
{
	const bool isDemo = request.media.empty();
	RecordedScene shot;
	if (isDemo)
		shot.settings = demoSettings();
	for (const std::string &assignment : request.assignments)
		shot.set(assignment);
	shot.open(isDemo ? writeDemoPicture(demoFolder) : fs::path(request.media));
	return shot;
}

void saveScene(const Request &request)
{
	const fs::path folder = fs::absolute(request.sceneFolder);
	const RecordedScene shot = shotFor(request, folder);
	const fs::path path = createNewFile(folder / "Tintwarp.json");
	const Size canvas = request.take.canvas;
	// OBS tells collections apart by the name inside them, so that is numbered as the file is.
	if (!(std::ofstream(path) << shot.sceneCollection(path.stem(), canvas.width, canvas.height) << '\n'
				  << std::flush))
		throw std::runtime_error("cannot write " + path.string());
	fmt::print("Saved {}\n", path.string());
}

void refuseToReplaceInputs(const RecordedScene &shot, const fs::path &output)
{
	std::error_code absent;
	if (fs::equivalent(output, shot.media, absent))
		throw std::runtime_error("the output would replace the media file");
	for (const auto &[key, value] : shot.settings.items()) {
		if (value.is_string() && fs::equivalent(output, value.get<std::string>(), absent))
			throw std::runtime_error("the output would replace the file in " + key);
	}
}

std::string describeStatus(const nlohmann::json &status)
{
	const std::string message = status.at("message");
	return fmt::format("Back end: {}\n{}", status.at("backend").get<std::string>(),
			   message.empty() ? "" : "Status: " + message + "\n");
}

void record(const Request &request)
{
	holdStopSignals();
	const TempFolder scratch;
	const RecordedScene shot = shotFor(request, scratch.path);
	refuseToReplaceInputs(shot, request.output);
	const OutputFile output(request.output.empty() ? defaultOutput : request.output, !request.output.empty());
	const fs::path draft = output.draftForMuxer();

	const ChildOutcome take = runInChild([&] { return describeStatus(recordTake(shot, request.take, draft)); });
	const bool stopped = stopRequested();
	const std::string error = take.crashed && !stopped ? "OBS crashed; --verbose shows its log" : take.error;
	if (take.result.empty() && countFrames(draft) == 0) {
		output.discard();
		throw std::runtime_error(error.empty() ? "stopped before anything was recorded" : error);
	}
	const fs::path path = stopped || !error.empty() ? output.keepPartial() : output.keepComplete();
	if (!error.empty())
		throw std::runtime_error(fmt::format("{}\nWhat was recorded is in {}", error, path.string()));
	// Unlike fmt::print, printf does not throw when the terminal has gone.
	std::printf("%sRecorded %s\n%s", stopped ? "Stopped early\n" : "", path.c_str(), take.result.c_str());
}

} // namespace
} // namespace tintwarp

int main(int count, char **arguments)
try {
	using namespace tintwarp;
	CLI::App app("Records a video or an image through OBS and the Tintwarp filter, in real time, with no window. "
		     "Ctrl-C stops early and keeps the recording.");
	Request request;
	declareOptions(app, request);
	CLI11_PARSE(app, count, arguments);
	if (!request.verbose) {
		base_set_log_handler([](int, const char *, va_list, void *) {}, nullptr);
		av_log_set_level(AV_LOG_QUIET);
	}
	request.sceneFolder.empty() ? record(request) : saveScene(request);
	return 0;
} catch (const std::exception &error) {
	std::fprintf(stderr, "tintwarp-record: %s\n", error.what());
	return 1;
}
