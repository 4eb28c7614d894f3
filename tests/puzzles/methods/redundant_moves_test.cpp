#include <gtest/gtest.h>

#include <deque>
#include <numeric>
#include <random>
#include <set>

#include "puzzles/families/tiles/slides.h"

namespace geodesic {
namespace {

TEST(MoveAutomaton, StopsAtTheFirstRedundantEnding) {
  std::mt19937 random(1);
  const auto word = [&](std::size_t length) {
    MoveAutomaton::Sequence moves(length);
    for (std::uint16_t& move : moves) move = random() % 3;
    return moves;
  };
  for (int trial = 0; trial < 300; ++trial) {
    const std::vector redundant{word(2 + random() % 4), word(3), word(4), word(2 + random() % 4)};
    const MoveAutomaton automaton(3, redundant);
    MoveAutomaton::Sequence played;
    for (MoveAutomaton::Place place = MoveAutomaton::kStart;
         place != MoveAutomaton::kRedundant && played.size() < 40;) {
      played.push_back(random() % 3);
      place = automaton.after(place, played.back());
      ASSERT_EQ(place == MoveAutomaton::kRedundant,
                std::ranges::any_of(redundant, [&](const auto& moves) {
                  return !std::ranges::search(played, moves).empty();
                }));
    }
  }
}

// Breadth-first search comes to each position by the first of its shortest ways.
TEST(RedundantSlides, SpareTheFirstShortestWayToEveryPosition) {
  Runtime runtime({.threads = 1});
  for (const auto& [rows, columns] : {std::pair(2U, 3U), {4, 2}, {3, 3}, {4, 5}}) {
    Tiles tiles{rows, columns, std::vector<Tile>(std::size_t{rows} * columns), {}};
    const MoveAutomaton automaton = redundant_slides(tiles, 12, runtime);
    std::size_t left_out = 0;
    for (Cell blank = 0; blank < tiles.cells(); blank += 2) {
      std::iota(tiles.start.begin(), tiles.start.end(), 0);
      std::swap(tiles.start[0], tiles.start[blank]);
      std::set seen{tiles.start};
      std::deque queue{std::pair(tiles.start, MoveAutomaton::kStart)};
      for (; !queue.empty() && seen.size() < 12'000; queue.pop_front()) {
        const auto& [position, place] = queue.front();
        const Cell to = Tiles::blank_of(position);
        std::size_t redundant = 0;
        for (const Cell from : tiles.beside(to)) {
          std::vector<Tile> next = position;
          std::swap(next[from], next[to]);
          const auto after = automaton.after(place, std::size_t(heading_of(tiles, from, to)));
          redundant += after == MoveAutomaton::kRedundant ? 1 : 0;
          if (!seen.insert(next).second) continue;
          ASSERT_NE(after, MoveAutomaton::kRedundant);
          queue.emplace_back(next, after);
        }
        left_out += redundant > 1 ? 1 : 0;  // one only leads back
      }
    }
    EXPECT_GT(left_out, 0);
  }
}

}  // namespace
}  // namespace geodesic
