#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/api/generate.h"
#include "puzzles/api/render.h"
#include "puzzles/api/scale.h"

namespace geodesic::cli {

enum class Format { text, json, csv, core };

// What the words after a command ask for.
struct Options {
  std::vector<std::string> files;
  std::vector<std::string> overrides;
  SearchOptions search;
  ScaleOptions scale;
  std::vector<Method> methods = {Method::automatic};  // that scale times
  bool is_weak = false;
  GenerateOptions generate;
  std::optional<std::string> output;
  std::optional<std::string> results_file;
  std::optional<std::string> plot, certificate, graphs, export_file;
  bool exports_all_states = false;
  bool compares = false;
  bool words_cases = false;  // of a list, where the config has its own wording
  Preface preface;
  Goal goal = Goal::required;
  Format format = Format::text;
  std::optional<std::chrono::duration<double>> progress;  // between lines of a log
  bool dry_run = false;
  bool quiet = false;
  bool help = false;
};

// A command takes options by the group.
enum class OptionGroup {
  help,
  common,
  comparison,
  preface,
  plain_format,
  table_format,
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

// Each option is declared once, in this table. The parser, --help, the man page and the shells'
// completions all read it.

struct Option {
  OptionGroup group;
  std::string name;
  char letter;             // or 0
  std::string value_name;  // empty for a switch
  std::string help;
  std::function<void(Options&, const std::string&)> apply;  // throws InputError with the cause
  std::vector<std::string> values = {};  // if they are a fixed few, too many for `value_name`

  // The values that it takes, if they are a fixed few.
  std::vector<std::string> choices() const;
};

const std::vector<Option>& all_options();
std::vector<Option> options_in(const OptionGroups& groups);

// Throws InputError if the options ask for nothing, or for things that do not go together.
void check_generate_options(const Options& options);

// An override such as disks=1..12 or disks=1,3,8, which stands for one run with each value.
struct Range {
  std::size_t index;  // among the overrides
  std::string key;
  std::vector<std::int64_t> values;
  bool is_list;
};

// Throws InputError if there are two, or if it runs backwards or is too long, or if its key is set
// again.
std::optional<Range> range_in(const std::vector<std::string>& overrides);

}  // namespace geodesic::cli
