#include "puzzles/tokens/heuristics.h"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include "puzzles/packed/misplaced.h"
#include "puzzles/tokens/selector.h"
#include "puzzles/tokens/slide_gauges.h"

namespace geodesic {
namespace {

// Each thread moves a gauge of its own from one state to the next, which is mostly a near one.
template <class SlideGauge>
class GaugeHeuristic final : public Heuristic {
 public:
  GaugeHeuristic(const Tokens& tokens, const Layout& layout, SlideGauge gauge, Runtime& runtime)
      : layout_(layout),
        fields_(layout),
        memory_(runtime.memory(), (runtime.threads() + 1) * gauge.bytes()),
        followers_(at_start(tokens, std::move(gauge), runtime)) {}

  Estimate estimate(StateView state) const override {
    Follower& follower = followers_.local();
    move_to(state, follower, [] {});
    return follower.gauge.estimate();
  }

 private:
  struct Follower {
    SlideGauge gauge;
    State state;
  };

  // The way there is long, so it is taken once, within the limits.
  Follower at_start(const Tokens& tokens, SlideGauge gauge, Runtime& runtime) const {
    Follower follower{std::move(gauge), layout_.pack(tokens.goal)};
    move_to(layout_.pack(tokens.start), follower,
            [&] { runtime.spend(follower.gauge.take_effort()); });
    return follower;
  }

  template <class AfterPut>
  void move_to(StateView state, Follower& follower, AfterPut after_put) const {
    move_tokens(
        layout_, fields_, follower.state, state,
        [&](Vertex vertex, Colour colour) { follower.gauge.lift(vertex, colour); },
        [&](Vertex vertex, Colour colour) {
          follower.gauge.put(vertex, colour);
          after_put();
        });
  }

  Layout layout_;
  Fields fields_;
  Reservation memory_;
  mutable tbb::enumerable_thread_specific<Follower> followers_;
};

template <class SlideGauge>
HeuristicOffer offer_gauge(const std::string& name, const std::shared_ptr<const Tokens>& tokens,
                           const std::shared_ptr<const Domain>& domain) {
  const auto make_gauge = [tokens](Runtime& runtime) {
    return SlideGauge(std::make_shared<GoalDistances>(*tokens, SlideGauge::kDistances, runtime));
  };
  return {.name = name,
          .build =
              [=](Runtime& runtime) {
                return std::make_shared<GaugeHeuristic<SlideGauge>>(*tokens, domain->layout(),
                                                                    make_gauge(runtime), runtime);
              },
          .build_selector =
              [=](Runtime& runtime) {
                return select_slides(*tokens, domain->layout(),
                                     std::make_unique<SlideGauge>(make_gauge(runtime)), runtime);
              },
          .build_effort = GoalDistances::effort(*tokens, SlideGauge::kDistances)};
}

}  // namespace

std::vector<HeuristicOffer> offer_heuristics(const std::shared_ptr<const Tokens>& tokens,
                                             const std::shared_ptr<const Domain>& domain) {
  const Layout& layout = domain->layout();
  HeuristicOffer misplaced = offer_misplaced(layout, layout.pack(tokens->goal), Zero::is_empty);
  misplaced.build_selector = [tokens, domain](Runtime& runtime) {
    return select_by_misplaced(*tokens, domain->layout(), runtime);
  };
  if (tokens->rule == Tokens::Rule::jump) return {misplaced};
  return {misplaced, offer_gauge<NearestGauge>("nearest", tokens, domain),
          offer_gauge<MatchingGauge>("matching", tokens, domain)};
}

}  // namespace geodesic
