#include "tests/bench/shader_filter.h"

#include <obs.h>

namespace tintwarp::bench {

namespace {

constexpr const char *effectText = R"(
uniform float4x4 ViewProj;
uniform texture2d image;
sampler_state wrapping { Filter = Linear; AddressU = Wrap; AddressV = Clamp; };
struct Vertex { float4 pos : POSITION; float2 uv : TEXCOORD0; };

Vertex place(Vertex v)
{
	Vertex placed;
	placed.pos = mul(float4(v.pos.xyz, 1.0), ViewProj);
	placed.uv = v.uv;
	return placed;
}

float4 look(Vertex v) : TARGET
{
	float3 ray = normalize(float3(v.uv.x * 2.0 - 1.0, (v.uv.y * 2.0 - 1.0) * 0.5625, 1.0));
	return image.Sample(wrapping, float2(atan2(ray.x, ray.z) / 6.2831853 + 0.5, asin(ray.y) / 3.1415927 + 0.5));
}

technique Draw { pass { vertex_shader = place(v); pixel_shader = look(v); } }
)";

obs_video_info video()
{
	obs_video_info info = {};
	obs_get_video_info(&info);
	return info;
}

} // namespace

void registerShaderFilter()
{
	obs_source_info info = {.id = shaderFilterId,
				.type = OBS_SOURCE_TYPE_FILTER,
				.output_flags = OBS_SOURCE_VIDEO | OBS_SOURCE_SRGB};
	info.get_name = [](void *) { return "Plain shader"; };
	info.create = [](obs_data_t *, obs_source_t *source) -> void * { return source; };
	info.destroy = [](void *) {};
	info.get_width = [](void *) { return video().base_width; };
	info.get_height = [](void *) { return video().base_height; };
	info.video_render = [](void *data, gs_effect_t *) {
		// With a file name, libobs keeps the effect and frees it at exit.
		static gs_effect_t *effect = gs_effect_create(effectText, shaderFilterId, nullptr);
		auto *filter = static_cast<obs_source_t *>(data);
		if (obs_source_process_filter_begin(filter, GS_RGBA, OBS_NO_DIRECT_RENDERING))
			obs_source_process_filter_end(filter, effect, video().base_width, video().base_height);
	};
	obs_register_source(&info);
}

} // namespace tintwarp::bench
