// One filter's or view's frames: capture the input, hand it to a back end, draw the result. For the graphics context.
#pragma once

#include "plugin/backend/backend_list.h"
#include "plugin/capture/capture.h"

namespace tintwarp {

class Renderer {
public:
	// A capture that is not its own must hold the whole picture before each `submit` or `draw`.
	enum class Input { Own, Captured };

	// Null leaves it with nothing to draw.
	void read(std::shared_ptr<Capture> source, Input kind);

	// Call once a tick, when `backends` have been prepared and before the others.
	void beginTick(const Setup &inUse, const Pose &newPose, bool visible);

	// These two do their work once a tick. `submit` does none while the last picture is still right.
	void submit(Size canvas);
	void finish();

	// These two submit and finish if need be, and give null or false if every back end has failed.
	const Texture *result(Size canvas);
	bool draw(Size canvas, Size output);

	// This tick's picture, if it has been finished and has these settings and this pose. Otherwise null.
	const Texture *finishedPicture(const Settings &settings, const Pose &wantedPose) const;

	bool begun() const { return progress != Progress::NotBegun; }

	// Whether OBS drew the picture in this tick or the last.
	bool onShow() const { return tick - drawnTick <= 1; }

	// OBS has asked for the picture, whether or not there is one yet.
	void noteWanted() { wantedTick = tick; }

	// Whether a picture is wanted that has yet to reflect the setup in use.
	bool isBehind() const { return tick - wantedTick <= 1 && picture.revision != revision; }

	// The back end that runs the setup in use; null if none does.
	const Backend *backend() const { return selected; }
	const std::string &problem() const { return planner.problem(); }
	const std::shared_ptr<const Framer> &framer() const { return planner.framer(); }

	BackendList backends;

private:
	// Everything that a plan depends on.
	struct Inputs {
		uint64_t revision;
		Pose pose;
		PictureFormat source;
		Size canvas;
		float whiteNits;
		bool operator==(const Inputs &) const = default;
	};

	enum class Progress { NotBegun, Submitted, Finished };

	Job makeJob();
	float rangeGain();

	std::shared_ptr<Capture> capture;
	Input inputKind = Input::Own;
	Planner planner;
	Setup setup;
	Pose pose = {};
	const Backend *selected = nullptr;
	uint64_t revision = 0; // counts changes of the setup, its back end and the capture
	uint64_t gradeRevision = 0, planRevision = 0;

	Progress progress = Progress::NotBegun;
	Inputs submitted = {};
	uint64_t submittedSerial = 0; // of the source's picture
	Picture picture = {};
	bool blendsCodes = false, easesRange = false;
	uint64_t tick = 2, drawnTick = 0, wantedTick = 0;
	uint64_t drawnTime = 0, changedTime = 0, rangeTime = 0;
};

} // namespace tintwarp
