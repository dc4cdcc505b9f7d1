// Where tests find and put files.
#pragma once

#include "tools/temp_folder.h"

#include <filesystem>
#include <string>
#include <string_view>

namespace tintwarp::test {

// $TINTWARP_SOURCE, or the source tree that was built.
std::filesystem::path sourceDir();

// The public sample files: $TINTWARP_SAMPLES, or shared/samples beside the source tree.
std::filesystem::path samplesDir();

#define SKIP_WITHOUT_SAMPLES()                                                                                         \
	if (!std::filesystem::exists(tintwarp::test::samplesDir()))                                                    \
	GTEST_SKIP() << "no sample files at " << tintwarp::test::samplesDir()

std::string readText(const std::filesystem::path &path);

// A new folder, removed with its contents on destruction.
class TempDir {
public:
	std::filesystem::path operator/(const std::string &name) const { return folder.path / name; }
	std::filesystem::path write(const std::string &name, std::string_view content) const;

private:
	TempFolder folder;
};

} // namespace tintwarp::test
