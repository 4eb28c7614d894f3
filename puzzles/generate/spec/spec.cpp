#include "puzzles/generate/spec/spec.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "engine/model/errors.h"
#include "engine/model/outcome.h"

namespace geodesic {
namespace {

template <class... Parts>
[[noreturn]] void refuse_spec(const Parts&... parts) {
  throw InputError(absl::StrCat(parts...));
}

// At least the number of ways to place the tokens, or else some number past `enough`.
Integer placements(Vertex vertices, std::uint32_t tokens, std::uint32_t colours,
                   const Integer& enough) {
  Integer count = 1;
  for (std::uint32_t taken = 0; taken < std::min(tokens, vertices - tokens); ++taken) {
    count = count * (vertices - taken) / (taken + 1);
    if (count > enough) return count;
  }
  // Equal shares of the colours have the most orders.
  for (std::uint32_t token = 0; colours > 1 && token < tokens && count <= enough; ++token) {
    count = count * (token + 1) / (token / colours + 1);
  }
  return count;
}

void check_moves(const Spec& spec) {
  const Integer moves = spec.fewest_moves.value_or(*spec.moves);
  const std::uint32_t most = spec.tokens.value_or(most_tokens(spec));
  if (spec.rule == Tokens::Movement::jump && most == 1 && moves > 1) {
    refuse_spec("a lone token jumps to its goal in one move, so no puzzle takes ",
                digits_of(moves));
  }
  Integer states = 0;
  for (std::uint32_t tokens = spec.tokens.value_or(spec.colours); tokens <= most; ++tokens) {
    states = std::max(states, placements(spec.vertices, tokens, spec.colours, moves));
    if (states > moves) return;
  }
  refuse_spec("no puzzle takes ", digits_of(moves),
              " moves: a shortest solution repeats no position, and ", spec.vertices,
              " vertices give these tokens at most ", digits_of(states));
}

}  // namespace

std::uint32_t most_tokens(const Spec& spec) {
  const std::uint32_t vertices = spec.vertices;
  if (vertices < 2) return 0;
  if (!spec.connected || vertices == 2) return vertices - 1;
  // Each edge of a spanning tree has an empty end. With one empty vertex, that is a jammed star.
  const std::uint32_t degree = std::clamp(spec.max_degree.value_or(vertices), 1U, vertices);
  return vertices - std::max(2U, (vertices - 2) / degree + 1);
}

void check_possible(const Spec& spec) {
  if (spec.colours == 0) refuse_spec("a puzzle needs at least one colour");
  if (spec.tokens == 0U) refuse_spec("a puzzle needs at least one token");
  if (spec.moves && *spec.moves < 1) refuse_spec("a puzzle needs at least one move");
  if (spec.tokens && spec.colours > *spec.tokens) {
    refuse_spec(spec.colours, " colours need at least as many tokens, not ", *spec.tokens);
  }
  if (spec.max_degree == 0U && spec.rule == Tokens::Movement::slide) {
    refuse_spec("no token can slide on a board of degree 0, which has no edges");
  }
  if (spec.vertices == 0) return;
  if (spec.vertices == 1) refuse_spec("a move needs at least 2 vertices");
  if (spec.connected && spec.max_degree && *spec.max_degree < std::min(2U, spec.vertices - 1)) {
    refuse_spec("a board of degree ", *spec.max_degree, " cannot connect ", spec.vertices,
                " vertices");
  }
  if (const std::uint32_t tokens = spec.tokens.value_or(spec.colours); tokens > most_tokens(spec)) {
    refuse_spec(
        tokens, spec.tokens ? " tokens" : " colours", " are too many: a ",
        spec.connected ? "connected " : "", "board of ", spec.vertices, " vertices",
        spec.connected && spec.max_degree ? absl::StrCat(" and degree ", *spec.max_degree) : "",
        " that leaves a move holds at most ", most_tokens(spec));
  }
  if (spec.moves) check_moves(spec);
}

}  // namespace geodesic
