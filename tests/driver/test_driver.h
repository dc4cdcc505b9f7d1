// A stand-in for libcuda that counts calls and makes them fail. Behind it is the real driver or, with no GPU, an
// emulation that runs the CPU kernels on copies of the GL textures.
#pragma once

#include "kernels/cuda/launch.h"

#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace tintwarp::test::driver {

// Points the module at this library, and forgets faults and counts.
void install(bool realGpu);
void uninstall();

std::vector<std::string> functionNames();

// From now on, calls of a function such as "cuInit" give this CUresult. 0 ends that.
void fail(const std::string &function, int result);

// Every call on the context fails with an illegal address, until the context is destroyed.
void poisonContext();

void reportVersion(int version);
void reportSharedMemory(int bytes);

int calls(const std::string &function);
int faults();

// The dynamic shared memory and the arguments of the last launch.
int lastSharedBytes();
KernelArguments lastArguments();

// Contexts, allocations, registrations, events and handles that were made and not freed.
int liveObjects();

// Calls that the emulation found to break the driver's rules.
int misuses();

} // namespace tintwarp::test::driver
#pragma GCC visibility pop
