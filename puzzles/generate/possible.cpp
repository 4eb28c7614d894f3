#include "puzzles/generate/possible.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "engine/core/digits.h"
#include "engine/core/input_error.h"

namespace geodesic {
namespace {

template <class... Parts>
[[noreturn]] void refuse_brief(const Parts&... parts) {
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

void check_moves(const Brief& brief) {
  const Integer& moves = *brief.moves;
  const std::uint32_t most = brief.tokens.value_or(most_tokens(brief));
  if (brief.rule == Tokens::Rule::jump && most == 1 && moves > 1) {
    refuse_brief("a lone token jumps to its goal in one move, so no puzzle takes ",
                 digits_of(moves));
  }
  Integer states = 0;
  for (std::uint32_t tokens = brief.tokens.value_or(brief.colours); tokens <= most; ++tokens) {
    states = std::max(states, placements(brief.vertices, tokens, brief.colours, moves));
    if (states > moves) return;
  }
  refuse_brief("no puzzle takes ", digits_of(moves),
               " moves: a shortest solution repeats no position, and ", brief.vertices,
               " vertices give these tokens at most ", digits_of(states));
}

}  // namespace

std::uint32_t most_tokens(const Brief& brief) {
  const std::uint32_t vertices = brief.vertices;
  if (vertices < 2) return 0;
  if (!brief.connected || vertices == 2) return vertices - 1;
  // Each edge of a spanning tree has an empty end. With one empty vertex, that is a jammed star.
  const std::uint32_t degree = std::clamp(brief.max_degree.value_or(vertices), 1U, vertices);
  return vertices - std::max(2U, (vertices - 2) / degree + 1);
}

void check_possible(const Brief& brief) {
  if (brief.colours == 0) refuse_brief("a puzzle needs at least one colour");
  if (brief.tokens == 0U) refuse_brief("a puzzle needs at least one token");
  if (brief.moves && *brief.moves < 1) refuse_brief("a puzzle needs at least one move");
  if (brief.tokens && brief.colours > *brief.tokens) {
    refuse_brief(brief.colours, " colours need at least as many tokens, not ", *brief.tokens);
  }
  if (brief.max_degree == 0U && brief.rule == Tokens::Rule::slide) {
    refuse_brief("no token can slide on a board of degree 0, which has no edges");
  }
  if (brief.vertices == 0) return;
  if (brief.vertices == 1) refuse_brief("a move needs at least 2 vertices");
  if (brief.connected && brief.max_degree && *brief.max_degree < std::min(2U, brief.vertices - 1)) {
    refuse_brief("a board of degree ", *brief.max_degree, " cannot connect ", brief.vertices,
                 " vertices");
  }
  if (const std::uint32_t tokens = brief.tokens.value_or(brief.colours);
      tokens > most_tokens(brief)) {
    refuse_brief(
        tokens, brief.tokens ? " tokens" : " colours", " are too many: a ",
        brief.connected ? "connected " : "", "board of ", brief.vertices, " vertices",
        brief.connected && brief.max_degree ? absl::StrCat(" and degree ", *brief.max_degree) : "",
        " that leaves a move holds at most ", most_tokens(brief));
  }
  if (brief.moves) check_moves(brief);
}

}  // namespace geodesic
