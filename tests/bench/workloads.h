// The work that is timed: one entry for each feature, with the files that it needs.
#pragma once

#include "plugin/engine/planner.h"
#include "tests/bench/results.h"

namespace tintwarp::bench {

// Photo is made up, and has far more colours than a real one. Footage is a sample photograph, enlarged, with grain.
enum class Content { Photo, Noise, Dark, Footage };

struct Workload {
	std::string name;
	nlohmann::json settings;
	Size input; // 0x0 for the output's size
	bool moves; // the camera turns between frames
	ColorSpace space = ColorSpace::Srgb;
	Content content = Content::Photo;

	Size inputFor(Size output) const { return input.width ? input : output; }
	nlohmann::json settingsFor(Size output) const;
};

// The cube's file, made on first use.
std::string cubeFile(int points);
std::filesystem::path footageFile();
std::filesystem::path scratchFile(const std::string &name, const std::string &content);

// With stated targets and peers.
std::vector<Workload> headlineWork();
std::vector<Workload> featureWork();
Workload workNamed(const std::string &name);

// A workload with its files read, outside OBS.
class PlannedWork {
public:
	PlannedWork(const Workload &work, Size output);
	Plan plan(int frame);

	Assets assets;
	const bool moves;

private:
	Settings settings;
	FrameFacts facts;
	Planner planner;
};

// Where a moving camera looks. It goes all the way round in 50 frames, so the panorama's seam has its share.
Pose poseAt(int frame);

} // namespace tintwarp::bench
