// Runs plans in CUDA on OBS's own textures. A job's picture is ready in the same frame, and no pixel visits the host.
#pragma once

#include "plugin/backend/backend.h"
#include "plugin/backend/cuda/grade_baker.h"
#include "plugin/backend/cuda/patch_keeper.h"
#include "plugin/backend/cuda/service.h"

#include <utility>

namespace tintwarp {

class CudaBackend final : public Backend {
public:
	~CudaBackend() override { releaseFrames(); }

	const BackendTraits &traits() const override;
	bool serves(BackendChoice choice) const override
	{
		return choice == BackendChoice::Auto || choice == BackendChoice::Cuda;
	}
	void prepare(std::span<const Assets> wanted, bool needed) override;
	bool canRun(const Assets &assets) const override;
	std::string_view whyUnavailable() const override { return service ? service->problem() : std::string_view(); }
	BackendReport report() const override;
	void submit(const Job &job) override;
	void flush() override;
	std::optional<Picture> collect() override { return std::exchange(finished, std::nullopt); }
	void releaseFrames() override;

private:
	struct Prepared {
		Assets assets;
		PlanTables tables;
		bool ready = false;
	};

	// What this filter has in one context. It all goes when the context does.
	struct Resources {
		explicit Resources(std::shared_ptr<CudaSession> started)
			: session(std::move(started)), stopwatch(*session->device)
		{
		}

		const std::shared_ptr<CudaSession> session;
		Stopwatch stopwatch;
		std::vector<Prepared> prepared;
		std::shared_ptr<LevelRange> range;
		GradeBaker baker;
		PatchKeeper keeper;
		std::shared_ptr<SharedFrame> input;
		std::optional<SharedFrame> output;
		LaunchBatch::Entry launch = {};
	};

	void prepareTables(std::span<const Assets> wanted);
	const Prepared *find(const Assets &assets) const;
	void shareFrames(const Job &job);

	// Runs `action` unless the session has failed, and fails the session if `action` may have poisoned it.
	template <class Action> void guarded(Action action);

	std::shared_ptr<CudaService> service;
	CudaService::Claim claim;
	std::optional<Resources> own;
	std::optional<Picture> submitted, finished;
};

} // namespace tintwarp
