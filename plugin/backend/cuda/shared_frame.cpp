#include "plugin/backend/cuda/shared_frame.h"

#include <algorithm>

namespace tintwarp {

namespace {

// By the time that this many newer mappings have been seen, no kernel still uses the oldest.
constexpr size_t mappingsKept = 16;

} // namespace

SharedFrame::SharedFrame(const CudaDevice &owner, std::shared_ptr<Texture> texture, Role frameRole)
	: device(owner), shared(std::move(texture)), role(frameRole)
{
	const Driver &cu = device.cu;
	if (cu.GraphicsGLRegisterImage.unchecked(&registered, shared->glName(), GL_TEXTURE_2D,
						 CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST) == CUDA_SUCCESS)
		return;
	buffer.emplace(shared->size(), shared->format(), PixelBuffer::Use::OnDevice);
	cu.GraphicsGLRegisterBuffer(&registered, buffer->glName(),
				    role == Role::Input ? CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY
							: CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD);
}

SharedFrame::~SharedFrame()
{
	const CudaDevice::Scope scope(device, std::nothrow);
	// The last kernel may still be using the handles.
	device.cu.StreamSynchronize.unchecked(device.stream);
	for (const Handles &handles : known)
		destroyHandles(handles);
	device.cu.GraphicsUnregisterResource.unchecked(registered);
}

void SharedFrame::beforeMap()
{
	if (buffer && role == Role::Input)
		buffer->copyFrom(*shared);
}

void SharedFrame::afterUnmap() const
{
	if (buffer && role == Role::Output)
		buffer->copyTo(*shared);
}

void SharedFrame::createHandles(Handles &handles) const
{
	const bool eightBit = shared->format() == PixelFormat::Srgb8;
	CUDA_RESOURCE_DESC memory = {};
	if (buffer) {
		memory.resType = CU_RESOURCE_TYPE_PITCH2D;
		memory.res.pitch2D = {handles.rows,
				      eightBit ? CU_AD_FORMAT_UNSIGNED_INT8 : CU_AD_FORMAT_HALF,
				      4,
				      size_t(shared->size().width),
				      size_t(shared->size().height),
				      buffer->pitch()};
	} else {
		memory.resType = CU_RESOURCE_TYPE_ARRAY;
		memory.res.array.hArray = handles.array;
		device.cu.SurfObjectCreate(&handles.surface, &memory);
	}
	if (role == Role::Output)
		return;

	CUDA_TEXTURE_DESC reading = {};
	std::fill_n(reading.addressMode, 3, CU_TR_ADDRESS_MODE_CLAMP);
	reading.flags = eightBit ? CU_TRSF_SRGB : 0;
	device.cu.TexObjectCreate(&handles.nearest, &memory, &reading, nullptr);
	reading.filterMode = CU_TR_FILTER_MODE_LINEAR;
	device.cu.TexObjectCreate(&handles.smooth, &memory, &reading, nullptr);
}

void SharedFrame::destroyHandles(const Handles &handles) const
{
	if (handles.surface)
		device.cu.SurfObjectDestroy.unchecked(handles.surface);
	for (const CUtexObject texture : {handles.nearest, handles.smooth}) {
		if (texture)
			device.cu.TexObjectDestroy.unchecked(texture);
	}
}

void SharedFrame::bind(KernelArguments &arguments)
{
	Handles now = {};
	size_t bytes = 0;
	if (buffer)
		device.cu.GraphicsResourceGetMappedPointer(&now.rows, &bytes, registered);
	else
		device.cu.GraphicsSubResourceGetMappedArray(&now.array, registered, 0, 0);

	auto found = std::find_if(known.begin(), known.end(),
				  [&](const Handles &old) { return old.array == now.array && old.rows == now.rows; });
	if (found == known.end()) {
		if (known.size() == mappingsKept) {
			destroyHandles(known.front());
			known.erase(known.begin());
		}
		found = known.insert(known.end(), now);
		createHandles(*found);
	}

	const DeviceFrame frame = {found->surface, reinterpret_cast<unsigned char *>(found->rows),
				   buffer ? buffer->pitch() : 0,
				   !buffer && shared->size().width * bytesPerPixel(shared->format()) % groupBytes == 0};
	(role == Role::Input ? arguments.input : arguments.output) = frame;
	if (role == Role::Input) {
		arguments.nearest = found->nearest;
		arguments.smooth = found->smooth;
	}
}

} // namespace tintwarp
