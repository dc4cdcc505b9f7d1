// Tests that run through real libobs with the built module, once for each back end.
#pragma once

#include "tests/host/filters.h"
#include "tests/host/pictures.h"
#include "tests/host/scenes.h"
#include "tests/host/screen.h"
#include "tests/host/sources.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>

namespace tintwarp::test {

// Small and fast, so that waiting for a frame costs little.
inline constexpr VideoFormat testVideo = {{320, 180}, 240};

// What has been logged since the test began.
std::vector<std::string> logLines(const std::string &containing);

// Fails the test unless the filter becomes ready on that back end.
void expectReadyOn(obs_source_t *filter, const char *backend);

// Reads a frame of the source once its filter has loaded, and expects the same.
cv::Mat shotOn(obs_source_t *source, obs_source_t *filter, const char *backend);

class ObsTest : public testing::Test {
protected:
	ObsTest();
	~ObsTest() override { finishDestroying(); }

	std::string writeCube(int size, const ColorMap &look) const;

	TempDir folder;
};

// The parameter is the back end. CUDA is skipped where OBS does not draw on an NVIDIA GPU.
class EachBackend : public ObsTest, public testing::WithParamInterface<const char *> {
protected:
	void SetUp() override;

	OBSSource addTintwarp(obs_source_t *parent, const Json &settings) const
	{
		return addFilter(parent, with({{"backend", GetParam()}}, settings));
	}

	bool onShaders() const { return GetParam() == std::string_view("shader"); }

	// A software renderer takes a minute to shade 16 million pixels, so it gets them only with $TINTWARP_FULL set.
	bool affordsHugePictures() const { return !onShaders() || hasNvidiaGl() || std::getenv("TINTWARP_FULL"); }

	void expectReady(obs_source_t *filter) const { expectReadyOn(filter, GetParam()); }
	cv::Mat shot(obs_source_t *source, obs_source_t *filter) const { return shotOn(source, filter, GetParam()); }
	cv::Mat filtered(const cv::Mat &picture, const Json &settings, gs_color_space space = GS_CS_SRGB);

private:
	// Keeps the CUDA context, or the compiled shaders, from one filter to the next.
	OBSSource anchor;
};

#define INSTANTIATE_ON_EACH_BACKEND(Suite)                                                                             \
	INSTANTIATE_TEST_SUITE_P(On, Suite, testing::Values("cpu", "shader", "cuda"),                                  \
				 [](const auto &each) { return each.param; })

#define ON_EACH_BACKEND(Suite)                                                                                         \
	using Suite = EachBackend;                                                                                     \
	INSTANTIATE_ON_EACH_BACKEND(Suite)

#define SKIP_WITHOUT_GPU()                                                                                             \
	if (!TINTWARP_BUILT_WITH_CUDA || !hasNvidiaGl())                                                               \
	GTEST_SKIP() << "OBS does not draw on an NVIDIA GPU here, or this build has no CUDA"

// For a long sweep on each back end. Software shaders take many times as long as the CPU does.
#define SKIP_IF_SHADING_IS_SLOW()                                                                                      \
	if (!affordsHugePictures())                                                                                    \
	GTEST_SKIP() << "set TINTWARP_FULL to shade this in software"

} // namespace tintwarp::test
