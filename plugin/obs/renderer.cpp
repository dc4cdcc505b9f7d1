#include "plugin/obs/renderer.h"

#include "plugin/obs/chain.h"
#include "plugin/obs/drawing.h"

#include <utility>

namespace tintwarp {

namespace {

constexpr uint64_t second = 1'000'000'000;

// How long a hidden source keeps its frames. The CPU back end's would show the past, so they go sooner.
constexpr uint64_t keptOnGpu = 10 * second, keptOnCpu = second / 4;

constexpr float rangeEasingSeconds = 0.5f;

} // namespace

void Renderer::freeWhatIsIdle()
{
	const bool onCpu = runner.kind() == BackendKind::Cpu;
	const bool bypassed = onCpu && !current.settings;
	if (bypassed || (idleTicks > 2 && obs_get_video_frame_time() - drawnTime > (onCpu ? keptOnCpu : keptOnGpu))) {
		runner.releaseFrames();
		waited = false;
	}
}

void Renderer::beginTick(const Pose &newPose)
{
	pose = newPose;
	submitted = false;
	for (int *ticks : {&idleTicks, &hiddenTicks})
		*ticks += *ticks < 1000;
	// Frames may have come unseen while the filter was off.
	if (idleTicks > 1)
		frames.forget();
	freeWhatIsIdle();
}

bool Renderer::prepare(BackendChoice choice, const Assets &wanted)
{
	const bool ready = runner.prepare(choice, current.assets, wanted);
	if (std::exchange(backendGeneration, runner.generation()) != runner.generation())
		revision++;
	return ready;
}

void Renderer::use(Setup newSetup)
{
	if (!newSetup.settings)
		planner = {};
	current = std::move(newSetup);
	revision++;
}

float Renderer::rangeGain()
{
	const uint64_t now = obs_get_video_frame_time();
	return 1 - std::exp(-float(now - std::exchange(rangeTime, now)) / second / rangeEasingSeconds);
}

void Renderer::submit()
{
	if (std::exchange(submitted, true))
		return;
	const Inputs inputs = {revision,
			       pose,
			       {inputSize(source), canvasSize(), inputSpace(source), obs_get_video_sdr_white_level(),
				frames.alphaInCodes(source)}};
	if (inputs == submittedInputs && frames.unchanged(source))
		return;

	Plan plan = planner.plan(*current.settings, current.assets, pose, inputs.facts);
	std::shared_ptr<Texture> input = runner.inputFor(plan);
	if (!input)
		return;
	if (plan.grade.falseColor.automatic)
		plan.rangeGain = rangeGain();
	captureInput(source, *input, inputs.facts.space, plan, frames.opaque(source));
	frames.noteCapture(source);
	submittedInputs = inputs;
	runner.submit({plan, current.assets, std::move(input), inputs.facts.space, revision});
}

bool Renderer::draw(Size size)
{
	idleTicks = 0;
	drawnTime = obs_get_video_frame_time();
	submit();
	// With nothing to show, the CPU gets half a frame's time, once. That spares most cuts a transparent frame.
	const uint64_t patience =
		std::exchange(waited, true) ? 0 : std::min(obs_get_frame_interval_ns() / 2, second / 120);
	const Picture &picture = runner.picture(std::chrono::nanoseconds(patience));
	if (!picture.texture)
		return false;
	drawPicture(picture, size);
	const bool sameShape = picture.texture->size() == size && picture.space == submittedInputs.facts.space;
	drawnRevision = sameShape ? picture.revision : 0;
	return true;
}

} // namespace tintwarp
