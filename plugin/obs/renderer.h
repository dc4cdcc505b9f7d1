// One filter's frames: capture the input, hand it to a back end, draw the result. For the graphics context.
#pragma once

#include "plugin/backend/runner.h"
#include "plugin/obs/bulletin.h"
#include "plugin/obs/frame_watch.h"

namespace tintwarp {

class Renderer {
public:
	explicit Renderer(obs_source_t *filter) : source(filter) {}

	// Call once a tick, before the others.
	void beginTick(const Pose &newPose);

	// See Runner::prepare.
	bool prepare(BackendChoice choice, const Assets &wanted);

	// Jobs from now on use this setup, and their pictures carry a new revision.
	void use(Setup newSetup);
	const Setup &setup() const { return current; }

	// Submits this tick's job, unless that is done or the last picture is still right.
	void submit();

	// Returns false if there is no picture yet.
	bool draw(Size size);

	// OBS asked for this filter's picture, whether or not there is one yet.
	void noteShown() { hiddenTicks = 0; }

	// Whether what was last drawn comes from the current setup. It does if nothing is being shown.
	bool upToDate() const { return hiddenTicks > 2 || drawnRevision == revision; }

	bool drewLastTick() const { return idleTicks == 1; }
	const std::string &problem() const { return planner.problem(); }

	Runner runner;
	FrameWatch frames;

private:
	// With the source's frame, everything that a picture depends on.
	struct Inputs {
		uint64_t revision;
		Pose pose;
		FrameFacts facts;
		bool operator==(const Inputs &) const = default;
	};

	void freeWhatIsIdle();
	float rangeGain();

	obs_source_t *source;
	Setup current;
	Pose pose = {};
	Planner planner;
	Inputs submittedInputs = {};
	uint64_t revision = 0, drawnRevision = 0;
	uint64_t drawnTime = 0, rangeTime = 0;
	int idleTicks = 1000, hiddenTicks = 1000, backendGeneration = 0;
	bool submitted = false, waited = false;
};

} // namespace tintwarp
