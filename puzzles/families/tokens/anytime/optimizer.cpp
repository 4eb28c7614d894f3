#include "puzzles/families/tokens/anytime/optimizer.h"

#include "puzzles/families/tokens/anytime/encoding.h"
#include "puzzles/families/tokens/anytime/improver.h"

namespace geodesic {

bool suits_optimizer(const Tokens& tokens) {
  return tokens.rule == Tokens::Movement::slide && !tokens.lattice && tokens.touching == 0 &&
         tokens.has_one_goal();
}

Optimizer optimizer_of(Tokens tokens, Runtime& runtime, const Transfers* witness) {
  const auto board = std::make_shared<const SlideBoard>(std::move(tokens), runtime);
  std::optional<Relaxation> found = Relaxation::of(*board, runtime);
  if (!found)
    return {.proof = "the tokens could not reach the goal even if they passed through each other"};
  const auto relaxed = std::make_shared<const Relaxation>(std::move(*found));
  const auto prove = [=](std::uint64_t seed, Bounds& bounds, Runtime& own) {
    // A first solution may need no proof, and the formula takes long to write.
    own.spend(500 * std::uint64_t{board->vertices()});
    (suits_slots(*board) ? encode_visits : encode_walks)(*board, *relaxed, witness, own)
        ->prove(seed, bounds);
  };
  const auto shorten = [=](std::uint64_t seed, Bounds& bounds, Runtime& own) {
    improve(*board, *relaxed, seed, bounds, own);
    if (bounds.length > bounds.lower) prove(~(2 * seed), bounds, own);
  };
  return {.lower = relaxed->base, .prove = prove, .improve = shorten};
}

}  // namespace geodesic
