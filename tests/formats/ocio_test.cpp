// The formats that OpenColorIO parses.
#include "tests/formats/reading.h"

#include <future>

namespace tintwarp::test {
namespace {

std::string gain(float factor)
{
	return fmt::format("{0} 0 0 0\n0 {0} 0 0\n0 0 {0} 0\n", factor);
}

// DEPTHS stands for the attributes that every operation needs.
std::string processList(const std::string &operations)
{
	return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<ProcessList id=\"a\" version=\"2\">\n" +
	       replaced(operations, "DEPTHS", R"(inBitDepth="32f" outBitDepth="32f")") + "\n</ProcessList>\n";
}

std::string cdl(std::string_view style)
{
	return fmt::format(
		"<ASC_CDL DEPTHS style=\"{}\"><SOPNode><Slope>1.3 1.1 0.8</Slope><Offset>-0.1 0 0.1</Offset>"
		"<Power>0.8 1.2 2</Power></SOPNode><SatNode><Saturation>1.6</Saturation></SatNode></ASC_CDL>",
		style);
}

const std::string spi1d = "Version 1\nFrom 0 1\nLength 3\nComponents 1\n{\n0\n0.25\n1\n}\n";

TEST(Ocio, OperationsBecomeTheFewestStagesThatMatch)
{
	const std::string matrix =
		"<Matrix DEPTHS><Array dim=\"3 4\">1.5 -.3 0 -.2 0 1 .2 0 .1 0 .7 .1</Array></Matrix>";
	const std::string gamma = R"(<Exponent DEPTHS style="basicRev"><ExponentParams exponent="2.4"/></Exponent>)";
	const std::string curves = "<LUT1D DEPTHS><Array dim=\"3 1\">0 .2 1</Array></LUT1D>";
	const std::string cube =
		"<LUT3D DEPTHS><Array dim=\"2 2 2 3\">" + repeated("0 0 .5 ", 7) + "1 1 1</Array></LUT3D>";
	const std::pair<std::string, std::string> cases[] = {
		{matrix + curves, "matrix + curves"},
		{"<Range DEPTHS><minInValue>.2</minInValue><maxInValue>.7</maxInValue><minOutValue>.1</minOutValue>"
		 "<maxOutValue>.9</maxOutValue></Range>",
		 "matrix"},
		{"<Range DEPTHS><minInValue>.2</minInValue><minOutValue>.2</minOutValue></Range>", "matrix"},
		{"<Range DEPTHS><maxInValue>.7</maxInValue><maxOutValue>.7</maxOutValue></Range>", "matrix"},
		{matrix + gamma + curves, "matrix + curves, approximated"},
		{replaced(curves, "LUT1D", "InverseLUT1D"), "curves, approximated"},
		{cube, "2-point cube"},
		{replaced(cube, "DEPTHS", "DEPTHS interpolation=\"trilinear\""), "32-point cube, approximated"},
		{cdl("Fwd"), "curves + matrix + matrix, approximated"},
		{cdl("FwdNoClamp"), "curves + matrix, approximated"},
		{cdl("Rev"), "matrix + matrix + curves, approximated"},
		{cdl("RevNoClamp"), "matrix + curves, approximated"},
		{R"(<FixedFunction DEPTHS style="HSV_to_RGB"/>)" + matrix, "97-point cube + matrix, approximated"},
	};
	for (const auto &[operations, description] : cases) {
		SCOPED_TRACE(operations);
		const TempDir folder;
		const auto path = folder.write("a.ctf", processList(operations));
		const Lut lut = accepted(readLut(path, ImageLayout::Auto));
		EXPECT_EQ(lut.description, ".ctf file: " + description);
		EXPECT_LT(compare(lut, ocioReference(path).value()).worstCodes, 0.5);
	}
}

TEST(Ocio, BakedCurvesReachBeyondOne)
{
	const Lut lut = accepted(lutFrom("a.ctf", processList(R"(<Log DEPTHS style="log2"/>)")));
	EXPECT_TRUE(near(graded(lut, {1000, 0.001f, 3, 0}), {9.9658f, -9.9658f, 1.585f, 0}, 1e-3f));
}

TEST(Ocio, AFileSavedAgainIsReadAgain)
{
	const TempDir folder;
	for (const float factor : {0.5f, 0.7f, 1.f})
		EXPECT_EQ(graded(accepted(readLut(folder.write("a.spimtx", gain(factor)), ImageLayout::Auto)), splat(1))
				  .x,
			  factor);
}

TEST(Ocio, NamesAreNotExpanded)
{
	for (const char *name : {"$PATH.spimtx", "${HOME} %PATH% 100%s.spimtx", "\xc3\xa9t\xc3\xa9.SPIMTX"})
		EXPECT_EQ(graded(accepted(lutFrom(name, gain(0.5f))), splat(1)).x, 0.5f);
}

TEST(Ocio, NoOtherFormatIsTriedEvenWhileOtherThreadsLoad)
{
	const TempDir folder;
	const auto right = folder.write("a.spimtx", gain(0.5f)), wrong = folder.write("a.vf", gain(0.5f));
	ASSERT_TRUE(ocioReference(wrong)) << "OpenColorIO alone reads it as a matrix";
	const auto load = [&] {
		for (int i = 0; i < 20; i++) {
			EXPECT_REFUSED(readLut(wrong, ImageLayout::Auto), "cannot read it as a .vf file");
			EXPECT_TRUE(readLut(right, ImageLayout::Auto));
		}
	};
	[[maybe_unused]] const auto other = std::async(std::launch::async, load);
	load();
}

TEST(Ocio, BadFilesAreRefusedWithTheCause)
{
	EXPECT_TRUE(lutFrom("a.spi1d", "\xef\xbb\xbf" + spi1d));
	EXPECT_REFUSED(lutFrom("a.spi1d", replaced(spi1d, "0.25\n", "")), "a.spi1d: OpenColorIO 2.");
	EXPECT_REFUSED(lutFrom("a.spi1d", replaced(spi1d, "Length 3", "Length 2000000000")), "cannot read it");
	EXPECT_REFUSED(lutFrom("a.vf", "<html>\x01\xff</html>"), "cannot read it as a .vf file");
	EXPECT_REFUSED(lutFrom("a.clf", "\n"), "empty file");
	EXPECT_REFUSED(lutFrom("a.ctf", replaced(processList(""), "version=\"2\"", "version=\"9\"")), "version");
	EXPECT_REFUSED(lutFrom("a.ctf", processList("<LUT1D DEPTHS><Array dim=\"3 1\">0 nan 1</Array></LUT1D>")),
		       "not a finite number");
	EXPECT_REFUSED(lutFrom("a.ctf", processList("<LUT1D DEPTHS><IndexMap dim=\"900000000\"/></LUT1D>")),
		       "past the limit");
	EXPECT_FALSE(lutFrom("a.ctf", processList(replaced(cdl("Fwd"), "-0.1", "nan"))));
	EXPECT_REFUSED(lutFrom("a.ctf", processList("<Reference DEPTHS path=\"b.ctf\"/>")), "refers to other files");
	EXPECT_REFUSED(lutFrom("a.ctf", processList(repeated(cdl("Fwd"), 65))), "operation count past the limit");
}

TEST(Ocio, TablesCutAnywhereAreRefused)
{
	std::string spi3d = "SPILUT 1.0\n3 3\n2 2 2\n";
	for (int i = 0; i < 8; i++)
		spi3d += fmt::format("{} {} {} 0.25 0.50 0.75\n", i / 4, i / 2 % 2, i % 2);
	const std::string rows = repeated("0.25 0.50 0.75\n", 8);
	const std::pair<std::string, std::string> files[] = {
		{"a.spi1d", spi1d},
		{"a.spi3d", spi3d},
		{"a.itx", "LUT_3D_SIZE 2\n" + rows},
		{"a.csp", "CSPLUTV100\n3D\n" + repeated("2\n0 1\n0 1\n", 3) + "2 2 2\n" + rows},
	};
	for (const auto &[name, text] : files)
		for (size_t length = 0; length <= text.size(); length++)
			EXPECT_EQ(lutFrom(name, text.substr(0, length)).has_value(), length >= text.size() - 1)
				<< name << " " << length;
}

TEST(Ocio, LineEndsAndTrailingBlanksDoNotMatter)
{
	const std::string csp =
		"CSPLUTV100\n3D\n\n" + repeated("2\n0 1\n0 1\n", 3) + "\n2 2 2\n" + repeated("0.25 0.50 0.75\n", 8);
	for (const char *end : {"\r", "\r\n", " \n", "\t \r\n"})
		EXPECT_TRUE(near(graded(accepted(lutFrom("a.csp", replaced(csp, "\n", end))), {}),
				 {0.25f, 0.5f, 0.75f, 0}));
}

TEST(Ocio, MetadataWithNoEndIsRefused)
{
	const std::string start = "CSPLUTV100\n1D\n\n begin metadata\nA look\n";
	const std::string rest = "END METADATA\n" + repeated("2\n0 1\n0 1\n", 3) + "2\n0 0 0\n1 1 1\n";
	EXPECT_TRUE(lutFrom("a.csp", start + rest));
	EXPECT_REFUSED(lutFrom("a.csp", start), "cut off");
	EXPECT_REFUSED(lutFrom("a.spi1d", start + "no " + rest), "cut off");
}

TEST(Ocio, MessagesDoNotShowTheScratchCopy)
{
	for (const char *name : {"a.clf", "a.csp", "a.cc", "a.spi3d", "a.lut", "a.icc", "a.look"}) {
		const ReadResult<Lut> result = lutFrom(name, "nonsense");
		ASSERT_FALSE(result) << name;
		EXPECT_FALSE(result.error().contains("tintwarp-")) << result.error();
	}
}

} // namespace
} // namespace tintwarp::test
