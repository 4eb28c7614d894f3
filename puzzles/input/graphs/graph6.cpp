#include <absl/strings/str_cat.h>

#include <algorithm>
#include <bit>

#include "puzzles/input/graphs/formats.h"
#include "puzzles/input/graphs/graph_file.h"
#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

constexpr int kLetterBits = 6;
constexpr char kZero = '?';
constexpr char kSparseMark = ':';

bool is_digit(char letter) { return letter >= kZero && letter <= '~'; }

std::string_view without_header(std::string_view line) {
  for (const std::string_view header : {">>graph6<<", ">>sparse6<<"}) {
    if (line.starts_with(header)) return line.substr(header.size());
  }
  return line;
}

// Six bits to a letter, the highest first.
class Bits {
 public:
  explicit Bits(std::string_view letters) : letters_(letters) {}

  std::uint64_t left() const { return letters_.size() * kLetterBits - next_; }

  std::uint64_t take(int count) {
    std::uint64_t number = 0;
    for (; count > 0; --count, ++next_) {
      const unsigned digit = letters_[next_ / kLetterBits] - kZero;
      number = 2 * number + ((digit >> (kLetterBits - 1 - next_ % kLetterBits)) & 1);
    }
    return number;
  }

 private:
  std::string_view letters_;
  std::uint64_t next_ = 0;
};

// The count is one letter, or three after a '~', or six after two.
Vertex take_vertex_count(std::string_view& line, const TextFile& file) {
  const std::size_t marks = std::min({line.find_first_not_of('~'), line.size(), std::size_t{2}});
  const std::size_t letters = marks == 0 ? 1 : 3 * marks;
  if (line.size() < marks + letters) file.fail("the line is cut off in its number of vertices");
  const std::uint64_t vertices =
      Bits(line.substr(marks)).take(static_cast<int>(letters) * kLetterBits);
  if (vertices == 0) file.fail("the graph has no vertices");
  if (vertices > Graph::kMostVertices) file.fail(too_many_vertices());
  line.remove_prefix(marks + letters);
  return static_cast<Vertex>(vertices);
}

void add_edge(Vertex a, Vertex b, std::vector<Edge>& edges, const TextFile& file) {
  if (a == b) file.fail(absl::StrCat("the edge from vertex ", a, " to itself is a self-loop"));
  if (edges.size() == Graph::kMostEdges) file.fail(too_many_edges());
  edges.emplace_back(a, b);
}

// A bit for each pair: the adjacency matrix above its diagonal, column by column.
void read_dense(std::string_view letters, Vertex vertices, std::vector<Edge>& edges,
                const TextFile& file) {
  const std::uint64_t pairs = std::uint64_t{vertices} * (vertices - 1) / 2;
  const std::uint64_t needed = (pairs + kLetterBits - 1) / kLetterBits;
  if (letters.size() != needed) {
    file.fail(absl::StrCat("the line is ", letters.size() < needed ? "cut off" : "too long",
                           ": graph6 gives the edges of ", vertices, " vertices in ", needed,
                           " letters, not ", letters.size()));
  }
  // A sweep reads millions of lines, so this visits only the bits that are set, a word at a time.
  constexpr std::size_t kWordLetters = 10;
  Vertex column = 1;
  std::uint64_t column_begin = 0;
  for (std::size_t first = 0; first < letters.size(); first += kWordLetters) {
    std::uint64_t word = 0;
    int shift = 64;
    for (const char letter : letters.substr(first, kWordLetters)) {
      word |= static_cast<std::uint64_t>(letter - kZero) << (shift -= kLetterBits);
    }
    for (; word != 0; word ^= std::bit_floor(word)) {
      const std::uint64_t pair = first * kLetterBits + std::countl_zero(word);
      if (pair >= pairs) return;
      while (pair >= column_begin + column) column_begin += column++;
      add_edge(pair - column_begin, column, edges, file);
    }
  }
}

// Each item is a bit that advances the current vertex, then a number: a higher vertex to go on
// from, or else a neighbour. The last letter is filled with bits that name no edge.
void read_sparse(std::string_view letters, Vertex vertices, std::vector<Edge>& edges,
                 const TextFile& file) {
  if (!file.line_was_ended()) {
    file.fail("the line may be cut off: sparse6 states no length, so a line break must end it");
  }
  const int width = static_cast<int>(std::bit_width(vertices - 1));
  Bits bits(letters);
  for (Vertex current = 0; bits.left() > static_cast<std::uint64_t>(width);) {
    const bool in_last_letter = bits.left() < kLetterBits;
    current += static_cast<Vertex>(bits.take(1));
    const auto other = static_cast<Vertex>(bits.take(width));
    if (std::max(current, other) >= vertices) {
      if (in_last_letter) return;
      file.fail(absl::StrCat("there is no vertex ", std::max(current, other)));
    }
    if (other <= current) add_edge(other, current, edges, file);
    current = std::max(current, other);
  }
  if (bits.left() >= kLetterBits) file.fail("the line is cut off in an edge");
}

}  // namespace

bool resembles_graph6(std::string_view line) {
  const std::string_view letters = without_header(line);
  return std::ranges::all_of(letters.substr(letters.starts_with(kSparseMark) ? 1 : 0), is_digit);
}

std::optional<Vertex> next_graph6(TextFile& file, std::vector<Edge>& edges) {
  std::string_view line = without_header(file.next_line().value_or(""));
  if (line.empty()) line = file.next_line().value_or("");
  if (line.empty()) return std::nullopt;
  if (!resembles_graph6(line) || line.starts_with('>')) {
    file.fail("expected graph6 or sparse6, whose letters are '?' to '~', not " + excerpt(line));
  }
  const bool sparse = line.starts_with(kSparseMark);
  if (sparse) line.remove_prefix(1);
  const Vertex vertices = take_vertex_count(line, file);
  edges.clear();
  (sparse ? read_sparse : read_dense)(line, vertices, edges, file);
  return vertices;
}

Graph read_graph6(TextFile& file) {
  std::vector<Edge> edges;
  const std::optional<Vertex> vertices = next_graph6(file, edges);
  if (!vertices) file.fail("the file holds no graph");
  if (file.next_line()) file.fail("a second graph begins here; a puzzle needs a file of one");
  return {Names::numbered(0, *vertices), edges};
}

}  // namespace geodesic
