#include "puzzles/api/graph_family.h"

#include <absl/strings/str_cat.h>

#include "puzzles/generate/boards/diameter.h"
#include "puzzles/generate/boards/graph_stream.h"
#include "puzzles/input/config/toml.h"

namespace geodesic {
namespace {

// The number of vertices, and then the upper triangle by columns, six bits to a letter.
std::string graph6_of(boards::Rows rows) {
  const std::size_t size = rows.size();
  std::string letters =
      size < 63 ? std::string(1, static_cast<char>(size))
                : std::string{63, 0, static_cast<char>(size / 64), static_cast<char>(size % 64)};
  for (std::size_t column = 1, bits = 0; column < size; ++column) {
    for (std::size_t row = 0; row < column; ++row, ++bits) {
      if (bits % 6 == 0) letters += '\0';
      letters.back() =
          static_cast<char>(letters.back() | (rows[column] >> row & 1) << (5 - bits % 6));
    }
  }
  for (char& letter : letters) letter += 63;
  return letters;
}

}  // namespace

void GraphFamily::set(const std::string& setting) {
  const Value config = parse_toml("", file, {setting});
  config.allow_only({"rule", "tokens"});
  if (const Value* count = config.find("tokens"))
    tokens.push_back(count->integer(1, boards::kMostVertices));
  if (const Value* name = config.find("rule"))
    rule = name->keyword({"slide", "jump"}) == "jump" ? Tokens::Movement::jump
                                                      : Tokens::Movement::slide;
}

void take_censuses(const GraphFamily& family, Runtime& runtime,
                   absl::FunctionRef<void(std::string&, const GraphRow&)> append,
                   absl::FunctionRef<void(const std::string&)> emit) {
  struct Piece {
    std::string rows;
    std::uint64_t line = 0;
    std::exception_ptr failure;
  };
  constexpr std::size_t kPieces = 256;  // of a batch
  std::vector<boards::CensusTaker> takers;
  while (std::ssize(takers) < runtime.threads())
    takers.emplace_back(family.rule, family.wants_diameter, runtime);
  boards::GraphStream stream(family.file, UINT64_MAX, runtime);
  std::uint64_t graphs = 0;
  while (const boards::GraphBatch* batch = stream.next()) {
    std::vector<Piece> pieces(kPieces);
    const auto add_graph = [&](const boards::GraphBatch::Entry& graph, Piece& piece, int thread) {
      const boards::Rows rows = batch->rows_of(graph);
      const std::string graph6 = graph6_of(rows);
      std::size_t ends = 0;
      for (const boards::Mask row : rows) ends += boards::size_of(row);
      piece.line = graph.line;
      for (const std::uint32_t tokens : family.tokens)
        append(piece.rows, {graph.line, graph6, rows.size(), ends / 2, tokens,
                            takers[thread].take(rows, tokens)});
    };
    runtime.parallel_for(kPieces, [&](std::size_t index, int thread) {
      const std::size_t count = batch->graphs.size();
      try {
        for (std::size_t at = count * index / kPieces; at < count * (index + 1) / kPieces; ++at)
          add_graph(batch->graphs[at], pieces[index], thread);
      } catch (const std::exception&) {
        pieces[index].failure = std::current_exception();
      }
    });
    for (const Piece& piece : pieces) {
      if (!piece.rows.empty()) emit(piece.rows);
      try {
        if (piece.failure) std::rethrow_exception(piece.failure);
      } catch (const boards::TooManyStates&) {
        stream.file().fail_at(piece.line,
                              absl::StrCat("this graph has over ", boards::kMostSweptStates,
                                           " positions of the tokens; give it a config"));
      }
    }
    graphs += batch->graphs.size();
    if (!batch->graphs.empty())
      runtime.progress(batch->graphs.back().line, graphs * family.tokens.size());
    if (batch->failure) std::rethrow_exception(batch->failure);
    if (batch->is_last) break;
  }
  runtime.poll();
}

}  // namespace geodesic
