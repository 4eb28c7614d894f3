#include "puzzles/families/tiles/puzzle.h"

#include <nlohmann/json.hpp>

#include <numeric>
#include <utility>

#include "puzzles/families/tiles/domain.h"
#include "puzzles/families/tiles/heuristics.h"

namespace geodesic {
namespace {

class TilesPuzzle final : public Puzzle {
 public:
  explicit TilesPuzzle(Tiles tiles)
      : tiles_(std::move(tiles)), domain_(std::make_shared<TilesDomain>(tiles_)) {}

  Problem problem() const override {
    Problem problem{.domain = domain_,
                    .start = layout().pack(tiles_.start),
                    .goal = layout().pack(tiles_.goal),
                    .heuristics = offer_heuristics(tiles_, domain_),
                    .why_unsolvable = [proof = why_unsolvable(tiles_)](Runtime&) { return proof; }};
    if (can_have_rules(layout())) problem.rules = [tiles = tiles_] { return rules_of(tiles); };
    if (can_rank(tiles_)) problem.ranking = [tiles = tiles_] { return make_ranking(tiles); };
    if (tiles_.cells() <= 12) {
      problem.list_states = [domain = domain_](const StateVisitor& visit, Runtime&) {
        Valuation tiles(domain->layout().variables());
        std::iota(tiles.begin(), tiles.end(), 0);
        while (visit(domain->layout().pack(tiles)) && std::ranges::next_permutation(tiles).found) {
        }
      };
    }
    problem.like_components = [tiles = tiles_, domain = domain_] {
      return like_components(tiles, domain->layout());
    };
    return problem;
  }

  std::unique_ptr<Referee> referee() const override { return make_referee(tiles_); }

  PieceKind piece_kind() const override { return {"tile", true, MoveStyle::cells}; }

  Move move_between(StateView before, StateView after) const override {
    const Cell from = domain_->blank_in(after);
    return {tiles_.name_of(from), tiles_.name_of(domain_->blank_in(before)),
            std::to_string(layout().get(before, from))};
  }

  nlohmann::json describe(StateView state) const override {
    std::vector<std::vector<Tile>> rows(tiles_.rows);
    for (Cell cell = 0; cell < tiles_.cells(); ++cell) {
      rows[cell / tiles_.columns].push_back(layout().get(state, cell));
    }
    return rows;
  }

  Scene scene(const Runtime& /*runtime*/) const override { return scene_of(tiles_); }

 private:
  const Layout& layout() const { return domain_->layout(); }

  Tiles tiles_;
  std::shared_ptr<const TilesDomain> domain_;
};

}  // namespace

std::unique_ptr<Puzzle> make_puzzle(Tiles tiles) {
  return std::make_unique<TilesPuzzle>(std::move(tiles));
}

}  // namespace geodesic
