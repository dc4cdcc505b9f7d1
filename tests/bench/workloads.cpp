#include "tests/bench/workloads.h"

#include "plugin/settings/setting_table.h"
#include "tests/formats/images.h"
#include "tests/host/filters.h"
#include "tests/host/pictures.h"

#include <fmt/format.h>

#include <map>

namespace tintwarp::bench {

using test::Json;
using test::with;

namespace {

std::string lensFile()
{
	return scratchFile("lens.yaml",
			   "image_width: 1920\nimage_height: 1080\ndistortion_model: plumb_bob\n"
			   "camera_matrix: {rows: 3, cols: 3, data: [1100, 0, 955, 0, 1100, 545, 0, 0, 1]}\n"
			   "distortion_coefficients: {rows: 1, cols: 5, data: [-0.25, 0.08, 0.001, -0.001, 0]}\n");
}

Vec2 bulge(float u, float v)
{
	const Vec2 p = {u - 0.5f, v - 0.5f};
	return Vec2{0.5f, 0.5f} + p * (0.8f + 0.4f * dot(p, p));
}

std::string stMapFile()
{
	return scratchFile("st.exr", test::encodeExr(fullHd, [](int x, int y) {
				   const Vec2 to = bulge((float(x) + 0.5f) / fullHd.width,
							 1 - (float(y) + 0.5f) / fullHd.height);
				   return Vec4{to.x, to.y, 0, 1};
			   }));
}

std::string meshFile()
{
	std::string text = "2\n100 60\n";
	for (int y = 0; y < 60; y++)
		for (int x = 0; x < 100; x++) {
			const Vec2 to = bulge(float(x) / 99, float(y) / 59);
			text += fmt::format("{:.6f} {:.6f} {:.6f} {:.6f} 0.900000\n", (x / 49.5 - 1) * 16 / 9,
					    y / 29.5 - 1, to.x, to.y);
		}
	return scratchFile("dome.data", text);
}

Json from(const char *source, const char *view = "flat")
{
	return {{"source_projection", source}, {"view_projection", view}};
}

Json lut(int points)
{
	return {{"lut_file", cubeFile(points)}};
}

} // namespace

std::filesystem::path scratchFile(const std::string &name, const std::string &content)
{
	static const test::TempDir folder;
	return folder.write(name, content);
}

std::filesystem::path footageFile()
{
	return test::samplesDir() / "lenses/equirect/courtyard.png";
}

std::string cubeFile(int points)
{
	static std::map<int, std::string> files;
	if (!files.contains(points))
		files[points] = scratchFile(fmt::format("{}.cube", points), test::cubeText(points, test::sampleLook));
	return files[points];
}

Json Workload::settingsFor(Size output) const
{
	return with(settings, {{"output_width", output.width}, {"output_height", output.height}});
}

std::vector<Workload> headlineWork()
{
	std::vector<Workload> work = {{"LUT 33", lut(33)},
				      {"LUT 33, noise", lut(33), {}, false, ColorSpace::Srgb, Content::Noise}};
	for (const char *sampling : {"bilinear", "bicubic", "lanczos"}) {
		const Json view = with(from("equirect"), {{"sampling", sampling}});
		work.push_back({fmt::format("360 {}, moving", sampling), view, sphere8k, true});
		work.push_back({fmt::format("360 {}, still", sampling), view, sphere8k});
		work.push_back({fmt::format("360 {} and LUT", sampling), with(view, lut(33)), sphere8k, true});
	}
	return work;
}

std::vector<Workload> featureWork()
{
	const Size sphere4k = {3840, 1920};
	const Json chain = with(lut(33), {{"input_lut_file", cubeFile(17)},
					  {"exposure", 0.3},
					  {"contrast", 1.1},
					  {"saturation", 1.2},
					  {"temperature", 10}});
	const Json logged = {{"camera_log", "slog3_cine"}, {"white_kelvin", 4000}},
		   toned = {{"lift", 0.1}, {"gain_red", 0.1}, {"curve_master", "0 0 0.5 0.45 1 1"}},
		   whole = with(chain, with(logged, toned));
	static const Json stMap = {{"warp_file", stMapFile()}}, mesh = {{"warp_file", meshFile()}},
			  lens = {{"lens_file", lensFile()}};
	std::vector<Workload> work = {
		{"LUT 17", lut(17)},
		{"LUT 65", lut(65)},
		{"LUT 65, noise", lut(65), {}, false, ColorSpace::Srgb, Content::Noise},
		{"LUT 33, trilinear", with(lut(33), {{"lut_interpolation", "trilinear"}})},
		{"LUT 33, 10-bit SDR", lut(33), {}, false, ColorSpace::Srgb16F},
		{"LUT 33, HDR", lut(33), {}, false, ColorSpace::Extended709},
		{"LUT 33, HDR as PQ",
		 with(lut(33), {{"lut_expects", "pq"}, {"lut_produces", "pq"}}),
		 {},
		 false,
		 ColorSpace::Extended709},
		{"LUT 33, wipe and dither", with(lut(33), {{"wipe", 30}, {"dither", true}})},
		{"correction", {{"exposure", 0.3}, {"contrast", 1.1}, {"saturation", 1.2}}},
		{"two LUTs and correction", chain},
		{"whole grade", whole},
		{"whole grade, noise", whole, {}, false, ColorSpace::Srgb, Content::Noise},
		{"whole grade, HDR", whole, {}, false, ColorSpace::Extended709},
		{"360 bicubic, two LUTs and correction", with(from("equirect"), chain), sphere8k, true},
		{"camera log", logged},
		{"wheels and curves", toned},
		{"exposure scale", {{"false_color", "exposure"}}},
		{"thermal, automatic range", {{"false_color", "iron"}, {"range_auto", true}}},
		{"360 bilinear, dark", with(from("equirect"), {{"sampling", "bilinear"}}), sphere8k, true,
		 ColorSpace::Srgb, Content::Dark},
		{"360 bicubic, HDR", from("equirect"), sphere8k, true, ColorSpace::Extended709},
		{"360 bicubic, at the pole", with(from("equirect"), {{"pitch", 90}}), sphere4k},
		{"360 shrunk whole", from("equirect", "equirect"), sphere8k},
		{"dual fisheye with fall-off", with(from("dual_fisheye"), {{"dual_falloff", 0.5}}), sphere4k, true},
		{"webcam straightened", with(from("flat"), {{"lens_strength", 0.4}})},
		{"lens file", with(from("lens_file"), lens)},
		{"corner pin and blend", {{"pin_top_left_x", 8}, {"pin_bottom_right_y", -6}, {"blend_right", 15}}},
		{"warp grid", {{"grid_points", "3x3 0 0 0 7 0 0 0 0 2 1 0 0 0 0 0 -6 0 0"}}},
		{"board", {{"quad_top_left_x", 20}, {"quad_top_left_y", 15}, {"quad_bottom_right_x", 85}}},
		{"one of three projectors",
		 {{"projectors_across", 3}, {"projector_column", 2}, {"overlap_across", 120}, {"black_lift", 4}}},
		{"ST-map", stMap},
		{"dome mesh", with(from("equirect", "fisheye"), mesh), sphere4k},
		{"test picture", with(from("equirect"), {{"test_pattern", "grid"}})},
	};
	if (std::filesystem::exists(footageFile())) {
		work.push_back({"LUT 33, footage", lut(33), {}, false, ColorSpace::Srgb, Content::Footage});
		work.push_back({"whole grade, footage", whole, {}, false, ColorSpace::Srgb, Content::Footage});
	}
	for (const char *source : {"half_equirect", "cylindrical", "fisheye", "equisolid", "stereographic",
				   "orthographic", "dual_fisheye", "cubemap_3x2", "cubemap_6x1", "eac"})
		work.push_back({fmt::format("from {}", source), from(source), sphere4k, true});
	for (const char *view : {"cylindrical", "panini", "fisheye", "stereographic", "mercator", "cubemap_3x2", "eac"})
		work.push_back({fmt::format("to {}", view), from("equirect", view), sphere4k, true});
	return work;
}

Workload workNamed(const std::string &name)
{
	for (const auto &list : {headlineWork(), featureWork()}) {
		for (const Workload &work : list) {
			if (work.name == name)
				return work;
		}
	}
	throw std::invalid_argument(name);
}

Pose poseAt(int frame)
{
	return {std::remainder(7.2f * float(frame), 360.f), 10 * std::sin(float(frame) / 8), 0, 1};
}

PlannedWork::PlannedWork(const Workload &work, Size output)
	: moves(work.moves), settings(defaultSettings()), facts{work.inputFor(output), output, work.space, 300}
{
	const Json given = work.settingsFor(output);
	for (const auto &[key, value] : given.items())
		findSetting(key)->assign(settings, value.is_string()    ? Value(value.get<std::string>())
						   : value.is_boolean() ? Value(value.get<bool>())
									: Value(value.get<double>()));
	AssetLoader loader;
	loader.want(settings);
	test::waitUntil([&] { return loader.poll(), loader.settled(); }, "the files have loaded");
	if (!loader.errors().empty())
		throw std::runtime_error(loader.errors()[0]);
	assets = loader.assets();
}

Plan PlannedWork::plan(int frame)
{
	return planner.plan(settings, assets, moves ? poseAt(frame) : settings.motion.pose, facts);
}

} // namespace tintwarp::bench
