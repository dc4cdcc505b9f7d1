#include "plugin/obs/reporter.h"

#include "plugin/capture/chain.h"
#include "plugin/obs/log.h"

#include <utility>

namespace tintwarp {

void Reporter::updateStatus(const Facts &now)
{
	const Renderer &renderer = now.renderer;
	const std::string backendProblem = renderer.backends.problem(now.inUse), none;
	const bool failed = now.readiness == Readiness::Failed;

	status.errors = now.loader.errors();
	for (const std::string *error :
	     {&now.request.complaint, &renderer.problem(), failed ? &backendProblem : &none}) {
		if (!error->empty())
			status.errors.push_back(*error);
	}
	const ToolState &tool = now.tool;
	if (tool.failed)
		status.errors.push_back(tool.outcome);
	status.tool = tool.running;
	status.toolProgress = tool.progress.part;
	status.toolNote = tool.running ? tool.progress.note : tool.failed ? none : tool.outcome;
	const bool loading =
		tool.running || now.decision.loading || (now.decision.draws == Shown::Picture && renderer.isBehind());
	status.state = loading ? State::Loading : status.errors.empty() ? State::Ready : State::Error;
	status.standingBy =
		!now.needed && (now.readiness == Readiness::Starting || now.readiness == Readiness::Bridged);
	const Backend *backend = status.standingBy ? nullptr : renderer.backend();
	status.backend = backend ? &backend->traits() : nullptr;
	status.report = backend ? backend->report() : BackendReport{};
	status.fallback = backend ? backendProblem : none;
	status.filesLoaded = now.decision.adoptsLatest;
	status.input = now.input;
	const ViewSettings &view = now.request.settings->view;
	const bool oneSide = now.hasPanel && (view.width == 0) != (view.height == 0);
	status.oneSideGiven = oneSide ? Size{view.width, view.height} : Size{};
	status.lutError = now.loader.lutError();
	status.threadMicroseconds =
		mix(status.threadMicroseconds, float(std::exchange(threadNanoseconds, 0)) / 1000, 0.1f);
}

// A fault that comes back after each retry is still one entry.
void Reporter::logOnce(int level, const std::string &problem)
{
	constexpr size_t remembered = 16;
	if (std::ranges::contains(logged, problem))
		return;
	log(level, "{}: {}", nameInLog(source), problem);
	logged.push_back(problem);
	if (logged.size() > remembered)
		logged.erase(logged.begin());
}

// Whatever a slider may have caused waits until the hand has left it, since a rebuild would end the drag.
bool Reporter::panelHasFallenBehind(const Facts &now)
{
	constexpr uint64_t restNanoseconds = 1'500'000'000;
	const uint64_t time = obs_get_video_frame_time();
	if (std::exchange(lastAsked, now.asked) != now.asked)
		askedTime = time;
	if (!now.hasPanel || time - askedTime < restNanoseconds)
		return false;
	const std::string digest = status.digest();
	const bool behind = shared.setOnPanel(digest) != digest;
	// A tool's progress must leave time to press Cancel.
	askedTime = behind ? time : askedTime;
	return behind;
}

void Reporter::report(const Facts &now)
{
	updateStatus(now);
	// Until then there is no source to name.
	if (ownerOf(source)) {
		for (const std::string &error : status.errors)
			logOnce(LOG_WARNING, error);
		if (!status.fallback.empty())
			logOnce(LOG_INFO,
				fmt::format("running on {}, because {}", status.backend->name, status.fallback));
	}

	const Settings &latest = *now.request.settings;
	PanelContent content = {now.inUse.assets,        now.loader.errors(),     latest.camera,
				latest.backend,          latest.source.lensModel, latest.view.projection,
				latest.source.projection};
	if (content != panelContent && (status.state != State::Loading || content.assets != panelContent.assets)) {
		panelContent = std::move(content);
		status.loaded = describeAssets(panelContent.assets);
		panelIsStale = true;
	}
	shared.set(status);
	if (panelHasFallenBehind(now) || (status.state != State::Loading && std::exchange(panelIsStale, false)))
		obs_source_update_properties(source);
}

} // namespace tintwarp
