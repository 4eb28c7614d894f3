#include "puzzles/generate/boards/archive.h"

#include <algorithm>
#include <utility>

#include "puzzles/generate/boards/edits.h"

namespace geodesic::boards {
namespace {

// Tidying can spoil a board or make it a copy of another, so each bin holds more than it needs.
constexpr std::size_t kSurplus = 4;

// A board, the room for its bin to grow, and its canonical form.
constexpr std::size_t kBytesPerBoard = 4096;

}  // namespace

Archive::Archive(const Spec& spec, std::size_t count, MemoryBudget& budget)
    : spec_(spec),
      count_(count),
      fewest_moves_(spec.fewest_moves ? saturated<std::uint32_t>(*spec.fewest_moves)
                    : spec.moves      ? most_moves(spec)
                                      : 0),
      most_moves_(most_moves(spec)),
      evaluator_(spec, kMostTidyStates, budget),
      memory_(budget) {}

bool Archive::beats_spare(const SmallPuzzle& puzzle) const {
  if (!spare_ || puzzle.moves != spare_->moves) return !spare_ || puzzle.moves > spare_->moves;
  return size_of(puzzle.idle) < size_of(spare_->idle);
}

bool Archive::has_room(const SmallPuzzle& puzzle) const {
  if (puzzle.idle != 0) return false;
  if ((count_ == 1 || spec_.fewest_moves) && puzzle.moves < fewest_moves_) return false;
  if (count_ == 1 && puzzle.moves < hardest_tidy()) return false;
  const auto bin = archive_.find(puzzle.moves);
  return bin == archive_.end() ||
         bin->second.untidied.size() < kSurplus * (1 + count_ / archive_.size());
}

bool Archive::wants(const SmallPuzzle& puzzle) const {
  return puzzle.moves > 0 && (beats_spare(puzzle) || has_room(puzzle));
}

void Archive::add(std::span<const SmallPuzzle> finds) {
  const std::size_t bytes = memory_.bytes();
  memory_.resize(bytes + finds.size() * kBytesPerBoard);
  std::size_t added = 0;
  for (const SmallPuzzle& puzzle : finds) {
    if (beats_spare(puzzle)) spare_ = puzzle;
    if (!has_room(puzzle)) continue;
    archive_[puzzle.moves].untidied.push_back(puzzle);
    ++added;
  }
  memory_.resize(bytes + added * kBytesPerBoard);
}

// Tidies until the bin has so many boards, and says whether it does.
bool Archive::stock(Bin& bin, std::size_t boards) {
  while (bin.tidy.size() < boards && !bin.untidied.empty()) {
    SmallPuzzle puzzle = bin.untidied.back();
    bin.untidied.pop_back();
    if (remove_idle_edges(puzzle, spec_, evaluator_) && puzzle.idle == 0 &&
        forms_.insert(canonical_form(puzzle, spec_.colours)).second) {
      bin.tidy.push_back(puzzle);
    } else {
      memory_.resize(memory_.bytes() - kBytesPerBoard);
    }
  }
  return bin.tidy.size() >= boards;
}

std::vector<SmallPuzzle> Archive::pick() {
  std::map<std::uint32_t, std::size_t> taken;  // from each bin that may have more
  for (const auto& [moves, bin] : archive_) taken[moves] = 0;
  if (spec_.moves && !spec_.fewest_moves &&
      !(taken.contains(most_moves_) && stock(archive_[most_moves_], 1)))
    return {};

  std::vector<SmallPuzzle> pack;
  while (pack.size() < count_ && !taken.empty()) {
    // The rest are spread from the easiest bin up to the hardest puzzle.
    std::int64_t ideal = taken.rbegin()->first;
    if (!pack.empty()) {
      const std::int64_t hardest = pack.front().moves;
      ideal = hardest - (hardest - taken.begin()->first) * pack.size() / (count_ - 1);
    }
    const auto nearest = std::ranges::min_element(taken, {}, [&](const auto& entry) {
      return std::pair(entry.second, std::abs(entry.first - ideal));
    });
    Bin& bin = archive_[nearest->first];
    if (stock(bin, nearest->second + 1)) {
      pack.push_back(bin.tidy[nearest->second++]);
    } else {
      taken.erase(nearest);
    }
  }
  std::ranges::stable_sort(pack, {}, &SmallPuzzle::moves);
  return pack;
}

std::optional<Archive::Spare> Archive::spare() {
  if (!spare_ || (spec_.moves && !met_moves())) return std::nullopt;
  SmallPuzzle puzzle = *spare_;
  const bool edges_needed = remove_idle_edges(puzzle, spec_, evaluator_);
  return Spare{puzzle, edges_needed};
}

}  // namespace geodesic::boards
