#include "npp_peer.h"

#include <npp.h>

#include <algorithm>
#include <vector>

namespace {

NppStreamContext contextFor(CUstream stream)
{
	static NppStreamContext context = [] {
		NppStreamContext c = {};
		cudaDeviceProp device;
		cudaGetDevice(&c.nCudaDeviceId);
		cudaGetDeviceProperties(&device, c.nCudaDeviceId);
		c.nMultiProcessorCount = device.multiProcessorCount;
		c.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
		c.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
		c.nSharedMemPerBlock = device.sharedMemPerBlock;
		c.nCudaDevAttrComputeCapabilityMajor = device.major;
		c.nCudaDevAttrComputeCapabilityMinor = device.minor;
		c.nStreamFlags = cudaStreamNonBlocking;
		return c;
	}();
	context.hStream = stream;
	return context;
}

Npp8u *bytes(NppFrame frame)
{
	return reinterpret_cast<Npp8u *>(frame.pixels);
}

int lut(NppFrame input, NppFrame output, CUdeviceptr cube, int points, CUstream stream)
{
	std::vector<Npp8u> steps(points);
	for (int i = 0; i < points; i++)
		steps[i] = Npp8u(255.f * i / (points - 1) + 0.5f);
	Npp8u *levels[3] = {steps.data(), steps.data(), steps.data()};
	int counts[3] = {points, points, points};
	return nppiLUT_Trilinear_8u_C4R_Ctx(bytes(input), input.width * 4, bytes(output), output.width * 4,
					    {output.width, output.height}, reinterpret_cast<Npp32u *>(cube), levels,
					    counts, contextFor(stream));
}

struct Rotation {
	float m[9];
};

// A flat view of 90 degrees into an equirectangular source.
__global__ void fillMap(NppFrame input, NppFrame output, float *map, Rotation r)
{
	const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
	if (x >= output.width || y >= output.height)
		return;
	const float a = (2.f * x + 1 - output.width) / output.width, b = (2.f * y + 1 - output.height) / output.width;
	const float3 ray = {r.m[0] * a + r.m[1] * b + r.m[2], r.m[3] * a + r.m[4] * b + r.m[5],
			    r.m[6] * a + r.m[7] * b + r.m[8]};
	const float focal = input.width / 6.2831853f;
	map[y * output.width + x] = atan2f(ray.x, ray.z) * focal + (input.width - 1) / 2.f;
	map[(output.height + y) * output.width + x] =
		atan2f(ray.y, sqrtf(ray.x * ray.x + ray.z * ray.z)) * focal + (input.height - 1) / 2.f;
}

int buildMap(NppFrame input, NppFrame output, CUdeviceptr map, const float *rotation, CUstream stream)
{
	Rotation r;
	std::copy_n(rotation, 9, r.m);
	fillMap<<<dim3((output.width + 31) / 32, (output.height + 7) / 8), dim3(32, 8), 0, stream>>>(
		input, output, reinterpret_cast<float *>(map), r);
	return cudaGetLastError();
}

int remap(NppFrame input, NppFrame output, CUdeviceptr map, int radius, CUstream stream)
{
	const auto *x = reinterpret_cast<const float *>(map), *y = x + output.width * output.height;
	const int mode = radius == 1   ? NPPI_INTER_LINEAR
			 : radius == 2 ? NPPI_INTER_CUBIC2P_CATMULLROM
				       : NPPI_INTER_LANCZOS;
	return nppiRemap_8u_C4R_Ctx(bytes(input), {input.width, input.height}, input.width * 4,
				    {0, 0, input.width, input.height}, x, output.width * 4, y, output.width * 4,
				    bytes(output), output.width * 4, {output.width, output.height}, mode,
				    contextFor(stream));
}

int warpPerspective(NppFrame input, NppFrame output, const float *inputFromOutput, CUstream stream)
{
	double matrix[3][3];
	for (int i = 0; i < 9; i++)
		matrix[i / 3][i % 3] = inputFromOutput[i];
	return nppiWarpPerspectiveBack_8u_C4R_Ctx(bytes(input), {input.width, input.height}, input.width * 4,
						  {0, 0, input.width, input.height}, bytes(output), output.width * 4,
						  {0, 0, output.width, output.height}, matrix, NPPI_INTER_CUBIC,
						  contextFor(stream));
}

} // namespace

extern "C" const NppPeer *nppPeer()
{
	static const NppPeer peer = {lut, buildMap, remap, warpPerspective};
	return &peer;
}
