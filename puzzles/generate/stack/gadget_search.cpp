#include "puzzles/generate/stack/gadget_search.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <mutex>
#include <random>

namespace geodesic {
namespace {

using Set = Gadget::Set;

// A growth scores what it makes of a base of this length. With a longer one, a run would never
// give up a crossing to find two.
constexpr double kTrialLength = 3;

// Found by trial. Sliding lengths change by more with each edge.
double temperature(const GadgetRun& run) {
  if (run.rule == Tokens::Movement::jump) return run.is_base ? 0.37 : 0.75;
  return run.is_base ? 0.055 * run.vertices : 0.07 * run.vertices;
}

// The empty vertices are a clique, and each is beside one token, so there are few states.
Gadget first_gadget(const GadgetRun& run) {
  Gadget gadget{.vertices = run.vertices};
  if (run.is_base) {
    gadget.set_edge(0, 1, false);
    gadget.start = Gadget::kStandIn;
  }
  for (Vertex a = 0; a < run.vertices; ++a) {
    if (a < run.tokens) gadget.start |= Set{4} << a;
    for (Vertex b = std::max(a + 1, run.tokens); b < run.vertices; ++b) {
      gadget.set_edge(a + 2, b + 2, a >= run.tokens || b % run.tokens == a);
    }
  }
  gadget.goal = gadget.start;
  return gadget;
}

// Joins the vertex to one end of the stand-in, or if `end` is 2, to neither. Pins of opposite ends
// never hold tokens together, so joining them costs no move, and guards each from the base's
// tokens.
void make_pin(Gadget& gadget, Vertex pin, Vertex end) {
  gadget.set_edge(pin, 0, end == 0);
  gadget.set_edge(pin, 1, end == 1);
  for (Vertex other = 2; end < 2 && other < gadget.vertices + 2; ++other) {
    if ((gadget.neighbours[1 - end] >> other & 1) != 0) gadget.set_edge(pin, other, true);
  }
}

// One word of random bits makes all the choices.
Gadget changed(Gadget gadget, std::uint64_t bits) {
  const auto below = [&bits](Vertex count) {
    bits >>= 10;
    return static_cast<Vertex>((bits & 1023) * count >> 10);
  };
  const Vertex kind = below(16);
  if (kind == 0 || gadget.vertices == 1) {
    gadget.start = gadget.goal;
  } else if (kind <= 2 && !gadget.is_base()) {
    const Vertex pin = 2 + below(gadget.vertices);
    make_pin(gadget, pin, below(3));
  } else {
    for (int flips = kind < 10 ? 1 : 2; flips > 0; --flips) {
      const Vertex a = 2 + below(gadget.vertices);
      Vertex b = 2 + below(gadget.vertices - 1);
      b += b >= a ? 1 : 0;
      gadget.set_edge(a, b, (gadget.neighbours[a] >> b & 1) == 0);
    }
  }
  return gadget;
}

// Moves the goal to the farthest state that can be one.
std::optional<Growth> aim(Gadget& gadget, Tokens::Movement rule, GadgetWalk& walk) {
  if (!walk.walk(gadget, rule) || !walk.can_be_end(gadget, gadget.start)) return std::nullopt;
  auto last = walk.stops().rbegin();
  while (!walk.can_be_end(gadget, last->state)) ++last;
  gadget.goal = last->state;
  return last->growth;
}

GadgetFind anneal(const GadgetRun& run, Runtime& runtime) {
  std::mt19937_64 random(run.seed);
  GadgetWalk walk;
  GadgetFind find;
  Gadget current = first_gadget(run);
  double current_score = 0;
  Growth record;
  const double heat = temperature(run);
  for (std::uint64_t step = 1; step <= run.steps; ++step) {
    if (runtime.stop_reason()) return find;
    Gadget next = step == 1 ? current : changed(current, random());
    const std::optional<Growth> growth = aim(next, run.rule, walk);
    if (!growth) continue;

    if (*growth > record && (next.connected() || run.vertices == 1)) {
      if (auto proven = prove(next, run.rule)) {
        record = *growth;
        find.best = std::move(proven);
        find.steps = step;
      }
    }
    const double score = growth->times * kTrialLength + growth->plus;
    if (score >= current_score ||
        (random() >> 11) * 0x1p-53 < std::exp((score - current_score) / heat)) {
      current = next;
      current_score = score;
    }
  }
  find.finished = true;
  return find;
}

}  // namespace

void anneal_gadgets(const std::vector<GadgetRun>& runs, Runtime& runtime,
                    absl::FunctionRef<void(std::size_t, const GadgetFind&)> report) {
  std::vector<std::optional<GadgetFind>> finds(runs.size());
  std::atomic<std::size_t> begun = 0;
  std::size_t reported = 0;
  std::mutex mutex;
  runtime.parallel_for(runtime.threads(), [&](std::size_t, int) {
    // In order, so that a limit wastes few finished runs.
    for (std::size_t index = begun++; index < runs.size(); index = begun++) {
      GadgetFind find = anneal(runs[index], runtime);
      const std::lock_guard lock(mutex);
      finds[index] = std::move(find);
      while (reported < runs.size() && finds[reported]) {
        report(reported, *finds[reported]);
        reported = finds[reported]->finished ? reported + 1 : runs.size();
      }
    }
  });
}

std::uint32_t promising_tokens(Vertex vertices, Tokens::Movement rule) {
  return std::max(1U, rule == Tokens::Movement::jump ? (vertices + 2) / 4 : vertices / 3);
}

}  // namespace geodesic
