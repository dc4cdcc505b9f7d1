// Puts a source on air in libobs's own frame loop, and reads what is drawn.
#pragma once

#include <obs.hpp>
#include <opencv2/core.hpp>

#include <condition_variable>
#include <functional>
#include <mutex>

namespace tintwarp::test {

class Screen {
public:
	static void registerType();

	// A frame can take a software renderer seconds, so a test may do without those that it has not asked for.
	enum class Draws { EveryFrame, OnlyWhenAsked };

	explicit Screen(obs_source_t *source, Draws when = Draws::EveryFrame);
	~Screen();
	Screen(const Screen &) = delete;
	Screen &operator=(const Screen &) = delete;

	// The next frames, at the source's own size and in its own colour space. `beforeTick` runs on the graphics
	// thread ahead of each, with the frame's index.
	std::vector<cv::Mat> record(int frames, const std::function<void(int)> &beforeTick = {});
	cv::Mat grab() { return record(1)[0]; }

	// As `record`, reading nothing back.
	void run(int frames, const std::function<void(int)> &beforeTick = {});

private:
	struct Take {
		int frames, begun;
		bool reads;
		std::function<void(int)> beforeTick;
		std::vector<cv::Mat> pictures;
	};

	std::vector<cv::Mat> shoot(Take newTake);
	static void onTick(void *screen, float seconds);
	void draw();

	OBSSource shown;
	const Draws draws;
	OBSSourceAutoRelease probe;
	gs_texrender_t *target = nullptr;
	std::mutex mutex;
	std::condition_variable done;
	Take take = {};
	int drawn = 0;
};

// Draws a source once from the calling thread, as obs-websocket does.
cv::Mat screenshot(obs_source_t *source);

// Whether OBS draws on an NVIDIA GPU.
bool hasNvidiaGl();
bool hasSoftwareGl();

} // namespace tintwarp::test
