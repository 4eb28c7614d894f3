#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/model/problem.h"
#include "puzzles/families/blocks/blocks.h"
#include "puzzles/scene/scene.h"

namespace geodesic {

// A variable for each cell that can be a piece's first: 0, or which of the kinds that fit there.
class BlocksDomain final : public Domain {
 public:
  using Cells = std::bitset<Blocks::kMostCells + 1>;  // of the floor, in the order of reading
  static constexpr std::uint32_t kNowhere = 0;        // a placement that overlaps everything

  struct Kind {
    std::string name;  // empty unless the goal has it
    std::vector<const Blocks::Piece*> pieces;
  };
  struct Placement {
    std::uint32_t kind, variable, value;
    Blocks::Square at;
    Cells cells;
    std::array<std::uint32_t, 4> next;  // by heading
    std::size_t first_cell = 0;
  };

  explicit BlocksDomain(Blocks blocks);
  BlocksDomain(const BlocksDomain&) = delete;

  const Layout& layout() const override { return layout_; }
  bool reversible() const override { return true; }
  double state_bound() const override { return state_bound_; }
  double expansion_effort() const override { return 10.0 * blocks_.pieces.size(); }
  void expand(StateBatch states, Direction direction, Children& children) const override;

  const Blocks& blocks() const { return blocks_; }
  const std::vector<Kind>& kinds() const { return kinds_; }
  const std::vector<Placement>& placements() const { return placements_; }
  std::uint32_t number_of(std::uint32_t variable, std::uint32_t value) const {
    return before_first_[variable] + value;
  }
  std::size_t floor() const { return floor_; }
  std::size_t empty_cells() const { return empty_cells_; }

  // kNowhere if a piece of that kind does not fit there.
  std::uint32_t placement_at(std::size_t kind, Blocks::Square at) const {
    return blocks_.is_floor(at) ? by_kind_[kind * blocks_.walls.size() + blocks_.index_of(at)]
                                : kNowhere;
  }
  std::size_t kind_named(const std::string& name) const;

  // Calls visit(placement) for each piece, in the order of reading.
  template <class Visit>
  void for_each_piece(StateView state, Visit visit) const {
    for (std::size_t at = 0; at < state.size(); ++at) {
      for (Word word = state[at]; word != 0;) {
        const Field field = fields_[64 * at + std::countr_zero(word)];
        const Word value = word >> field.shift & field.mask;
        word ^= value << field.shift;
        visit(static_cast<std::uint32_t>(field.before_first + value));
      }
    }
  }

 private:
  struct Field {
    std::uint32_t before_first;
    std::uint16_t shift, mask;
  };
  // What a search needs of a placement.
  struct Brief {
    Word cells, code;  // the first only on a board of under 64 cells
    std::uint32_t word, first_way, end_of_ways;
  };
  // Where a piece could slide, heading by heading. Each needs the one before it free, unless it is
  // the first of its heading.
  struct Way {
    std::uint16_t to;
    bool is_first;
  };
  static constexpr std::size_t kWaysAtOnce = 4;

  void find_kinds();
  Layout find_placements();
  double count_states() const;
  void add_ways(const Placement& placement);
  template <class Set>
  void slide(StateBatch states, Children& children) const;

  Blocks blocks_;
  std::size_t floor_ = 0, empty_cells_ = 0;
  std::vector<Kind> kinds_;
  std::vector<Placement> placements_;
  std::vector<std::uint32_t> by_kind_, before_first_;
  Layout layout_;
  std::vector<Field> fields_;  // by bit
  std::vector<Brief> briefs_;
  std::vector<Way> ways_;
  double state_bound_;
};

using SharedBlocks = std::shared_ptr<const BlocksDomain>;

// All that the engine is told of a board.
Problem problem_of(const SharedBlocks& domain);

// The goal, as the value that each of some variables needs; nothing if a piece cannot fit there.
std::optional<std::vector<std::pair<std::uint32_t, std::uint32_t>>> goal_values(
    const BlocksDomain& domain);

// Its moves by this metric, which is not `finger`.
std::vector<Rule> rules_of(const BlocksDomain& domain, Blocks::Metric metric);
double count_rules(const BlocksDomain& domain, Blocks::Metric metric);

// The moves that the pieces of the goal would need on an empty board.
HeuristicOffer offer_distance(const SharedBlocks& domain);

Scene scene_of(const SharedBlocks& domain);

}  // namespace geodesic
