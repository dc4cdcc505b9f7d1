// How warps share out a frame that is graded but not resampled.
#pragma once

#include "kernels/cuda/frames.cuh"

namespace tintwarp {

template <class Format> using Group = PixelRun<typename Format::Pixel, groupBytes / sizeof(typename Format::Pixel)>;

// This thread's groups, in every strip that is its warp's turn. Each is loaded while the one before it is graded.
template <class Format> class OwnGroups {
public:
	TW_INLINE explicit OwnGroups(const KernelArguments &frames) : arguments(frames)
	{
		const int stripsAcross = divideUp(arguments.plan.output.width, stripWidth);
		const int lane = threadIdx.x % warpThreads,
			  warp = (blockIdx.x * blockDim.x + threadIdx.x) / warpThreads,
			  warps = gridDim.x * blockDim.x / warpThreads;
		width = stripsAcross * stripWidth;
		stride = {warps % stripsAcross * stripWidth, warps / stripsAcross * stripRows};
		at = {warp % stripsAcross * stripWidth + lane % stripGroups * groupWidth,
		      warp / stripsAcross * stripRows + lane / stripGroups};
		group = load(at);
	}

	// Calls `action(group, position, is last)` for each, until it returns false. A later call starts with that
	// group. The whole warp takes every turn, so the last groups may lie outside the frame.
	template <class Action> TW_INLINE void forEach(Action action)
	{
		const int height = divideUp(arguments.plan.output.height, stripRows) * stripRows;
		TW_ROLLED
		while (at.y < height) {
			const bool wraps = at.x + stride.x >= width;
			const int2 later = {at.x + stride.x - (wraps ? width : 0),
					    at.y + stride.y + (wraps ? stripRows : 0)};
			const Group<Format> next = load(later);
			if (!action(group, at, later.y >= height))
				return;
			at = later;
			group = next;
		}
	}

	// Stores what `grade(group, position)` makes of each, for as long as `suits(group)` holds in the whole warp.
	template <class Test, class Action> TW_INLINE void gradeWhile(Test suits, Action grade)
	{
		forEach([&](const Group<Format> &each, int2 position, bool /*isLast*/) {
			if (!__all_sync(~0u, suits(each)))
				return false;
			grade(each, position).store(arguments.output, arguments.plan.output, position.x, position.y);
			return true;
		});
	}

	// For a grid with a thread for each group, which needs no registers for the next.
	template <class Action> TW_INLINE void gradeFirst(Action grade) const
	{
		grade(group, at).store(arguments.output, arguments.plan.output, at.x, at.y);
	}

	template <class Action> TW_INLINE void gradeRest(Action grade)
	{
		gradeWhile([](const Group<Format> &) { return true; }, grade);
	}

private:
	static constexpr int groupWidth = groupBytes / sizeof(typename Format::Pixel),
			     stripWidth = stripGroups * groupWidth;

	TW_INLINE Group<Format> load(int2 position) const
	{
		Group<Format> loaded = {};
		loaded.load(arguments.input, arguments.plan.input, position.x, position.y);
		return loaded;
	}

	const KernelArguments &arguments;
	int width; // in whole strips
	int2 stride, at;
	Group<Format> group;
};

} // namespace tintwarp
