// The filter. Its input is whatever reaches it in its source's chain, and it lends that to the source's views.
#pragma once

#include "plugin/obs/instance.h"
#include "plugin/obs/tools.h"

namespace tintwarp {

class Filter final : public Instance {
public:
	Filter(obs_source_t *filter, obs_data_t *data);

	// The first on a source that is turned on; null if there is none.
	static OBSSource firstOn(obs_source_t *parent);

	void noteFrame(const obs_source_frame &frame) { capture->noteFrame(frame); }
	void leave(obs_source_t *parent);

	void update(obs_data_t *data) override;
	void tick(float seconds) override;
	void close() override { ownTools.close(); }
	Tools *tools() override { return &ownTools; }
	void render() override;
	OBSSourceAutoRelease earlyInput() override;
	void submitEarly(obs_source_t *parent) override;
	gs_color_space colorSpace(size_t count, const gs_color_space *preferred) const override;
	std::shared_ptr<Capture> captureInput() override;
	Size size() const override;
	Size inputSize() const override;
	Settings inContext(Settings stored) const override;

	// From any thread. Each view holds one while it reads this filter.
	std::shared_ptr<const void> noteView() const { return views; }

private:
	// What OBS is drawing the filter for.
	enum class Pass { Show, Submit, Capture };

	bool isPlaced() const override { return obs_filter_get_parent(source); }
	bool feedsViews() const { return views.use_count() > 1; }
	Surroundings lookAround() override;
	void drawUnseen(obs_source_t *parent, Pass purpose);
	bool serveViews(obs_source_t *parent);

	const std::shared_ptr<Capture> capture;
	Tools ownTools;
	const std::shared_ptr<const void> views = std::make_shared<int>();

	// For the graphics context.
	Pass pass = Pass::Show;
	bool captured = false; // in this pass
	bool sizeless = false; // see laterFiltersCanBeSkipped
	OBSWeakSourceAutoRelease drawnParent;
};

} // namespace tintwarp
