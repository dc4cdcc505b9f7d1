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

fs::path TempDir::write(const std::string &name, std::string_view content) const
{
	std::ofstream(*this / name, std::ios::binary) << content;
	return *this / name;
}

} // namespace tintwarp::test
