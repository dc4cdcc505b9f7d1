#include "plugin/obs/bulletin.h"

#include "plugin/obs/log.h"

namespace tintwarp {

void Bulletin::post(Setup setup)
{
	const std::lock_guard lock(mutex);
	std::swap(shown, setup);
}

Setup Bulletin::setup() const
{
	const std::lock_guard lock(mutex);
	return shown;
}

void Bulletin::post(obs_source_t *filter, const Status &status)
{
	// A fault that comes back after each retry is still one entry.
	constexpr size_t remembered = 16;
	const auto logOnce = [&](int level, const char *lead, const std::string &problem) {
		if (problem.empty() || std::find(logged.begin(), logged.end(), problem) != logged.end())
			return;
		const char *name = obs_source_get_name(filter);
		log(level, "'{}': {}{}", name ? name : "", lead, problem);
		logged.push_back(problem);
		if (logged.size() > remembered)
			logged.erase(logged.begin());
	};
	for (const std::string &error : status.errors)
		logOnce(LOG_WARNING, "", error);
	logOnce(LOG_INFO, "using the CPU, because ", status.fallback);

	const std::lock_guard lock(mutex);
	latest = status;
	posts++;
	posted.notify_all();
}

Status Bulletin::currentStatus() const
{
	std::unique_lock lock(mutex);
	// The tick under way may have missed the caller's settings. Video may also be stopped, hence the limit.
	if (!obs_in_task_thread(OBS_TASK_GRAPHICS) && !gs_get_context())
		posted.wait_for(lock, std::chrono::seconds(2), [this, before = posts] { return posts >= before + 2; });
	return latest;
}

} // namespace tintwarp
