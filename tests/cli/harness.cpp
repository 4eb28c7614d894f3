#include "tests/cli/harness.h"

#include <fcntl.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "cli/program.h"

namespace geodesic::cli {

testing::AssertionResult has(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no '" << part << "' in:\n" << text.substr(0, 2000);
}

void CliTest::SetUp() {
  std::string name = testing::TempDir() + "geodesic-XXXXXX";
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  folder_ = name;
}

void CliTest::TearDown() { std::filesystem::remove_all(folder_); }

std::string CliTest::write(const std::string& name, const std::string& text) const {
  std::ofstream(path(name)) << text;
  return path(name);
}

std::string CliTest::read(const std::string& name) const {
  std::ostringstream text;
  text << std::ifstream(path(name)).rdbuf();
  return text.str();
}

Result CliTest::run(const std::vector<std::string>& words, bool interrupted) const {
  const std::atomic<bool> flag = interrupted;
  const int out = creat(path("stdout").c_str(), 0600);
  std::ostringstream err;
  Console console{Output(out, flag), Messages(err, /*terminal=*/false), flag};
  const ExitCode code = run_program(words, console);
  close(out);
  return {static_cast<int>(code), read("stdout"), err.str()};
}

std::string CliTest::short_walk() const {
  return write("walk.toml", R"(puzzle = "tokens"
edges = [["a", "b"], ["b", "c"]]
start = ["a"]
goal = ["c"])");
}

std::string CliTest::dead_end() const {
  return write("dead-end.toml", R"(puzzle = "tokens"
edges = [["a", "b"], ["c", "d"]]
start = ["a"]
goal = ["c"])");
}

}  // namespace geodesic::cli
