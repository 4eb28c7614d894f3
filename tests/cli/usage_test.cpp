#include <sys/stat.h>

#include <algorithm>
#include <sstream>

#include "cli/commands/commands.h"
#include "cli/io/messages.h"
#include "cli/io/quantity.h"
#include "cli/options/options.h"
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
    EXPECT_TRUE(has(help.out, "--threads"));
    EXPECT_EQ(static_cast<bool>(has(help.out, "--compare")), command == "verify");
    EXPECT_EQ(static_cast<bool>(has(help.out, "--no-moves")), command == "solve");
    EXPECT_EQ(run({"help", command}).out, help.out);
  }
  EXPECT_TRUE(run({"--version"}).out.starts_with("geodesic "));
}

TEST_F(Usage, ACommandOffersTheMethodsAndFormatsThatItTakes) {
  const std::string config = short_walk();
  const std::vector<std::vector<std::string>> lines{
      {"solve", config, "--work-dir"},
      {"explore", config, "--work-dir"},
      {"scale", config, "--threads=1", "--repeats=1", "--work-dir"},
      {"render", config, "--output", path("page.html")}};
  const std::pair<std::string, std::string> values[] = {
      {"method", "auto"},     {"method", "bfs"},   {"method", "bidirectional"},
      {"method", "idastar"},  {"method", "astar"}, {"method", "symbolic"},
      {"method", "stubborn"}, {"method", "disk"},  {"format", "json"},
      {"format", "core"}};
  for (const std::vector<std::string>& line : lines) {
    const std::vector<Option> options = options_in(command_named(line.front()).options);
    for (const auto& [name, value] : values) {
      const auto option = std::ranges::find(options, name, &Option::name);
      const bool is_offered =
          option != options.end() && std::ranges::count(option->choices(), value) != 0;
      std::vector<std::string> words = line;
      if (words.back() == "--work-dir") words.push_back(path(line.front() + value));
      words.insert(words.end(), {"--" + name, value});
      EXPECT_EQ(run(words).code, is_offered ? 0 : 2) << line.front() << ' ' << value;
    }
  }
}

TEST_F(Usage, AutoRacesOnADeepTowerAndFillsABitmapOnAWideOne) {
  const auto notices = [&](const std::string& config) {
    return run({"solve", config, "--set=disks=12", "--no-moves"}).err;
  };
  EXPECT_TRUE(has(notices(kConfigs + "hanoi/double.toml"), "method portfolio"));
  EXPECT_TRUE(has(notices(kFourPegs), "\ndense, "));
}

TEST_F(Usage, SaysWhenAHeuristicGoesUnused) {
  const auto notices = [&](const std::string& command, const std::string& option) {
    return run({command, kClassic, "--heuristic=misplaced", option}).err;
  };
  EXPECT_TRUE(has(notices("solve", "--method=bfs"), "'misplaced' is not used"));
  EXPECT_TRUE(has(notices("scale", "--explore"), "'misplaced' is not used"));
  for (const char* option : {"--method=auto", "--method=astar", "--method=idastar"}) {
    EXPECT_FALSE(has(notices("solve", option), "not used"));
  }
}

TEST_F(Usage, MistakesGiveCodeTwoAndTheCause) {
  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{}, "no command"},
      {{"slove", kGardner}, "'solve'"},
      {{kGardner}, "solve, explore, verify"},
      {{"--threads", "2", "solve", kGardner}, "must come before"},
      {{"solve"}, "needs CONFIG"},
      {{"solve", path("absent.toml")}, "absent.toml"},
      {{"solve", "-", "-"}, "only once"},
      {{"solve", path("pipe"), "--set", "disks=1..3"}, "or a pipe"},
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
      {{"explore", kGardner, "--method", "dfs"}, "auto, bfs, dense"},
      {{"explore", kGardner, "--format", "xml"}, "text, json or csv"},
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
    const auto shown = messages.show_progress(false, std::nullopt);
    messages.progress(progress);
    messages.notice("hello");
    messages.progress(progress);
  }
  messages.progress(progress);
  return stream.str();
}

TEST(Messages, ProgressShowsOnATerminalOnlyAndIsErasedBeforeOtherOutput) {
  const std::string line = "\r\x1b[Kdepth 7, 3.0M states, 1.5M/s, 5.0 MiB, 0:02\r\x1b[K";
  EXPECT_EQ(messages_with_progress(true), line + "hello\n" + line);
  EXPECT_EQ(messages_with_progress(false), "hello\n");
}

}  // namespace
}  // namespace geodesic::cli
