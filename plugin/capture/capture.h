// One source's picture in a texture, drawn at most once a tick and shared by all who need it.
#pragma once

#include "plugin/capture/frame_watch.h"
#include "plugin/capture/readback.h"
#include "plugin/capture/still_watch.h"
#include "plugin/engine/needed_region.h"

#include <obs.hpp>

#include <list>

namespace tintwarp {

// The capture of a filter holds that filter's input, and can be drawn only while OBS is drawing the filter. The capture
// of any other source holds its finished picture.
class Capture {
public:
	struct State {
		PictureFormat format;
		uint64_t serial; // changes whenever the picture may have
	};

	// The following are for any thread.

	// The last owner enters the graphics context to destroy it.
	static std::shared_ptr<Capture> of(obs_source_t *source);

	// Every source's picture may now be another. Call it at the start of each tick.
	static void noteTick();

	void noteFrame(const obs_source_frame &frame) { frames.noteFrame(frame); }

	// Has an SDR picture captured as HDR, so that what is made of it can be brighter than white.
	void setWidened(bool on) { widened = on; }
	ColorSpace space() const;

	// The next whole frame, a few ticks from now, whether or not the source is on show. The future holds an error
	// if there is no picture, as for a filter that is off. Keep the capture until then.
	std::future<HostPicture> requestFrame();

	// The following need the graphics context.

	// Sees to every capture's requests. Call it once a tick, while no source is being drawn.
	static void serveAll();

	// Looks at the source, unless that is done for this tick.
	const State &update();

	// The texture, right within `region` at least. Call `update` first. Throws if there is no memory for it.
	std::shared_ptr<Texture> draw(const NeededRegion &region);

	// Updates and draws all of it. Null if the source has no picture.
	std::shared_ptr<Texture> drawWhole();

	// These two only look, so they are safe outside a filter's chain. So is `draw`, while the first holds.
	bool holdsWhole() const;
	const State &current() const { return state; }

	// A filter calls this whenever OBS draws it.
	void serveRequests();

	// Has OBS draw a source and its filters where no one sees it, which is the only way into a filter's chain.
	void drawUnseen(obs_source_t *parent);

	// Makes the next `update` look again, even in this tick.
	void expire() { updatedTick = 0; }

	// Frees the texture if no one has asked for it for that long.
	void releaseIfUnusedFor(std::chrono::nanoseconds time);

private:
	struct Request {
		std::promise<HostPicture> promise;
		OBSWeakSourceAutoRelease parent; // what to draw if OBS does not
		uint64_t tick;
	};

	explicit Capture(obs_source_t *captured) : source(captured), weak(obs_source_get_weak_source(captured)) {}

	Rect whole() const { return {0, 0, state.format.size.width, state.format.size.height}; }
	void drawPart(const Rect &part);
	void serveUnseen();
	std::vector<Request> takeRequests(uint64_t madeBefore);

	obs_source_t *const source; // valid only while `weak` is
	const OBSWeakSourceAutoRelease weak;
	FrameWatch frames;
	StillWatch still;
	std::atomic<bool> widened = false;

	State state = {};
	uint64_t updatedTick = 0, usedTime = 0, framesSeen = 0;
	bool holdsFrame = false; // the picture is a video's frame, the last of those seen
	std::shared_ptr<Texture> texture;
	std::vector<Rect> drawnParts;
	std::optional<Texture> unseenTarget;

	std::mutex requestMutex;
	std::vector<Request> requests;
	std::list<Readback> readbacks;
};

} // namespace tintwarp
