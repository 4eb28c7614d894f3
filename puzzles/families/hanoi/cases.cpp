#include "puzzles/families/hanoi/cases.h"

#include <compare>
#include <map>
#include <optional>
#include <utility>

namespace geodesic {
namespace {

using Pile = Arrangements::Pile;

class CaseFinder {
 public:
  CaseFinder(const HanoiDomain& domain, const std::vector<Pile>& piles, Peg peg, std::uint32_t size,
             const Pile& own)
      : hanoi_(domain.hanoi()),
        most_lift_(domain.arrangements().most_lift()),
        piles_(piles),
        peg_(peg),
        size_(size),
        own_(own),
        case_(hanoi_.sizes) {}

  std::vector<PegCase> find(std::size_t& effort) && {
    branch(0, {}, effort);
    return std::move(cases_);
  }

 private:
  // What matters of the disks beneath, as they are met from the smallest size up.
  struct Beneath {
    std::uint32_t count = 0;
    bool top_clashes = false;
    auto operator<=>(const Beneath&) const = default;
  };

  std::optional<Beneath> with(Beneath beneath, std::uint32_t size, const Pile& pile) const {
    const bool is_own = size == size_;
    if (is_own && beneath.count != own_.back().lift) return std::nullopt;
    const std::uint32_t height = pile.size() - (is_own ? 1 : 0);
    if (height != 0) {
      const Arrangements::Disk& top = pile[height - 1];
      if (size_ >= size + hanoi_.tolerance || top.face != own_.back().face ||
          top.lift > beneath.count) {
        return std::nullopt;
      }
      if (top.lift == beneath.count) beneath.top_clashes = hanoi_.clash_in_rainbow(size_, size);
      beneath.count += height;
    }
    if (size < size_ && beneath.count > own_.back().lift) return std::nullopt;
    if (beneath.count > most_lift_ && beneath.top_clashes) return std::nullopt;
    if (hanoi_.can_fill(peg_)) {
      if (beneath.count >= hanoi_.limits[peg_].capacity) return std::nullopt;
    } else if (size >= size_) {
      // Counts that no larger disk can tell apart become one, and so do their cases.
      const bool settled = hanoi_.rainbow == 0 && size + 1 >= size_ + hanoi_.tolerance;
      if (settled || beneath.count > most_lift_) beneath.count = most_lift_ + 1;
    }
    return beneath;
  }

  void branch(std::uint32_t size, Beneath beneath, std::size_t& effort) {
    if (++effort > kMostCaseEffort) return;
    if (size == hanoi_.sizes) {
      if (!beneath.top_clashes) cases_.push_back(case_);
      return;
    }
    std::map<Beneath, Word> branches;
    for (std::size_t pile = 0; pile < piles_.size(); ++pile) {
      if (size == size_ && piles_[pile] != own_) continue;
      if (const auto next = with(beneath, size, piles_[pile])) branches[*next] |= Word{1} << pile;
    }
    for (const auto& [next, allowed] : branches) {
      case_[size] = allowed;
      branch(size + 1, next, effort);
    }
  }

  const Hanoi& hanoi_;
  std::uint32_t most_lift_;
  const std::vector<Pile>& piles_;
  Peg peg_;
  std::uint32_t size_;
  const Pile& own_;
  PegCase case_;
  std::vector<PegCase> cases_;
};

}  // namespace

std::vector<PegCase> find_cases(const HanoiDomain& domain, const std::vector<Pile>& piles, Peg peg,
                                std::uint32_t size, const Pile& own, std::size_t& effort) {
  if (own.empty()) return {};
  return CaseFinder(domain, piles, peg, size, own).find(effort);
}

}  // namespace geodesic
