#include <absl/strings/str_cat.h>

#include <algorithm>

#include "engine/cluster/first_rank.h"
#include "engine/guided/deepening.h"
#include "engine/guided/guided.h"
#include "engine/patterns/pattern_tables.h"

namespace geodesic {
namespace {

// A child takes about a quarter of this. Tables serve later runs too, so they are bought early.
constexpr std::uint64_t kEffortEarnedPerNode = 72;

std::unique_ptr<SearchTree> tree_of(const Problem& problem, const HeuristicOffer* offer,
                                    Runtime& runtime) {
  if (offer == nullptr) return make_domain_tree(problem, std::make_shared<NoEstimate>(), runtime);
  if (offer->build_tree) return offer->build_tree(runtime);
  return make_domain_tree(problem, offer->build(runtime), runtime);
}

// The offers from the cheapest to the best, each until the work without a better one has earned it.
class Ladder {
 public:
  Ladder(const Problem& problem, Cluster* cluster, Runtime& runtime, Outcome& outcome)
      : problem_(problem),
        offers_(problem.heuristics),
        cluster_(cluster),
        runtime_(runtime),
        outcome_(outcome),
        cache_(runtime.table_cache() != nullptr && offers_.back().build_tree
                   ? *runtime.table_cache()
                   : no_cache_) {}

  void climb() {
    for (std::size_t current = 0;;) {
      const auto [next, effort] = cheapest_after(current);
      const bool is_last = next == current;
      if ((is_last || effort > kSlightEffort) && search(current, is_last ? UINT64_MAX : effort))
        return;
      if (std::exchange(tree_, nullptr) && effort > kSlightEffort)
        tell(next, current, " is too slow here");
      if (cache_.effort_to_get(offers_[next]) > kSlightEffort) cache_.effort_without_tables = 0;
      if (make_tree(next)) {
        current = next;
      } else {
        tell(current, next, " needs more memory");
        offers_ = offers_.first(next);
      }
    }
  }

 private:
  // The next offer to earn, and its cost from now on. One is passed over for a better that costs
  // little more.
  std::pair<std::size_t, std::uint64_t> cheapest_after(std::size_t current) const {
    Parcel efforts;
    for (const HeuristicOffer& offer : offers_) {
      const std::uint64_t effort = cache_.effort_to_get(offer);
      efforts.push_back(effort - std::min(effort, cache_.effort_without_tables));
    }
    if (cluster_ != nullptr) efforts = cluster_->share(efforts).front();
    std::pair cheapest(current, UINT64_MAX);
    for (std::size_t at = current + 1; at < offers_.size(); ++at) {
      if (efforts[at] / 4 <= cheapest.second) cheapest = {at, efforts[at]};
    }
    return cheapest;
  }

  bool make_tree(std::size_t offer) {
    const auto limit = limit_met_by([&] { tree_ = tree_of(problem_, &offers_[offer], runtime_); });
    if (limit && limit != Limit::memory) throw LimitReached(*limit);
    if (cluster_ != nullptr && cluster_->any(limit.has_value())) tree_ = nullptr;
    return tree_ != nullptr;
  }

  bool search(std::size_t offer, std::uint64_t most_effort) {
    if (!tree_) tree_ = tree_of(problem_, &offers_[offer], runtime_);
    const Deepening how{.most_generated = most_effort / kEffortEarnedPerNode,
                        .wants_first = offers_[offer].build_tree != nullptr,
                        .cluster = cluster_};
    const std::uint64_t before = outcome_.cost.generated;
    const bool has_ended = deepen(*tree_, problem_.start, how, runtime_, outcome_);
    cache_.effort_without_tables += (outcome_.cost.generated - before) * kEffortEarnedPerNode;
    return has_ended;
  }

  void tell(std::size_t chosen, std::size_t other, const char* why) {
    runtime_.notice(
        absl::StrCat("heuristic ", offers_[chosen].name, ": ", offers_[other].name, why));
  }

  const Problem& problem_;
  std::span<const HeuristicOffer> offers_;
  Cluster* cluster_;
  Runtime& runtime_;
  Outcome& outcome_;
  TableCache no_cache_;
  TableCache& cache_;
  std::unique_ptr<SearchTree> tree_;
};

}  // namespace

void idastar(const Problem& problem, const Request& request, Runtime& runtime, Outcome& outcome) {
  const HeuristicOffer* offer = choose_heuristic(problem, request);
  const auto search = [&](Cluster* cluster) {
    if (request.heuristic == "auto" && offer != nullptr)
      return Ladder(problem, cluster, runtime, outcome).climb();
    deepen(*tree_of(problem, offer, runtime), problem.start, {.cluster = cluster}, runtime,
           outcome);
  };
  if (request.cluster == nullptr || (offer != nullptr && offer->build_tree))
    return search(request.cluster);
  runtime.notice("idastar keeps a table of duplicates here, so the first rank runs it alone");
  outcome = on_first_rank(*request.cluster, [&] { return search(nullptr), outcome; });
}

}  // namespace geodesic
