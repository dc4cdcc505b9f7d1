// A filter's or a view's settings, typed and within range. The table in setting_table.h gives their keys and limits.
#pragma once

#include "kernels/plan.h"
#include "plugin/settings/color_settings.h"
#include "plugin/settings/source_settings.h"

#include <array>
#include <string>
#include <vector>

namespace tintwarp {

// Of the panel.
enum class Section { Color, Monitor, Projection, Quad, Motion, Projector, Files, Advanced };
inline constexpr std::array sectionKeys = {"color",  "monitor",   "projection", "quad",
					   "motion", "projector", "files",      "advanced"};

enum class BackendChoice { Auto, Cuda, Shader, Cpu };
enum class Fit { Fill, Contain, Manual };
enum class Mount { Wall, Ceiling, Desk };
enum class QuadShape { Auto, Wide, Standard, A4, Letter };

// The part of the view's picture that is shown square-on.
struct QuadSettings {
	Corners corners;
	QuadShape shape;
	int turns; // quarters, clockwise
	bool operator==(const QuadSettings &) const = default;

	bool active() const { return *this != QuadSettings{pictureCorners}; }
};

struct ViewSettings {
	Projection projection;
	float fov;
	Fit fit;
	Mount mount;
	bool mirror;
	int width, height;
	Sampling sampling;
	bool operator==(const ViewSettings &) const = default;
};

// Degrees, and a factor on the focal length.
struct Pose {
	float yaw, pitch, roll, zoom;
	bool operator==(const Pose &) const = default;
};

inline constexpr std::pair<const char *, float Pose::*> poseFields[] = {
	{"yaw", &Pose::yaw}, {"pitch", &Pose::pitch}, {"roll", &Pose::roll}, {"zoom", &Pose::zoom}};

struct Preset {
	bool stored;
	std::string name;
	Pose pose;
	float seconds; // its own move time; 0 for none
	bool operator==(const Preset &) const = default;
};

inline constexpr int presetCount = 8;
inline constexpr float leastZoom = 0.1f, mostZoom = 20;

struct MotionSettings {
	Pose pose;
	std::array<Preset, presetCount> presets;
	int panelPreset; // the one that the panel shows, from 1
	float moveSeconds;
	bool tour;
	float tourHoldSeconds, autoRotate, panSpeed, panStep;
	bool operator==(const MotionSettings &) const = default;
};

// How far each point of a grid is moved, in reading order. It has no size until one has been.
struct GridPoints {
	Size size;
	std::vector<PerCent> shifts;
	bool operator==(const GridPoints &) const = default;
};

struct GridSettings {
	Size size; // in points
	bool straight;
	GridPoints points; // at the size that the grid had when one was last moved
	bool operator==(const GridSettings &) const = default;
};

// Along one axis, this projector's place among those that share a picture.
struct SliceSettings {
	int count, number; // from 1
	int overlap;       // in pixels
	bool operator==(const SliceSettings &) const = default;
};

struct ProjectorSettings {
	Corners corners; // how far each is moved
	GridSettings grid;
	std::string warpFile;
	SliceSettings across, down;
	Sides<float> blend;
	float blendGamma, blackLift;
	Pattern pattern;
	bool operator==(const ProjectorSettings &) const = default;

	bool sliced() const { return across.count > 1 || down.count > 1; }
};

struct Settings {
	std::string camera; // a view's
	BackendChoice backend;
	ColorSettings color;
	SourceSettings source;
	Level level;
	ViewSettings view;
	QuadSettings quad;
	MotionSettings motion;
	ProjectorSettings projector;
	std::array<bool, sectionKeys.size()> switchedOn; // only the sections that have a switch are ever off
	bool feedsViews; // not stored: a filter whose source has views sets it, in Instance::inContext
	bool operator==(const Settings &) const = default;

	bool uses(Section section) const { return switchedOn[size_t(section)]; }
	bool projects() const { return view.projection != Projection::None; }

	// Whether the source's model and level are used, here or by a view.
	bool describesSource() const { return projects() || feedsViews; }
	bool describes(Projection model) const { return describesSource() && source.projection == model; }
};

} // namespace tintwarp
