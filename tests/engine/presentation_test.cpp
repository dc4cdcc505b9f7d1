// What a filter shows, as a table.
#include "plugin/engine/presentation.h"

#include <gtest/gtest.h>

namespace tintwarp::test {
namespace {

using enum Readiness;
using enum Shown;

struct Row {
	const char *story;
	Shown seen;
	Situation now;
	Decision expected;
};

constexpr bool yes = true, no = false;

// clang-format off
const Row table[] = {
	// story, seen, {in use, latest, visible, enabled, needed}, {adopts, draws, seen, loading}
	{"a scene opens",             Nothing, {LoadingFiles, LoadingFiles, yes, yes, yes}, {no,  Nothing, Nothing, yes}},
	{"added to a live source",    Source,  {LoadingFiles, LoadingFiles, yes, yes, yes}, {no,  Source,  Source,  yes}},
	{"a copy, its files open",    Nothing, {LoadingFiles, Ready,        yes, yes, yes}, {yes, Picture, Picture, no}},
	{"CUDA starts under Auto",    Nothing, {LoadingFiles, Bridged,      yes, yes, yes}, {yes, Picture, Picture, yes}},
	{"a slider moves meanwhile",  Picture, {Bridged,      Bridged,      yes, yes, yes}, {yes, Picture, Picture, yes}},
	{"CUDA starts, alone",        Nothing, {LoadingFiles, Starting,     yes, yes, yes}, {yes, Nothing, Nothing, yes}},
	{"that, on a live source",    Source,  {Starting,     Starting,     yes, yes, yes}, {yes, Source,  Source,  yes}},
	{"default settings",          Nothing, {LoadingFiles, NoWork,       yes, yes, yes}, {yes, Source,  Source,  no}},
	{"a first file loads",        Source,  {NoWork,       LoadingFiles, yes, yes, yes}, {no,  Source,  Source,  yes}},
	{"then CUDA starts, alone",   Source,  {NoWork,       Starting,     yes, yes, yes}, {no,  Source,  Source,  yes}},
	{"another file loads",        Picture, {Ready,        LoadingFiles, yes, yes, yes}, {no,  Picture, Picture, yes}},
	{"its table is uploaded",     Picture, {Ready,        Bridged,      yes, yes, yes}, {no,  Picture, Picture, yes}},
	{"from the CPU to CUDA only", Picture, {Ready,        Starting,     yes, yes, yes}, {no,  Picture, Picture, yes}},
	{"from Auto to CUDA only",    Picture, {Bridged,      Starting,     yes, yes, yes}, {no,  Picture, Picture, yes}},
	{"which fails",               Picture, {Ready,        Failed,       yes, yes, yes}, {yes, Source,  Source,  no}},
	{"and recovers",              Source,  {Ready,        Ready,        yes, yes, yes}, {yes, Picture, Picture, no}},
	{"the settings are reset",    Picture, {Ready,        NoWork,       yes, yes, yes}, {yes, Source,  Source,  no}},
	{"turned off",                Picture, {Ready,        Ready,        yes, no,  yes}, {yes, Picture, Source,  no}},
	{"off for long",              Source,  {Bridged,      Bridged,      yes, no,  no},  {yes, Picture, Source,  no}},
	{"on again, CUDA only",       Source,  {Starting,     Starting,     yes, yes, yes}, {yes, Source,  Source,  yes}},
	{"hidden, for a screenshot",  Picture, {Ready,        Ready,        no,  yes, yes}, {yes, Picture, Nothing, no}},
	{"hidden while it opens",     Source,  {LoadingFiles, LoadingFiles, no,  yes, yes}, {no,  Source,  Nothing, yes}},
	{"changed, in no scene",      Nothing, {Ready,        Starting,     no,  yes, no},  {yes, Nothing, Nothing, no}},
};
// clang-format on

TEST(Presentation, FollowsItsTable)
{
	for (const Row &row : table)
		EXPECT_EQ(decide(row.seen, row.now), row.expected) << row.story;
}

TEST(Presentation, NeverTakesAPictureOrALiveSourceOffTheAir)
{
	for (int code = 0; code < 6 * 6 * 3 * 2; code++) {
		const Situation now = {Readiness(code % 6), Readiness(code / 6 % 6), yes, code / 108 == 0, yes};
		const auto seen = Shown(code / 36 % 3);
		const Decision decision = decide(seen, now);
		const Readiness running = decision.adoptsLatest ? now.latest : now.inUse;
		EXPECT_EQ(decision.draws == Picture, running == Ready || running == Bridged) << code;
		EXPECT_TRUE(seen == Nothing || decision.draws != Nothing) << code;
		const bool hadPicture = now.inUse == Ready || now.inUse == Bridged;
		EXPECT_TRUE(!hadPicture || now.latest == NoWork || now.latest == Failed || decision.draws == Picture)
			<< code;
	}
}

} // namespace
} // namespace tintwarp::test
