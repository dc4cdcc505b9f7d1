#include "plugin/backend/cuda/cuda_backend.h"

#include <algorithm>
#include <utility>

namespace tintwarp {

const BackendTraits &CudaBackend::traits() const
{
	static constexpr BackendTraits cuda = {"cuda", "CUDA", true};
	return cuda;
}

template <class Action> void CudaBackend::guarded(Action action)
{
	CudaSession &session = *own->session;
	if (session.failure)
		throw CudaError(*session.failure);
	try {
		action();
	} catch (const CudaError &error) {
		if (!error.leavesContextSound())
			session.failure = error;
		throw;
	}
}

void CudaBackend::prepare(std::span<const Assets> wanted, bool needed)
{
	if (!service && wanted.empty())
		return;
	if (!service)
		service = CudaService::acquire();
	claim = needed && !wanted.empty() ? service->claim() : nullptr;

	// A filter with no claim still keeps its tables in a context that others hold, and is ready when it is turned
	// on.
	const std::shared_ptr<CudaSession> &session = service->poll();
	if (own && (own->session != session || wanted.empty())) {
		releaseFrames();
		own.reset();
	}
	if (!own && session && !wanted.empty())
		own.emplace(session);
	if (own)
		guarded([&] { prepareTables(wanted); });
}

void CudaBackend::prepareTables(std::span<const Assets> wanted)
{
	for (const Assets &assets : wanted) {
		if (!find(assets))
			own->prepared.push_back({assets, own->session->tables.tablesFor(assets)});
	}
	std::erase_if(own->prepared, [&](const Prepared &each) {
		return std::find(wanted.begin(), wanted.end(), each.assets) == wanted.end();
	});
	for (Prepared &each : own->prepared)
		each.ready = each.ready || each.tables.ready();
}

const CudaBackend::Prepared *CudaBackend::find(const Assets &assets) const
{
	const auto found = std::find_if(own->prepared.begin(), own->prepared.end(),
					[&](const Prepared &each) { return each.assets == assets; });
	return found == own->prepared.end() ? nullptr : &*found;
}

bool CudaBackend::canRun(const Assets &assets) const
{
	const Prepared *prepared = own ? find(assets) : nullptr;
	return prepared && prepared->ready;
}

BackendReport CudaBackend::report() const
{
	if (!own)
		return {};
	const bool copies =
		(own->input && own->input->throughBuffer()) || (own->output && own->output->throughBuffer());
	return {own->session->device->name + (copies ? ", through pixel buffers" : ""), own->stopwatch.microseconds()};
}

void CudaBackend::shareFrames(const Job &job)
{
	const bool sameInput = own->input && own->input->texture() == job.input;
	const bool sameOutput = own->output && own->output->texture()->is(job.plan.output, job.plan.format);
	if (sameInput && sameOutput)
		return;
	const CudaDevice &device = *own->session->device;
	const CudaDevice::Scope scope(device);
	if (!sameInput)
		own->input = own->session->registerInput(job.input);
	if (!sameOutput)
		own->output.emplace(device, std::make_shared<Texture>(job.plan.output, job.plan.format),
				    SharedFrame::Role::Output);
}

void CudaBackend::submit(const Job &job)
{
	CudaSession &session = *own->session;
	session.batch.remove(own->launch);
	guarded([&] { shareFrames(job); });
	const bool newRange = job.plan.grade.falseColor.automatic && !own->range;
	if (newRange)
		own->range = session.takeRange();
	own->launch = {{find(job.assets)->tables.bind(job.plan, own->range.get())},
		       own->input.get(),
		       &*own->output,
		       &own->stopwatch,
		       job.grid};
	KernelArguments &arguments = own->launch.arguments;
	if (newRange)
		arguments.plan.rangeGain = 1;
	guarded([&] {
		own->baker.prepare(session.device, arguments, job.gradeRevision);
		own->keeper.prepare(session.device, arguments, job.planRevision);
	});
	session.batch.add(own->launch);
	submitted = {own->output->texture(), job.revision};
}

void CudaBackend::flush()
{
	if (!submitted)
		return;
	CudaSession &session = *own->session;
	try {
		if (!session.failure && session.batch.holds(own->launch))
			session.batch.run();
	} catch (const CudaError &error) {
		// Whatever the error, every other filter in the batch has lost its picture too.
		session.failure = error;
	}
	guarded([&] { finished = std::exchange(submitted, std::nullopt); });
	own->baker.launched();
	own->keeper.launched();
}

void CudaBackend::releaseFrames()
{
	submitted.reset();
	finished.reset();
	if (!own)
		return;
	own->session->batch.remove(own->launch);
	own->input = nullptr;
	own->output.reset();
	own->range = nullptr;
	own->baker = {};
	own->keeper = {};
}

} // namespace tintwarp
