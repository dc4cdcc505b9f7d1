// NPP's nearest equivalents. They are a library of their own, since only some CUDA toolkits come with NPP.
#pragma once

#include <cuda.h>

// Packed 8-bit RGBA in device memory.
struct NppFrame {
	CUdeviceptr pixels;
	int width, height;
};

// Each queues its work on the stream, and returns NPP's status. A map is two planes of floats, x then y.
struct NppPeer {
	int (*lut)(NppFrame input, NppFrame output, CUdeviceptr cube, int points, CUstream stream);
	int (*buildMap)(NppFrame input, NppFrame output, CUdeviceptr map, const float *rotation, CUstream stream);
	// `radius` is 1 for bilinear, 2 for Catmull-Rom and 3 for Lanczos.
	int (*remap)(NppFrame input, NppFrame output, CUdeviceptr map, int radius, CUstream stream);
	// Cubic. `inputFromOutput` is a 3 by 3 matrix in rows.
	int (*warpPerspective)(NppFrame input, NppFrame output, const float *inputFromOutput, CUstream stream);
};
