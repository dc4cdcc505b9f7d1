// Makes the smaller copies of a cube that the CUDA back end uploads for its fast paths.
#pragma once

#include "kernels/color/packed_cube.h"
#include "kernels/color/pixel.h"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <vector>

namespace tintwarp {

struct HostPackedCube {
	std::vector<uint32_t> words; // padded to a multiple of four, since a kernel copies four at a time
	PackedCube cube;             // point its `entries` at the uploaded words
};

inline std::vector<Tetrahedron> tetrahedraOf(const std::vector<uint32_t> &words, int size)
{
	const int lastCell = (size - 2) * (1 + size + size * size);
	std::vector<Tetrahedron> all(size_t(lastCell + 1) * tetrahedraInCell);
	for (int index = 0; index <= lastCell; index++) {
		// Each order of three fractions lies in another tetrahedron.
		std::array fractions = {0.25f, 0.5f, 0.75f};
		do {
			const CubeCell<float> cell = {index, fractions[0], fractions[1], fractions[2]};
			const Walk<float> walk = walkThrough(cell, size);
			all[tetrahedronOf(cell)] = {words[walk.first], words[walk.second], words[walk.third],
						    words[walk.last]};
		} while (std::ranges::next_permutation(fractions).found);
	}
	return all;
}

// Empty unless the LUT is one cube.
inline std::span<const Vec4> entriesOfCube(const LutView &lut)
{
	if (lut.stageCount != 1 || lut.stages->kind != StageKind::Cube)
		return {};
	const size_t size = lut.stages->size;
	return {lut.table + lut.stages->first, size * size * size};
}

// For a HalfCube.
inline std::vector<Linear16F::Pixel> halveCube(const LutView &lut)
{
	const std::span<const Vec4> entries = entriesOfCube(lut);
	std::vector<Linear16F::Pixel> halves(entries.size());
	std::ranges::transform(entries, halves.begin(), [](Vec4 entry) { return Linear16F::encode(entry); });
	return halves;
}

// Nothing unless the LUT is one cube whose values span no more than PackedCube::widestSpread.
inline std::optional<HostPackedCube> packCube(const LutView &lut)
{
	const std::span<const Vec4> entries = entriesOfCube(lut);
	float low = 0, high = 1;
	for (const Vec4 &entry : entries) {
		low = std::min({low, entry.x, entry.y, entry.z});
		high = std::max({high, entry.x, entry.y, entry.z});
	}
	if (entries.empty() || high - low > PackedCube::widestSpread)
		return std::nullopt;
	std::vector<uint32_t> words((entries.size() + 3) / 4 * 4);
	std::transform(entries.begin(), entries.end(), words.begin(),
		       [&](Vec4 entry) { return PackedCube::pack(entry, low, high); });
	return HostPackedCube{std::move(words), PackedCube::spanning(low, high)};
}

} // namespace tintwarp
