#include "puzzles/generate/boards/shelves.h"

#include <algorithm>
#include <utility>

#include "puzzles/generate/boards/canonical.h"
#include "puzzles/generate/boards/tidy.h"

namespace geodesic::boards {
namespace {

// Tidying can spoil a board or make it a copy of another, so each shelf holds more than it needs.
constexpr std::size_t kSurplus = 4;

// A board, the room for its shelf to grow, and its canonical form.
constexpr std::size_t kBytesPerBoard = 4096;

}  // namespace

Shelves::Shelves(const Brief& brief, std::size_t count, MemoryBudget& budget)
    : brief_(brief),
      count_(count),
      most_moves_(most_moves(brief)),
      walker_(brief, kMostTidyStates, budget),
      memory_(budget) {}

bool Shelves::beats_spare(const SmallPuzzle& puzzle) const {
  if (!spare_ || puzzle.moves != spare_->moves) return !spare_ || puzzle.moves > spare_->moves;
  return size_of(puzzle.idle) < size_of(spare_->idle);
}

bool Shelves::has_room(const SmallPuzzle& puzzle) const {
  if (puzzle.idle != 0) return false;
  if (count_ == 1 && puzzle.moves < (brief_.moves ? most_moves_ : hardest_tidy())) return false;
  const auto shelf = shelves_.find(puzzle.moves);
  return shelf == shelves_.end() ||
         shelf->second.untidied.size() < kSurplus * (1 + count_ / shelves_.size());
}

bool Shelves::wants(const SmallPuzzle& puzzle) const {
  return puzzle.moves > 0 && (beats_spare(puzzle) || has_room(puzzle));
}

void Shelves::add(std::span<const SmallPuzzle> finds) {
  const std::size_t bytes = memory_.bytes();
  memory_.resize(bytes + finds.size() * kBytesPerBoard);
  std::size_t added = 0;
  for (const SmallPuzzle& puzzle : finds) {
    if (beats_spare(puzzle)) spare_ = puzzle;
    if (!has_room(puzzle)) continue;
    shelves_[puzzle.moves].untidied.push_back(puzzle);
    ++added;
  }
  memory_.resize(bytes + added * kBytesPerBoard);
}

// Tidies until the shelf has so many boards, and says whether it does.
bool Shelves::stock(Shelf& shelf, std::size_t boards) {
  while (shelf.tidy.size() < boards && !shelf.untidied.empty()) {
    SmallPuzzle puzzle = shelf.untidied.back();
    shelf.untidied.pop_back();
    if (remove_idle_edges(puzzle, brief_, walker_) && puzzle.idle == 0 &&
        forms_.insert(canonical_form(puzzle, brief_.colours)).second) {
      shelf.tidy.push_back(puzzle);
    } else {
      memory_.resize(memory_.bytes() - kBytesPerBoard);
    }
  }
  return shelf.tidy.size() >= boards;
}

std::vector<SmallPuzzle> Shelves::pick() {
  std::map<std::uint32_t, std::size_t> taken;  // from each shelf that may have more
  for (const auto& [moves, shelf] : shelves_) taken[moves] = 0;
  if (brief_.moves && !(taken.contains(most_moves_) && stock(shelves_[most_moves_], 1))) return {};

  std::vector<SmallPuzzle> pack;
  while (pack.size() < count_ && !taken.empty()) {
    // The rest are spread from the easiest shelf up to the hardest puzzle.
    std::int64_t ideal = taken.rbegin()->first;
    if (!pack.empty()) {
      const std::int64_t hardest = pack.front().moves;
      ideal = hardest - (hardest - taken.begin()->first) * pack.size() / (count_ - 1);
    }
    const auto nearest = std::ranges::min_element(taken, {}, [&](const auto& entry) {
      return std::pair(entry.second, std::abs(entry.first - ideal));
    });
    Shelf& shelf = shelves_[nearest->first];
    if (stock(shelf, nearest->second + 1)) {
      pack.push_back(shelf.tidy[nearest->second++]);
    } else {
      taken.erase(nearest);
    }
  }
  std::ranges::stable_sort(pack, {}, &SmallPuzzle::moves);
  return pack;
}

std::optional<Shelves::Spare> Shelves::spare() {
  if (!spare_ || (brief_.moves && !met_moves())) return std::nullopt;
  SmallPuzzle puzzle = *spare_;
  const bool edges_needed = remove_idle_edges(puzzle, brief_, walker_);
  return Spare{puzzle, edges_needed};
}

}  // namespace geodesic::boards
