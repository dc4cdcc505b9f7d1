#include "plugin/engine/assets.h"

#include "plugin/base/threads.h"

#include <fmt/format.h>

#include <algorithm>

namespace tintwarp {

Assets assetsFor(const Settings &settings, Assets all)
{
	const auto keepIf = [](bool named, auto &asset) { asset = named ? asset : nullptr; };
	keepIf(!settings.color.input.file.empty(), all.input);
	keepIf(!settings.color.look.file.empty(), all.look);
	keepIf(settings.describes(Projection::Calibrated), all.lens);
	keepIf(!settings.projector.warpFile.empty(), all.warp);
	return all;
}

ReadResult<void> requireUnused(const std::filesystem::path &path)
{
	if (WatchedFile::isOpen(path))
		return std::unexpected(path.filename().string() + ": in use by a Tintwarp filter; choose another name");
	return {};
}

template <class Read> void AssetLoader::Slot::want(const std::string &newPath, int newVariant, Read read)
{
	if (newPath == path && newVariant == variant)
		return;
	*this = {newPath, newVariant, nullptr, Clock::now(), {newPath.empty() ? nullptr : reading.content}};
	if (path.empty())
		return;
	file = WatchedFile::open(path, variant, [read](const std::filesystem::path &from) {
		return read(from).transform([](auto &&value) -> WatchedFile::Content {
			return makeFreedInBackground<std::decay_t<decltype(value)>>(
				std::forward<decltype(value)>(value));
		});
	});
}

void AssetLoader::want(const Settings &settings)
{
	// A variant tells apart the ways to read one path. A LUT's are 0 and above, and the others' are negative.
	const auto wantLut = [layout = settings.color.imageLayout](Slot &slot, const std::string &file, int look) {
		constexpr int layouts = int(ImageLayout::StripUp) + 1;
		slot.want(file, int(layout) + layouts * look,
			  [=](const std::filesystem::path &path) { return readLut(path, layout, look); });
	};
	wantLut(slots[Input], settings.color.input.file, 0);
	wantLut(slots[Look], settings.color.look.file, settings.color.atlasLook - 1);
	slots[Warp].want(settings.projector.warpFile, -1, readWarp);
	const Size size = settings.source.lensSize;
	slots[Lens].want(settings.describes(Projection::Calibrated) ? settings.source.lensFile : "",
			 -2 - (size.width * (mostLensSide + 1) + size.height),
			 [=](const std::filesystem::path &path) { return readLens(path, size); });
}

void AssetLoader::poll(Clock::time_point now)
{
	for (Slot &slot : slots) {
		if (!slot.file)
			continue;
		if (auto reading = slot.file->readingAfter(slot.reading.revision)) {
			if (!reading->content)
				reading->content = slot.reading.content;
			slot.reading = std::move(*reading);
		} else if (slot.waiting() && now - slot.started > timeLimit) {
			slot.reading.error =
				fmt::format("{}: still not read after {} seconds",
					    std::filesystem::path(slot.path).filename().string(), timeLimit.count());
		}
	}
}

void AssetLoader::copyLuts(const AssetLoader &other)
{
	for (const SlotName lut : {Input, Look})
		slots[lut] = other.slots[lut];
}

bool AssetLoader::settled() const
{
	return std::none_of(slots.begin(), slots.end(), std::mem_fn(&Slot::waiting));
}

Assets AssetLoader::assets() const
{
	return {std::static_pointer_cast<const Lut>(slots[Input].reading.content),
		std::static_pointer_cast<const Lut>(slots[Look].reading.content),
		std::static_pointer_cast<const LensFile>(slots[Lens].reading.content),
		std::static_pointer_cast<const WarpMap>(slots[Warp].reading.content)};
}

std::vector<std::string> AssetLoader::errors() const
{
	std::vector<std::string> errors;
	for (const Slot &slot : slots) {
		if (!slot.reading.error.empty())
			errors.push_back(slot.reading.error);
	}
	return errors;
}

std::optional<std::string> AssetLoader::lutError() const
{
	for (const SlotName lut : {Input, Look}) {
		if (!slots[lut].reading.error.empty())
			return slots[lut].reading.error;
	}
	return std::nullopt;
}

} // namespace tintwarp
