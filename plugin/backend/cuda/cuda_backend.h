// Runs plans in CUDA on OBS's own textures. A job's picture is ready in the same frame, and no pixel visits the host.
#pragma once

#include "plugin/backend/backend.h"
#include "plugin/backend/cuda/service.h"

namespace tintwarp {

class CudaBackend final : public Backend {
public:
	explicit CudaBackend(std::shared_ptr<CudaSession> started)
		: session(std::move(started)), stopwatch(*session->device)
	{
	}
	~CudaBackend() override { releaseFrames(); }

	bool prepare(const Assets &assets) override;
	bool hasRoom() override { return true; }
	void submit(Job job) override;
	std::optional<Picture> collect(std::chrono::nanoseconds patience) override;
	void releaseFrames() override;
	float kernelMicroseconds() const override { return stopwatch.microseconds(); }
	const std::string &description() const override { return name; }

private:
	struct Prepared {
		Assets assets;
		PlanTables tables;
	};

	void share(const Job &job);

	// Runs `action` unless the session has failed, and fails the session if `action` may have poisoned it.
	template <class Action> auto guarded(Action action);

	std::shared_ptr<CudaSession> session;
	Stopwatch stopwatch;
	Prepared inUse, coming;
	std::optional<SharedFrame> input, output;
	Crossing::Passenger passenger = {};
	std::optional<Picture> submitted;
	std::string name = session->device->name;
};

} // namespace tintwarp
