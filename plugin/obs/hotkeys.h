// The virtual camera's hotkeys. OBS has none for filters, so they are registered on the filter's source.
#pragma once

#include "plugin/obs/camera_control.h"

#include <list>

namespace tintwarp {

class Hotkeys {
public:
	// The names hold an identifier that is stored with the filter, so that bindings survive renaming and
	// duplication.
	Hotkeys(obs_source_t *filter, obs_data_t *data, CameraControl &control);
	~Hotkeys() { detach(); }

	// Does nothing if they are registered already, or if the filter is on no source.
	void attach();
	void detach();
	void save(obs_data_t *data);

private:
	struct Binding {
		std::function<void(bool pressed)> action;
		obs_hotkey_id id;
	};

	void add(obs_source_t *parent, const std::string &name, const std::string &label,
		 std::function<void(bool)> action);
	void addAll(obs_source_t *parent);

	obs_source_t *source;
	CameraControl &camera;
	std::mutex mutex;
	std::list<Binding> bindings;

	// OBS calls `save` with locks that `attach` waits for, so this one is never held across a call that locks.
	std::mutex instanceMutex;
	std::string instance; // changed only under both locks
};

} // namespace tintwarp
