#include "tests/host/fixture.h"

#include "plugin/obs/kept_showing.h"

#include <util/base.h>

#include <mutex>

namespace tintwarp::test {

namespace {

std::mutex logMutex;
std::vector<std::string> logged;

void keepLog(int level, const char *format, va_list arguments, void * /*data*/)
{
	std::array<char, 4096> line = {};
	vsnprintf(line.data(), line.size(), format, arguments);
	if (level <= LOG_ERROR || std::getenv("TINTWARP_TEST_LOG"))
		fprintf(stderr, "%s\n", line.data());
	const std::lock_guard lock(logMutex);
	if (level <= LOG_INFO)
		logged.emplace_back(line.data());
}

} // namespace

std::vector<std::string> logLines(const std::string &containing)
{
	const std::lock_guard lock(logMutex);
	std::vector<std::string> lines;
	std::copy_if(logged.begin(), logged.end(), std::back_inserter(lines),
		     [&](const std::string &line) { return line.find(containing) != std::string::npos; });
	return lines;
}

ObsTest::ObsTest()
{
	const std::lock_guard lock(logMutex);
	logged.clear();
}

std::string ObsTest::writeCube(int size, const ColorMap &look) const
{
	return folder.write(freshName() + ".cube", cubeText(size, look));
}

void EachBackend::SetUp()
{
	if (GetParam() == std::string_view("cuda")) {
		SKIP_WITHOUT_GPU();
	} else if (!onShaders()) {
		return;
	}
	anchor = sceneOf({});
	settled(addTintwarp(anchor, {{"exposure", 1}}));
}

void expectReadyOn(obs_source_t *filter, const char *backend)
{
	const Json status = settled(filter);
	EXPECT_EQ(status["state"], "ready") << status;
	EXPECT_EQ(status["backend"], backend) << status;
}

cv::Mat shotOn(obs_source_t *source, obs_source_t *filter, const char *backend)
{
	// It is not drawn while the status is awaited, since a frame can take a software renderer seconds.
	const KeptShowing showing(source);
	settled(filter);
	cv::Mat frame = Screen(source, Screen::Draws::OnlyWhenAsked).grab();
	expectReadyOn(filter, backend);
	return frame;
}

cv::Mat EachBackend::filtered(const cv::Mat &picture, const Json &settings, gs_color_space space)
{
	const OBSSource still = makeStill(picture, space), filter = addTintwarp(still, settings);
	return shot(still, filter);
}

} // namespace tintwarp::test

int main(int argc, char **argv)
{
	using namespace tintwarp;
	testing::InitGoogleTest(&argc, argv);
#ifdef __SANITIZE_THREAD__
	// It cannot see how OpenCV's pool orders its work.
	cv::setNumThreads(0);
#endif
	base_set_log_handler(test::keepLog, nullptr);
	const ObsHost host(test::testVideo);
	for (const char *module : {"obs-filters", "image-source", "obs-ffmpeg"})
		ObsHost::loadStockModule(module);
	test::registerTestSources();
	test::Screen::registerType();
	return RUN_ALL_TESTS();
}
