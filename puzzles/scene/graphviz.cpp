#include "puzzles/scene/graph_layout.h"

#include <absl/cleanup/cleanup.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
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
  File file(fdopen(memfd_create("graphviz", 0), "w+"), std::fclose);
  if (!file || std::fputs(text.c_str(), file.get()) < 0 || std::fflush(file.get()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  }
  std::rewind(file.get());
  return file;
}

pid_t start_neato(const File& input, const File& output) {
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
  std::string program = "neato";
  std::string format = "-Tplain";
  std::string no_warnings = "-q";
  const std::array<char*, 4> words{program.data(), format.data(), no_warnings.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, &attributes, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(),
                            "a board without 'positions' needs Graphviz (apt-get install "
                            "graphviz), and its program neato cannot be run");
  }
  return child;
}

}  // namespace

std::string run_neato(const std::string& graphs, const Runtime& runtime) {
  const File input = scratch_file(graphs);
  const File output = scratch_file("");
  const pid_t child = start_neato(input, output);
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
    throw std::runtime_error("Graphviz's neato did not finish the layout: " + cause);
  }

  std::fseek(output.get(), 0, SEEK_END);
  std::string plain(std::ftell(output.get()), '\0');
  std::rewind(output.get());
  plain.resize(std::fread(plain.data(), 1, plain.size(), output.get()));
  return plain;
}

}  // namespace geodesic
