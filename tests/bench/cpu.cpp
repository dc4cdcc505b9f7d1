// The CPU kernels beside OpenColorIO and FFmpeg's v360, on all cores, and the loading of files.
#include "kernels/cpu/render.h"
#include "plugin/formats/registry.h"
#include "tests/bench/inputs.h"
#include "tests/formats/images.h"
#include "tests/support/program.h"

#include <OpenColorIO/OpenColorIO.h>
#include <fmt/format.h>

#include <thread>

namespace tintwarp::bench {
namespace {

namespace ocio = OCIO_NAMESPACE;

ocio::ConstCPUProcessorRcPtr loadWithOcio(const std::string &path)
{
	ocio::ClearAllCaches();
	const ocio::FileTransformRcPtr file = ocio::FileTransform::Create();
	file->setSrc(path.c_str());
	file->setInterpolation(ocio::INTERP_TETRAHEDRAL);
	return ocio::Config::CreateRaw()->getProcessor(file)->getOptimizedCPUProcessor(
		ocio::BIT_DEPTH_UINT8, ocio::BIT_DEPTH_UINT8, ocio::OPTIMIZATION_DEFAULT);
}

std::vector<double> timeOcio(const std::string &path, const cv::Mat &input, int runs)
{
	constexpr int bandRows = 8;
	const ocio::ConstCPUProcessorRcPtr processor = loadWithOcio(path);
	cv::Mat output = input.clone();
	const auto band = [&](const cv::Mat &picture, int top) {
		return ocio::PackedImageDesc(picture.data + top * picture.step, picture.cols, bandRows, 4,
					     ocio::BIT_DEPTH_UINT8, 1, 4, ptrdiff_t(picture.step));
	};
	return timeOnHost(runs, [&](int) {
#pragma omp parallel for schedule(dynamic)
		for (int top = 0; top < input.rows; top += bandRows) {
			ocio::PackedImageDesc to = band(output, top);
			processor->apply(band(input, top), to);
		}
	});
}

// FFmpeg repeats one frame while a command turns the view. The time of a run with half the frames is taken off, which
// leaves out its start-up.
std::vector<double> timeV360(const char *interpolation, Size input, Size output)
{
	constexpr int frames = 6;
	const auto runFor = [&](int count) {
		const std::string filters = fmt::format(
			"color=size={}x{},format=gbrp,loop={}:1,trim=end_frame={},sendcmd=c='0-99 [expr] v360 yaw 7',"
			"v360=e:flat:h_fov=90:v_fov=58.7:w={}:h={}:interp={}",
			input.width, input.height, count, count, output.width, output.height, interpolation);
		return median(timeOnHost(3, [&](int) {
			test::runProgram({"ffmpeg", "-nostdin", "-v", "error", "-filter_complex_threads",
					  std::to_string(std::thread::hardware_concurrency()), "-filter_complex",
					  filters, "-f", "null", "-"});
		}));
	};
	return {(runFor(2 * frames) - runFor(frames)) / frames};
}

void run(const Workload &work, Size size, int runs)
{
	const Case which = {"cpu", work.name, size};
	if (!wanted(which))
		return;
	PlannedWork planned(work, size);
	const cv::Mat input = storedPixels(inputPicture(work, size)), output(size.height, size.width, input.type());
	LevelRange range = {};
	report(which, "Tintwarp",
	       timeOnHost(runs,
			  [&](int frame) {
				  const BoundPlan plan = bindForCpu(planned.plan(frame * 5), &range);
				  if (plan.measuredRange)
					  measureRangeOnCpu(plan, {input.data, input.step});
				  renderOnCpu(plan, {input.data, input.step}, {output.data, output.step}, false);
			  }),
	       {{"device", fmt::format("{} threads", std::thread::hardware_concurrency())}});

	if (work.settings.size() == 1 && work.settings.contains("lut_file") && work.space == ColorSpace::Srgb)
		report(which, "OpenColorIO", timeOcio(work.settings["lut_file"], input, runs));
	if (work.name.ends_with("moving") && size == fullHd)
		report(which, "v360",
		       timeV360(std::array{"cubic", "linear", "lanczos"}[int(planned.plan(0).sampling)], work.input,
				size));
}

template <class Read>
void timeReading(const std::string &name, const std::function<std::string()> &makeFile, Read read,
		 bool besideOcio = false)
{
	const Case which = {"load", name, {}};
	if (!wanted(which))
		return;
	const std::string path = makeFile();
	report(which, "Tintwarp", timeOnHost(5, [&](int) { read(path).value(); }));
	if (besideOcio)
		report(which, "OpenColorIO", timeOnHost(3, [&](int) { loadWithOcio(path); }));
}

} // namespace

void benchCpu()
{
	for (const Workload &work : headlineWork()) {
		for (const Size size : {fullHd, uhd})
			run(work, size, 10);
	}
	for (const Workload &work : featureWork())
		run(work, fullHd, 5);
}

void benchLoading()
{
	const auto readAnyLut = [](const std::string &path) { return readLut(path, ImageLayout::Auto); };
	for (const int points : {33, 65, 129})
		timeReading(fmt::format("{}-point cube", points), [=] { return cubeFile(points); }, readAnyLut, true);
	timeReading(
		"Hald PNG, level 8",
		[] {
			return scratchFile("hald.png", test::encodeLutImage({512, 512}, 64, ImageLayout::Hald,
									    [](Vec4 color) { return color * color; }));
		},
		readAnyLut);
	timeReading(
		"CDL, baked",
		[] {
			return scratchFile("look.cc", "<ColorCorrection><SOPNode><Slope>1.1 1 0.9</Slope><Offset>0 0 "
						      "0</Offset><Power>1.2 1.1 1</Power></SOPNode></ColorCorrection>");
		},
		readAnyLut);
	const auto fileOf = [](const char *work, const char *key) {
		return [=] { return workNamed(work).settings[key].get<std::string>(); };
	};
	timeReading("lens file", fileOf("lens file", "lens_file"),
		    [](const std::string &path) { return readLens(path); });
	timeReading("ST-map, 1080p EXR", fileOf("ST-map", "warp_file"), readWarp);
	timeReading("dome mesh", fileOf("dome mesh", "warp_file"), readWarp);
}

} // namespace tintwarp::bench
