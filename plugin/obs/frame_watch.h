// Knows when a camera or media source still shows the frame that was last captured. For the graphics thread.
#pragma once

#include <obs.h>

namespace tintwarp {

class FrameWatch {
public:
	void noteFrame(const obs_source_frame &frame);
	void noteCapture(obs_source_t *filter);
	void forget() { captured = false; }

	bool unchanged(obs_source_t *filter) const;

	// libobs multiplies such a source's sRGB codes by alpha, unless its frames ask otherwise.
	bool alphaInCodes(obs_source_t *filter) const;

	// Whether the input is a frame with no alpha, which covers all of its texture.
	bool opaque(obs_source_t *filter) const;

private:
	uint64_t frameTime = 0;
	bool captured = false, linearAlpha = false, hasAlpha = true;
};

} // namespace tintwarp
