#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/numeric/int128.h>

#include <bit>
#include <optional>
#include <vector>

#include "engine/model/layout.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/graph/separator.h"

namespace geodesic {

// So many tokens of each colour, as a number with a digit for each.
using Mix = std::uint32_t;

class Mixes {
 public:
  // Nothing if there would be too many.
  static std::optional<Mixes> within(const std::vector<Colour>& position, Colour colours);

  Colour colours() const { return units_.size() - 1; }  // counting the empty one
  Mix all() const { return units_.back() - 1; }
  Mix one(Colour colour) const { return units_[colour]; }
  std::uint32_t count(Mix mix, Colour colour) const {
    return mix % units_[colour + 1] / units_[colour];
  }
  bool has_room(Mix mix, Colour colour) const { return count(mix, colour) < count(all(), colour); }
  bool fit_together(Mix first, Mix second) const;

 private:
  std::vector<Mix> units_;
};

// The legal ways to put some of the tokens on the vertices of one zone, numbered within each mix.
class ZonePlacements {
 public:
  using Code = absl::uint128;  // a field for each vertex
  struct Placement {
    Code code;
    Word taken;  // a bit for each vertex
  };

  ZonePlacements(const Graph& graph, const std::vector<Zone>& zones, Zone zone, const Mixes& mixes);

  // Returns false if there are too many.
  bool list(Runtime& runtime);

  const std::vector<Vertex>& vertices() const { return vertices_; }
  const std::vector<Placement>& of(Mix mix) const { return by_mix_[mix]; }
  // A bit for each of its vertices that is joined to this one of the graph.
  Word beside(Vertex vertex) const { return beside_[vertex]; }

  Colour colour_on(Code code, std::uint32_t vertex) const {
    return static_cast<Colour>(code >> bits_ * vertex) % (1U << bits_);
  }
  Code token(Colour colour, std::uint32_t vertex) const { return Code(colour) << bits_ * vertex; }
  std::uint32_t number_of(Code code) const { return numbers_.at(code); }
  std::pair<Mix, std::uint32_t> find(const Layout& layout, StateView state) const;
  void write(Code code, const Layout& layout, State& state) const;

  // Calls visit(vertex, colour) for each token.
  template <class Visit>
  void for_each_token(const Placement& placement, Visit visit) const {
    for (Word rest = placement.taken; rest != 0; rest &= rest - 1)
      visit(std::countr_zero(rest), colour_on(placement.code, std::countr_zero(rest)));
  }

  // Calls visit(to, code) for each legal move of the token on `from` within the zone.
  template <class Visit>
  void for_each_move(const Placement& placement, std::uint32_t from, bool jumps,
                     Visit visit) const {
    const Word others = placement.taken ^ Word { 1 } << from;
    const Colour colour = colour_on(placement.code, from);
    const Word all = ~Word{0} >> (64 - vertices_.size());
    for (Word rest = (jumps ? all : beside(vertices_[from])) & ~placement.taken; rest != 0;
         rest &= rest - 1) {
      const std::uint32_t to = std::countr_zero(rest);
      if ((beside(vertices_[to]) & others) == 0)
        visit(to, placement.code ^ token(colour, from) ^ token(colour, to));
    }
  }

 private:
  bool list_from(std::uint32_t first, Placement placement, Mix mix);

  const Mixes& mixes_;
  int bits_;
  std::vector<Vertex> vertices_;
  std::vector<Word> beside_;
  std::vector<std::vector<Placement>> by_mix_;
  absl::flat_hash_map<Code, std::uint32_t> numbers_;
  Runtime* runtime_ = nullptr;
  Reservation memory_;
};

}  // namespace geodesic
