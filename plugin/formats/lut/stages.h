// Building a Lut, stage by stage.
#pragma once

#include "plugin/formats/lut.h"

#include <limits>
#include <span>

namespace tintwarp::formats {

inline constexpr float unbounded = std::numeric_limits<float>::max();
inline constexpr int halfPatterns = 65536;

// The range of each channel.
struct Bounds {
	Vec4 low = splat(-unbounded), high = splat(unbounded);
};

inline constexpr Bounds unitBounds{{0, 0, 0, 0}, {1, 1, 1, 1}};

bool isFinite(Vec4 value);

// The colour that a cube's entry stands for.
Vec4 latticeColor(int index, int size);

// Refuses numbers that are not finite.
void addMatrix(Lut &lut, const Mat3 &matrix, Vec4 offset, const Bounds &clampTo = {});

// Maps each channel's `from` range onto its `to` range. Adds nothing where the two are the same and there is no clamp.
void addRescale(Lut &lut, const Bounds &from, const Bounds &to, const Bounds &clampTo = {});

bool sameBounds(const Bounds &a, const Bounds &b);

// Adds a stage with entries, and returns them for filling. The next addition invalidates them.
std::span<Vec4> addTable(Lut &lut, StageKind kind, int size);

} // namespace tintwarp::formats
