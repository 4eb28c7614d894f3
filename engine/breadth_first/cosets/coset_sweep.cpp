#include "engine/breadth_first/cosets/coset_sweep.h"

#include <bit>
#include <stdexcept>

#include "engine/breadth_first/cosets/coset_bfs.h"
#include "engine/store/least_states.h"
#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

constexpr const char* kCosetsKind = "cosets";
constexpr std::size_t kSavedBytes = 1 << 20;  // in a block of a file

// Its snapshot is a file of both bitmaps in pieces, each keyed by twice its number plus its age.
class CosetSweep final : public Sweep {
 public:
  CosetSweep(const DerivedGraph& graph, const Ranking& ranking, const SweepPlan& plan,
             Runtime& runtime, Cost& cost)
      : ranking_(ranking),
        runtime_(runtime),
        cost_(cost),
        bfs_(graph, plan.saved != nullptr ? std::nullopt : std::optional(ranking.rank(plan.origin)),
             plan.direction, runtime) {
    if (plan.saved == nullptr) return;
    check_saved(plan.saved->kind == kCosetsKind && plan.saved->files.size() == 1);
    const WorkFile& file = *plan.saved->files.front();
    check_saved(file.blocks().size() == pieces());
    runtime.parallel_for(pieces(), [&](std::size_t key, int) {
      runtime.poll();
      check_saved(file.blocks()[key].key == key && file.blocks()[key].bytes == piece(key).size());
      file.read(file.blocks()[key], piece(key));
    });
    bfs_.resume();
  }

  std::uint64_t advance() override { return bfs_.advance(cost_); }

  std::vector<State> least_in_front(std::size_t count, const Test& test) const override {
    return least(count, test, nullptr);
  }

  std::optional<State> meeting_with(const Sweep& other) const override {
    const std::vector<State> shared =
        least(1, nullptr, &static_cast<const CosetSweep&>(other).bfs_);
    return shared.empty() ? std::nullopt : std::optional(shared.front());
  }

  bool has_history() const override { return false; }
  State least_in_layer(std::uint64_t, std::vector<State>) const override {
    throw std::logic_error("a sweep of cosets keeps no layers");
  }

  std::optional<Snapshot> save(WorkFolder& folder) override {
    const std::unique_ptr<WorkFileWriter> writer = folder.new_file();
    runtime_.parallel_for(pieces(), [&](std::size_t key, int) {
      runtime_.poll();
      writer->add(key, piece(key));
    });
    return Snapshot{.kind = kCosetsKind, .files = {writer->finish()}};
  }

  std::uint64_t unsaved_bytes() const override { return 2 * bfs_.bitmap(0).size(); }

 private:
  std::size_t pieces() const { return 2 * ((bfs_.bitmap(0).size() - 1) / kSavedBytes + 1); }
  std::span<std::byte> piece(std::size_t key) const {
    const std::span rest = bfs_.bitmap(key % 2).subspan(key / 2 * kSavedBytes);
    return rest.first(std::min(rest.size(), kSavedBytes));
  }

  std::vector<State> least(std::size_t count, const Test& test, const CosetBfs* other) const {
    LeastStatesByThread found(count, runtime_.threads());
    const auto offer = [&](Rank first, Word bits, int thread) {
      for (; bits != 0 && count != 0; bits &= bits - 1) {
        const State state = ranking_.unrank(first + std::countr_zero(bits));
        if (!test || test(state)) found[thread].offer(state);
      }
    };
    bfs_.scan_front(offer, other);
    return found.merged();
  }

  const Ranking& ranking_;
  Runtime& runtime_;
  Cost& cost_;
  CosetBfs bfs_;
};

}  // namespace

std::shared_ptr<const SweepOffer> offer_coset_sweeps(std::shared_ptr<const DerivedGraph> graph,
                                                     std::shared_ptr<const Ranking> ranking) {
  SweepOffer offer{.kind = kCosetsKind,
                   .bytes = static_cast<std::size_t>(CosetBfs::bytes_for(*graph)),
                   .states = static_cast<double>(graph->size()),
                   .make = nullptr,
                   .ranking_for_clusters = ranking};
  offer.make = [graph = std::move(graph), ranking = std::move(ranking)](
                   const Symmetry&, Runtime& runtime, Cluster*) -> SweepMaker {
    return [=, &runtime](const SweepPlan& plan, Cost& cost) {
      return std::make_unique<CosetSweep>(*graph, *ranking, plan, runtime, cost);
    };
  };
  return std::make_shared<SweepOffer>(std::move(offer));
}

}  // namespace geodesic
