#include "puzzles/tokens/heuristics.h"

#include "puzzles/packed/misplaced.h"
#include "puzzles/tokens/selector.h"

namespace geodesic {

std::vector<HeuristicOffer> offer_heuristics(const Tokens& tokens,
                                             const std::shared_ptr<const Domain>& domain) {
  const Layout& layout = domain->layout();
  HeuristicOffer misplaced = offer_misplaced(layout, layout.pack(tokens.goal), Zero::is_empty);
  misplaced.build_selector = [tokens, domain](Runtime& runtime) {
    return select_by_misplaced(tokens, domain->layout(), runtime);
  };
  return {misplaced};
}

}  // namespace geodesic
