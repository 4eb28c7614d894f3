// Samples whose plain rules are written over names. A puzzle's own list of states, and its own
// descriptions of them, tell which state is which position.

#include <gtest/gtest.h>

#include "puzzles/api/load.h"
#include "tests/puzzles/hanoi/plain_towers.h"
#include "tests/puzzles/samples.h"
#include "tests/puzzles/tokens/variant_samples.h"

namespace geodesic {
namespace {

using Steps = std::map<Position, std::vector<Step>>;

// `name_of` gives a state as the plain rules know it.
template <class NameOf>
auto positions_by_name(const Problem& problem, NameOf name_of) {
  std::map<decltype(name_of(problem.start)), Position> listed;
  Runtime runtime({.threads = 1});
  const auto keep = [&](StateView state) {
    EXPECT_TRUE(listed.emplace(name_of(state), problem.domain->layout().unpack(state)).second);
    return true;
  };
  problem.list_states(keep, runtime);
  return listed;
}

Sample listed_sample(std::unique_ptr<Puzzle> puzzle, Position start, std::set<Position> goals,
                     std::vector<std::string> places, const Steps& steps) {
  Sample sample{std::move(puzzle), std::move(start), *goals.begin(), std::move(places),
                [steps](const Position& position) { return steps.at(position); }};
  goals.erase(goals.begin());
  sample.further_goals = std::move(goals);
  for (const auto& [position, moves] : steps) sample.positions.push_back(position);
  return sample;
}

}  // namespace

Sample hanoi_variant(unsigned seed) {
  const PlainTowers plain(seed);
  auto puzzle = parse_puzzle(plain.config(), "random.toml").puzzle;
  const auto listed = positions_by_name(
      puzzle->problem(), [&](StateView state) { return puzzle->describe(state).dump(); });
  EXPECT_EQ(listed.size(), plain.positions.size()) << plain.config();
  const auto position_of = [&](const PlainTowers::Position& stacks) {
    return listed.at(plain.json_of(stacks));
  };
  Steps steps;
  std::set<Position> goals;
  for (const PlainTowers::Position& stacks : plain.positions) {
    if (plain.is_goal(stacks)) goals.insert(position_of(stacks));
    std::vector<Step>& own = steps[position_of(stacks)];
    for (const auto& [from, to, after] : plain.steps_from(stacks)) {
      own.push_back({{peg_name(from), peg_name(to), std::to_string(stacks[from].back().size + 1)},
                     position_of(after)});
    }
  }
  std::vector<std::string> pegs(plain.pegs);
  for (int peg = 0; peg < plain.pegs; ++peg) pegs[peg] = peg_name(peg);
  return listed_sample(std::move(puzzle), position_of(plain.start), goals, pegs, steps);
}

Sample token_variant(unsigned seed) {
  const VariantSample plain(seed);
  auto puzzle = parse_puzzle(plain.config, "random.toml").puzzle;
  const Problem problem = puzzle->problem();
  if (plain.is_unbounded || problem.domain->words() > 1) return token_variant(seed + 1000);
  const auto listed =
      positions_by_name(problem, [&](StateView state) { return board_of(*puzzle, state); });
  Steps steps;
  std::set<Position> goals;
  for (const auto& [board, position] : listed) {
    if (plain.is_goal(board)) goals.insert(position);
    std::vector<Step>& own = steps[position];
    for (const auto& [move, after] : plain.steps_from(board))
      own.push_back({move, listed.at(after)});
  }
  std::vector<std::string> places = plain.places;
  places.emplace_back();  // where tokens are added from, and removed to
  return listed_sample(std::move(puzzle), listed.at(plain.start), goals, places, steps);
}

}  // namespace geodesic
