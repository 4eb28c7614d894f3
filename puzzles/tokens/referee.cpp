#include "puzzles/tokens/referee.h"

#include <absl/strings/str_cat.h>

#include <utility>

namespace geodesic {
namespace {

class TokensReferee final : public Referee {
 public:
  explicit TokensReferee(const Tokens& tokens) : tokens_(tokens), position_(tokens.start) {}

  std::optional<std::string> play(const Move& move) override {
    const Graph& graph = *tokens_.graph;
    const auto from = graph.names().find(move.from);
    const auto to = graph.names().find(move.to);
    if (!from) return "there is no vertex " + move.from;
    if (!to) return "there is no vertex " + move.to;
    if (!has_token(*from)) return "there is no token on " + move.from;
    const std::string& colour = tokens_.colours[position_[*from] - 1];
    if (!move.piece.empty() && move.piece != colour) {
      return absl::StrCat("the token on ", move.from, " is ", colour.empty() ? "plain" : colour,
                          ", not ", move.piece);
    }
    if (has_token(*to)) return "there is already a token on " + move.to;
    if (tokens_.rule == Tokens::Rule::slide && !graph.joined(*from, *to)) {
      return absl::StrCat("no edge joins ", move.from, " and ", move.to);
    }
    for (const Vertex neighbour : graph.neighbours(*to)) {
      if (neighbour == *from || !has_token(neighbour)) continue;
      return absl::StrCat(move.to, " is joined to the token on ", graph.names()[neighbour]);
    }
    std::swap(position_[*from], position_[*to]);
    return std::nullopt;
  }

  bool at_goal() const override { return position_ == tokens_.goal; }

 private:
  bool has_token(Vertex vertex) const { return position_[vertex] != Tokens::kEmpty; }

  Tokens tokens_;
  std::vector<Colour> position_;
};

}  // namespace

std::unique_ptr<Referee> make_referee(const Tokens& tokens) {
  return std::make_unique<TokensReferee>(tokens);
}

}  // namespace geodesic
