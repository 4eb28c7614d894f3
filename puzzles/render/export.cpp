#include "puzzles/render/export.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_replace.h>
#include <nlohmann/json.hpp>

#include <mutex>
#include <ostream>

#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "puzzles/model/move_text.h"
#include "puzzles/render/svg.h"

namespace geodesic {
namespace {

class Exporter {
 public:
  Exporter(const Puzzle& puzzle, GraphExport how, std::ostream& out, Runtime& runtime)
      : puzzle_(puzzle),
        is_xml_(how.format == GraphExport::Format::graphml),
        marks_goals_(how.marks_goals),
        out_(out),
        runtime_(runtime) {}

  void run(bool is_whole_space) {
    if (is_whole_space && !problem_.list_states)
      throw InputError("this puzzle cannot list all its states; leave out --all-states");
    if (is_xml_) {
      out_ << R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="depth" for="node" attr.name="depth" attr.type="long"/>
<key id="goal" for="node" attr.name="goal" attr.type="boolean"/>
<key id="move" for="edge" attr.name="move" attr.type="string"/>
<graph edgedefault=")"
           << (problem_.domain->reversible() ? "undirected" : "directed") << "\">\n";
    }
    is_whole_space ? write_all() : write_layers();
    if (is_xml_) out_ << "</graph>\n</graphml>\n";
  }

 private:
  static constexpr std::size_t kPiece = 256, kBatch = 64 * kPiece;

  void write_all() {
    std::vector<State> states;
    problem_.list_states(
        [&](StateView state) {
          states.push_back(to_state(state));
          if (states.size() == kBatch) write(std::exchange(states, {}), std::nullopt);
          return true;
        },
        runtime_);
    write(states, std::nullopt);
  }

  void write_layers() {
    Cost cost;
    Layers layers = traverse(*problem_.domain, {only(problem_.start)}, runtime_, cost);
    std::mutex mutex;
    do {
      const Reservation memory(
          runtime_.memory(), layers.size * (sizeof(State) + problem_.start.size() * sizeof(Word)));
      std::vector<State> states;
      states.reserve(layers.size);
      layers.sweep->visit_front([&](StateView state) {
        const std::lock_guard lock(mutex);
        states.push_back(to_state(state));
      });
      std::ranges::sort(states, state_less);
      for (std::span<const State> rest = states; !rest.empty();
           rest = rest.subspan(std::min(kBatch, rest.size())))
        write(rest.first(std::min(kBatch, rest.size())), layers.depth);
    } while (layers.advance());
  }

  void write(std::span<const State> states, std::optional<std::uint64_t> depth) {
    std::vector<std::string> pieces((states.size() + kPiece - 1) / kPiece);
    runtime_.parallel_for(pieces.size(), [&](std::size_t piece, int) {
      for (std::size_t at = piece * kPiece; at < std::min(states.size(), (piece + 1) * kPiece);
           ++at)
        append(pieces[piece], states[at], depth);
    });
    for (const std::string& piece : pieces) out_ << piece;
  }

  // Readers of edge lists end a name at any space, and a line at '#'.
  std::string name_of(StateView state) const {
    const std::string name =
        absl::StrReplaceAll(puzzle_.describe(state).dump(-1, ' ', /*ensure_ascii=*/true),
                            {{" ", "\\u0020"}, {"#", "\\u0023"}});
    return is_xml_ ? escaped(name) : name;
  }

  void append(std::string& text, const State& state, std::optional<std::uint64_t> depth) const {
    runtime_.poll();
    const std::string name = name_of(state);
    if (is_xml_) {
      absl::StrAppend(&text, "<node id=\"", name, "\">",
                      depth ? absl::StrCat(R"(<data key="depth">)", *depth, "</data>") : "",
                      R"(<data key="goal">)",
                      marks_goals_ && problem_.reaches_goal_at(state) ? "true" : "false",
                      "</data></node>\n");
    }
    for (const State& next : problem_.domain->neighbours(state, Direction::forward)) {
      if (problem_.domain->reversible() && state_less(next, state)) continue;
      if (!is_xml_) {
        absl::StrAppend(&text, name, " ", name_of(next), "\n");
        continue;
      }
      std::string move;
      append_move(move, puzzle_.piece_kind().name, puzzle_.move_between(state, next));
      absl::StrAppend(&text, "<edge source=\"", name, "\" target=\"", name_of(next),
                      R"("><data key="move">)", escaped(move), "</data></edge>\n");
    }
  }

  const Puzzle& puzzle_;
  Problem problem_ = puzzle_.problem_with_every_goal();
  bool is_xml_, marks_goals_;
  std::ostream& out_;
  Runtime& runtime_;
};

}  // namespace

void export_state_graph(const Puzzle& puzzle, GraphExport how, std::ostream& out,
                        Runtime& runtime) {
  Exporter(puzzle, how, out, runtime).run(how.is_whole_space);
}

}  // namespace geodesic
