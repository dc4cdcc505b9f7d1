#include "plugin/backend/runner.h"

#include "plugin/backend/cpu/cpu_backend.h"
#include "plugin/backend/cuda/cuda_backend.h"

namespace tintwarp {

void Runner::adopt(BackendKind newKind, std::unique_ptr<Backend> newBackend)
{
	backendKind = newKind;
	backend = std::move(newBackend);
	switches++;
}

void Runner::fail(BackendKind failed, const std::exception &error)
{
	Trouble &trouble = failed == BackendKind::Cuda ? cuda : cpu;
	trouble.problem = error.what();
	trouble.backoff.fail();
	candidate = nullptr;
	if (failed == backendKind) {
		if (failed == BackendKind::Cuda && chosen == BackendChoice::Auto)
			adopt(BackendKind::Cpu, std::make_unique<CpuBackend>());
		else
			adopt(BackendKind::None, nullptr);
	}
	clearGlErrors();
}

template <class Action> void Runner::attempt(Action action)
{
	try {
		if (backend)
			action();
	} catch (const std::exception &error) {
		fail(backendKind, error);
	}
}

// CUDA takes over only once it has the tables that the next job needs.
void Runner::seekCuda(const Assets &assets)
{
	if (!service)
		service = CudaService::acquire();
	std::shared_ptr<CudaSession> session = service->poll();
	if (!session) {
		candidate = nullptr;
		cuda.problem = service->problem();
	} else if (cuda.backoff.due()) {
		try {
			if (!candidate)
				candidate = std::make_unique<CudaBackend>(std::move(session));
			if (candidate->prepare(assets)) {
				adopt(BackendKind::Cuda, std::move(candidate));
				cuda.problem.clear();
			}
		} catch (const std::exception &error) {
			fail(BackendKind::Cuda, error);
		}
	}
}

bool Runner::prepare(BackendChoice choice, const Assets &running, const Assets &wanted)
{
	chosen = choice;
	if (choice == BackendChoice::Cpu) {
		candidate = nullptr;
		cuda = {};
	} else if (backendKind != BackendKind::Cuda) {
		seekCuda(backend ? running : wanted);
		// The CPU bridges CUDA's start-up, but not its failure.
		if (choice == BackendChoice::Cuda && backend && !cuda.problem.empty())
			adopt(BackendKind::None, nullptr);
	}

	const bool cpuWanted = choice == BackendChoice::Cpu || (choice == BackendChoice::Auto && !cuda.problem.empty());
	if (cpuWanted && backendKind != BackendKind::Cpu && cpu.backoff.due()) {
		adopt(BackendKind::Cpu, std::make_unique<CpuBackend>());
		cpu.problem.clear();
	}

	bool ready = true;
	attempt([&] { ready = backend->prepare(wanted); });
	const bool awaitingCuda =
		choice != BackendChoice::Cpu && backendKind != BackendKind::Cuda && cuda.problem.empty();
	return ready && !awaitingCuda;
}

std::shared_ptr<Texture> Runner::inputFor(const Plan &plan)
{
	std::shared_ptr<Texture> room;
	attempt([&] {
		if (!backend->hasRoom())
			return;
		if (!input || !input->is(plan.input, plan.format))
			input = std::make_shared<Texture>(plan.input, plan.format);
		room = input;
	});
	return room;
}

void Runner::submit(Job job)
{
	attempt([&] { backend->submit(std::move(job)); });
}

const Picture &Runner::picture(std::chrono::nanoseconds patience)
{
	attempt([&] { latest = backend->collect(patience).value_or(latest); });
	return latest;
}

void Runner::releaseFrames()
{
	if (backend)
		backend->releaseFrames();
	input = nullptr;
	latest = {};
}

} // namespace tintwarp
