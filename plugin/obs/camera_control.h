// Lets hotkeys, procs and the panel steer the virtual camera from their own threads.
#pragma once

#include "plugin/engine/rig.h"
#include "plugin/obs/stored_settings.h"

#include <obs.h>

#include <mutex>

namespace tintwarp {

class CameraControl {
public:
	using Command = std::function<void(Rig &)>;

	explicit CameraControl(obs_source_t *filter) : source(filter) {}

	// From any thread. Commands run in order at the next tick.
	void send(Command command);
	void recall(const std::string &preset);
	void storePreset(int index);
	Pose pose() const;

	// Writes the pose, which moves without touching the settings, into them.
	void save(obs_data_t *data);

	// Reads the settings and follows their pose, in one step that `save` cannot come between.
	ReadSettings update(obs_data_t *data);

	// On the graphics thread.
	void advance(float seconds);

private:
	obs_source_t *source;
	mutable std::mutex mutex;
	std::vector<Command> commands;
	Rig rig;
};

} // namespace tintwarp
