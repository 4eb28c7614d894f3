#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <iterator>

#include "puzzles/input/graphs/formats.h"
#include "puzzles/verify/readers.h"

namespace geodesic {
namespace {

using Vertices = std::vector<Vertex>;  // in increasing order

Vertices difference(const Vertices& these, const Vertices& less) {
  Vertices rest;
  std::ranges::set_difference(these, less, std::back_inserter(rest));
  return rest;
}

// Turns each state of an answer into the move that leads to it.
class CoreAnswer {
 public:
  CoreAnswer(SolutionLines& lines, const Tokens& tokens, PlayMove play)
      : lines_(lines), tokens_(tokens), names_(tokens.graph->names()), play_(play) {}

  void read() {
    for (; !lines_.done(); lines_.advance()) {
      std::string_view rest = lines_.line();
      const char kind = take_line_kind(rest);
      if (kind == 's' || kind == 't') {
        if (answered_) refuse_second();
        expect(kind == 's' ? "start" : "goal", kind == 's' ? tokens_.start : tokens_.goal,
               absl::StrCat("the '", std::string(1, kind), "' line"), rest);
      } else if (kind == 'a') {
        answer(trimmed(rest));
      } else if (kind != 'c') {
        lines_.fail("expected a line of 's', 't' or 'a', not " + excerpt(lines_.line()));
      }
    }
    if (!answered_) lines_.fail_file("this result is not a solution: it has no 'a YES' line");
    if (states_ == 0) lines_.fail_file("it holds no states; was it written with --no-moves?");
  }

 private:
  [[noreturn]] void refuse_second() const {
    lines_.fail("a second answer begins here; verify takes one");
  }

  void answer(std::string_view rest) {
    const std::string word = absl::AsciiStrToUpper(std::string(rest.substr(0, 4)));
    const bool is_verdict = word == "YES" || word == "NO";
    if (answered_) {
      if (is_verdict && !names_.find(std::string(rest))) refuse_second();
      state(rest);
    } else if (word == "NO") {
      lines_.fail(
          "'a NO' has no moves to replay, so verify can neither confirm nor refute it; "
          "'geodesic solve' decides whether there is a solution");
    } else if (word != "YES") {
      lines_.fail("expected 'a YES' before the states");
    }
    answered_ = true;
  }

  Vertices vertices_in(std::string_view rest, const std::string& where) const {
    Vertices vertices;
    while (!rest.empty()) {
      const std::string name(take_word(rest));
      const auto vertex = names_.find(name);
      if (!vertex) throw WrongSolution{where + " has the unknown vertex " + excerpt(name)};
      vertices.push_back(*vertex);
    }
    std::ranges::sort(vertices);
    if (const auto twice = std::ranges::adjacent_find(vertices); twice != vertices.end()) {
      throw WrongSolution{where + " has two tokens on vertex " + names_[*twice]};
    }
    return vertices;
  }

  void expect(const std::string& which, const std::vector<Colour>& position,
              const std::string& where, std::string_view rest) const {
    if (vertices_in(rest, where) == occupied_vertices(position)) return;
    throw WrongSolution{absl::StrCat(where, " is not the puzzle's ", which)};
  }

  void state(std::string_view rest) {
    const std::string where = absl::StrCat("state ", ++states_);
    Vertices after = vertices_in(rest, where);
    if (states_ == 1) {
      expect("start", tokens_.start, where, rest);
    } else {
      const Vertices left = difference(now_, after);
      const Vertices entered = difference(after, now_);
      if (left.size() != 1 || entered.size() != 1) {
        throw WrongSolution{absl::StrCat(where, " is not one move from the state before: it lacks ",
                                         left.size(), " of its vertices and adds ",
                                         entered.size())};
      }
      play_({names_[left.front()], names_[entered.front()], ""});
    }
    now_ = std::move(after);
  }

  SolutionLines& lines_;
  const Tokens& tokens_;
  const Names& names_;
  PlayMove play_;
  bool answered_ = false;
  std::uint64_t states_ = 0;
  Vertices now_;
};

}  // namespace

bool begins_core_answer(const std::string& line, const Tokens& tokens) {
  std::string_view rest = line;
  const std::string first = absl::AsciiStrToLower(std::string(take_word(rest)));
  if (first != "s" && first != "t" && first != "a" && first != "c") return false;
  // In a move, a vertex of such a name has an arrow after it, which is not itself a vertex's name.
  const std::string second(take_word(rest));
  return !second.starts_with("->") || tokens.graph->names().find(second).has_value();
}

void read_core_solution(SolutionLines& lines, const Tokens& tokens, PlayMove play) {
  CoreAnswer(lines, tokens, play).read();
}

}  // namespace geodesic
