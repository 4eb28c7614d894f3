#include "engine/guided/branch.h"

#include <algorithm>

namespace geodesic {

void Descent::hand_back(const Branch& from, Estimate level, State state, WriteLevel write) {
  const std::size_t words = state.size();
  std::shared_ptr<Trail> trail = unfinished.empty() ? nullptr : unfinished.front().trail;
  if (!trail) {
    trail = std::make_shared<Trail>(from.trail->budget, from.trail, from.depth);
    trail->charge(level * words * sizeof(Word));
    trail->states.resize(level * words);
    for (Estimate at = 0; at < level; ++at) write(at, {&trail->states[at * words], words});
  }
  trail->charge(2 * sizeof(Branch) + words * sizeof(Word));
  unfinished.push_back({std::move(state), from.depth + level, std::move(trail)});
}

void Descent::keep_solution(const Branch& from, Estimate level, WriteLevel write) {
  const std::size_t words = from.state.size();
  const std::size_t size = (from.depth + level + 1) * words;
  memory = Reservation(from.trail->budget, size * sizeof(Word));
  solution.resize(size);
  from.write_ancestors(solution.data());
  for (Estimate at = 0; at <= level; ++at) write(at, {&solution[(from.depth + at) * words], words});
}

void Descent::append_to(std::vector<Word>& words) const {
  const auto append = [&](StateBatch states) {
    words.push_back(states.size());
    words.insert(words.end(), states.begin(), states.end());
  };
  words.insert(words.end(),
               {cost.expanded, cost.generated, static_cast<Word>(next_bound), unfinished.size()});
  append(solution);
  append(unfinished.empty() ? StateBatch() : unfinished.front().trail->states);
  for (const Branch& branch : unfinished) {
    words.push_back(branch.depth);
    append(branch.state);
  }
}

std::span<const Word> Descent::read(std::span<const Word> words, const Branch& from) {
  const auto number = [&] { return std::exchange(words, words.subspan(1)).front(); };
  const auto states = [&] {
    const std::size_t size = number();
    return std::exchange(words, words.subspan(size)).first(size);
  };
  cost = {number(), number()};
  next_bound = static_cast<Estimate>(number());
  const std::size_t branches = number();
  const StateBatch found = states();
  solution.assign(found.begin(), found.end());
  const StateBatch trail = states();
  while (unfinished.size() < branches) {
    const Estimate level = static_cast<Estimate>(number()) - from.depth;
    hand_back(from, level, to_state(states()), [&](Estimate at, std::span<Word> state) {
      std::copy_n(&trail[at * state.size()], state.size(), state.begin());
    });
  }
  return words;
}

}  // namespace geodesic
