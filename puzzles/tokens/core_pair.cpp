#include "puzzles/tokens/core_pair.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include "puzzles/graph/dimacs.h"
#include "puzzles/tokens/config.h"
#include "puzzles/tokens/variants/config.h"

namespace geodesic {
namespace {

struct Position {
  std::string which;
  std::vector<Colour> colours = {};
  std::size_t tokens = 0;
  std::uint64_t line = 0;  // 0 until it is read
};

void read_position(std::string_view rest, const Graph& graph, const TextFile& file,
                   Position& position) {
  if (position.line != 0) {
    file.fail(absl::StrCat("a second ", position.which, "; the first is on line ", position.line));
  }
  position.line = file.line();
  position.colours.assign(graph.vertices(), Tokens::kEmpty);
  for (; !rest.empty(); ++position.tokens) {
    const Vertex vertex = parse_vertex(take_word(rest), graph.vertices(), file);
    if (const auto clash = clash_at(vertex, position.colours, graph)) {
      file.fail(absl::StrCat("the ", position.which, " has ", *clash));
    }
    position.colours[vertex] = 1;
  }
}

void read_positions(TextFile& file, Variant& variant) {
  const std::shared_ptr<const Graph> blocking = variant.blocking_graph();
  Position start{"start"};
  Position goal{"goal"};
  while (const auto line = file.next_line()) {
    std::string_view rest = *line;
    const char kind = take_line_kind(rest);
    if (kind == 's' || kind == 't') {
      read_position(rest, *blocking, file, kind == 's' ? start : goal);
    } else if (kind != 'c') {
      file.fail("expected 's' and the start's vertices, or 't' and the goal's, not " +
                excerpt(*line));
    }
  }
  if (start.line == 0) file.fail("the start is missing: a line of 's' and its vertices");
  if (goal.line == 0) file.fail("the goal is missing: a line of 't' and its vertices");
  if (start.tokens != goal.tokens && variant.rule != Variant::Rule::add_remove) {
    file.fail_at(goal.line, absl::StrCat("unequal numbers of tokens: the start has ", start.tokens,
                                         " and the goal has ", goal.tokens));
  }
  variant.start = std::move(start.colours);
  variant.goal.colours = std::move(goal.colours);
}

}  // namespace

Variant read_core_pair(const std::filesystem::path& graph, const std::filesystem::path& positions,
                       const Value& settings) {
  for (const Value& entry : settings.entries()) {
    const std::string key = absl::AsciiStrToLower(entry.key());
    if (key == "rule" || key == "threshold" || key == "blocking") continue;
    entry.fail(
        "only 'rule', 'threshold' and 'blocking' can be set, since the two files give the rest of "
        "the puzzle; to set '" +
        entry.key() + "', write a config with graph = \"FILE\"");
  }
  Variant variant = read_move_rules(settings, Variant::Rule::jump);
  TextFile graph_file(graph);
  TextFile positions_file(positions);
  variant.graph = std::make_shared<const Graph>(read_dimacs(graph_file));
  read_positions(positions_file, variant);
  check_threshold(settings, variant);
  return variant;
}

}  // namespace geodesic
