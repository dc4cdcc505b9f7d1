// What runs a plan. Every call, the destructor too, needs the graphics context, and a failure throws.
#pragma once

#include "plugin/engine/planner.h"
#include "plugin/gl/texture.h"

#include <optional>
#include <span>

namespace tintwarp {

// All that the layers above may know of a back end.
struct BackendTraits {
	const char *key;  // for get_status
	const char *name; // for people
	bool batches;     // several filters' jobs cost less if all are submitted before any is flushed
};

struct BackendReport {
	std::string device;
	float kernelMicroseconds = 0; // of a recent job
	int delayFrames = 0;
};

struct Job {
	Plan plan;
	Assets assets; // with `grid`, owns what the plan points to
	std::shared_ptr<Texture> input;
	uint64_t revision; // of the setup
	bool continues;    // the filter was on show in the last tick, so that tick's picture would be no jump in time
	std::shared_ptr<const WarpGrid> grid;
	uint64_t gradeRevision; // of the setup's colour settings and LUTs alone
	uint64_t planRevision;  // of all that the plan is made from
};

struct Picture {
	std::shared_ptr<Texture> texture; // null if there is none
	uint64_t revision;
};

class Backend {
public:
	virtual ~Backend() = default;

	virtual const BackendTraits &traits() const = 0;

	// Whether it may run under this value of the setting `backend`.
	virtual bool serves(BackendChoice choice) const = 0;

	// Call once a tick. It gets ready for jobs with these assets, in the background, and lets go of all others.
	// Unless it is `needed`, it starts nothing that is costly to keep.
	virtual void prepare(std::span<const Assets> wanted, bool needed) = 0;

	// These three change nothing.
	virtual bool canRun(const Assets &assets) const = 0;
	virtual std::string_view whyUnavailable() const = 0; // empty while it works, or has yet to be tried
	virtual BackendReport report() const = 0;

	// A job replaces one that has not been flushed.
	virtual void submit(const Job &job) = 0;

	// Does the work. Call it once in each tick that wants a picture, whether or not it brought a job.
	virtual void flush() = 0;

	// The picture that has been finished since the last call, if any. Unless the report names a delay, it is the
	// last job's. For a job that does not continue, it always is.
	virtual std::optional<Picture> collect() = 0;

	// Drops any job, and frees everything of a frame's size.
	virtual void releaseFrames() = 0;
};

} // namespace tintwarp
