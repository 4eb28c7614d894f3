#include "engine/symmetry/symmetry.h"

#include <algorithm>
#include <random>
#include <utility>

namespace geodesic {
namespace {

// These keep the choice itself to a few milliseconds.
constexpr std::size_t kSamples = 64;
constexpr std::size_t kSamplesPerWalk = 8;
constexpr std::size_t kStepsPerSample = 3;
constexpr std::size_t kMostGenerators = 16;
constexpr std::size_t kMostWordsWalked = 1 << 16;
constexpr std::size_t kMostListedVariables = 1 << 13;  // over all elements
constexpr std::size_t kMostTabledBits = 1 << 12;       // over all elements

// The estimate is rough, so a group must promise to cut the time to this share.
constexpr double kWorthwhileTime = 0.8;

using Values = std::vector<std::uint32_t>;

// States along short random walks, which stand for those that a search will meet.
std::vector<Values> sample_states(const Domain& domain, StateView origin, unsigned seed,
                                  Runtime& runtime) {
  std::mt19937 random(seed);
  State next;
  std::size_t seen = 0;
  std::size_t words_walked = 0;
  Children children(domain.words(), [&](StateBatch batch) {
    runtime.poll();
    words_walked += batch.size();
    const std::size_t count = batch.size() / domain.words();
    const std::size_t pick = random() % (seen += count);
    if (pick < count) next = to_state(batch.subspan(pick * domain.words(), domain.words()));
  });
  std::vector<Values> samples;
  while (samples.size() < kSamples && words_walked < kMostWordsWalked) {
    if (samples.size() % kSamplesPerWalk == 0) next = to_state(origin);
    for (std::size_t step = 0; step < kStepsPerSample && words_walked < kMostWordsWalked; ++step) {
      seen = 0;
      domain.expand(State(next), Direction::forward, children);
      children.flush();
    }
    samples.push_back(domain.layout().unpack(next));
    words_walked += domain.layout().variables();
  }
  return samples;
}

double share_fixed(const Relabelling& element, const std::vector<Values>& samples) {
  const auto fixed = std::ranges::count_if(samples, [&](const Values& values) {
    for (std::uint32_t variable = 0; variable < values.size(); ++variable) {
      if (values[element.variable(variable)] != element.value(values[variable])) return false;
    }
    return true;
  });
  return static_cast<double>(fixed) / samples.size();
}

// The time to find one image of a state, where generating and storing the state takes 1.
double image_cost(const Layout& layout, StateView origin) {
  if (layout.words() == 1) return 0.1 + 0.005 * layout.bits();
  // The first state of each batch is mapped whole, and the others only where they differ.
  const Values values = layout.unpack(origin);
  const double occupied = values.size() - std::ranges::count(values, 0U);
  return 0.5 + occupied / Children::kBufferWords;
}

std::size_t most_elements_for(const Layout& layout) {
  return std::min(Symmetry::kMostElements, layout.words() == 1
                                               ? kMostTabledBits / layout.bits()
                                               : kMostListedVariables / layout.variables());
}

}  // namespace

bool may_move_variables(const Layout& layout) { return most_elements_for(layout) >= 2; }

Symmetry worthwhile_symmetry(const Domain& domain, StateView origin,
                             std::vector<Relabelling> generators, Runtime& runtime) {
  const Layout& layout = domain.layout();
  // Renaming the values of like variables costs little, however large the group.
  const auto only_renames = [](const Relabelling& each) { return each.variables.empty(); };
  if (generators.empty() ||
      (layout.has_one_range() && std::ranges::all_of(generators, only_renames))) {
    return Symmetry(layout, generators);
  }
  if (!may_move_variables(layout)) return Symmetry(layout);
  const std::size_t most_elements = most_elements_for(layout);

  // The generators that move the most states go first.
  std::vector<Values> samples = sample_states(domain, origin, 1, runtime);
  std::vector<std::pair<double, std::size_t>> ranking;
  for (std::size_t index = 0; index < generators.size(); ++index) {
    ranking.emplace_back(share_fixed(generators[index], samples), index);
  }
  std::ranges::sort(ranking);
  std::vector<Relabelling> ranked;
  ranked.reserve(ranking.size());
  for (const auto& [share, index] : ranking) ranked.push_back(std::move(generators[index]));

  // By Burnside's lemma, a group leaves as many orbits as its average element fixes states. The
  // samples that chose the generators would flatter them.
  samples = sample_states(domain, origin, 2, runtime);
  const double cost_per_image = image_cost(layout, origin);
  std::vector<Relabelling> taken;
  std::size_t best_count = 0;
  std::size_t order = 1;
  double best_time = kWorthwhileTime;
  double fixed = 1;
  for (Relabelling& generator : std::span(ranked).first(std::min(ranked.size(), kMostGenerators))) {
    if (2 * order > most_elements) break;
    taken.push_back(std::move(generator));
    const std::vector<Relabelling> group = list_group(taken, most_elements);
    if (group.size() == order) taken.pop_back();
    for (; order < group.size(); ++order) fixed += share_fixed(group[order], samples);
    const double time = fixed / order * (1 + (order - 1) * cost_per_image);
    if (time < best_time) std::tie(best_time, best_count) = std::pair(time, taken.size());
  }
  return Symmetry(layout, std::span(taken).first(best_count), most_elements);
}

}  // namespace geodesic
