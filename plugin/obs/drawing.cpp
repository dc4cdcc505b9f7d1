#include "plugin/obs/drawing.h"

#include "plugin/engine/needed_region.h"
#include "plugin/obs/chain.h"

namespace tintwarp {

namespace {

void renderInput(obs_source_t *filter)
{
	obs_source_t *target = obs_filter_get_target(filter), *parent = obs_filter_get_parent(filter);
	const bool needsEffect = !(obs_source_get_output_flags(parent) & (OBS_SOURCE_CUSTOM_DRAW | OBS_SOURCE_ASYNC));
	if (target == parent && needsEffect)
		obs_source_default_render(target);
	else
		obs_source_video_render(target);
}

void clear(const Rect &part)
{
	const gs_rect scissor = {part.left, part.top, part.width(), part.height()};
	const vec4 transparent = {};
	gs_set_scissor_rect(&scissor);
	gs_clear(GS_CLEAR_COLOR, &transparent, 0, 0);
	gs_set_scissor_rect(nullptr);
}

} // namespace

void captureInput(obs_source_t *filter, Texture &texture, ColorSpace space, const Plan &plan, bool opaque)
{
	texture.paint(toObs(space), [&] {
		const bool wasLinear = gs_set_linear_srgb(true);
		gs_blend_state_push();
		gs_reset_blend_state();
		// A viewport, because a scissor would also cut what earlier filters draw into their own textures.
		for (const Rect &part : neededRegion(plan).parts) {
			if (part.width() <= 0)
				continue;
			if (!opaque)
				clear(part);
			gs_set_viewport(part.left, part.top, part.width(), part.height());
			gs_ortho(float(part.left), float(part.right), float(part.top), float(part.bottom), -100, 100);
			renderInput(filter);
		}
		gs_blend_state_pop();
		gs_set_linear_srgb(wasLinear);
	});
}

void drawPicture(const Picture &picture, Size size)
{
	gs_effect_t *effect = obs_get_base_effect(OBS_EFFECT_DEFAULT);
	const bool wasSrgb = gs_framebuffer_srgb_enabled();
	gs_enable_framebuffer_srgb(true);
	gs_blend_state_push();
	gs_blend_function(GS_BLEND_ONE, GS_BLEND_INVSRCALPHA);
	gs_effect_set_texture_srgb(gs_effect_get_param_by_name(effect, "image"), picture.texture->handle());

	gs_technique_t *technique = gs_effect_get_technique(effect, "Draw");
	gs_technique_begin(technique);
	gs_technique_begin_pass(technique, 0);
	gs_draw_sprite(picture.texture->handle(), 0, size.width, size.height);
	gs_technique_end_pass(technique);
	gs_technique_end(technique);

	gs_blend_state_pop();
	gs_enable_framebuffer_srgb(wasSrgb);
}

void drawUntouched(obs_source_t *filter, Size size)
{
	const Size input = inputSize(filter);
	gs_matrix_push();
	if (input != size && input.width > 0 && input.height > 0) {
		const float scale =
			std::min(float(size.width) / float(input.width), float(size.height) / float(input.height));
		gs_matrix_translate3f((float(size.width) - scale * float(input.width)) / 2,
				      (float(size.height) - scale * float(input.height)) / 2, 0);
		gs_matrix_scale3f(scale, scale, 1);
	}
	obs_source_skip_video_filter(filter);
	gs_matrix_pop();
}

} // namespace tintwarp
