#include "puzzles/scene/subprocess.h"

#include <absl/cleanup/cleanup.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <utility>

namespace geodesic {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Files rather than pipes, so that neither side can block the other; and in memory, since neato
// does not notice a full disk.
File scratch_file(const std::string& text) {
  File file(fdopen(memfd_create("geodesic", 0), "w+"), std::fclose);
  if (!file || std::fputs(text.c_str(), file.get()) < 0 || std::fflush(file.get()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  }
  std::rewind(file.get());
  return file;
}

pid_t start_program(std::vector<std::string>& command, const File& input, const File& output,
                    const std::string& need) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output.get()), STDOUT_FILENO);
  // Nor does it notice a limit on the size of files, unless the signal ends it.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, &attributes, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(),
                            need + ", and its program " + command[0] + " cannot be run");
  }
  return child;
}

}  // namespace

std::string output_of(std::vector<std::string> command, const std::string& input,
                      const std::string& need, const Runtime& runtime) {
  const File given = scratch_file(input);
  const File output = scratch_file("");
  const pid_t child = start_program(command, given, output, need);
  absl::Cleanup stop = [&] {
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
  };
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    runtime.poll();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  std::move(stop).Cancel();
  if (status != 0) {
    const std::string cause = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it failed";
    throw std::runtime_error(command[0] + " did not finish: " + cause);
  }

  std::fseek(output.get(), 0, SEEK_END);
  std::string text(std::ftell(output.get()), '\0');
  std::rewind(output.get());
  text.resize(std::fread(text.data(), 1, text.size(), output.get()));
  return text;
}

}  // namespace geodesic
