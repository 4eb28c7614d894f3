#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/model/domain.h"
#include "puzzles/families/packed/fields.h"
#include "puzzles/families/tokens/model/plain_kernel.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/graph/graph.h"

namespace geodesic {

// A variable for each vertex holds its colour. Where tokens are added and removed, further ones
// hold in binary how many there are above the threshold, so that a rule need not count them.
//
// On a window of a lattice, moves backward are only those within it, and a move forward onto its
// rim throws InputError. So a search from the start alone is exact, or claims nothing.
class TokensDomain final : public Domain {
 public:
  // An edge that a token can take.
  struct Track {
    Vertex to;
    const EdgeKind* kind;
  };

  explicit TokensDomain(Tokens tokens);

  const Layout& layout() const override { return layout_; }
  void expand(StateBatch states, Direction direction, Children& children) const override;
  bool reversible() const override { return reversible_; }
  double state_bound() const override { return state_bound_; }
  double expansion_effort() const override { return expansion_effort_; }

  const Tokens& tokens() const { return tokens_; }
  Vertex vertices() const { return tokens_.graph->vertices(); }
  const Fields& fields() const { return fields_; }
  const Graph& blocking_graph() const { return *blocking_graph_; }

  // For slides on a graph, under other rules than the plain ones.
  std::span<const Track> tracks(Vertex from, Direction direction) const {
    return tracks_[static_cast<int>(direction)][from];
  }
  bool follows_tracks() const {
    return tokens_.rule == Tokens::Movement::slide && !tokens_.lattice;
  }

  State pack(const std::vector<Colour>& position) const;
  std::vector<Colour> unpack(StateView state) const;

  // Calls visit(vertex, colour), in the order of the vertices.
  template <class Visit>
  void for_each_token(StateView state, Visit visit) const {
    for (std::size_t index = 0; index < state.size(); ++index) {
      for (Word marks = fields_.nonzero(state[index]); marks != 0; marks &= marks - 1) {
        const Vertex vertex = fields_.first(marks, index);
        if (vertex < vertices()) visit(vertex, layout_.get(state, vertex));
      }
    }
  }

  // Writes the count of a state with so many tokens, if it has one.
  void set_count(std::span<Word> state, std::size_t count) const;

 private:
  class Expansion;

  Tokens tokens_;
  std::shared_ptr<const Graph> blocking_graph_;
  Layout layout_;
  Fields fields_;
  std::vector<std::vector<Track>> tracks_[2];  // by direction and vertex
  bool reversible_;
  double state_bound_;
  double expansion_effort_ = 0;
  std::optional<PlainTokensKernel> plain_;
};

}  // namespace geodesic
