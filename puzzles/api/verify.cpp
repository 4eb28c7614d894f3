#include "puzzles/api/verify.h"

#include "puzzles/certificate/certify.h"

namespace geodesic {

Verdict verify(const LoadedPuzzle& loaded, const std::filesystem::path& solution,
               std::function<void()> poll) {
  loaded.require_ends();
  TextFile file(solution, poll);
  if (!trimmed(file.beginning()).starts_with("geodesic certificate"))
    return replay(*loaded.puzzle, loaded.tokens ? &*loaded.tokens : nullptr, file);
  Claim claim{loaded.puzzle.get(), loaded.tokens, loaded.model, std::move(poll)};
  return {.fault = check_certificate(file, std::move(claim), identity_of(loaded)),
          .is_of_certificate = true};
}

void compare_with_optimum(Verdict& verdict, const SharedPuzzle& puzzle, SearchOptions options) {
  if (verdict.fault || verdict.is_of_certificate) return;
  options.request.path = false;
  const Outcome outcome = solve(puzzle, options).outcome;
  Verdict::Optimum bounds{outcome.optimal ? outcome.length : outcome.lower_bound,
                          verdict.legal_moves};
  if (outcome.status == Status::solved) bounds.most = std::min(bounds.most, outcome.length);
  if (outcome.status == Status::unsolvable || bounds.least > bounds.most)
    throw std::logic_error("the search missed a solution that the referee accepts");
  verdict.optimum = bounds;
}

std::optional<std::string> certificate_for(const LoadedPuzzle& loaded, Runtime& runtime) {
  loaded.require_ends();
  return certify({loaded.puzzle.get(), loaded.tokens, loaded.model, [&] { runtime.poll(); }},
                 identity_of(loaded), runtime);
}

}  // namespace geodesic
