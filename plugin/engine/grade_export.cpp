#include "plugin/engine/grade_export.h"

#include "plugin/engine/grading.h"

namespace tintwarp {

ReadResult<void> exportGrade(const ColorSettings &color, const Assets &assets, float whiteNits,
			     const std::filesystem::path &path)
{
	if (ReadResult<void> unused = requireUnused(path); !unused)
		return unused;

	constexpr int size = 65;
	Grade grade = makeGrade(color, assets, false, whiteNits);
	// The exposure scale is a meter, not a part of the look.
	if (grade.falseColor.palette == Palette::Exposure)
		grade.falseColor.palette = Palette::Off;
	std::vector<Vec4> entries;
	entries.reserve(size_t(size) * size * size);
	for (int b = 0; b < size; b++)
		for (int g = 0; g < size; g++)
			for (int r = 0; r < size; r++) {
				const Vec4 code = Vec4{float(r), float(g), float(b), 0} * (1.f / (size - 1));
				entries.push_back(gradedCode(grade, code));
			}
	return writeCube(path, size, entries);
}

} // namespace tintwarp
