#include "plugin/obs/editor/previews.h"

#include "kernels/color/transfer.h"
#include "plugin/base/threads.h"

#include <cstring>
#include <utility>

namespace tintwarp {

std::vector<const Texture *> Previews::render(const std::vector<editor::Render> &wanted,
					      const std::shared_ptr<Capture> &input,
					      const std::shared_ptr<Capture> &reference, const Assets &assets,
					      Size canvas, const Renderer &onAir)
{
	previews.resize(wanted.size());
	std::vector<const Texture *> results(wanted.size());
	for (size_t i = 0; i < wanted.size(); i++) {
		auto &[renderer, latest, inUse, read] = previews[i];
		const std::shared_ptr<Capture> &capture = wanted[i].ofReference ? reference : input;
		if (std::exchange(read, capture.get()) != capture.get())
			renderer.read(capture, Renderer::Input::Captured);
		if (!latest.settings || *latest.settings != wanted[i].settings)
			latest.settings = std::make_shared<const Settings>(wanted[i].settings);
		latest.assets = assetsFor(wanted[i].settings, assets);
		renderer.backends.prepare({&inUse, &latest}, true);
		if (renderer.backends.select(latest))
			inUse = latest;
		renderer.beginTick(inUse, wanted[i].pose, true);
		results[i] =
			wanted[i].ofReference ? nullptr : onAir.finishedPicture(wanted[i].settings, wanted[i].pose);
		if (!results[i])
			renderer.submit(canvas);
	}
	// All have been submitted first, so that they share one trip.
	for (size_t i = 0; i < wanted.size(); i++) {
		if (!results[i])
			results[i] = previews[i].renderer.result(canvas);
	}
	return results;
}

void Previews::probe(const editor::Probe &where, const std::vector<const Texture *> &results, ColorSpace space)
{
	const PictureFormat format = {{2, 1}, space, Alpha::InLight};
	const auto isSound = [&](size_t render) {
		return results[render] && results[render]->format() == format.pixels();
	};
	if (readback || !std::ranges::all_of(where.renders, isSound))
		return;
	if (!probePixels || !probePixels->is(format.size, format.pixels()))
		probePixels.emplace(format.size, format.pixels());
	for (uint32_t i = 0; i < 2; i++) {
		const Texture &texture = *results[where.renders[i]];
		const auto pixel = [](float unit, int side) {
			return uint32_t(clamp(int(unit * float(side)), 0, side - 1));
		};
		gs_copy_texture_region(probePixels->handle(), i, 0, texture.handle(),
				       pixel(where.unit.x, texture.size().width),
				       pixel(where.unit.y, texture.size().height), 1, 1);
	}
	std::promise<HostPicture> promise;
	reading = promise.get_future();
	readback.emplace(*probePixels, format, std::move(promise));
}

std::optional<std::array<Vec4, 2>> Previews::probed()
{
	if (!readback || !readback->advance())
		return colors;
	readback.reset();
	const HostPicture picture = reading.get();
	const auto colorAt = [&]<class Format>(Format, int x) {
		typename Format::template Pixels<float> pixel;
		std::memcpy(&pixel, &picture.bytes[x * sizeof pixel], sizeof pixel);
		const float white = storedWhite(picture.format.space, obs_get_video_sdr_white_level());
		return srgbFromLinear(maximum(Format::decode(pixel) * (1 / white), Vec4{}));
	};
	colors.emplace();
	for (const int x : {0, 1})
		(*colors)[x] = picture.format.space == ColorSpace::Srgb ? colorAt(Srgb8(), x) : colorAt(Linear16F(), x);
	return colors;
}

} // namespace tintwarp
