#include "puzzles/graph/edge_list_doubts.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "puzzles/graph/edge_line.h"

namespace geodesic {
namespace {

constexpr const char* kHeadingOrEdge =
    " could be a heading or an edge; put '#' before a heading, or the line 'from to' above an edge";

bool is_number(const std::string& name) { return std::ranges::all_of(name, absl::ascii_isdigit); }

// The "node" of "node12"; empty unless a number ends the name.
std::string_view before_number(std::string_view name) {
  const std::size_t length = name.find_last_not_of("0123456789") + 1;
  return length == name.size() ? "" : name.substr(0, length);
}

// Whether a third vertex continues the series of these two, as node3 does for node1 and node2.
bool series_goes_on(const std::string& first, const std::string& second, const Names& names) {
  const std::string_view stem = before_number(first);
  return !stem.empty() && std::ranges::any_of(names.all(), [&](const std::string& name) {
    return before_number(name) == stem && name != first && name != second;
  });
}

// `name` without single or curly quotes round it, and without what could be a comment.
std::string undecorated(std::string_view name) {
  for (const std::string_view mark : kCommentMarks) {
    const std::size_t at = name.find(mark, 1);
    if (at != std::string_view::npos && at + mark.size() < name.size()) name = name.substr(0, at);
  }
  for (const std::string_view quote : {"'", "‘", "’", "“", "”", "„"}) {
    if (name.starts_with(quote)) {
      name.remove_prefix(quote.size());
      return std::string(name.substr(0, name.size() - std::min(name.size(), quote.size())));
    }
  }
  return std::string(trimmed(name));
}

class Doubts {
 public:
  Doubts(const Graph& graph, const EdgeListReading& reading, const TextFile& file)
      : graph_(graph), names_(graph.names()), reading_(reading), file_(file) {}

  void refuse_skipped_edges() const {
    if (reading_.skipped) {
      const auto& [first, second, line] = *reading_.skipped;
      if (names_.find(first) || names_.find(second) || series_goes_on(first, second, names_)) {
        file_.fail_at(line, excerpt(absl::StrCat(first, " ", second)) +
                                " could be a heading or an edge; put '#' before a heading, or "
                                "another heading above an edge");
      }
    }
    for (const std::string& name : names_.all()) {
      const auto comment = reading_.comments.find(name);
      if (comment == reading_.comments.end()) continue;
      file_.fail_at(
          comment->second,
          excerpt(name) + " could begin a comment or an edge; quote the name, or double the mark");
    }
  }

  // Each of these would make two vertices of one.
  void refuse_misread_names() const {
    for (Vertex vertex = 0; vertex < names_.size(); ++vertex) {
      const std::string& name = names_[vertex];
      const auto refuse_beside = [&](const std::string& other, const char* advice) {
        if (other == name || !names_.find(other)) return;
        file_.fail_at(reading_.mentions[vertex].line,
                      absl::StrCat(excerpt(name), " and ", excerpt(other),
                                   " could be one vertex or two; ", advice));
      };
      // Spreadsheets and data frames may write a column of whole numbers as 1.0 or 1.00E+00.
      double number = 0;
      if (name.find_first_of(".+") != std::string::npos && absl::SimpleAtod(name, &number) &&
          number == std::floor(number)) {
        refuse_beside(absl::StrFormat("%.0f", number), "write each number in one way");
      }
      if (reading_.mentions[vertex].is_quoted) continue;
      refuse_beside(undecorated(name),
                    "put straight double quotes round a name, or ' # ' before a comment");
      if (!reading_.any_spaced) continue;
      for (const absl::string_view word : absl::StrSplit(name, ' ')) {
        refuse_beside(std::string(word), "write one edge on a line, and quote a name with spaces");
      }
    }
  }

  // Among lines with separators, one without may be a single cell.
  void refuse_titles() const {
    if (!reading_.any_separated || !reading_.any_spaced) return;
    const std::vector<bool> is_linked = linked_to_separated_lines();
    for (const Vertex vertex : reading_.openings) {
      if (is_linked[vertex] || is_number(names_[vertex])) continue;
      refuse_opening(vertex,
                     " could be a title, one name or an edge; put '#' before a title, a vertex "
                     "with no edge in the config's 'vertices', or a comma in an edge");
    }
  }

  void refuse_headings() const {
    if (!reading_.skipped && (may_begin_with_counts() || may_begin_with_column_names())) {
      refuse_opening(0, kHeadingOrEdge);
    }
    for (const Vertex vertex : reading_.openings) {
      const std::string& first = names_[vertex];
      const std::string& second = names_[vertex + 1];
      if (is_apart(vertex) && is_known_heading(first, second) &&
          !series_goes_on(first, second, names_)) {
        refuse_opening(
            vertex,
            " could be a heading or an edge; put '#' before a heading, or rename an edge's ends");
      }
    }
  }

 private:
  [[noreturn]] void refuse_opening(Vertex vertex, const char* doubt) const {
    file_.fail_at(reading_.mentions[vertex].line,
                  excerpt(names_[vertex] + ' ' + names_[vertex + 1]) + doubt);
  }

  // Whether the edge of an opening touches no other.
  bool is_apart(Vertex vertex) const {
    return graph_.neighbours(vertex).size() == 1 && graph_.neighbours(vertex + 1).size() == 1;
  }

  std::span<const std::string> later_names() const { return std::span(names_.all()).subspan(2); }

  std::vector<bool> linked_to_separated_lines() const {
    std::vector<bool> is_linked(names_.size());
    std::vector<Vertex> waiting;
    for (Vertex vertex = 0; vertex < names_.size(); ++vertex) {
      if (reading_.mentions[vertex].on_separated_line) waiting.push_back(vertex);
    }
    while (!waiting.empty()) {
      const Vertex vertex = waiting.back();
      waiting.pop_back();
      for (const Vertex neighbour : graph_.neighbours(vertex)) {
        if (!is_linked[neighbour]) waiting.push_back(neighbour);
        is_linked[neighbour] = true;
      }
    }
    return is_linked;
  }

  // Of vertices and edges, which cover what follows. Edges may be listed in both directions.
  bool may_begin_with_counts() const {
    std::uint64_t vertices = 0;
    std::uint64_t edges = 0;
    if (!absl::SimpleAtoi(names_[0], &vertices) || !absl::SimpleAtoi(names_[1], &edges))
      return false;
    const auto is_covered = [&](const std::string& name) {
      std::uint64_t number = 0;
      return !absl::SimpleAtoi(name, &number) || number < vertices;
    };
    return edges > 0 && (edges == reading_.edge_lines - 1 || edges == graph_.edges() - 1) &&
           later_names().size() <= vertices && std::ranges::all_of(later_names(), is_covered);
  }

  // Such a line touches no other edge, and is unlike those below it.
  bool may_begin_with_column_names() const {
    if (!is_apart(0) || graph_.edges() == 1) return false;
    const std::string& first = names_[0];
    const std::string& second = names_[1];
    if (first == "0" && second == "1") return std::ranges::none_of(later_names(), is_number);
    if (is_number(first) || is_number(second)) return false;

    constexpr std::array kSymbols{"u v", "i j", "x y", "v1 v2", "n1 n2"};
    const std::string line = absl::AsciiStrToLower(absl::StrCat(first, " ", second));
    if (std::ranges::count(kSymbols, line) != 0) return true;

    const auto is_letter = [](const std::string& name) {
      return name.size() == 1 && !is_number(name);
    };
    const bool is_like_the_rest =
        series_goes_on(first, second, names_) ||
        (is_letter(first) && is_letter(second) && std::ranges::any_of(later_names(), is_letter));
    const auto is_alone = [&](Vertex vertex) {
      return is_apart(vertex) && !is_number(names_[vertex]);
    };
    return !is_like_the_rest || (reading_.mentions[0].on_separated_line &&
                                 std::ranges::count_if(reading_.openings, is_alone) == 1);
  }

  const Graph& graph_;
  const Names& names_;
  const EdgeListReading& reading_;
  const TextFile& file_;
};

}  // namespace

bool is_known_heading(const std::string& first, const std::string& second) {
  constexpr std::array kHeadings{"source target", "from to", "src dst", "node1 node2",
                                 "vertex1 vertex2"};
  const std::string forwards = absl::AsciiStrToLower(absl::StrCat(first, " ", second));
  const std::string backwards = absl::AsciiStrToLower(absl::StrCat(second, " ", first));
  return std::ranges::any_of(
      kHeadings, [&](const char* heading) { return heading == forwards || heading == backwards; });
}

void refuse_other_readings(const Graph& graph, const EdgeListReading& reading,
                           const TextFile& file) {
  const Doubts doubts(graph, reading, file);
  doubts.refuse_skipped_edges();
  doubts.refuse_misread_names();
  doubts.refuse_titles();
  doubts.refuse_headings();
}

}  // namespace geodesic
