#include "plugin/obs/procs.h"

#include "plugin/obs/exports.h"
#include "plugin/obs/log.h"

#include <sstream>

namespace tintwarp {

namespace {

std::string textOf(const calldata_t *call, const char *name)
{
	const char *text = calldata_string(call, name);
	return text ? text : "";
}

void getStatus(Instance &instance, calldata_t *call)
{
	calldata_set_string(call, "json", instance.status().json().c_str());
}

void getPose(Instance &instance, calldata_t *call)
{
	const Pose pose = instance.camera().pose();
	for (const auto &[name, field] : poseFields)
		calldata_set_float(call, name, pose.*field);
}

// Arguments pass the checks of the settings that they stand for. One that is missing or refused keeps its value.
void moveTo(Instance &instance, calldata_t *call)
{
	Settings target = {.motion = {.pose = instance.camera().pose(), .moveSeconds = -1}};
	for (const auto &[argument, key] : {std::pair("yaw", "yaw"),
					    {"pitch", "pitch"},
					    {"roll", "roll"},
					    {"zoom", "zoom"},
					    {"seconds", "move_seconds"}}) {
		if (double value = 0; calldata_get_float(call, argument, &value))
			findSetting(key)->assign(target, value);
	}
	const float seconds = target.motion.moveSeconds;
	instance.camera().send([pose = target.motion.pose, seconds](Rig &rig) {
		rig.moveTo(pose, seconds < 0 ? std::nullopt : std::optional(seconds));
	});
}

template <void (Rig::*Action)(Axis, int)> void steer(Instance &instance, calldata_t *call)
{
	constexpr std::array names = {"yaw", "pitch", "roll", "zoom"};
	const std::string name = textOf(call, "axis");
	const auto axis = std::find(names.begin(), names.end(), name) - names.begin();
	const int direction = int(std::clamp(calldata_int(call, "direction"), -1LL, 1LL));
	if (size_t(axis) < names.size())
		instance.camera().send([=](Rig &rig) { (rig.*Action)(Axis(axis), direction); });
	else
		log(LOG_WARNING, "{}: '{}' is not an axis; use yaw, pitch, roll or zoom", nameInLog(instance.source),
		    name);
}

void recallPreset(Instance &instance, calldata_t *call)
{
	instance.camera().recall(textOf(call, "preset"));
}

void cutToPreset(Instance &instance, calldata_t *call)
{
	instance.camera().recall(textOf(call, "preset"), 0);
}

void storePreset(Instance &instance, calldata_t *call)
{
	if (const long long number = calldata_int(call, "number"); number >= 1 && number <= presetCount)
		instance.camera().storePreset(int(number - 1));
	else
		log(LOG_WARNING, "{}: there is no preset {}; use 1 to {}", nameInLog(instance.source), number,
		    presetCount);
}

void setTour(Instance &instance, calldata_t *call)
{
	instance.camera().send([on = calldata_bool(call, "on")](Rig &rig) { rig.setTouring(on); });
}

template <auto Export> void exportTo(Instance &instance, calldata_t *call)
{
	calldata_set_string(call, "error", Export(instance, textOf(call, "path")).value_or("").c_str());
}

// The sections' names have spaces between them. None stands for all.
template <auto Action> void withSections(Instance &instance, calldata_t *call)
{
	Parts parts;
	std::istringstream names(textOf(call, "sections"));
	for (std::string name; names >> name;) {
		if (*parts.insert(partNamed(name)).first == Part::None)
			return calldata_set_string(
				call, "error",
				fmt::format("'{}' is not a section; use look, lens, shots or projector", name).c_str());
	}
	if (parts.empty())
		parts = {Part::Look, Part::Lens, Part::Shots, Part::Projector};
	calldata_set_string(call, "error", Action(instance, textOf(call, "path"), parts).value_or("").c_str());
}

template <void Proc(Instance &, calldata_t *)> void add(Instance &instance, const char *declaration)
{
	proc_handler_add(
		obs_source_get_proc_handler(instance.source), declaration,
		[](void *data, calldata_t *call) { shielded([&] { Proc(*static_cast<Instance *>(data), call); }); },
		&instance);
}

} // namespace

void addProcs(Instance &instance)
{
	add<getStatus>(instance, "void get_status(out string json)");
	add<getPose>(instance, "void get_pose(out float yaw, out float pitch, out float roll, out float zoom)");
	add<moveTo>(instance,
		    "void move_to(in float yaw, in float pitch, in float roll, in float zoom, in float seconds)");
	add<steer<&Rig::step>>(instance, "void step(in string axis, in int direction)");
	add<steer<&Rig::hold>>(instance, "void hold(in string axis, in int direction)");
	add<recallPreset>(instance, "void recall_preset(in string preset)");
	add<cutToPreset>(instance, "void cut_to_preset(in string preset)");
	add<storePreset>(instance, "void store_preset(in int number)");
	add<setTour>(instance, "void set_tour(in bool on)");
	add<exportTo<exportCube>>(instance, "void export_cube(in string path, out string error)");
	add<exportTo<exportStMap>>(instance, "void export_st_map(in string path, out string error)");
	add<withSections<saveSetup>>(instance, "void save_setup(in string path, in string sections, out string error)");
	add<withSections<loadSetup>>(instance, "void load_setup(in string path, in string sections, out string error)");
}

} // namespace tintwarp
