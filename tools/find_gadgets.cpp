// Prints puzzles/generate/stack/gadgets.inc: the best gadget that annealing finds for each rule,
// size and promising number of tokens.

#include <absl/strings/numbers.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "puzzles/generate/stack/gadget_search.h"

namespace geodesic {
namespace {

constexpr Vertex kLargest = 16;
constexpr std::uint32_t kUsualRuns = 12;
constexpr std::uint32_t kMostRuns = 100'000;

std::optional<ProvenGadget> best_of(GadgetRun run, std::uint32_t count, Runtime& runtime) {
  std::vector<GadgetRun> runs;
  for (run.seed = 0; run.seed < count; ++run.seed) runs.push_back(run);
  std::optional<ProvenGadget> best;
  anneal_gadgets(runs, runtime, [&](std::size_t, const GadgetFind& find) {
    if (find.best && (!best || find.best->growth > best->growth)) best = find.best;
  });
  return best;
}

void print_row(const ProvenGadget& found, Tokens::Movement rule) {
  std::cout << "{Tokens::Movement::" << (rule == Tokens::Movement::jump ? "jump" : "slide") << ", "
            << found.gadget.vertices << ", {" << found.growth.times << ", " << found.growth.plus
            << "}, \"" << gadget_text(found.gadget) << "\"}," << std::endl;
}

void find_gadgets(std::uint32_t runs) {
  Runtime runtime;
  std::cout << "// Written by `find_gadgets " << runs << "`: rule, vertices, growth and gadget.\n";
  std::map<std::pair<Vertex, std::uint32_t>, Growth> records;

  // A gadget for jumping serves sliding too, so one for sliding alone has to beat it.
  for (const Tokens::Movement rule : {Tokens::Movement::jump, Tokens::Movement::slide}) {
    for (Vertex vertices = 1; vertices <= kLargest; ++vertices) {
      const std::uint32_t fewest = promising_tokens(vertices, rule);
      const std::uint32_t most = std::min(fewest + 1, std::max(1U, vertices / 2));
      const std::uint64_t steps = 12 * vertices * vertices * vertices * vertices;
      for (std::uint32_t tokens = fewest; tokens <= most; ++tokens) {
        const auto found = best_of({vertices, tokens, false, rule, 0, steps}, runs, runtime);
        Growth& record = records[{vertices, tokens}];
        if (!found || found->growth <= record) continue;
        record = found->growth;
        print_row(*found, rule);
      }
    }
  }
}

}  // namespace
}  // namespace geodesic

int main(int count, char** words) {
  std::uint32_t runs = geodesic::kUsualRuns;
  if (count > 2 || (count == 2 && !absl::SimpleAtoi(words[1], &runs)) || runs == 0 ||
      runs > geodesic::kMostRuns) {
    std::cerr << "usage: find_gadgets [RUNS], with 1 to " << geodesic::kMostRuns
              << " runs for each kind of gadget\n";
    return 2;
  }
  geodesic::find_gadgets(runs);
}
