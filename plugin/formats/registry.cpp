#include "plugin/formats/registry.h"

#include "plugin/formats/io/attempt.h"
#include "plugin/formats/io/file.h"
#include "plugin/formats/io/text.h"
#include "plugin/formats/lens/readers.h"
#include "plugin/formats/limits.h"
#include "plugin/formats/lut/readers.h"
#include "plugin/formats/warp/readers.h"

#include <functional>
#include <map>

namespace tintwarp {

using namespace formats;

namespace {

template <class Signature> struct Format {
	size_t maxBytes;
	std::function<Signature> parse;
};

// By extension.
template <class Signature> using Formats = std::map<std::string, Format<Signature>>;

using LutFormats = Formats<Lut(std::string_view, ImageLayout, int)>;

LutFormats lutImageFormats()
{
	const auto image = [](ImageDecoder decode) -> LutFormats::mapped_type {
		return {limits::imageBytes, [=](std::string_view bytes, ImageLayout layout, int atlasLook) {
				return parseLutImage(bytes, decode, layout, atlasLook);
			}};
	};
	return {{"jpeg", image(decodeJpeg)},
		{"jpg", image(decodeJpeg)},
		{"png", image(decodePng)},
		{"tif", image(decodeTiff)},
		{"tiff", image(decodeTiff)}};
}

LutFormats lutFormats()
{
	LutFormats all = lutImageFormats();
	const auto add = [&](const std::string &extension, size_t maxBytes, const auto &parse) {
		all.insert({extension,
			    {maxBytes, [=](std::string_view bytes, ImageLayout, int) { return parse(bytes); }}});
	};
	add("3dl", limits::ocioBytes, parse3dl);
	add("cube", limits::cubeBytes, parseCube);
	add("vlt", limits::cubeBytes, parseVlt);
	// Inserting keeps our own reader where OpenColorIO has one too.
	for (const std::string &extension : ocioExtensions())
		add(extension, limits::ocioBytes,
		    [=](std::string_view bytes) { return parseOcioFile(bytes, extension); });
	return all;
}

Formats<Element(std::string_view)> lensFormats()
{
	return {
		{"ini", {limits::lensBytes, parseLabelledText}}, {"json", {limits::lensBytes, parseJson}},
		{"npz", {limits::npzBytes, parseNpz}},           {"txt", {limits::lensBytes, parsePlainText}},
		{"xml", {limits::lensBytes, parseXml}},          {"yaml", {limits::lensBytes, parseYaml}},
		{"yml", {limits::lensBytes, parseYaml}},
	};
}

using WarpFormats = Formats<WarpMap(std::string_view)>;

WarpFormats meshFormats()
{
	const WarpFormats::mapped_type mesh{limits::meshBytes, parseMesh};
	return {{"data", mesh}, {"map", mesh}, {"mesh", mesh}};
}

WarpFormats warpFormats()
{
	const auto image = [](ImageDecoder decode) -> WarpFormats::mapped_type {
		return {limits::imageBytes, [=](std::string_view bytes) { return parseStMap(bytes, decode); }};
	};
	WarpFormats all = meshFormats();
	all.insert({{"exr", {limits::imageBytes, parseExrStMap}},
		    {"pfm", image(decodePfm)},
		    {"png", image(decodePng)},
		    {"tif", image(decodeTiff)},
		    {"tiff", image(decodeTiff)}});
	return all;
}

template <class Signature> std::vector<std::string> extensionsOf(const Formats<Signature> &all)
{
	std::vector<std::string> extensions;
	extensions.reserve(all.size());
	for (const auto &[extension, format] : all)
		extensions.push_back(extension);
	return extensions;
}

std::string extensionOf(const std::filesystem::path &path)
{
	const std::string name = path.filename();
	const size_t dot = name.rfind('.');
	return dot == std::string::npos ? "" : lowerCase(name.substr(dot + 1));
}

template <class Signature, class... Options>
auto parseFile(const std::filesystem::path &path, std::string_view kind, const Formats<Signature> &all,
	       Options... options)
{
	const auto format = all.find(extensionOf(path));
	if (format == all.end()) {
		requireRegularFile(path);
		std::string known;
		for (const std::string &extension : extensionsOf(all))
			known += " ." + extension;
		refuse("not a {} file by its extension; those are{}", kind, known);
	}
	return format->second.parse(readFile(path, format->second.maxBytes), options...);
}

// A slip in a file dialog must not cost the user a file of another kind.
void requireReplaceable(const std::filesystem::path &path, const char *extension)
{
	if (std::error_code absent; is_regular_file(path, absent) && extensionOf(canonical(path)) != extension)
		refuse("not a .{} file, so it was not replaced", extension);
}

} // namespace

ReadResult<Lut> readLut(const std::filesystem::path &path, ImageLayout layout, int atlasLook)
{
	return attempt(path, [&] { return parseFile(path, "LUT", lutFormats(), layout, atlasLook); });
}

ReadResult<LensFile> readLens(const std::filesystem::path &path, Size calibratedAt)
{
	return attempt(path, [&] { return readLensDocument(parseFile(path, "lens", lensFormats()), calibratedAt); });
}

ReadResult<WarpMap> readWarp(const std::filesystem::path &path)
{
	return attempt(path, [&] {
		WarpMap map = parseFile(path, "warp", warpFormats());
		map.roughness = roughnessOf(map);
		return map;
	});
}

std::vector<std::string> fileExtensions(FileKind kind)
{
	if (kind == FileKind::Lut)
		return extensionsOf(lutFormats());
	return kind == FileKind::Lens ? extensionsOf(lensFormats()) : extensionsOf(warpFormats());
}

bool isMeshFile(const std::filesystem::path &path)
{
	return meshFormats().contains(extensionOf(path));
}

bool isLutImageFile(const std::filesystem::path &path)
{
	return lutImageFormats().contains(extensionOf(path));
}

ReadResult<void> writeCube(const std::filesystem::path &path, int size, const std::vector<Vec4> &entries)
{
	return attempt(path, [&] {
		requireReplaceable(path, "cube");
		replaceFile(path, formatCube(size, entries));
	});
}

ReadResult<void> writeStMap(const std::filesystem::path &path, WarpMap map)
{
	return attempt(path, [&] {
		requireReplaceable(path, "exr");
		replaceFile(path, formatStMap(std::move(map)));
	});
}

} // namespace tintwarp
