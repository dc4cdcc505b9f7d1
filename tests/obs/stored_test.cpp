// Stored settings: scene collections that every release must open, and values that are not allowed.
#include "plugin/settings/setting_table.h"
#include "tests/formats/images.h"
#include "tests/host/fixture.h"
#include "tests/host/png.h"
#include "tests/obs/collections.h"
#include "tests/support/text.h"

#include <fstream>
#include <set>

namespace tintwarp::test {
namespace {

namespace fs = std::filesystem;

ON_EACH_BACKEND(Stored);

const fs::path fixtures = collectionsDir();

struct Collection {
	std::vector<OBSSource> sources, filters;
	OBSSource scene;

	explicit Collection(const Json &json)
	{
		obs_load_sources(
			OBSDataArrayAutoRelease(obs_data_get_array(toData(json), "sources")),
			[](void *list, obs_source_t *source) {
				static_cast<std::vector<OBSSource> *>(list)->emplace_back(source);
			},
			&sources);
		scene = sources.back();
		for (const OBSSource &source : sources)
			obs_source_enum_filters(
				source,
				[](obs_source_t *, obs_source_t *filter, void *list) {
					static_cast<std::vector<OBSSource> *>(list)->emplace_back(filter);
				},
				&filters);
	}

	Json saved() const
	{
		Json list;
		for (const OBSSource &source : sources)
			list.push_back(Json::parse(obs_data_get_json(OBSDataAutoRelease(obs_save_source(source)))));
		return {{"sources", list}};
	}
};

// Writes the files that the collections name, too.
Json collectionNamed(const std::string &name, const TempDir &folder, const char *backend)
{
	folder.write("source.png", encodePng({256, 128}, [](int x, int y) {
			     return Vec4{float(x) / 255, 0.5f + 0.4f * std::sin(float(x) / 9) * std::cos(float(y) / 7),
					 float(y) / 127, 1};
		     }));
	folder.write("look.cube", cubeText(5, sampleLook));
	folder.write("camera.png",
		     encodeLutImage({64, 8}, 8, ImageLayout::Strip, [](Vec4 color) { return color * 0.9f; }));
	folder.write("atlas.png", encodePng({64, 16}, [](int x, int y) {
			     return lutImage({64, 8}, 8, ImageLayout::Strip, [&](Vec4 color) {
				     return y < 8 ? color : splat(1) - color;
			     })(x, 7 - y % 8);
		     }));
	folder.write("warp.exr", encodeExr({32, 18}, identityStMap({32, 18})));
	folder.write("lens.yaml", "cam0: {camera_model: pinhole, distortion_model: radtan, distortion_coeffs: [0, 0, "
				  "0, 0], intrinsics: [90, 90, 128, 64], resolution: [256, 128]}\n"
				  "cam1: {camera_model: pinhole, distortion_model: equidistant, distortion_coeffs: "
				  "[0.1, 0, 0, 0], intrinsics: [120, 120, 125, 60], resolution: [256, 128]}\n");
	const std::string text = replaced(readText(fixtures / name), "@FILES@/", (folder / "").string());
	return Json::parse(replaced(text, "@BACKEND@", backend));
}

// How the picture beside a new collection is made.
void savePictureIfAsked(const cv::Mat &picture)
{
	if (const char *path = std::getenv("TINTWARP_SAVE_PICTURE"))
		std::ofstream(path) << pngOf(picture);
}

TEST_P(Stored, VersionOneOpensRendersAndSavesWhole)
{
	SKIP_IF_SHADING_IS_SLOW();
	const auto render = [&](const Collection &collection) {
		Screen screen(collection.scene);
		for (const OBSSource &filter : collection.filters)
			expectReady(filter);
		return screen.grab();
	};
	const Json original = collectionNamed("version1.json", folder, GetParam());
	Json saved;
	cv::Mat first;
	{
		const Collection collection(original);
		first = render(collection);
		saved = collection.saved();
	}
	finishDestroying();
	savePictureIfAsked(first);
	EXPECT_LE(worstDifference(first, loadPicture(fixtures / "version1.png", {320, 180})), 3);
	EXPECT_EQ(worstDifference(render(Collection(saved)), first), 0);
	for (size_t i = 0; i + 1 < original["sources"].size(); i++)
		EXPECT_EQ(saved["sources"][i]["filters"][0]["settings"],
			  original["sources"][i]["filters"][0]["settings"]);
}

// Each filter of this collection is checked against another way to the same picture.
TEST_P(Stored, FileAndLayoutSettingsKeepTheirMeaning)
{
	const Collection collection(collectionNamed("files.json", folder, GetParam()));
	const cv::Mat picture = loadPicture(folder / "source.png", {256, 128});
	const auto shotOf = [&](size_t index) {
		return shot(collection.sources.at(index), collection.filters.at(index));
	};
	EXPECT_LE(worstDifference(shotOf(0), mapCodes(picture, inverted)), 1);

	const std::string lens =
		folder.write("sized.yaml", "K: [90, 90, 128, 64]\nD: [0, 0, 0, 0, 0]\nDIM: [300, 150]\n");
	const Json view = {{"view_projection", "flat"}, {"view_fov", 60}, {"output_width", 80}, {"output_height", 60}};
	EXPECT_EQ(worstDifference(shotOf(1), filtered(picture, with(view, {{"source_projection", "lens_file"},
									   {"lens_file", lens}}))),
		  0);

	const Json cropped = {{"source_projection", "fisheye"},
			      {"crop_left", 64},
			      {"crop_right", 128},
			      {"crop_top", 16},
			      {"crop_bottom", 48}};
	EXPECT_LE(worstDifference(shotOf(2), filtered(picture, with(view, cropped))), 1);
	// The top half's circle is the 64 pixels in its middle.
	const Json tall = {{"source_projection", "dual_fisheye"}, {"crop_left", 96}, {"crop_right", 96}};
	EXPECT_LE(worstDifference(shotOf(3), filtered(picture, with(view, tall))), 1);
}

// The view comes ahead of its camera, and is checked against a filter with the same settings.
TEST_P(Stored, AViewOpensAheadOfItsCameraAndSavesWhole)
{
	const Json original = collectionNamed("views.json", folder, GetParam());
	const Collection collection(original);
	const OBSSource &view = collection.sources.at(0);
	Json settings = with(original["sources"][1]["filters"][0]["settings"], original["sources"][0]["settings"]);
	settings.erase("camera");
	const cv::Mat picture = shot(view, view);
	savePictureIfAsked(picture);
	EXPECT_LE(worstDifference(picture, filtered(loadPicture(folder / "source.png", {256, 128}), settings)), 1);
	EXPECT_LE(worstDifference(picture, loadPicture(fixtures / "views.png", {96, 64})), onShaders() ? 6 : 3);
	EXPECT_EQ(collection.saved()["sources"][0]["settings"], original["sources"][0]["settings"]);
}

TEST(StoredCollections, UseEverySetting)
{
	std::set<std::string> used;
	for (const fs::path &path : fs::directory_iterator(fixtures)) {
		if (path.extension() != ".json")
			continue;
		const Json collection = Json::parse(readText(path));
		for (const Json &source : collection["sources"]) {
			Json ours = source.value("filters", Json::array());
			if (source["id"] == "tintwarp_view")
				ours.push_back(source);
			for (const Json &instance : ours)
				for (const auto &item : instance["settings"].items())
					used.insert(item.key());
		}
	}
	for (const Setting &setting : settingTable())
		EXPECT_EQ(used.erase(setting.key), 1) << setting.key << " is in no stored collection";
	EXPECT_EQ(used, (std::set<std::string>{"camera", "instance_id", "settings_version"}))
		<< "a stored key is no longer read";
}

TEST_P(Stored, AValueThatIsNotAllowedIsNamedAndItsDefaultUsed)
{
	const cv::Mat picture = noise({64, 32});
	const Json invert = {{"lut_file", writeCube(2, inverted)}};
	for (const Json &bad : {Json{{"exposure", "bright"}}, Json{{"output_width", 1e9}}, Json{{"output_height", -4}},
				Json{{"view_projection", "dome"}}, Json{{"mirror", 1}}, Json{{"warp_file", 7}},
				Json{{"contrast", {{"a", 1}}}}, Json{{"sampling", true}}}) {
		const OBSSource still = makeStill(picture), filter = addTintwarp(still, invert);
		Screen screen(still);
		change(filter, with(bad, {{"no_such_key", 3}}));
		const Json status = settled(filter);
		EXPECT_EQ(status["state"], "error");
		EXPECT_TRUE(says(status, bad.begin().key())) << status;
		EXPECT_EQ(worstDifference(screen.grab(), mapCodes(picture, inverted)), 0) << bad;

		const OBSSource opened = makeStill(picture), openedFilter = addTintwarp(opened, with(invert, bad));
		EXPECT_EQ(obs_source_get_width(opened), 64) << bad;
	}
}

TEST_P(Stored, NotANumberNeverReachesThePicture)
{
	const cv::Mat picture = noise({64, 32});
	const OBSSource still = makeStill(picture), filter = addTintwarp(still, {{"view_projection", "flat"}});
	Screen screen(still);
	const OBSDataAutoRelease bad = obs_data_create();
	for (const Setting &setting : settingTable()) {
		if (std::holds_alternative<double>(setting.fallback))
			obs_data_set_double(bad, setting.key.c_str(), setting.key.size() % 2 ? NAN : -INFINITY);
	}
	screen.run(1, [&](int) { obs_source_update(filter, bad); });
	EXPECT_EQ(settled(filter)["state"], "error");
	EXPECT_EQ(worstDifference(screen.grab(), picture), 0);
}

} // namespace
} // namespace tintwarp::test
