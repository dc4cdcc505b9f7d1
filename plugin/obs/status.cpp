#include "plugin/obs/status.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace tintwarp {

const char *nameOf(State state)
{
	return std::array{"ready", "loading", "error"}[int(state)];
}

std::string Status::message() const
{
	std::vector<std::string> parts = errors;
	if (backend != BackendKind::None)
		parts.push_back(fmt::format("{} ({}){}{}", backend == BackendKind::Cuda ? "CUDA" : "CPU", device,
					    fallback.empty() ? "" : ", because ", fallback));
	parts.insert(parts.end(), loaded.begin(), loaded.end());
	return fmt::format("{}", fmt::join(parts, "; "));
}

std::string Status::json() const
{
	const nlohmann::json object = {{"state", nameOf(state)},
				       {"backend", std::array{"none", "cuda", "cpu"}[int(backend)]},
				       {"message", message()},
				       {"device", device},
				       {"kernel_us", kernelMicroseconds},
				       {"graphics_thread_us", threadMicroseconds}};
	return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::vector<std::string> describeAssets(const Assets &assets)
{
	std::vector<std::string> lines;
	const auto add = [&](const char *role, const auto &asset) {
		if (asset)
			lines.push_back(fmt::format("{}: {}", role, asset->description));
	};
	add("camera LUT", assets.input);
	add("LUT", assets.look);
	add("lens", assets.lens);
	add("warp", assets.warp);
	return lines;
}

} // namespace tintwarp
