#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/model/domain.h"
#include "engine/model/rule.h"
#include "puzzles/families/packed/fields.h"
#include "puzzles/families/tiles/tiles.h"

namespace geodesic {

// Variable c is the tile on cell c.
class TilesDomain final : public Domain {
 public:
  explicit TilesDomain(const Tiles& tiles);

  const Layout& layout() const override { return layout_; }
  void expand(StateBatch states, Direction direction, Children& children) const override;
  bool reversible() const override { return true; }
  double state_bound() const override;

  Cell blank_in(StateView state) const { return fields_.find(state, Tiles::kBlank); }

 private:
  struct Beside {
    std::array<Cell, 4> cells{};
    std::uint32_t count = 0;
  };

  void expand_one_word(StateBatch states, Children& children) const;
  void expand_wide(StateView state, Children& children) const;

  bool is_line_;
  Layout layout_;
  Fields fields_;
  std::vector<Beside> beside_;
};

// One for each tile and each way between two cells.
std::vector<Rule> rules_of(const Tiles& tiles);

}  // namespace geodesic
