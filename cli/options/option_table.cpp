#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <limits>

#include "cli/io/quantity.h"
#include "cli/options/options.h"
#include "engine/model/errors.h"
#include "engine/plan/methods.h"
#include "engine/plan/planner.h"
#include "engine/store/whole_file.h"

namespace geodesic::cli {
namespace {

constexpr int kMostThreads = 1024;
constexpr int kMostRepeats = 1000;
constexpr int kMostFarthest = 10'000;
constexpr int kLargestPack = 1000;
constexpr std::uint64_t kLargestCount = std::numeric_limits<std::uint64_t>::max();

using Value = const std::string&;

// A word out of a fixed few, which may be typed in any case.
std::string keyword(Value value) { return absl::AsciiStrToLower(value); }

// The names are in the order of the values.
template <class Choice>
Choice parse_choice(Value value, const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, keyword(value));
  if (found == names.end()) {
    throw InputError(absl::StrCat("expected ", absl::StrJoin(names.begin(), names.end() - 1, ", "),
                                  " or ", names.back()));
  }
  return static_cast<Choice>(found - names.begin());
}

bool parse_on_off(Value value) { return parse_choice<int>(value, {"on", "off"}) == 0; }

Integer parse_length(Value value) {
  const std::size_t first = value.find_first_not_of('0');  // Boost reads a leading 0 as octal
  if (first == std::string::npos || !std::ranges::all_of(value, absl::ascii_isdigit)) {
    throw InputError("expected a whole number, at least 1");
  }
  return Integer(value.substr(first));
}

void set_moves(Spec& spec, Value value) {
  const std::size_t dots = value.find("..");
  const bool is_range = dots != std::string::npos;
  spec.moves = parse_length(is_range ? value.substr(dots + 2) : value);
  spec.fewest_moves = is_range ? std::optional(parse_length(value.substr(0, dots))) : std::nullopt;
  if (spec.fewest_moves > spec.moves)
    throw InputError("a range runs from the lower number to the higher");
}

std::vector<int> parse_thread_counts(Value value) {
  std::vector<int> counts;
  for (const auto item : absl::StrSplit(value, ',')) {
    counts.push_back(parse_count(std::string(absl::StripAsciiWhitespace(item)), 1, kMostThreads));
  }
  return counts;
}

// A mistake is better found before the measurement than after it.
std::string parse_plot_file(Value value) {
  const std::filesystem::path file(value);
  if (keyword(file.extension()) != ".svg") throw InputError("the name must end in .svg");
  check_writable(file);
  return value;
}

// It reads any method's name, so that the search can say why one does not suit.
Option method_option(OptionGroup group, bool (*suits)(const MethodEntry&)) {
  std::vector<std::string> all, names;
  for (const MethodEntry& entry : all_methods()) {
    all.emplace_back(entry.name);
    if (suits(entry)) names.emplace_back(entry.name);
  }
  const std::string offer = absl::StrCat("one of ", absl::StrJoin(names, ", "));
  const auto read = [all, offer](const std::string& name) {
    if (std::ranges::count(all, keyword(name)) == 0) throw InputError("expected " + offer);
    return method_named(keyword(name));
  };
  if (group != OptionGroup::scaling) {
    const auto apply = [read](Options& to, Value value) { to.search.request.method = read(value); };
    return {group, "method", 0, "M", offer + "; default: auto", apply, names};
  }
  const auto apply = [read](Options& to, Value value) {
    to.methods.clear();
    for (const auto name : absl::StrSplit(value, ','))
      to.methods.push_back(read(std::string(absl::StripAsciiWhitespace(name))));
  };
  return {group, "method", 0, "M,M...", "each " + offer + "; default: auto", apply, names};
}

// The first so many of the formats.
auto format_setter(std::size_t count) {
  return [count](Options& to, Value value) {
    std::vector<std::string> names{"text", "json", "csv", "core"};
    if (count < names.size() && keyword(value) == "core")
      throw InputError("core is for solve; verify recognises a core answer by itself");
    names.resize(count);
    to.format = parse_choice<Format>(value, names);
  };
}

void set_work_dir(Options& to, Value value) {
  if (value.empty()) throw InputError("expected the name of a folder");
  to.search.work_dir = value;
}

}  // namespace

const std::vector<Option>& all_options() {
  using enum OptionGroup;
  static const std::vector<Option> options{
      {common, "set", 0, "KEY=VALUE",
       "override a config key, as in --set disks=12; repeatable; solve, explore and scale also "
       "take a range or a list, as in disks=1..12 or disks=1,3,8",
       [](Options& to, Value value) { to.overrides.push_back(value); }},
      method_option(solutions, [](const MethodEntry&) { return true; }),
      method_option(scaling, [](const MethodEntry&) { return true; }),
      method_option(census,
                    [](const MethodEntry& entry) { return entry.has(MethodEntry::explores); }),
      method_option(search_in_memory,
                    [](const MethodEntry& entry) { return entry.method != Method::disk; }),
      {solution, "heuristic", 0, "H",
       "for astar, bfhs and idastar: auto (default), or one that the puzzle offers, such as "
       "manhattan",
       [](Options& to, Value value) { to.search.request.heuristic = keyword(value); }},
      {search, "symmetry", 0, "on|off",
       "whether a method may use symmetry (default: on); counts and lengths are the same",
       [](Options& to, Value value) { to.search.request.symmetry = parse_on_off(value); }},
      {thread_count, "threads", 0, "N",
       "how many to use; default: the cores that this process may use",
       [](Options& to, Value value) {
         to.search.runtime.threads = parse_count(value, 1, kMostThreads);
       }},
      {scaling, "threads", 0, "N,N...",
       "the counts to time; default: 1, 2, 4... up to the cores that this process may use",
       [](Options& to, Value value) { to.scale.threads = parse_thread_counts(value); }},
      {scaling, "repeats", 0, "N", "timed runs on each number of threads; default: 3",
       [](Options& to, Value value) { to.scale.repeats = parse_count(value, 1, kMostRepeats); }},
      {scaling, "explore", 0, "", "time explore instead of solve",
       [](Options& to, Value) { to.scale.explore = true; }},
      {scaling, "weak", 0, "", "pair the values of a --set range or list with the thread counts",
       [](Options& to, Value) { to.is_weak = true; }},
      {scaling, "work-dir", 0, "FOLDER", "give each run a new work folder there, as disk needs",
       set_work_dir},
      {scaling, "plot", 0, "FILE.svg", "also draw the speed-up against the ideal",
       [](Options& to, Value value) { to.plot = parse_plot_file(value); }},
      {census, "plot", 0, "FILE.svg", "also draw the number of states at each depth",
       [](Options& to, Value value) { to.plot = parse_plot_file(value); }},
      {generation, "vertices", 0, "N", "the size of the board",
       [](Options& to, Value value) {
         to.generate.spec.vertices = parse_count(value, 1, Graph::kMostVertices);
       }},
      {generation, "tokens", 0, "K", "how many tokens; default: its choice",
       [](Options& to, Value value) {
         to.generate.spec.tokens = parse_count(value, 1, Graph::kMostVertices);
       }},
      {generation, "colours", 0, "C", "how many colours of token; default: 1, for plain tokens",
       [](Options& to, Value value) {
         to.generate.spec.colours = parse_count(value, 1, Graph::kMostVertices);
       }},
      {generation, "rule", 0, "slide|jump", "how tokens move; default: slide",
       [](Options& to, Value value) {
         to.generate.spec.rule = parse_choice<Tokens::Movement>(value, {"slide", "jump"});
       }},
      {generation, "moves", 0, "N",
       "a shortest solution of exactly N moves, or of a range such as 10..30; default: as many as "
       "it can",
       [](Options& to, Value value) { set_moves(to.generate.spec, value); }},
      {generation, "unique", 0, "", "all shortest solutions make the same moves, in some order",
       [](Options& to, Value) { to.generate.spec.unique = true; }},
      {generation, "connected", 0, "", "only a connected board",
       [](Options& to, Value) { to.generate.spec.connected = true; }},
      {generation, "planar", 0, "", "only a planar board",
       [](Options& to, Value) { to.generate.spec.planar = true; }},
      {generation, "max-degree", 0, "D", "at most D edges at a vertex",
       [](Options& to, Value value) {
         to.generate.spec.max_degree = parse_count(value, 0, Graph::kMostVertices);
       }},
      {generation, "narrow", 0, "",
       "stack only gadgets that leave few states, so that solve is quick",
       [](Options& to, Value) { to.generate.spec.narrow = true; }},
      {generation, "pack", 0, "N",
       "N distinct puzzles, in the order of their grades, into the folder that --output names",
       [](Options& to, Value value) { to.generate.pack = parse_count(value, 1, kLargestPack); }},
      {generation, "graphs", 0, "FILE", "try every graph of a graph6 file; '-' is stdin",
       [](Options& to, Value value) { to.generate.graphs = value; }},
      {generation, "random", 0, "grid|tree|graph",
       "a large random instance, solvable by construction",
       [](Options& to, Value value) {
         to.generate.random = parse_choice<RandomShape::Kind>(value, {"grid", "tree", "graph"});
       }},
      {generation, "edges", 0, "M", "of a random graph; default: twice the vertices",
       [](Options& to, Value value) {
         to.generate.edges = parse_count(value, 0, Graph::kMostEdges);
       }},
      {generation, "scramble", 0, "N",
       "with --random: the goal is where N tries at a random move lead, and the optimum unknown",
       [](Options& to, Value value) {
         to.generate.scramble = parse_count(value, 1, kLargestCount);
       }},
      {generation, "seed", 0, "S", "for the random choices; default: 0",
       [](Options& to, Value value) {
         to.generate.spec.seed = parse_count(value, 0, kLargestCount);
       }},
      {generation, "steps", 0, "N",
       "stop after N boards, graphs or searches, so that a seed always gives the same file",
       [](Options& to, Value value) {
         to.generate.spec.steps = parse_count(value, 1, kLargestCount);
       }},
      {output, "output", 'o', "FILE", "the file to write",
       [](Options& to, Value value) {
         to.output = value == "-" ? std::nullopt : std::optional(value);
       }},
      {results_file, "output", 'o', "FILE",
       "write the results there instead of to stdout; the file is replaced at the end",
       [](Options& to, Value value) {
         if (value.empty()) throw InputError("expected the name of a file");
         to.results_file = value == "-" ? std::nullopt : std::optional(value);
       }},
      {preface, "title", 0, "TEXT", "of a pack; default: the name of the file",
       [](Options& to, Value value) { to.preface.title = value; }},
      {preface, "intro", 0, "TEXT", "an introduction, to stand under the title",
       [](Options& to, Value value) { to.preface.introduction = value; }},
      {comparison, "compare", 0, "", "also solve the puzzle, and compare the lengths",
       [](Options& to, Value) { to.compares = true; }},
      {limits, "memory-limit", 0, "SIZE",
       "as in 8G, for the whole process; units K, M, G, T; default: nine tenths of the available "
       "memory",
       [](Options& to, Value value) { to.search.runtime.memory_limit = parse_bytes(value); }},
      {limits, "time-limit", 0, "TIME", "as in 90s, for each config; units ms, s, m, h",
       [](Options& to, Value value) { to.search.runtime.time_limit = parse_duration(value); }},
      {long_runs, "work-dir", 0, "FOLDER",
       "keep checkpoints there, from which the same command resumes, and layers that outgrow "
       "memory",
       set_work_dir},
      {long_runs, "dry-run", 0, "",
       "search nothing; name the method, and estimate the states and the memory",
       [](Options& to, Value) { to.dry_run = true; }},
      {limits, "progress", 0, "TIME",
       "write a line of progress to stderr that often, terminal or not",
       [](Options& to, Value value) { to.progress = parse_duration(value); }},
      {search, "max-depth", 0, "N", "look no further than N moves from the start",
       [](Options& to, Value value) {
         to.search.runtime.max_depth = parse_count(value, 0, kLargestCount);
       }},
      {solutions, "format", 0, "text|json|csv|core",
       "default: text; json and csv have a line for each config; core is the CoRe Challenge's "
       "answer",
       format_setter(4)},
      {table_format, "format", 0, "text|json|csv",
       "default: text; json is one line for each result", format_setter(3)},
      {plain_format, "format", 0, "text|json", "default: text; json is one line for each config",
       format_setter(2)},
      {solution, "no-moves", 0, "", "give the length and leave the sequence out",
       [](Options& to, Value) { to.search.request.path = false; }},
      {solutions, "count", 0, "", "count the shortest solutions",
       [](Options& to, Value) { to.search.count = true; }},
      {solutions, "all", 0, "", "list the shortest solutions, in a fixed order",
       [](Options& to, Value) {
         if (to.search.most_listed == 0) to.search.most_listed = kLargestCount;
       }},
      {solutions, "max-solutions", 0, "N", "like --all, but list only the first N",
       [](Options& to, Value value) {
         to.search.most_listed = parse_count(value, 1, kLargestCount);
       }},
      {solutions, "next", 0, "", "list every move that begins a shortest solution, in place of one",
       [](Options& to, Value) { to.search.next_moves = true, to.search.request.path = false; }},
      {solutions, "certificate", 0, "FILE",
       "if there is no solution, write evidence that verify checks",
       [](Options& to, Value value) { check_writable(*(to.certificate = value)); }},
      {census, "graphs", 0, "FILE",
       "in place of a config: a row for each graph of a graph6 file; '-' is stdin",
       [](Options& to, Value value) { to.graphs = value; }},
      {census, "tokens", 0, "K", "so many tokens, or a range, in place of a start and a goal",
       [](Options& to, Value value) { to.overrides.push_back("tokens=" + value); }},
      {census, "export", 0, "FILE",
       "write the state graph: GraphML if the name ends in .graphml, or else an edge list",
       [](Options& to, Value value) { check_writable(*(to.export_file = value)); }},
      {census, "all-states", 0, "", "export the whole space, and not only what the start reaches",
       [](Options& to, Value) { to.exports_all_states = true; }},
      {census, "farthest", 0, "N", "name up to N of the farthest states; default: 10",
       [](Options& to, Value value) {
         to.search.request.most_farthest = parse_count(value, 1, kMostFarthest);
       }},
      {census, "components", 0, "", "count the components of the whole state space",
       [](Options& to, Value) { to.search.components = true; }},
      {census, "diameter", 0, "", "also find its diameter, and two states that far apart",
       [](Options& to, Value) { to.search.diameter = true; }},
      {limits, "quiet", 'q', "", "write nothing to stderr but errors",
       [](Options& to, Value) { to.quiet = true; }},
      {help, "help", 'h', "", "show this help", [](Options& to, Value) { to.help = true; }},
  };
  return options;
}

std::vector<std::string> Option::choices() const {
  if (value_name.find('|') == std::string::npos) return values;
  return absl::StrSplit(value_name, '|');
}

std::vector<Option> options_in(const OptionGroups& groups) {
  std::vector<Option> options;
  std::ranges::copy_if(all_options(), std::back_inserter(options), [&](const Option& option) {
    return std::ranges::count(groups, option.group) != 0;
  });
  return options;
}

}  // namespace geodesic::cli
