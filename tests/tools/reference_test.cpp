#include "tests/support/files.h"
#include "tests/support/program.h"

#include <gtest/gtest.h>

namespace tintwarp::test {
namespace {

TEST(SettingsReference, IsWhatTheCodeAndTheLocaleGive)
{
	const Outcome fresh = run({builtProgram("settings-reference"), sourceDir() / "data/locale/en-US.ini"});
	ASSERT_EQ(fresh.status, 0) << fresh.errors;
	EXPECT_EQ(readText(sourceDir() / "docs/settings.md"), fresh.output) << "The page says how to write it again.";
}

} // namespace
} // namespace tintwarp::test
