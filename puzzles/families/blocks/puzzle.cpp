#include "puzzles/families/blocks/puzzle.h"

#include <nlohmann/json.hpp>

#include "puzzles/families/blocks/domain.h"

namespace geodesic {
namespace {

class BlocksPuzzle final : public Puzzle {
 public:
  explicit BlocksPuzzle(Blocks blocks)
      : domain_(std::make_shared<BlocksDomain>(std::move(blocks))) {}

  Problem problem() const override { return problem_of(domain_); }
  std::unique_ptr<Referee> referee() const override { return make_referee(domain_->blocks()); }

  PieceKind piece_kind() const override {
    return {are_tiles() ? "tile" : "piece", are_tiles(), MoveStyle::cells};
  }

  // Only the referee knows which of several alike pieces it is.
  Move move_between(StateView before, StateView after) const override {
    Move move;
    const Layout& layout = domain_->layout();
    for (std::uint32_t variable = 0; variable < layout.variables(); ++variable) {
      const std::uint32_t was = layout.get(before, variable);
      if (was == layout.get(after, variable)) continue;
      (was != 0 ? move.from : move.to) =
          domain_->placements()[domain_->number_of(variable, 1)].at.name();
    }
    return move;
  }

  nlohmann::json describe(StateView state) const override {
    const Blocks& blocks = domain_->blocks();
    const bool is_rush_hour = blocks.spelling == Blocks::Spelling::rush_hour;
    std::vector<std::string> letters;
    letters.reserve(blocks.walls.size());
    for (const bool is_wall : blocks.walls)
      letters.emplace_back(are_tiles() ? "0" : !is_wall ? "." : is_rush_hour ? "x" : "#");
    std::vector<std::size_t> named(domain_->kinds().size());
    domain_->for_each_piece(state, [&](std::uint32_t number) {
      const BlocksDomain::Placement& placement = domain_->placements()[number];
      const Blocks::Piece& piece =
          *domain_->kinds()[placement.kind].pieces[named[placement.kind]++];
      for (const Blocks::Square cell : piece.shape)
        letters[blocks.index_of(placement.at + cell)] = piece.name;
    });
    std::vector<std::string> rows(blocks.rows);
    std::vector<std::vector<int>> tiles(blocks.rows);
    for (std::size_t index = 0; index < letters.size(); ++index) {
      rows[index / blocks.columns] += letters[index];
      if (are_tiles()) tiles[index / blocks.columns].push_back(std::stoi(letters[index]));
    }
    return are_tiles() ? nlohmann::json(tiles) : nlohmann::json(rows);
  }

  Scene scene(const Runtime& /*runtime*/) const override { return scene_of(domain_); }

 private:
  bool are_tiles() const { return domain_->blocks().spelling == Blocks::Spelling::tiles; }

  SharedBlocks domain_;
};

}  // namespace

std::unique_ptr<Puzzle> make_puzzle(Blocks blocks) {
  return std::make_unique<BlocksPuzzle>(std::move(blocks));
}

}  // namespace geodesic
