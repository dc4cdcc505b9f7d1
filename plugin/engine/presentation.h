// What a filter shows, and when new settings go on air: one state machine, stepped once a tick, that knows nothing of
// OBS or of any back end.
#pragma once

namespace tintwarp {

// How far some settings are from making a picture.
enum class Readiness {
	NoWork,       // they change nothing
	LoadingFiles, // also stands for the settings in use, until there are any
	Starting,     // no back end can run them yet
	Bridged,      // one can, while a better one starts
	Ready,
	Failed, // no back end can run them
};

enum class Shown { Nothing, Source, Picture };

struct Situation {
	Readiness inUse, latest;
	bool visible; // OBS is showing the filter's source
	bool enabled;
	bool needed; // the filter is on air or could be cut to, so back ends start for it
};

struct Decision {
	bool adoptsLatest; // the latest settings become those in use
	Shown draws;       // if OBS draws the filter in this tick
	Shown seen;        // what viewers have before them: the machine's state
	bool loading;      // the status, until the latest settings run as they are going to
	bool operator==(const Decision &) const = default;
};

// `seen` is that of the last decision. A new filter starts with Source if its source was on show, and else Nothing.
Decision decide(Shown seen, const Situation &now);

} // namespace tintwarp
