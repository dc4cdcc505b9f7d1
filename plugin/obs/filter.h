// One Tintwarp filter: settings to a setup, the setup to a renderer, and the result to OBS.
#pragma once

#include "plugin/obs/camera_control.h"
#include "plugin/obs/hotkeys.h"
#include "plugin/obs/reporter.h"

#include <obs.hpp>

namespace tintwarp {

class Filter {
public:
	Filter(obs_source_t *filter, obs_data_t *data);

	// On the graphics thread, with no graphics context.
	void update(obs_data_t *data);
	void tick(float seconds);
	void noteFrame(const obs_source_frame &frame) { renderer.frames.noteFrame(frame); }

	// In the graphics context. `prepare` acts once a tick, and the others call it.
	void prepare();
	void render();

	// The source to draw so that `submitEarly` gets this filter's input; null if it cannot be had ahead of the
	// scene.
	OBSSourceAutoRelease earlyParent();
	void submitEarly(obs_source_t *parent);
	void finishEarly() { renderer.runner.picture({}); }

	// From any thread.
	Size size() const;
	gs_color_space colorSpace(size_t count, const gs_color_space *preferred) const;
	void save(obs_data_t *data);
	void leave(obs_source_t *parent);

	// Writes the grade that is in use. Returns the error, if there is one.
	std::string exportCube(const std::string &path) const;

	obs_source_t *const source;
	CameraControl camera;
	Bulletin bulletin;

private:
	void adoptWhenReady();

	Hotkeys hotkeys;
	AssetLoader loader;
	Renderer renderer;
	Reporter reporter;

	std::shared_ptr<const Settings> wanted;
	std::string complaint;

	bool wantsWork = false, adopted = false, prepared = false, collecting = false;

	// Whether viewers have been seeing the source as it is, so that it may stay up until the first picture.
	bool sourceWasShown = false;
	std::optional<std::vector<const obs_source_t *>> shownAtCreation;

	OBSWeakSourceAutoRelease drawnParent;
	std::optional<Texture> scratch;
};

} // namespace tintwarp
