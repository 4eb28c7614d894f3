#include <sstream>

#include "cli/io/messages.h"
#include "cli/quantity.h"
#include "tests/cli/harness.h"

namespace geodesic::cli {
namespace {

using Usage = CliTest;

TEST_F(Usage, HelpListsWhatEachCommandTakes) {
  const Result overall = run({"--help"});
  EXPECT_EQ(overall.code, 0);
  for (const std::string command : {"solve", "explore", "verify"}) {
    EXPECT_TRUE(has(overall.out, "\n  " + command + " "));
    const Result help = run({command, "--help"});
    EXPECT_EQ(help.code, 0);
    EXPECT_TRUE(has(help.out, "Usage: geodesic " + command));
    EXPECT_EQ(static_cast<bool>(has(help.out, "--threads")), command != "verify");
    EXPECT_EQ(static_cast<bool>(has(help.out, "--no-moves")), command == "solve");
    EXPECT_EQ(run({"help", command}).out, help.out);
  }
  EXPECT_TRUE(run({"--version"}).out.starts_with("geodesic "));
}

TEST_F(Usage, MistakesGiveCodeTwoAndTheCause) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{}, "no command"},
      {{"slove", kGardner}, "'solve'"},
      {{kGardner}, "solve, explore, verify"},
      {{"--threads", "2", "solve", kGardner}, "must come before"},
      {{"solve"}, "needs CONFIG"},
      {{"solve", path("absent.toml")}, "absent.toml"},
      {{"solve", "-", "-"}, "only once"},
      {{"verify", kGardner}, "two files"},
      {{"explore", kGardner, "--no-moves"}, "does not take --no-moves"},
      {{"solve", kGardner, "--thread=2"}, "'--threads'"},
      {{"solve", kGardner, "--threads"}, "missing"},
      {{"solve", kGardner, "--threads", "0"}, "from 1 to"},
      {{"solve", kGardner, "--threads", "-1"}, "from 1 to"},
      {{"solve", kGardner, "--threads", "4294967297"}, "from 1 to"},
      {{"solve", kGardner, "--max-depth", "-1"}, "whole number"},
      {{"solve", kGardner, "--max-depth", "2.5"}, "whole number"},
      {{"solve", kGardner, "--max-depth", "18446744073709551616"}, "whole number"},
      {{"solve", kGardner, "--memory-limit", "8X"}, "unknown unit"},
      {{"solve", kGardner, "--memory-limit", "0G"}, "more than zero"},
      {{"solve", kGardner, "--memory-limit", "16777216T"}, "out of range"},
      {{"solve", kGardner, "--time-limit", "-5s"}, "more than zero"},
      {{"solve", kGardner, "--time-limit", "nan"}, "such as 90s"},
      {{"solve", kGardner, "--time-limit", "1e999"}, "out of range"},
      {{"solve", kGardner, "--time-limit", "3 days"}, "unknown unit"},
      {{"solve", kGardner, "--method", "dfs"}, "bidirectional"},
      {{"solve", kGardner, "--heuristic", "luck"}, "luck"},
      {{"solve", kGardner, "--symmetry", "maybe"}, "on or off"},
      {{"solve", kGardner, "--format", "xml"}, "text, json"},
      {{"solve", kClassic, "--set", "disks"}, "KEY=VALUE"},
  };
  for (const auto& [words, cause] : mistakes) {
    const Result result = run(words);
    EXPECT_EQ(result.code, 2) << cause;
    EXPECT_EQ(result.out, "") << cause;
    EXPECT_TRUE(has(result.err, cause));
  }
}

TEST(Quantity, ReadsUnitsAsPeopleTypeThem) {
  for (const char* text : {"1.5G", "1.5g", "1536M", "1.5GB", "1.5 GiB", "1610612736"}) {
    EXPECT_EQ(parse_bytes(text), 1610612736U) << text;
  }
  EXPECT_EQ(parse_bytes("2T"), 2ULL << 40);
  for (const char* text : {"5400", "5400s", "90m", "1.5H", "5400000ms"}) {
    EXPECT_EQ(parse_duration(text).count(), 5400) << text;
  }
}

std::string messages_with_progress(bool terminal) {
  std::ostringstream stream;
  Messages messages(stream, terminal);
  const Progress progress{.depth = 7, .states = 3'000'000, .seconds = 2, .memory_bytes = 5 << 20};
  {
    const auto shown = messages.show_progress(true);
    messages.progress(progress);
    messages.notice("hello");
    messages.progress(progress);
  }
  messages.progress(progress);
  return stream.str();
}

TEST(Messages, ProgressShowsOnATerminalOnlyAndIsErasedBeforeOtherOutput) {
  const std::string line = "\r\x1b[Kdepth 7, 3.0M states, 1.5M/s, 5.0 MiB\r\x1b[K";
  EXPECT_EQ(messages_with_progress(true), line + "hello\n" + line);
  EXPECT_EQ(messages_with_progress(false), "hello\n");
}

}  // namespace
}  // namespace geodesic::cli
