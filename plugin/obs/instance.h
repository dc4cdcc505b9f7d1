// What a filter and a view have in common: settings to a setup, and the setup to a renderer.
#pragma once

#include "plugin/obs/hotkeys.h"
#include "plugin/obs/lineage.h"
#include "plugin/obs/missing_files.h"
#include "plugin/obs/placement.h"
#include "plugin/obs/reporter.h"

#include <obs.hpp>

namespace tintwarp {

class Tools;

class Instance {
public:
	virtual ~Instance() = default;

	// Valid while the source is held.
	static Instance &of(obs_source_t *source) { return *static_cast<Instance *>(obs_obj_get_data(source)); }

	// On the graphics thread, with no graphics context. Another thread may meanwhile be drawing a screenshot.
	virtual void update(obs_data_t *data);
	virtual void tick(float seconds);

	// In the graphics context. `prepare` acts once a tick, and `render` calls it.
	void prepare();
	virtual void render() = 0;

	// The source that `submitEarly` would draw to get the input; null if that would gain nothing, or cannot be done
	// ahead of the scene.
	virtual OBSSourceAutoRelease earlyInput() = 0;
	virtual void submitEarly(obs_source_t *input) = 0;
	void finishEarly() { renderer.finish(); }

	// In the graphics context, for views and the editor: the whole of this tick's input. Null if there is none, as
	// for a filter that is off. The caller must hold a note of it.
	virtual std::shared_ptr<Capture> captureInput() = 0;
	const AssetLoader &files() const { return loader; }
	const Renderer &onAir() const { return renderer; }

	// From any thread, once libobs has finished creating it.
	virtual Size size() const;
	virtual Size inputSize() const = 0;
	Size canvas() const { return placement.canvas(); }
	Pose pose() const { return cameraControl->pose(); }
	std::shared_ptr<const Settings> latestSettings() const { return shared.request().settings; }
	std::shared_ptr<const void> noteEditor() const { return editors; }
	virtual gs_color_space colorSpace(size_t count, const gs_color_space *preferred) const = 0;
	void save(obs_data_t *data);
	void load(obs_data_t * /*data*/) { findOriginal(); }
	CameraControl &camera();
	Status status() const { return shared.status(); }
	void notePanelShows(const Status &shown) { shared.setOnPanel(shown.digest()); }
	bool hasLoaded() const { return shared.lastStatus().filesLoaded; }
	virtual Tools *tools() { return nullptr; } // a view has none
	Setup setup() const { return shared.setup(); }
	Lineage::Token token() const { return lineage.token; }
	obs_missing_files_t *missingFiles() { return relinker.missingFiles(); }

	// Adds what the panel needs to know besides the stored settings.
	virtual Settings inContext(Settings stored) const = 0;

	// Before it is destroyed, and outside the graphics context.
	virtual void close() {}

	obs_source_t *const source;
	const Role role;

protected:
	Instance(obs_source_t *own, obs_data_t *data);

	// Whether libobs has finished making it, and with a copy has passed on the original's private settings.
	virtual bool isPlaced() const = 0;

	// Once a tick, in the graphics context: what it takes from elsewhere.
	struct Surroundings {
		std::shared_ptr<const Settings> camera; // of a view's camera's filter
		std::string problem;
		bool restarts; // the setup in use was for another picture, and must not be shown
		bool feedsViews;
	};
	virtual Surroundings lookAround() = 0;

	void findOriginal();
	void prepareAgain();
	bool canSubmitEarly() const;
	bool hasEditor() const { return editors.use_count() > 1; }

	SharedState shared;
	Hotkeys &keys() { return hotkeys; }
	Placement placement;

	// For the graphics context.
	AssetLoader loader;
	Decision decision = {};
	Renderer renderer;
	Reporter reporter;

private:
	void store(obs_data_t *data);
	void attach(obs_source_t *owner);
	void resolveRequest();
	bool isNeeded(bool visible);
	void decide(obs_source_t *owner);

	Lineage lineage;
	std::once_flag originalSought;
	std::optional<Lineage::Token> original;
	const std::shared_ptr<CameraControl> cameraControl;
	Hotkeys hotkeys;
	Relinker relinker;
	const std::shared_ptr<const void> editors = std::make_shared<int>();
	std::atomic<bool> ticked = true;

	// The rest is for the graphics context.
	std::array<std::shared_ptr<const Settings>, 2> resolvedFrom; // its own, and its camera's
	Request resolved;                                            // whose files the loader has been asked for
	std::optional<std::string> fold;
	std::optional<Setup> inUse; // nothing until the first settings have their files
	uint64_t neededUntil = 0;
	std::optional<std::vector<const obs_source_t *>> shownAtCreation; // until it is placed
};

} // namespace tintwarp
