#include "plugin/obs/camera_control.h"

#include "plugin/obs/log.h"

#include <obs.hpp>

namespace tintwarp {

void CameraControl::send(Command command)
{
	const std::lock_guard lock(mutex);
	commands.push_back(std::move(command));
}

void CameraControl::recall(const std::string &preset)
{
	send([this, preset](Rig &steered) {
		if (!steered.recall(preset))
			log(LOG_INFO, "'{}' has no stored preset '{}'", obs_source_get_name(source), preset);
	});
}

void CameraControl::storePreset(int index)
{
	const OBSDataAutoRelease data = obs_source_get_settings(source);
	{
		const std::lock_guard lock(mutex);
		writePose(data, presetKey(index, ""), rig.pose());
		writeValue(data, presetKey(index, "stored"), true);
	}
	obs_source_update(source, nullptr);
}

Pose CameraControl::pose() const
{
	const std::lock_guard lock(mutex);
	return rig.pose();
}

void CameraControl::save(obs_data_t *data)
{
	const std::lock_guard lock(mutex);
	// The settings may hold a pose that the next tick has yet to deliver.
	rig.follow(readSettings(data).settings.motion);
	writePose(data, "", rig.pose());
	rig.noteSaved(rig.pose());
}

ReadSettings CameraControl::update(obs_data_t *data)
{
	std::unique_lock lock(mutex);
	ReadSettings read = readSettings(data);
	rig.follow(read.settings.motion);
	// The key is a request, and is emptied so that the same one can be made again.
	if (const std::string preset = readText(data, recallKey); !preset.empty()) {
		writeValue(data, recallKey, std::string());
		lock.unlock();
		recall(preset);
	}
	return read;
}

void CameraControl::advance(float seconds)
{
	const std::lock_guard lock(mutex);
	for (const Command &command : commands)
		command(rig);
	commands.clear();
	rig.advance(seconds);
}

} // namespace tintwarp
