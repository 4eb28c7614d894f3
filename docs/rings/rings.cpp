#include <geodesic/engine.h>

#include <iostream>

using namespace geodesic;

constexpr std::uint32_t kRings = 16;
enum Ring : std::uint32_t { off, on };

// A ring can come off or go on if the one before it is on, and all before that are off.
std::vector<Rule> ring_rules() {
  std::vector<Rule> rules;
  for (std::uint32_t ring = 0; ring < kRings; ++ring) {
    std::vector<Rule::Test> tests;
    for (std::uint32_t before = 0; before < ring; ++before) {
      tests.push_back({.variable = before, .allowed = Word{1} << (before + 1 == ring ? on : off)});
    }
    rules.push_back({tests, {{.variable = ring, .from = on, .to = off}}});
    rules.push_back({tests, {{.variable = ring, .from = off, .to = on}}});
  }
  return rules;
}

int main() {
  const Layout layout(kRings, 2);  // so many variables, of two values each
  const Problem problem =
      problem_from_rules(layout, ring_rules(), Valuation(kRings, on), Valuation(kRings, off));

  Runtime runtime;  // all cores, and most of the memory
  for (const Request& request :
       {Request{.method = Method::dense}, Request{.method = Method::symbolic},
        Request{.method = Method::astar, .heuristic = "patterns"}}) {
    const Outcome outcome = solve(problem, request, runtime);
    if (outcome.status != Status::solved) return 1;
    std::cout << outcome.method << ": " << outcome.length << " moves\n";
  }
}
