#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "puzzles/families/blocks/puzzle.h"
#include "puzzles/model/move_text.h"

namespace geodesic {
namespace {

// A move may name any cell of the piece, and where that cell ends.
class BlocksReferee final : public Referee {
 public:
  using Square = Blocks::Square;

  explicit BlocksReferee(const Blocks& blocks) : blocks_(blocks), owners_(blocks.walls.size()) {
    for (Blocks::Piece& piece : blocks_.pieces) mark(piece, &piece);
  }

  std::optional<std::string> play(const Move& move) override {
    const std::optional<Square> from = square_named(move.from);
    const std::optional<Square> to = square_named(move.to);
    if (!from || !to) return "there is no cell " + (from ? move.to : move.from);
    Blocks::Piece* const piece = owners_[blocks_.index_of(*from)];
    if (piece == nullptr) return "there is no piece on " + move.from;
    if (!move.piece.empty() && move.piece != piece->name)
      return absl::StrCat("the piece on ", move.from, " is ", piece->name, ", not ", move.piece);
    const Square by = *to - *from;
    if (by == Square()) return "the piece stays where it is";
    if (auto why = blocks_.metric == Blocks::Metric::finger ? why_no_path(*piece, by)
                                                            : why_no_line(*piece, by))
      return why;
    mark(*piece, nullptr);
    piece->at = piece->at + by;
    mark(*piece, piece);
    return std::nullopt;
  }

  std::string piece_on(const std::string& place) const override {
    const std::optional<Square> square = square_named(place);
    const Blocks::Piece* piece = square ? owners_[blocks_.index_of(*square)] : nullptr;
    return piece != nullptr ? piece->name : "";
  }

  std::unique_ptr<Referee> copy() const override {
    return std::make_unique<BlocksReferee>(blocks_);
  }

  // The pieces in the order of reading. One that the goal leaves out goes by the first like it.
  std::string position() const override {
    const auto is_wanted = [&](const Blocks::Piece& piece) {
      return std::ranges::count(blocks_.goal, piece.name, &Blocks::Demand::name) != 0;
    };
    std::string text;
    for (std::size_t index = 0; index < owners_.size(); ++index) {
      const Blocks::Piece* piece = owners_[index];
      if (piece == nullptr || blocks_.index_of(piece->at) != index) continue;
      const auto like = std::ranges::find_if(blocks_.pieces, [&](const Blocks::Piece& other) {
        return &other == piece ||
               (other.shape == piece->shape && !is_wanted(other) && !is_wanted(*piece));
      });
      absl::StrAppend(&text, text.empty() ? "" : " ", piece->at.name(), ":", like->name);
    }
    return text;
  }

  std::vector<Move> candidates() const override {
    std::vector<Move> moves;
    for (const Blocks::Piece& piece : blocks_.pieces) {
      for (std::size_t index = 0; index < owners_.size(); ++index) {
        if (owners_[index] == nullptr || owners_[index] == &piece)
          moves.push_back({piece.at.name(), blocks_.square_at(index).name(), ""});
      }
    }
    return moves;
  }

  bool at_goal() const override {
    return std::ranges::all_of(blocks_.goal, [&](const Blocks::Demand& demand) {
      const Blocks::Piece* piece = owners_[blocks_.index_of(demand.at)];
      return piece == nullptr ? demand.name.empty()
                              : piece->name == demand.name && piece->at == demand.at;
    });
  }

 private:
  std::optional<Square> square_named(const std::string& name) const {
    const auto cell = parse_cell(name);
    if (!cell) return std::nullopt;
    const Square square{cell->first - 1, cell->second - 1};
    return blocks_.is_floor(square) ? std::optional(square) : std::nullopt;
  }

  void mark(const Blocks::Piece& piece, Blocks::Piece* owner) {
    for (const Square cell : piece.shape) owners_[blocks_.index_of(piece.at + cell)] = owner;
  }

  std::optional<std::string> obstacle(const Blocks::Piece& piece, Square at) const {
    for (const Square cell : piece.shape) {
      if (!blocks_.is_floor(at + cell)) return "a wall is in the way";
      const Blocks::Piece* other = owners_[blocks_.index_of(at + cell)];
      if (other != nullptr && other != &piece) return other->name + " is in the way";
    }
    return std::nullopt;
  }

  std::optional<std::string> why_no_line(const Blocks::Piece& piece, Square by) const {
    const int cells = std::abs(by.row) + std::abs(by.column);
    if (by.row != 0 && by.column != 0) return "a move goes along one row or column";
    if (blocks_.metric == Blocks::Metric::step && cells > 1) return "a move goes only one cell";
    const Square heading{by.row / cells, by.column / cells};
    if (!piece.can_head(heading)) return piece.name + " slides only along its length";
    for (Square at = piece.at; at != piece.at + by;) {
      at = at + heading;
      if (auto why = obstacle(piece, at)) return why;
    }
    return std::nullopt;
  }

  std::optional<std::string> why_no_path(const Blocks::Piece& piece, Square by) const {
    std::set<Square> reached{piece.at};
    for (std::vector<Square> open{piece.at}; !open.empty();) {
      const Square at = open.back();
      open.pop_back();
      for (const Square heading : Blocks::kHeadings) {
        if (piece.can_head(heading) && !obstacle(piece, at + heading) &&
            reached.insert(at + heading).second)
          open.push_back(at + heading);
      }
    }
    if (reached.contains(piece.at + by)) return std::nullopt;
    return obstacle(piece, piece.at + by).value_or(piece.name + " has no free way there");
  }

  Blocks blocks_;
  std::vector<Blocks::Piece*> owners_;  // by cell
};

}  // namespace

std::unique_ptr<Referee> make_referee(const Blocks& blocks) {
  return std::make_unique<BlocksReferee>(blocks);
}

}  // namespace geodesic
