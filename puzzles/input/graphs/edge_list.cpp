#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "puzzles/input/graphs/formats.h"
#include "puzzles/input/graphs/graph_file.h"
#include "puzzles/input/graphs/rows.h"
#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

using Columns = std::array<std::size_t, 2>;

constexpr std::array<std::array<const char*, 2>, 5> kKnownHeadings{{{"source", "target"},
                                                                    {"from", "to"},
                                                                    {"src", "dst"},
                                                                    {"node1", "node2"},
                                                                    {"vertex1", "vertex2"}}};

bool is_marked(std::string_view line) {
  return line.starts_with('#') || line.starts_with('%') || line.starts_with("//");
}

bool is_numeral(const std::string& name) {
  double number = 0;
  return absl::SimpleAtod(name, &number);
}

// '-' and '.' may stand inside a name, and '-' before a number.
bool has_punctuation(const std::string& name) {
  const auto is_mark = [](char letter) { return absl::ascii_ispunct(letter) && letter != '_'; };
  const auto is_outer = [&](char letter) {
    return is_mark(letter) && letter != '-' && letter != '.';
  };
  return std::ranges::any_of(name, is_outer) || is_mark(name.back()) ||
         (is_mark(name.front()) && !is_numeral(name));
}

// As R, pandas, databases and people write an empty cell.
bool means_missing(const std::string& name) {
  constexpr std::array kWords{"na", "n/a", "#n/a", "<na>", "nan", "null", "none", "\\n", "-", "?"};
  return std::ranges::any_of(kWords,
                             [&](const char* word) { return absl::EqualsIgnoreCase(name, word); });
}

// Nothing if there are several.
std::optional<std::size_t> column_named(const std::string& name, const TableRow& heading) {
  const auto is_it = [&](const TableCell& cell) { return absl::EqualsIgnoreCase(cell.text, name); };
  if (std::ranges::count_if(heading, is_it) != 1) return std::nullopt;
  return std::ranges::find_if(heading, is_it) - heading.begin();
}

std::vector<Columns> known_headings_in(const TableRow& row) {
  std::vector<Columns> found;
  for (const auto& [first, second] : kKnownHeadings) {
    const auto a = column_named(first, row);
    const auto b = column_named(second, row);
    if (a && b) found.push_back({std::min(*a, *b), std::max(*a, *b)});
  }
  return found;
}

class EdgeListReader {
 public:
  EdgeListReader(TextFile& file, const GraphFileOptions& options)
      : file_(file), options_(options), separator_(options.separator) {}

  Graph read() && {
    TableRow row;
    while (const auto line = file_.next_whole_line()) {
      const std::string_view text = trimmed(*line);
      if (text.empty() || take_as_comment(text)) continue;
      if (!separator_) separator_ = find_separator(*line, file_);
      read_row(*line, *separator_, first_row_.size(), file_, row);
      if (std::ranges::all_of(row, &std::string::empty, &TableCell::text)) continue;
      if (first_row_.empty()) read_first_row(row);
      const bool repeats_heading =
          has_heading_ &&
          std::ranges::equal(row, first_row_, {}, &TableCell::text, &TableCell::text) &&
          (file_.line() == first_line_ || !options_.heading);
      if (!repeats_heading) add_edge(row);
    }
    if (edges_.empty()) file_.fail("the file holds no edges");
    Graph graph(names_, edges_);
    refuse_marked_edges();
    if (!options_.heading) refuse_doubtful_heading(graph);
    if (!options_.exact_names) refuse_doubtful_names();
    return graph;
  }

 private:
  struct Mentions {
    std::uint64_t first_line;
    std::size_t rows = 0;
  };

  bool take_as_comment(std::string_view line) {
    if (options_.comments == false || !is_marked(line)) return false;
    // KONECT and SNAP say so in a file's first line.
    if (line.starts_with("% bip")) {
      file_.fail(
          "KONECT numbers the two sides of a bipartite graph apart; give them distinct "
          "names, and remove this line");
    }
    const bool says_directed = line.starts_with("% asym") || line.starts_with("# Directed graph");
    if (says_directed && !options_.undirected) file_.fail(kEdgesAreDirected);
    if (!options_.comments) marked_lines_.try_emplace(std::string(line), file_.line());
    return true;
  }

  void read_first_row(const TableRow& row) {
    first_row_ = row;
    first_line_ = file_.line();
    const std::vector<Columns> known = known_headings_in(row);
    const bool names_columns = options_.columns && (*options_.columns)[0].index() == 1;
    has_heading_ = options_.heading.value_or(names_columns || !known.empty());
    if (has_heading_ && !options_.undirected) {
      type_column_ = column_named("type", row);
      if (!type_column_) type_column_ = column_named("directed", row);
    }
    if (has_heading_ && !options_.columns) weight_column_ = column_named("weight", row);
    if (options_.columns) {
      std::ranges::transform(*options_.columns, columns_.begin(),
                             [&](const auto& column) { return find_column(column); });
      std::ranges::sort(columns_);
    } else if (has_heading_ && known.size() == 1) {
      columns_ = known.front();
    } else {
      std::vector<std::size_t> filled;
      for (std::size_t column = 0; column < row.size(); ++column) {
        if (!row[column].text.empty()) filled.push_back(column);
      }
      if (filled.size() != 2) refuse_row(filled.size());
      columns_ = {filled[0], filled[1]};
      takes_other_columns_ = false;
    }
  }

  std::size_t find_column(const GraphFileOptions::Column& column) const {
    if (const auto* name = std::get_if<std::string>(&column)) {
      if (const auto found = column_named(*name, first_row_)) return *found;
      file_.fail("'columns' has " + excerpt(*name) + ", but no single column has that heading");
    }
    const std::size_t number = std::get<std::size_t>(column);
    if (number < first_row_.size()) return number;
    file_.fail(absl::StrCat("'columns' has ", number + 1, ", but this row has ",
                            cells_in_words(first_row_.size())));
  }

  std::string cells_in_words(std::size_t count) const {
    return absl::StrCat(count, count == 1 ? " cell" : " cells", " where ",
                        separator_in_words(*separator_), " separate");
  }

  [[noreturn]] void refuse_row(std::size_t filled) const {
    file_.fail(absl::StrCat(
        "an edge has two vertices, but this row has ", cells_in_words(filled), "; ",
        filled < 2 ? "a title needs '# ' before it, a vertex with no edge goes in the config's "
                     "'vertices', and another separator in 'separator'"
                   : "put quotes round a name that holds one, or say which are the vertices, as "
                     "in columns = [1, 2]. Adjacency lists and matrices are not read"));
  }

  void add_edge(const TableRow& row) {
    if (row.size() != first_row_.size()) {
      file_.fail(absl::StrCat("this row has ", cells_in_words(row.size()), ", but line ",
                              first_line_, " has ", first_row_.size(),
                              "; all rows need the same columns, and the same 'separator'"));
    }
    std::size_t filled = 0;
    for (const TableCell& cell : row) filled += cell.text.empty() ? 0 : 1;
    if (filled > 2 && !takes_other_columns_) refuse_row(filled);
    const std::string type = type_column_ ? absl::AsciiStrToLower(row[*type_column_].text) : "";
    if (type == "directed" || type == "true") file_.fail(kEdgesAreDirected);
    if (double weight = 1;
        weight_column_ && absl::SimpleAtod(row[*weight_column_].text, &weight) && weight == 0) {
      file_.fail(
          "a weight of 0 could mean no edge; remove such rows, or set 'columns' to keep them");
    }
    if (edges_.size() == Graph::kMostEdges) file_.fail(too_many_edges());
    const Vertex a = add_vertex(row[columns_[0]]);
    const Vertex b = add_vertex(row[columns_[1]]);
    if (a == b) file_.fail(self_loop_at(names_[a]));
    edges_.emplace_back(a, b);
  }

  Vertex add_vertex(const TableCell& cell) {
    if (cell.text.empty()) {
      file_.fail(
          "an end of this edge is empty; a vertex with no edge goes in the config's "
          "'vertices'");
    }
    const Vertex vertex = names_.add(cell.text);
    if (vertex == mentions_.size()) {
      if (const auto fault = fault_in_name(cell.text)) file_.fail(*fault);
      if (vertex >= Graph::kMostVertices) file_.fail(too_many_vertices());
      if (!cell.is_quoted && !options_.exact_names && needs_quotes(cell.text)) {
        file_.fail(excerpt(cell.text) +
                   " has punctuation, so this may be no edge list; put the name in double quotes, "
                   "or set exact_names = true");
      }
      if (!cell.is_quoted && !options_.exact_names && means_missing(cell.text) &&
          !options_.listed.find(cell.text)) {
        file_.fail(excerpt(cell.text) +
                   " could be a missing value or a name; remove such rows, or "
                   "list the name in 'vertices'");
      }
      mentions_.push_back({file_.line()});
    }
    ++mentions_[vertex].rows;
    return vertex;
  }

  // Or "1: 2, 3" and "1 -> 2, 3" would be edges.
  bool needs_quotes(const std::string& name) const {
    if (separator_ == ' ') return has_punctuation(name);
    return (absl::StrContains(name, ':') || absl::StrContains(name, "->")) &&
           !has_table_extension(file_.name());
  }

  bool is_vertex(const std::string& name) const {
    return names_.find(name) || options_.listed.find(name);
  }

  bool could_be_edge(const std::string& line, TableRow& row) const {
    if (!split_row(line, *separator_, row) || row.size() < 2) return false;
    if (is_vertex(row.front().text)) return true;
    if (row.size() != first_row_.size()) return false;
    const std::string& a = row[columns_[0]].text;
    const std::string& b = row[columns_[1]].text;
    if (a.empty() || b.empty()) return false;
    if (is_vertex(a) || is_vertex(b) || is_marked(b)) return true;
    const std::size_t after = line.find_first_not_of("#%/");
    if (after == std::string::npos || is_space(line[after])) return false;
    const std::size_t mark = std::min(a.size(), a.find_first_not_of("#%/"));
    return known_headings_in({{a.substr(mark)}, {b}}).empty();
  }

  void refuse_marked_edges() const {
    std::optional<std::pair<std::uint64_t, std::string>> first;
    TableRow row;
    for (const auto& [text, line] : marked_lines_) {
      if (could_be_edge(text, row) && (!first || line < first->first)) first = {line, text};
    }
    if (!first) return;
    file_.fail_at(first->first, excerpt(first->second) +
                                    " could be a comment or an edge; set comments = true to skip "
                                    "such lines, or put the name in double quotes");
  }

  bool is_named_once(Vertex vertex) const {
    return mentions_[vertex].rows == 1 && !options_.listed.find(names_[vertex]);
  }

  // "node1" is no heading above a "node3".
  bool resembles_a_vertex(const std::string& name) const {
    const auto stem_of = [](const std::string& text) {
      return text.substr(0, text.find_last_not_of("0123456789") + 1);
    };
    const std::string stem = stem_of(name);
    const auto continues = [&](const std::string& other) { return stem_of(other) == stem; };
    return is_vertex(name) || (stem != name && std::ranges::any_of(names_.all(), continues));
  }

  // Edges may be listed in both directions.
  bool may_begin_with_counts(const Graph& graph) const {
    std::uint64_t vertices = 0;
    std::uint64_t edges = 0;
    if (!absl::SimpleAtoi(names_[0], &vertices) || !absl::SimpleAtoi(names_[1], &edges))
      return false;
    const auto is_covered = [&](const std::string& name) {
      std::uint64_t number = 0;
      return !absl::SimpleAtoi(name, &number) || number <= vertices;
    };
    const auto others = std::span(names_.all()).subspan(2);
    return edges > 0 && (edges == edges_.size() - 1 || edges == graph.edges() - 1) &&
           others.size() <= vertices && std::ranges::all_of(others, is_covered);
  }

  void refuse_doubtful_heading(const Graph& graph) const {
    const std::string& a = first_row_[columns_[0]].text;
    const std::string& b = first_row_[columns_[1]].text;
    const auto stands_apart = [&] {
      return edges_.size() > 1 && is_named_once(0) && is_named_once(1) &&
             !std::ranges::all_of(names_.all(), is_numeral);
    };
    if (has_heading_ ? resembles_a_vertex(a) || resembles_a_vertex(b)
                     : stands_apart() || may_begin_with_counts(graph)) {
      file_.fail_at(first_line_, excerpt(a + ' ' + b) +
                                     " could be a heading or an edge; set heading = true to skip "
                                     "it, or heading = false");
    }
  }

  void refuse_doubtful_names() const {
    if (const auto pair = find_look_alikes(names_, options_.listed)) {
      file_.fail_at(
          mentions_[pair->second].first_line,
          absl::StrCat(excerpt(names_[pair->second]), " and ", excerpt(names_[pair->first]),
                       " could be one vertex or two; write it in one way, list both in "
                       "'vertices', or set exact_names = true"));
    }
    // A title, a total or a heading further down: "Level 1" among numbers, or "from,to".
    const auto words = std::ranges::count_if(names_.all(), std::not_fn(is_numeral));
    const bool is_numbered = 3 * words <= std::ssize(names_.all()) && words <= 2;
    for (const auto& [a, b] : std::span(edges_).subspan(options_.heading == false ? 1 : 0)) {
      const auto is_stray = [&](Vertex end) {
        return is_numbered && !is_numeral(names_[end]) && !options_.listed.find(names_[end]);
      };
      const bool is_apart = is_named_once(a) && is_named_once(b);
      if (is_stray(a) || is_stray(b) ||
          (is_apart && !known_headings_in({{names_[a]}, {names_[b]}}).empty())) {
        file_.fail_at(mentions_[std::max(a, b)].first_line,
                      excerpt(names_[a] + ' ' + names_[b]) +
                          " could be a title or an edge; put '# ' before a title, or list the "
                          "names in 'vertices'");
      }
    }
  }

  TextFile& file_;
  const GraphFileOptions& options_;
  std::optional<char> separator_;

  TableRow first_row_;
  std::uint64_t first_line_ = 0;
  bool has_heading_ = false;
  Columns columns_{};
  bool takes_other_columns_ = true;
  std::optional<std::size_t> type_column_, weight_column_;

  Names names_;
  std::vector<Mentions> mentions_;
  std::vector<Edge> edges_;
  absl::flat_hash_map<std::string, std::uint64_t> marked_lines_;
};

}  // namespace

Graph read_edge_list(TextFile& file, const GraphFileOptions& options) {
  return EdgeListReader(file, options).read();
}

}  // namespace geodesic
