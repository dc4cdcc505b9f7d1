// A new folder, removed with its contents on destruction.
#pragma once

#include <cstdlib>
#include <filesystem>

namespace tintwarp {

class TempFolder {
public:
	TempFolder() = default;
	TempFolder(const TempFolder &) = delete;
	TempFolder &operator=(const TempFolder &) = delete;
	~TempFolder()
	{
		std::error_code ignored;
		std::filesystem::remove_all(path, ignored);
	}

	const std::filesystem::path path = make();

private:
	static std::string make()
	{
		std::string pattern = std::filesystem::temp_directory_path() / "tintwarp-XXXXXX";
		if (!mkdtemp(pattern.data()))
			throw std::runtime_error("cannot make " + pattern);
		return pattern;
	}
};

} // namespace tintwarp
