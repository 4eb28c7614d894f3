#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "engine/group/element.h"
#include "puzzles/certificate/check/check.h"
#include "puzzles/families/permutations/permutations.h"

namespace geodesic {

// The points of some places: each in turn, in each of its orientations. A place has only one point
// if its piece at the start is unoriented.
class Facelets {
 public:
  Facelets(const Permutations& puzzle, const std::vector<std::size_t>& places) : puzzle_(puzzle) {
    for (const std::size_t place : places) {
      insist(place < puzzle.places() && first_.emplace(place, size_).second,
             "the places are not the puzzle's");
      size_ += count(place);
    }
  }

  std::size_t size() const { return size_; }

  GroupElement of(const Turn& turn) const {
    GroupElement element(size_);
    for (const auto& [place, first] : first_)
      map(element, turn.sources[place], place, turn.twists[place]);
    return element;
  }

  // What takes the start to the goal there.
  GroupElement to_goal() const {
    GroupElement element(size_);
    for (const auto& [place, first] : first_) {
      const Permutations::Piece piece = puzzle_.start[place];
      const auto is_home = [&](const auto& entry) {
        return puzzle_.goal[entry.first].value == piece.value;
      };
      insist(std::ranges::count_if(first_, is_home) == 1, "two pieces are alike");
      const std::size_t home = std::ranges::find_if(first_, is_home)->first;
      map(element, place, home, puzzle_.goal[home].orientation + count(place) - piece.orientation);
    }
    return element;
  }

 private:
  std::size_t count(std::size_t place) const {
    return puzzle_.is_unoriented[puzzle_.start[place].value] ? 1 : puzzle_.orientations[place];
  }

  void map(GroupElement& element, std::size_t from, std::size_t to, std::size_t twist) const {
    insist(first_.contains(from) && count(from) == count(to),
           "a move joins places of different kinds");
    for (std::size_t at = 0; at < count(to); ++at)
      element[first_.at(from) + at] = first_.at(to) + (at + twist) % count(to);
  }

  const Permutations& puzzle_;
  std::map<std::size_t, std::size_t> first_;
  std::size_t size_ = 0;
};

}  // namespace geodesic
