// What the graphics thread tells other threads about a filter. Its lock is held only to copy.
#pragma once

#include "plugin/obs/status.h"

#include <obs.h>

#include <condition_variable>
#include <mutex>

namespace tintwarp {

// Settings, with their files loaded.
struct Setup {
	std::shared_ptr<const Settings> settings; // null for none
	Assets assets;
	bool operator==(const Setup &) const = default;
};

class Bulletin {
public:
	// The setup that decides the output's size and colour space; one with no settings while the source passes
	// through.
	void post(Setup setup);
	Setup setup() const;

	// Call once a tick. Logs each new problem once.
	void post(obs_source_t *filter, const Status &status);

	// libobs delivers new settings at the next tick, so off the graphics thread this waits for that tick's status.
	Status currentStatus() const;

private:
	mutable std::mutex mutex;
	mutable std::condition_variable posted;
	Setup shown;
	Status latest;
	uint64_t posts = 0;
	std::vector<std::string> logged;
};

} // namespace tintwarp
