#include "puzzles/families/permutations/puzzle.h"

#include <absl/strings/str_cat.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "puzzles/families/permutations/domain.h"
#include "puzzles/families/permutations/problem.h"
#include "puzzles/model/move_text.h"

namespace geodesic {
namespace {

class TurnsReferee final : public Referee {
 public:
  explicit TurnsReferee(std::shared_ptr<const TurnsDomain> owner) : owner_(std::move(owner)) {}

  std::optional<std::string> play(const Move& move) override {
    const auto turn = std::ranges::find(puzzle_.moves, move.name, &Turn::name);
    if (turn == puzzle_.moves.end()) return "there is no such move";
    Permutations::Position next = puzzle_.after(position_, *turn);
    for (const auto& [place, value] : puzzle_.forbidden) {
      if (next[place].value == value)
        return absl::StrCat("it puts ", puzzle_.values[value], " on place ", place);
    }
    position_ = std::move(next);
    return std::nullopt;
  }

  std::unique_ptr<Referee> copy() const override { return std::make_unique<TurnsReferee>(*this); }

  std::string position() const override {
    std::string text;
    for (const auto [value, orientation] : position_) {
      append_name(text += text.empty() ? "" : " ", puzzle_.values[value]);
      if (orientation != 0) absl::StrAppend(&text, ":", orientation);
    }
    return text;
  }

  std::vector<Move> candidates() const override {
    std::vector<Move> moves;
    moves.reserve(puzzle_.moves.size());
    for (const Turn& turn : puzzle_.moves) moves.push_back(Move::named(turn.name));
    return moves;
  }

  bool at_goal() const override { return position_ == puzzle_.goal; }

 private:
  std::shared_ptr<const TurnsDomain> owner_;
  const Permutations& puzzle_ = owner_->puzzle();
  Permutations::Position position_ = puzzle_.start;
};

class PermutationsPuzzle final : public Puzzle {
 public:
  explicit PermutationsPuzzle(Permutations puzzle)
      : domain_(std::make_shared<TurnsDomain>(std::move(puzzle))), problem_(problem_of(domain_)) {}

  Problem problem() const override { return problem_; }
  std::unique_ptr<Referee> referee() const override {
    return std::make_unique<TurnsReferee>(domain_);
  }
  PieceKind piece_kind() const override { return {.name = "", .style = MoveStyle::named}; }

  Move move_between(StateView before, StateView after) const override {
    const Valuation codes = domain_->layout().unpack(before);
    for (std::size_t turn = 0;; ++turn) {
      State next = to_state(before);
      domain_->apply(turn, codes.data(), [&](std::size_t place, std::uint32_t code) {
        domain_->layout().set(next, place, code);
      });
      if (same_state(next, after)) return Move::named(domain_->turns()[turn].name);
    }
  }

  nlohmann::json describe(StateView state) const override {
    const Permutations& puzzle = domain_->puzzle();
    nlohmann::json items = nlohmann::json::array();
    for (const auto [value, orientation] : domain_->unpack(state)) {
      nlohmann::json item = puzzle.values[value];
      if (puzzle.values_are_numbers) item = std::stoll(puzzle.values[value]);
      items.push_back(orientation == 0 ? item : nlohmann::json::array({item, orientation}));
    }
    return items;
  }

 private:
  std::shared_ptr<const TurnsDomain> domain_;
  Problem problem_;
};

}  // namespace

std::unique_ptr<Puzzle> make_puzzle(Permutations puzzle) {
  return std::make_unique<PermutationsPuzzle>(std::move(puzzle));
}

}  // namespace geodesic
