#pragma once

#include <memory>
#include <span>
#include <vector>

#include "engine/core/domain.h"
#include "puzzles/packed/fields.h"
#include "puzzles/tokens/variants/variant.h"

namespace geodesic {

// A variable for each vertex holds its colour. Where tokens are added and removed, further ones
// hold in binary how many there are above the threshold, so that a rule need not count them.
//
// On a window of a lattice, moves backward are only those within it, and a move forward onto its
// rim throws InputError. So a search from the start alone is exact, or claims nothing.
class VariantDomain final : public Domain {
 public:
  // An edge that a token can take.
  struct Track {
    Vertex to;
    const EdgeKind* kind;

    bool carries(Colour colour) const {
      return kind->only_colours.empty() || std::ranges::binary_search(kind->only_colours, colour);
    }
  };

  explicit VariantDomain(Variant variant);

  const Layout& layout() const override { return layout_; }
  void expand(StateBatch states, Direction direction, Children& children) const override;
  bool reversible() const override { return reversible_; }
  double state_bound() const override;

  const Variant& variant() const { return variant_; }
  Vertex vertices() const { return variant_.graph->vertices(); }
  const Fields& fields() const { return fields_; }
  const Graph& blocking_graph() const { return *blocking_graph_; }

  // For slides on a graph.
  std::span<const Track> tracks(Vertex from, Direction direction) const {
    return tracks_[static_cast<int>(direction)][from];
  }
  bool follows_tracks() const { return variant_.rule == Variant::Rule::slide && !variant_.lattice; }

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
  void set_count(std::span<Word> state, std::size_t tokens) const;

 private:
  class Expansion;

  Variant variant_;
  std::shared_ptr<const Graph> blocking_graph_;
  Layout layout_;
  Fields fields_;
  std::vector<std::vector<Track>> tracks_[2];  // by direction and vertex
  bool reversible_;
};

}  // namespace geodesic
