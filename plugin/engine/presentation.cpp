#include "plugin/engine/presentation.h"

namespace tintwarp {

namespace {

// Settings that are on air give way only to ones that will look no worse on the way to being ready.
bool adoptsLatest(const Situation &now)
{
	switch (now.latest) {
	case Readiness::LoadingFiles:
		return false;
	case Readiness::Starting:
		return !now.needed || now.inUse == Readiness::LoadingFiles || now.inUse == Readiness::Starting;
	case Readiness::Bridged:
		return !now.needed || now.inUse != Readiness::Ready;
	default:
		return true;
	}
}

Shown shownWhile(Readiness running, Shown seen)
{
	switch (running) {
	case Readiness::Bridged:
	case Readiness::Ready:
		return Shown::Picture;
	case Readiness::NoWork:
	case Readiness::Failed:
		return Shown::Source;
	default:
		// A source that is on air stays up, but no scene opens on an ungraded picture.
		return seen == Shown::Nothing ? Shown::Nothing : Shown::Source;
	}
}

} // namespace

Decision decide(Shown seen, const Situation &now)
{
	const bool adopts = adoptsLatest(now);
	const Shown draws = shownWhile(adopts ? now.latest : now.inUse, seen);
	const bool starting = now.latest == Readiness::Starting || now.latest == Readiness::Bridged;
	return {adopts, draws,
		!now.visible  ? Shown::Nothing
		: now.enabled ? draws
			      : Shown::Source,
		now.latest == Readiness::LoadingFiles || (starting && now.needed)};
}

} // namespace tintwarp
