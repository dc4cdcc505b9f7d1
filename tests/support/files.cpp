#include "tests/support/files.h"

#include <cstdlib>
#include <fstream>
#include <sstream>

namespace tintwarp::test {

namespace fs = std::filesystem;

fs::path sourceDir()
{
	const char *chosen = std::getenv("TINTWARP_SOURCE");
	return fs::absolute(chosen ? chosen : TINTWARP_SOURCE_DIR);
}

fs::path samplesDir()
{
	const char *chosen = std::getenv("TINTWARP_SAMPLES");
	return chosen ? fs::absolute(chosen) : sourceDir() / "../shared/samples";
}

std::string readText(const fs::path &path)
{
	std::ostringstream text;
	text << std::ifstream(path, std::ios::binary).rdbuf();
	return text.str();
}

TempDir::TempDir()
{
	std::string pattern = fs::temp_directory_path() / "tintwarp-XXXXXX";
	if (!mkdtemp(pattern.data()))
		throw std::runtime_error("cannot make " + pattern);
	root = pattern;
}

TempDir::~TempDir()
{
	std::error_code ignored;
	fs::remove_all(root, ignored);
}

fs::path TempDir::write(const std::string &name, std::string_view content) const
{
	std::ofstream(root / name, std::ios::binary) << content;
	return root / name;
}

} // namespace tintwarp::test
