#include "tests/host/screen.h"

#include "tests/host/sources.h"

#include <GL/gl.h>
#include <graphics/vec4.h>

namespace tintwarp::test {

namespace {

cv::Mat readBack(gs_texture_t *texture)
{
	const gs_color_format format = gs_texture_get_color_format(texture);
	cv::Mat picture(int(gs_texture_get_height(texture)), int(gs_texture_get_width(texture)),
			format == GS_RGBA ? CV_8UC4 : CV_32FC4);
	GLint bound = 0;
	glGetIntegerv(GL_TEXTURE_BINDING_2D, &bound);
	glBindTexture(GL_TEXTURE_2D, *static_cast<GLuint *>(gs_texture_get_obj(texture)));
	glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, format == GS_RGBA ? GL_UNSIGNED_BYTE : GL_FLOAT, picture.data);
	glBindTexture(GL_TEXTURE_2D, bound);
	return picture;
}

// At the source's own size and in its own colour space. Returns false if it has no size.
bool drawInto(gs_texrender_t *&target, obs_source_t *shown)
{
	constexpr gs_color_space spaces[] = {GS_CS_SRGB, GS_CS_SRGB_16F, GS_CS_709_EXTENDED, GS_CS_709_SCRGB};
	const gs_color_space space = obs_source_get_color_space(shown, 4, spaces);
	const uint32_t width = obs_source_get_width(shown), height = obs_source_get_height(shown);

	if (!target || gs_texrender_get_format(target) != gs_get_format_from_space(space)) {
		gs_texrender_destroy(target);
		target = gs_texrender_create(gs_get_format_from_space(space), GS_ZS_NONE);
	}
	gs_texrender_reset(target);
	if (!gs_texrender_begin_with_color_space(target, width, height, space))
		return false;
	const vec4 transparent = {};
	gs_clear(GS_CLEAR_COLOR, &transparent, 0, 0);
	gs_ortho(0, float(width), 0, float(height), -100, 100);
	const bool wasLinear = gs_set_linear_srgb(true);
	gs_blend_state_push();
	gs_reset_blend_state();
	obs_source_video_render(shown);
	gs_blend_state_pop();
	gs_set_linear_srgb(wasLinear);
	gs_texrender_end(target);
	return true;
}

std::string_view glText(GLenum name)
{
	obs_enter_graphics();
	const std::string_view text = reinterpret_cast<const char *>(glGetString(name));
	obs_leave_graphics();
	return text;
}

Screen *current = nullptr; // guarded by the graphics lock

} // namespace

void Screen::registerType()
{
	registerMarker("screen", [](void *, gs_effect_t *) {
		if (current)
			current->draw();
	});
}

Screen::Screen(obs_source_t *source, Draws when)
	: shown(source), draws(when), probe(obs_source_create_private("screen", "screen", nullptr))
{
	obs_source_inc_active(shown);
	obs_enter_graphics();
	current = this;
	obs_leave_graphics();
	obs_add_tick_callback(onTick, this);
	obs_set_output_source(0, probe);
}

Screen::~Screen()
{
	obs_set_output_source(0, nullptr);
	obs_remove_tick_callback(onTick, this);
	obs_enter_graphics();
	current = nullptr;
	gs_texrender_destroy(target);
	obs_leave_graphics();
	obs_source_dec_active(shown);
}

void Screen::onTick(void *screen, float /*seconds*/)
{
	Screen &self = *static_cast<Screen *>(screen);
	const std::lock_guard lock(self.mutex);
	if (self.take.begun == self.take.frames)
		return;
	if (self.take.beforeTick)
		self.take.beforeTick(self.take.begun);
	self.take.begun++;
}

void Screen::draw()
{
	std::unique_lock lock(mutex);
	const bool asked = drawn != take.begun;
	lock.unlock();
	const bool visible = (asked || draws == Draws::EveryFrame) && drawInto(target, shown);
	if (!asked)
		return;
	lock.lock();
	if (take.reads)
		take.pictures.push_back(visible ? readBack(gs_texrender_get_texture(target)) : cv::Mat());
	if (++drawn == take.frames)
		done.notify_all();
}

std::vector<cv::Mat> Screen::shoot(Take newTake)
{
	std::unique_lock lock(mutex);
	take = std::move(newTake);
	drawn = 0;
	done.wait(lock, [&] { return drawn == take.frames; });
	take.beforeTick = nullptr;
	return std::move(take.pictures);
}

std::vector<cv::Mat> Screen::record(int frames, const std::function<void(int)> &beforeTick)
{
	return shoot({frames, 0, true, beforeTick});
}

void Screen::run(int frames, const std::function<void(int)> &beforeTick)
{
	shoot({frames, 0, false, beforeTick});
}

cv::Mat screenshot(obs_source_t *source)
{
	obs_enter_graphics();
	gs_texrender_t *target = nullptr;
	cv::Mat picture = drawInto(target, source) ? readBack(gs_texrender_get_texture(target)) : cv::Mat();
	gs_texrender_destroy(target);
	obs_leave_graphics();
	return picture;
}

bool hasNvidiaGl()
{
	return glText(GL_VENDOR).starts_with("NVIDIA");
}

bool hasSoftwareGl()
{
	return glText(GL_RENDERER).starts_with("llvmpipe");
}

} // namespace tintwarp::test
