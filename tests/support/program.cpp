#include "tests/support/program.h"

#include "tests/support/files.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tintwarp::test {

Outcome run(std::vector<std::string> command)
{
	const TempDir folder;
	const std::filesystem::path output = folder / "output", errors = folder / "errors";
	std::vector<char *> arguments(command.size() + 1);
	for (size_t i = 0; i < command.size(); i++)
		arguments[i] = command[i].data();

	posix_spawn_file_actions_t files;
	posix_spawn_file_actions_init(&files);
	posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);
	posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT, 0600);
	pid_t child = 0;
	const int failure = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
	posix_spawn_file_actions_destroy(&files);
	if (failure != 0)
		throw std::system_error(failure, std::generic_category(), command[0]);
	int status = 0;
	waitpid(child, &status, 0);
	return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readText(output), readText(errors)};
}

void runProgram(const std::vector<std::string> &arguments)
{
	if (const Outcome outcome = run(arguments); outcome.status != 0)
		throw std::runtime_error(arguments[0] + " failed: " + outcome.errors);
}

std::string builtProgram(const std::string &name)
{
	return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

} // namespace tintwarp::test
