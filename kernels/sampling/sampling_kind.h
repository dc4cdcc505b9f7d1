// The reconstruction filters that a plan can ask for.
#pragma once

namespace tintwarp {

enum class Sampling { Bicubic, Bilinear, Lanczos };

} // namespace tintwarp
