#include "tests/bench/gl_compute.h"

#include <GL/glew.h>

#include <stdexcept>

namespace tintwarp::bench {

namespace {

constexpr const char *shader = R"(#version 450
layout(local_size_x = 32, local_size_y = 8) in;
layout(binding = 0, rgba8) readonly uniform image2D source;
layout(binding = 1, rgba8) writeonly uniform image2D result;
layout(binding = 15) uniform sampler3D cube;
void main() {
	ivec2 at = ivec2(gl_GlobalInvocationID.xy);
	vec4 color = imageLoad(source, at);
	float size = float(textureSize(cube, 0).x);
	imageStore(result, at, vec4(texture(cube, (color.rgb * (size - 1.0) + 0.5) / size).rgb, color.a));
})";

} // namespace

std::vector<double> timeGlComputeLut(const Lut &lut, const std::vector<const unsigned char *> &pictures, Size size,
				     int runs)
{
	glewInit();
	const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &shader);
	const int points = lut.stages[0].size, count = int(pictures.size());
	GLuint cube = 0;
	glCreateTextures(GL_TEXTURE_3D, 1, &cube);
	glTextureStorage3D(cube, 1, GL_RGBA16F, points, points, points);
	glTextureSubImage3D(cube, 0, 0, 0, 0, points, points, points, GL_RGBA, GL_FLOAT, lut.table.data());
	glTextureParameteri(cube, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
	glBindTextureUnit(15, cube);

	std::vector<GLuint> frames(2 * count), stamps(2 * runs);
	glCreateTextures(GL_TEXTURE_2D, 2 * count, frames.data());
	for (int i = 0; i < 2 * count; i++) {
		glTextureStorage2D(frames[i], 1, GL_RGBA8, size.width, size.height);
		glTextureSubImage2D(frames[i], 0, 0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE,
				    pictures[i / 2]);
	}
	glCreateQueries(GL_TIMESTAMP, 2 * runs, stamps.data());

	GLint previous = 0;
	glGetIntegerv(GL_CURRENT_PROGRAM, &previous);
	glUseProgram(program);
	for (int run = -count; run < runs; run++) {
		for (const int side : {0, 1})
			glBindImageTexture(side, frames[(run + count) % count * 2 + side], 0, GL_FALSE, 0,
					   GL_READ_WRITE, GL_RGBA8);
		glQueryCounter(stamps[2 * std::max(run, 0)], GL_TIMESTAMP);
		glDispatchCompute((size.width + 31) / 32, (size.height + 7) / 8, 1);
		glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
		glQueryCounter(stamps[2 * std::max(run, 0) + 1], GL_TIMESTAMP);
	}
	glUseProgram(previous);

	std::vector<double> microseconds;
	for (int run = 0; run < runs; run++) {
		GLuint64 before = 0, after = 0;
		glGetQueryObjectui64v(stamps[2 * run], GL_QUERY_RESULT, &before);
		glGetQueryObjectui64v(stamps[2 * run + 1], GL_QUERY_RESULT, &after);
		microseconds.push_back(double(after - before) / 1000);
	}
	glDeleteQueries(2 * runs, stamps.data());
	glDeleteTextures(2 * count, frames.data());
	glDeleteTextures(1, &cube);
	glDeleteProgram(program);
	if (glGetError() != GL_NO_ERROR)
		throw std::runtime_error("the GL compute shader failed");
	return microseconds;
}

} // namespace tintwarp::bench
