#pragma once

#include <absl/container/flat_hash_map.h>

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/group/derived_graph.h"
#include "puzzles/families/permutations/domain.h"

namespace geodesic {

// Some of the pieces as a voltage graph. Those that are the only one of their value in their orbit
// are *tracked*. A *shape* is a position that shows only where tracked pieces are, and not which or
// how turned; their places in order are its *slots*. A move leads to another shape, and its voltage
// is what it does to the slots and their orientations. Where all pieces differ there is one shape.
class Shapes {
 public:
  using Position = Permutations::Position;

  // It keeps the pieces on these places of `reference`, and all that are like them. The domain must
  // outlive it.
  Shapes(const TurnsDomain& domain, Position reference, const std::vector<bool>& kept,
         bool heeds_forbidden);

  struct Size {
    double shapes = 1, states = 1;  // at most
  };
  Size size() const;

  // Finds the shapes that the moves reach. The reference has the first shape, and the identity is
  // the first voltage.
  VoltageGraph list(Runtime* runtime);
  std::size_t bytes() const { return shapes_.size() * (120 + 4 * reference_.size()); }

  // The shape, and what leads from the reference's slots to it; nothing if there is no such.
  std::optional<std::pair<std::uint32_t, GroupElement>> locate(const Position& position) const;
  Position position_at(std::uint32_t number, const GroupElement& element) const;

 private:
  using Shape = std::u16string;  // by place: one of these, or the piece's code above them
  enum : char16_t { kDropped, kTracked, kFirstCode };

  struct Role {
    int count = 0;  // of kept pieces with this value in this orbit
    bool is_tracked = false;
    std::uint16_t slot = 0;
  };
  // Its points are one for the slot, and then one for each orientation if there are several.
  struct Slot {
    std::uint16_t first_point, orientations;
    Permutations::Piece piece;  // of the reference
  };

  const Role& role_at(std::size_t place, std::size_t value) const {
    return roles_[orbit_of_[place] * puzzle_.values.size() + value];
  }
  Shape shape_of(const Position& position) const;
  std::vector<std::uint16_t> slots_of(const Shape& shape) const;  // by place
  void map_slot(GroupElement& element, std::size_t from, std::size_t to, std::size_t twist) const;
  std::optional<Shape> after(const Shape& shape, const Turn& turn) const;

  const TurnsDomain& domain_;
  const Permutations& puzzle_;
  Position reference_;
  bool heeds_forbidden_;
  std::vector<std::size_t> orbit_of_;
  std::vector<Role> roles_;
  std::vector<Slot> slots_;
  std::size_t points_ = 0;
  std::vector<Shape> shapes_;
  absl::flat_hash_map<Shape, std::uint32_t> numbers_;
};

// The ranks of a derived graph of shapes, as positions of the kept pieces.
class ShapeRanking final : public Ranking {
 public:
  static constexpr double kMostEdges = 1 << 22;  // between shapes

  // Null if it would be too large.
  static std::shared_ptr<const ShapeRanking> of(std::shared_ptr<const TurnsDomain> domain,
                                                Shapes shapes, Runtime& runtime);

  ShapeRanking(std::shared_ptr<const TurnsDomain> domain, Shapes shapes,
               std::shared_ptr<const DerivedGraph> graph)
      : domain_(std::move(domain)), shapes_(std::move(shapes)), graph_(std::move(graph)) {}

  const std::shared_ptr<const DerivedGraph>& graph() const { return graph_; }
  std::size_t bytes() const { return shapes_.bytes() + graph_->bytes(); }

  // size(), for a position that has none.
  Rank rank(const Permutations::Position& position) const;
  Rank rank(StateView state) const override { return rank(domain_->unpack(state)); }
  State unrank(Rank rank) const override;

  Rank size() const override { return graph_->size(); }
  std::size_t most_neighbours() const override { return graph_->most_neighbours(); }
  Rank* expand(std::span<const Rank> ranks, Direction direction, Rank* out) const override {
    return graph_->expand(ranks, direction, out);
  }

 private:
  std::shared_ptr<const TurnsDomain> domain_;
  Shapes shapes_;
  std::shared_ptr<const DerivedGraph> graph_;
};

}  // namespace geodesic
