// Exporting a grade destroys nothing, and never reports success for a wrong file.
#include "tests/formats/images.h"
#include "tests/formats/ocio_reference.h"
#include "tests/host/fixture.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

namespace tintwarp::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Export : public ObsTest {
protected:
	// Gives the error.
	std::string exportTo(const fs::path &path) const
	{
		settled(filter);
		return callFileProc(filter, "export_cube", path);
	}

	void expectKept(const fs::path &path, const std::string &cause) const
	{
		const std::string before = readText(path);
		EXPECT_THAT(exportTo(path), HasSubstr(cause)) << path;
		EXPECT_EQ(readText(path), before) << path;
	}

	static void expectInverts(const fs::path &cube)
	{
		cv::Vec3f color = {0.25f, 0.5f, 1};
		(*ocioReference(cube))(color.val);
		EXPECT_LT(cv::norm(color - cv::Vec3f(0.75f, 0.5f, 0)), 1e-4);
	}

	const std::string look = writeCube(2, inverted);
	const OBSSource still = makeStill(noise({64, 32})), filter = addFilter(still, {{"lut_file", look}});
};

TEST_F(Export, KeepsAFileThatIsInUseUnderAnyName)
{
	fs::create_symlink(look, folder / "soft.cube");
	fs::create_hard_link(look, folder / "hard.cube");
	for (const fs::path &name : {fs::path(look), folder / "soft.cube", folder / "hard.cube"})
		expectKept(name, "in use");

	const fs::path image = folder.write(
		"camera.png", encodeLutImage({64, 8}, 8, ImageLayout::Strip, [](Vec4 color) { return color; }));
	const OBSSource other = makeStill({});
	settled(addFilter(other, {{"input_lut_file", image}}));
	expectKept(image, "in use");
}

TEST_F(Export, KeepsAReadOnlyFileAndOneOfAnotherKind)
{
	const fs::path locked = folder.write("locked.cube", "precious");
	fs::permissions(locked, fs::perms::owner_read);
	expectKept(locked, "read-only");
	expectKept(folder.write("photo.png", "precious"), "not a .cube");
	fs::create_symlink(folder / "photo.png", folder / "disguised.cube");
	expectKept(folder / "disguised.cube", "not a .cube");
	mkfifo((folder / "pipe.cube").c_str(), 0600);
	EXPECT_THAT(exportTo(folder / "pipe.cube"), HasSubstr("pipe"));
	EXPECT_TRUE(fs::is_fifo(folder / "pipe.cube"));
}

TEST_F(Export, WritesThroughALinkAndKeepsPermissions)
{
	const fs::path real = folder.write("real.cube", "older"), link = folder / "link.cube";
	const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
	fs::permissions(real, own);
	fs::create_symlink("real.cube", link);
	EXPECT_EQ(exportTo(link), "");
	EXPECT_TRUE(fs::is_symlink(link));
	EXPECT_EQ(fs::status(real).permissions(), own);
	expectInverts(real);

	fs::remove(real);
	EXPECT_THAT(exportTo(link), HasSubstr("leads to no file"));
	EXPECT_TRUE(fs::is_symlink(link));
}

TEST_F(Export, RefusesAGradeWhoseLutDidNotLoad)
{
	for (const char *key : {"lut_file", "input_lut_file"}) {
		change(filter, with({{"lut_file", look}}, {{key, folder / "gone.cube"}}));
		EXPECT_THAT(exportTo(folder / "grade.cube"), HasSubstr("gone.cube: file not found")) << key;
		EXPECT_FALSE(fs::exists(folder / "grade.cube"));
	}
}

TEST_F(Export, LeavesOutTheExposureScale)
{
	change(filter, {{"false_color", "exposure"}});
	EXPECT_EQ(exportTo(folder / "grade.cube"), "");
	expectInverts(folder / "grade.cube");
}

} // namespace
} // namespace tintwarp::test
