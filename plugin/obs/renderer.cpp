#include "plugin/obs/renderer.h"

#include "plugin/obs/drawing.h"

#include <utility>

namespace tintwarp {

namespace {

using std::chrono::nanoseconds;

// How long a hidden source keeps its frames.
constexpr std::chrono::seconds framesKept{10};

constexpr std::chrono::duration<float> rangeEasing{0.5f};

// After this long, an automatic range has eased to within a 20,000th of where it is going.
constexpr auto rangeSettling = 10 * rangeEasing;

} // namespace

void Renderer::read(std::shared_ptr<Capture> source, Input kind)
{
	capture = std::move(source);
	inputKind = kind;
	revision++;
}

void Renderer::beginTick(const Setup &inUse, const Pose &newPose, bool visible)
{
	tick++;
	progress = Progress::NotBegun;
	pose = newPose;
	const Backend *before = std::exchange(selected, backends.select(inUse));
	if (inUse != setup || selected != before) {
		revision++;
		gradeRevision += !gradesAlike(inUse, setup);
		setup = inUse;
		if (visible)
			noteWanted();
		if (!setup.settings)
			planner = {};
	}
	if (!onShow() && nanoseconds(obs_get_video_frame_time() - drawnTime) > framesKept) {
		backends.releaseFrames();
		picture = {};
	}
	if (capture)
		capture->releaseIfUnusedFor(framesKept);
}

float Renderer::rangeGain()
{
	const uint64_t now = obs_get_video_frame_time();
	return 1 - std::exp(-(nanoseconds(now - std::exchange(rangeTime, now)) / rangeEasing));
}

Job Renderer::makeJob()
{
	const PictureFormat &input = submitted.source;
	Plan plan =
		planner.plan(*setup.settings, setup.assets, pose,
			     {input.size, submitted.canvas, input.space, submitted.whiteNits, isInCodes(input.alpha)});
	easesRange = plan.grade.falseColor.automatic;
	if (easesRange)
		plan.rangeGain = rangeGain();
	// The edges that resampling makes are multiplied in linear light, whatever the source.
	blendsCodes = input.alpha == Alpha::BlendedInCodes && plan.alphaInCodes && !plan.resamples;
	return {plan,          setup.assets, capture->draw(neededRegion(plan)), revision, onShow(), planner.grid(),
		gradeRevision, planRevision};
}

void Renderer::submit(Size canvas)
{
	if (begun())
		return;
	progress = Progress::Submitted;
	const Capture::State &source = inputKind == Input::Own ? capture->update() : capture->current();
	const Inputs inputs = {revision, pose, source.format, canvas, obs_get_video_sdr_white_level()};
	const uint64_t now = obs_get_video_frame_time();
	const bool newPlan = std::exchange(submitted, inputs) != inputs;
	planRevision += newPlan;
	const bool changed = std::exchange(submittedSerial, source.serial) != source.serial || newPlan;
	if (changed)
		changedTime = now;
	const bool easing = easesRange && nanoseconds(now - changedTime) < rangeSettling;
	const bool unchanged = !changed && !easing && onShow() && picture.texture;
	// Another thread may have emptied the source since its size was asked for.
	if (!unchanged && inputs.source.size.width > 0 && inputs.source.size.height > 0)
		backends.submit(setup, [this] { return makeJob(); });
}

void Renderer::finish()
{
	if (progress != Progress::Submitted)
		return;
	progress = Progress::Finished;
	picture = backends.finish(setup);
}

const Texture *Renderer::result(Size canvas)
{
	const bool begunBefore = begun();
	submit(canvas);
	finish();
	drawnTick = tick;
	drawnTime = obs_get_video_frame_time();

	// A screenshot from another thread may come between this filter's tick and its source's. What it saw is then
	// not this tick's picture.
	if (!begunBefore && !obs_in_task_thread(OBS_TASK_GRAPHICS)) {
		progress = Progress::NotBegun;
		capture->expire();
	}
	return picture.texture.get();
}

const Texture *Renderer::finishedPicture(const Settings &settings, const Pose &wantedPose) const
{
	if (progress != Progress::Finished || !setup.settings || pose != wantedPose)
		return nullptr;
	// The pose among the settings is only where the camera started.
	Settings own = *setup.settings;
	own.motion.pose = settings.motion.pose;
	return own == settings ? picture.texture.get() : nullptr;
}

bool Renderer::draw(Size canvas, Size output)
{
	const Texture *texture = result(canvas);
	if (texture)
		drawPicture(*texture, output, blendsCodes);
	return texture != nullptr;
}

} // namespace tintwarp
