// Reading a tool's answer.
#pragma once

#include "plugin/solvers/solver.h"

#include <gtest/gtest.h>

namespace tintwarp::test {

// Fails the test for a value that would be refused or changed, and throws for a key that does not exist.
inline Settings withValues(Settings settings, const Values &values)
{
	for (const auto &[key, value] : values) {
		const Setting *setting = findSetting(key);
		if (!setting)
			throw std::invalid_argument("no setting " + key);
		EXPECT_EQ(setting->accepted(value), value) << key;
		setting->assign(settings, value);
	}
	return settings;
}

// The text of the CannotTell that a tool throws; empty if it throws none.
inline std::string refusalOf(Solution (*solve)(const ToolJob &), const ToolJob &job)
{
	try {
		solve(job);
	} catch (const CannotTell &refusal) {
		return refusal.what();
	}
	return {};
}

// For a job's `report` to throw.
struct Cancelled : std::exception {};

} // namespace tintwarp::test
