#include "puzzles/api/verify.h"

#include "puzzles/certificate/certify.h"

namespace geodesic {

Verdict verify(const LoadedPuzzle& loaded, const std::filesystem::path& solution,
               std::function<void()> poll) {
  TextFile file(solution, poll);
  if (!trimmed(file.beginning()).starts_with("geodesic certificate"))
    return replay(*loaded.puzzle, loaded.tokens ? &*loaded.tokens : nullptr, file);
  Claim claim{loaded.puzzle.get(), loaded.tokens, loaded.model, std::move(poll)};
  return {.fault = check_certificate(file, std::move(claim), identity_of(loaded)),
          .is_of_certificate = true};
}

std::optional<std::string> certificate_for(const LoadedPuzzle& loaded, Runtime& runtime) {
  return certify({loaded.puzzle.get(), loaded.tokens, loaded.model, [&] { runtime.poll(); }},
                 identity_of(loaded), runtime);
}

}  // namespace geodesic
