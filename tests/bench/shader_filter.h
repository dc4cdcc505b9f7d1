// What a plugin author would write first: a 90-degree view of an equirectangular source in a pixel shader.
#pragma once

namespace tintwarp::bench {

inline constexpr const char *shaderFilterId = "plain_shader";

// Its output has the canvas's size.
void registerShaderFilter();

} // namespace tintwarp::bench
