#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include "engine/model/errors.h"
#include "puzzles/families/tokens/config/config.h"
#include "puzzles/families/tokens/config/parts.h"
#include "puzzles/input/graphs/formats.h"
#include "puzzles/input/graphs/graph_file.h"
#include "puzzles/input/text/text.h"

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

void read_positions(TextFile& file, Tokens& tokens) {
  const std::shared_ptr<const Graph> blocking = tokens.blocking_graph();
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
  if (start.tokens != goal.tokens && tokens.rule != Tokens::Movement::add_remove) {
    file.fail_at(goal.line, absl::StrCat("unequal numbers of tokens: the start has ", start.tokens,
                                         " and the goal has ", goal.tokens));
  }
  tokens.start = std::move(start.colours);
  tokens.goal = std::move(goal.colours);
}

Graph read_graph_of_pair(TextFile& file) {
  const std::string format = graph_format_of(file).value_or("DIMACS");
  try {
    return read_dimacs(file);
  } catch (const InputError&) {
    if (format == "DIMACS") throw;
    throw InputError(absl::StrCat(file.name(), ": this is ", format,
                                  ", but the graph of a pair is ",
                                  R"(DIMACS; name any other in a config, as graph = "FILE")"));
  }
}

}  // namespace

bool is_made_for_sliding(const TextFile& graph) {
  const std::string_view text = trimmed(graph.beginning());
  const std::string_view line = trimmed(text.substr(0, text.find_first_of("\r\n")));
  return line.starts_with(absl::StrCat("c ", kGeneratedMark)) && line.ends_with(kSlideSetting);
}

Tokens read_core_pair(TextFile& graph, const std::filesystem::path& positions,
                      const Value& settings) {
  for (const Value& entry : settings.entries()) {
    const std::string key = absl::AsciiStrToLower(entry.key());
    if (key == "rule" || key == "threshold" || key == "blocking") continue;
    entry.fail(
        "only 'rule', 'threshold' and 'blocking' can be set, since the two files give the rest of "
        "the puzzle; to set '" +
        entry.key() + "', write a config with graph = \"FILE\"");
  }
  Tokens tokens = read_move_rules(settings, Tokens::Movement::jump);
  TextFile positions_file(positions);
  tokens.graph = std::make_shared<const Graph>(read_graph_of_pair(graph));
  read_positions(positions_file, tokens);
  check_threshold(settings, tokens);
  return tokens;
}

}  // namespace geodesic
