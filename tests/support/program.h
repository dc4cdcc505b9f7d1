// Runs other programs, with no shell.
#pragma once

#include <string>
#include <vector>

namespace tintwarp::test {

struct Outcome {
	int status; // -1 if a signal ended the program
	std::string output, errors;
};

Outcome run(std::vector<std::string> command);

// Throws unless the program, found on PATH, succeeds.
void runProgram(const std::vector<std::string> &arguments);

// The path of a program that was built beside the running one.
std::string builtProgram(const std::string &name);

} // namespace tintwarp::test
