// From settings, files and a pose to the plan of a frame.
#pragma once

#include "plugin/engine/assets.h"
#include "plugin/engine/framer.h"
#include "plugin/engine/warp_grid.h"

#include <optional>

namespace tintwarp {

// OBS's four colour spaces.
enum class ColorSpace { Srgb, Srgb16F, Extended709, ScRgb };

inline bool isHdr(ColorSpace space)
{
	return space == ColorSpace::Extended709 || space == ColorSpace::ScRgb;
}

inline PixelFormat pixelFormatOf(ColorSpace space)
{
	return space == ColorSpace::Srgb ? PixelFormat::Srgb8 : PixelFormat::Linear16F;
}

// The stored value of SDR white.
inline float storedWhite(ColorSpace space, float whiteNits)
{
	constexpr float scRgbUnitNits = 80;
	return space == ColorSpace::ScRgb ? whiteNits / scRgbUnitNits : 1;
}

// What a plan depends on besides the filter's own state.
struct FrameFacts {
	Size input, canvas; // of the source, and of the canvas that shows it
	ColorSpace space;
	float whiteNits;   // OBS's SDR white level
	bool alphaInCodes; // as in a Plan
};

// With settings that change nothing, the filter steps aside.
bool changesPicture(const Settings &settings);

// Keeps what is slow to work out, so that a plan for a new pose costs a microsecond.
class Planner {
public:
	// The plan borrows the assets' tables, and `grid`'s. `facts.input` must not be empty.
	Plan plan(const Settings &settings, const Assets &assets, const Pose &pose, const FrameFacts &facts);

	// Why the last plan leaves out a step; empty if it leaves out none.
	const std::string &problem() const;

	// Those of the last plan; null if it had none.
	const std::shared_ptr<const WarpGrid> &grid() const { return warpGrid; }
	const std::shared_ptr<const Framer> &framer() const { return shots; }
	const FitLimits &fit() const { return limits; } // only with a framer

private:
	void planPin(Geometry &geometry, const ProjectorSettings &projector, Size output);
	void planProjection(Geometry &geometry, const Settings &settings, const Assets &assets, const Pose &pose);

	// All that `camera` and `limits` depend on.
	struct Optics {
		SourceSettings source;
		std::shared_ptr<const LensFile> lens;
		ViewSettings view;
		Rect rect, frame;
		bool operator==(const Optics &) const = default;
	};

	Optics optics = {};
	std::optional<Camera> camera; // the source's
	std::optional<std::string> cameraProblem;
	FitLimits limits = {};

	// With the optics, all that `shots` depends on.
	float fov = 0;
	Level level = {};
	std::shared_ptr<const Framer> shots;
	std::optional<std::pair<Pose, Shot>> lastShot;

	GridSettings gridSettings = {};
	std::shared_ptr<const WarpGrid> warpGrid;
	std::optional<std::string> lastProblem;
};

} // namespace tintwarp
