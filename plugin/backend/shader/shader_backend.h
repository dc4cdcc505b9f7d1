// Runs plans in GL shaders, on any GPU that OBS can draw on. A job's picture is ready in the same frame, and no pixel
// visits the host.
#pragma once

#include "plugin/backend/backend.h"
#include "plugin/backend/shader/charts.h"
#include "plugin/backend/shader/gl_stopwatch.h"
#include "plugin/backend/shader/position_map.h"
#include "plugin/backend/shader/shader_target.h"

#include <utility>

namespace tintwarp {

class ShaderBackend final : public Backend {
public:
	// By default it takes the device that all filters share, when it first needs one.
	explicit ShaderBackend(std::shared_ptr<const ShaderDevice::Shared> chosen = nullptr) : shared(std::move(chosen))
	{
	}

	const BackendTraits &traits() const override;
	bool serves(BackendChoice choice) const override;
	void prepare(std::span<const Assets> wanted, bool needed) override;
	bool canRun(const Assets &assets) const override;
	std::string_view whyUnavailable() const override;
	BackendReport report() const override;
	void submit(const Job &job) override { waiting = job; }
	void flush() override;
	std::optional<Picture> collect() override { return std::exchange(finished, std::nullopt); }
	void releaseFrames() override;

private:
	// With the setup, whose revision a job has, this is all that a frame's positions depend on.
	struct MapKey {
		uint64_t revision;
		Rect source, view;
		std::array<float, 11> pose; // the rotation, and the view's focal lengths
		bool operator==(const MapKey &) const = default;
	};

	struct Frames {
		std::optional<ShaderTarget> target;
		std::optional<RangeMeter> meter;
		Table positionMap, charts, grid;
		std::optional<MapKey> mapKey;
		std::optional<ChartLayout> chartLayout;
		GlStopwatch stopwatch;
	};

	ShaderDevice &device() const { return ***shared; }
	const AssetTable *find(const void *asset) const;
	void bakeGeometry(const Job &job);
	void run(const Job &job);

	std::shared_ptr<const ShaderDevice::Shared> shared;
	std::vector<std::shared_ptr<AssetTable>> tables;
	std::optional<Frames> frames;
	std::optional<Job> waiting;
	std::optional<Picture> finished;
};

} // namespace tintwarp
