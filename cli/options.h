#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/generate/generate_options.h"
#include "cli/report/format.h"
#include "engine/problem/request.h"
#include "engine/runtime/runtime.h"

namespace geodesic::cli {

struct ScaleOptions {
  std::vector<int> threads;  // rising; empty for the default
  int repeats = 3;
  bool explore = false;
};

// What to find out beside a solution or a census.
struct Questions {
  bool count = false;
  bool all = false;
  std::optional<std::uint64_t> most_listed;
  bool components = false;
  bool diameter = false;
};

// What the words after a command ask for.
struct Options {
  std::vector<std::string> files;
  std::vector<std::string> overrides;
  Request request;
  RuntimeSettings runtime;
  Questions questions;
  ScaleOptions scale;
  GenerateOptions generate;
  std::optional<std::string> output;
  std::optional<std::string> results_file;
  std::optional<std::string> plot;
  std::optional<std::string> work_dir;
  Format format = Format::text;
  bool quiet = false;
  bool help = false;
};

// A command takes options by the group.
enum class OptionGroup {
  common,
  plain_format,
  search,
  search_in_memory,
  limits,
  thread_count,
  long_runs,
  solution,
  solutions,
  census,
  scaling,
  generation,
  results_file,
  output
};
using OptionGroups = std::vector<OptionGroup>;

// Throws InputError, naming the option and the cause.
Options parse_options(const std::vector<std::string>& words, const OptionGroups& groups);

// The table that --help shows.
std::string describe_options(const OptionGroups& groups);

}  // namespace geodesic::cli
