#include "puzzles/families/tokens/heuristics/heuristics.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include "puzzles/families/packed/misplaced.h"
#include "puzzles/families/tokens/heuristics/incremental.h"

namespace geodesic {
namespace {

// Each thread moves a bound of its own from one state to the next, which is mostly a near one.
template <class SlideBound>
class FromIncremental final : public Heuristic {
 public:
  FromIncremental(const Tokens& tokens, const Layout& layout, SlideBound bound, Runtime& runtime)
      : layout_(layout),
        fields_(layout),
        memory_(runtime.memory(), (runtime.threads() + 1) * bound.bytes()),
        followers_(at_start(tokens, std::move(bound), runtime)) {}

  Estimate estimate(StateView state) const override {
    Follower& follower = followers_.local();
    move_to(state, follower, [] {});
    return follower.bound.estimate();
  }

 private:
  struct Follower {
    SlideBound bound;
    State state;
  };

  // The way there is long, so it is taken once, within the limits.
  Follower at_start(const Tokens& tokens, SlideBound bound, Runtime& runtime) const {
    Follower follower{std::move(bound), layout_.pack(tokens.goal)};
    move_to(layout_.pack(tokens.start), follower,
            [&] { runtime.spend(follower.bound.take_effort()); });
    return follower;
  }

  template <class AfterPut>
  void move_to(StateView state, Follower& follower, AfterPut after_put) const {
    move_tokens(
        layout_, fields_, follower.state, state,
        [&](Vertex vertex, Colour colour) { follower.bound.lift(vertex, colour); },
        [&](Vertex vertex, Colour colour) {
          follower.bound.put(vertex, colour);
          after_put();
        });
  }

  Layout layout_;
  Fields fields_;
  Reservation memory_;
  mutable tbb::enumerable_thread_specific<Follower> followers_;
};

template <class SlideBound>
HeuristicOffer offer_bound(const std::string& name, const std::shared_ptr<const Tokens>& tokens,
                           const std::shared_ptr<const Domain>& domain) {
  const auto make_bound = [tokens](Runtime& runtime) {
    return SlideBound(std::make_shared<GoalDistances>(*tokens, SlideBound::kDistances, runtime));
  };
  return {.name = name,
          .build =
              [=](Runtime& runtime) {
                return std::make_shared<FromIncremental<SlideBound>>(*tokens, domain->layout(),
                                                                     make_bound(runtime), runtime);
              },
          .build_selector =
              [=](Runtime& runtime) {
                return select_slides(*tokens, domain->layout(),
                                     std::make_unique<SlideBound>(make_bound(runtime)), runtime);
              },
          .build_effort = GoalDistances::effort(*tokens, SlideBound::kDistances)};
}

}  // namespace

std::vector<HeuristicOffer> offer_plain_heuristics(
    const std::shared_ptr<const TokensDomain>& domain) {
  const std::shared_ptr<const Tokens> tokens(domain, &domain->tokens());
  const Layout& layout = domain->layout();
  HeuristicOffer misplaced = offer_misplaced(layout, layout.pack(tokens->goal), Zero::is_empty);
  misplaced.build_selector = [tokens, domain](Runtime& runtime) {
    return select_by_misplaced(*tokens, domain->layout(), runtime);
  };
  if (tokens->rule == Tokens::Movement::jump) return {misplaced};
  return {misplaced, offer_bound<NearestBound>("nearest", tokens, domain),
          offer_bound<MatchingBound>("matching", tokens, domain)};
}

}  // namespace geodesic
