#include "puzzles/generate/stack/stack_search.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "puzzles/generate/spec/spec.h"
#include "puzzles/generate/stack/gadget_search.h"
#include "puzzles/generate/stack/mix.h"

namespace geodesic {
namespace {

constexpr std::size_t kRunsPerRound = 64;

// A size that has had twice the runs of another must be 4% harder to get the next.
constexpr long double kImpatience = 0.06;

// Short runs come first, so that there is soon a fair board.
std::uint64_t run_steps(Vertex vertices, std::uint64_t earlier_runs) {
  return (std::uint64_t{2} << std::min<std::uint64_t>(2 * earlier_runs, 6)) * vertices * vertices *
         vertices;
}

std::uint64_t run_seed(std::uint64_t seed, std::uint64_t first_step) {
  std::seed_seq words = {seed, seed >> 32, first_step, first_step >> 32};
  return std::mt19937_64(words)();
}

// Left to itself, a stack has a token for every four or five vertices, or more.
std::optional<std::uint32_t> tokens_needed(const Spec& spec) {
  if (spec.tokens || spec.colours == 1) return spec.tokens;
  if (spec.colours <= spec.vertices / 5 && !spec.moves) return std::nullopt;
  return std::max(spec.colours, spec.vertices * 2 / 7);
}

}  // namespace

StackSearch::StackSearch(const Spec& spec, Runtime& runtime) : spec_(spec), runtime_(runtime) {
  if (spec.narrow) spec_.rule = Tokens::Movement::jump;
  spec_.tokens = tokens_needed(spec);
  gadgets_ = known_gadgets(spec_.rule);
  if (spec_.connected || !spec_.tokens) {
    std::erase_if(gadgets_, [](const ProvenGadget& known) { return !known.gadget.connected(); });
  }
  const HardestMixes mixes(gadgets_, spec_.vertices, spec_.tokens, runtime);
  for (Vertex vertices = 2; vertices <= Gadget::kMostVertices; ++vertices) {
    const std::uint32_t fewest = promising_tokens(vertices, spec_.rule);
    for (std::uint32_t tokens = fewest; tokens <= std::min(fewest + 1, vertices / 2); ++tokens) {
      if (auto above = mixes.above(vertices, tokens)) {
        slots_.push_back({vertices, tokens, std::move(*above)});
      } else if (spec.moves && vertices <= spec.vertices) {
        slots_.push_back({vertices, tokens, {}});  // spare vertices may fill the rest
      }
    }
  }
}

std::optional<StackSearch::Found> StackSearch::run() {
  for (bool goes_on = possible(); goes_on;) {
    goes_on = run_round();
    if (!spec_.moves || !std::exchange(has_new_bases_, false)) continue;
    if (std::optional<Found> found = exact_stack()) return found;
  }
  return spec_.moves ? std::nullopt : hardest_;
}

StackSearch::Slot& StackSearch::most_promising() {
  return *std::ranges::max_element(slots_, {}, [](const Slot& slot) {
    if (slot.runs == 0) return HUGE_VALL;
    return (slot.moves.convert_to<long double>() + 1) / std::pow(slot.runs, kImpatience);
  });
}

// The steps are numbered run after run, and what follows a run that was stopped does not count.
bool StackSearch::run_round() {
  const std::uint64_t limit = spec_.steps.value_or(UINT64_MAX);
  const std::size_t count = steps_ == 0 ? slots_.size() : kRunsPerRound;
  std::vector<Slot*> chosen;
  std::vector<GadgetRun> runs;
  for (std::uint64_t step = steps_; runs.size() < count && step < limit;
       step += runs.back().steps) {
    Slot& slot = *chosen.emplace_back(&most_promising());
    runs.push_back({slot.vertices, slot.tokens, true, spec_.rule, run_seed(spec_.seed, step),
                    std::min(run_steps(slot.vertices, slot.runs++), limit - step)});
  }

  anneal_gadgets(runs, runtime_, [&](std::size_t index, const GadgetFind& find) {
    if (find.best) offer(*chosen[index], *find.best, steps_ + find.steps);
    if (find.finished) steps_ += runs[index].steps;
    runtime_.progress(saturated<std::uint64_t>(most_moves_), steps_);
  });
  return steps_ < limit && !runtime_.stop_reason();
}

void StackSearch::offer(Slot& slot, const ProvenGadget& base, std::uint64_t steps) {
  if (slot.base && slot.base->growth >= base.growth) return;
  Stack stack{{base}};
  stack.levels.insert(stack.levels.end(), slot.above.begin(), slot.above.end());
  slot.base = base;
  slot.moves = moves_of(stack);
  has_new_bases_ = true;
  if (slot.moves <= most_moves_) return;
  most_moves_ = slot.moves;
  hardest_ = {std::move(stack), steps};
}

std::optional<StackSearch::Found> StackSearch::exact_stack() {
  std::vector<ProvenGadget> bases;
  for (const Slot& slot : slots_) {
    if (slot.base) bases.push_back(*slot.base);
  }
  std::optional<Stack> stack = exact_mix(bases, gadgets_, spec_, runtime_);
  if (!stack) return std::nullopt;
  return Found{std::move(*stack), steps_};
}

}  // namespace geodesic
