// The pictures in the editor's window. Each has a renderer of its own, so nothing of them reaches the air; one that is
// the same as the picture on air borrows that. Every call, the destructor too, needs the graphics context.
#pragma once

#include "plugin/editor/drawing.h"
#include "plugin/obs/renderer.h"

#include <deque>

namespace tintwarp {

class Previews {
public:
	// Each capture that is used must hold its whole picture. A result is null until a back end can make it.
	std::vector<const Texture *> render(const std::vector<editor::Render> &wanted,
					    const std::shared_ptr<Capture> &input,
					    const std::shared_ptr<Capture> &reference, const Assets &assets,
					    Size canvas, const Renderer &onAir);

	// Starts reading two of those results, unless the last reading is still under way.
	void probe(const editor::Probe &where, const std::vector<const Texture *> &results, ColorSpace space);

	// The latest reading, as sRGB codes, which HDR takes above 1.
	std::optional<std::array<Vec4, 2>> probed();

private:
	struct Preview {
		Renderer renderer;
		Setup latest, inUse;
		const Capture *capture = nullptr;
	};

	std::deque<Preview> previews;
	std::optional<Texture> probePixels;
	std::optional<Readback> readback;
	std::future<HostPicture> reading;
	std::optional<std::array<Vec4, 2>> colors;
};

} // namespace tintwarp
