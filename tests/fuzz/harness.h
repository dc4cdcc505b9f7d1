// What every fuzz target asks of a reader: a result that keeps its promises, or a FormatError in plain text.
#pragma once

#include "plugin/formats/io/error.h"
#include "tests/formats/promises.h"

#include <cstdlib>

namespace tintwarp::test {

template <class Read> void fuzzReader(const Read &read)
{
	std::string_view broken;
	try {
		broken = brokenPromise(read());
	} catch (const formats::FormatError &error) {
		broken = brokenPromise(std::string(error.what()));
	}
	if (!broken.empty()) {
		fmt::print(stderr, "broken promise: {}\n", broken);
		std::abort();
	}
}

} // namespace tintwarp::test
