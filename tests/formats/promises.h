// What the formats' headers promise of anything that a reader accepts. Each check returns the promise that is broken,
// or nothing. The tests and the fuzzers share them.
#pragma once

#include "plugin/formats/registry.h"

#include <string_view>

namespace tintwarp::test {

std::string_view brokenPromise(const Lut &lut);
std::string_view brokenPromise(const LensFile &lens);
std::string_view brokenPromise(const WarpMap &map);
std::string_view brokenPromise(const std::string &message);

} // namespace tintwarp::test
