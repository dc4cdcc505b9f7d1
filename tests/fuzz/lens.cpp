#include "plugin/formats/lens/readers.h"
#include "tests/fuzz/harness.h"

using namespace tintwarp;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	for (const auto parse : {formats::parseYaml, formats::parseXml, formats::parseJson})
		test::fuzzReader([&] { return formats::readLensDocument(parse({data, size})); });
	return 0;
}
