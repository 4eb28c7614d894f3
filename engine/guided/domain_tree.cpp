#include "engine/guided/search_tree.h"

#include <absl/container/flat_hash_map.h>

#include <deque>

#include "engine/store/state_map.h"

// During a round the shared table is only read, and each descent notes its own visits apart. They
// are merged when the round ends. So what a descent prunes does not depend on timing.

namespace geodesic {
namespace {

// The lesser mark wins: the smaller depth, then the later pass.
Word mark_of(Estimate depth, Estimate bound) {
  return Word(depth) << 32 | Word(Heuristic::kDeadEnd - bound);
}

// One thread's view of the tree.
class alignas(64) Walker {
 public:
  struct Node {
    StateView state;
    Estimate estimate;
  };

  Walker(const Problem& problem, const Heuristic& heuristic, const StateMap& table,
         Runtime& runtime)
      : problem_(problem),
        heuristic_(heuristic),
        table_(table),
        runtime_(runtime),
        words_(problem.domain->words()),
        visits_memory_(runtime.memory()),
        own_memory_(runtime.memory()),
        children_(words_, [this](StateBatch states) {
          runtime_.poll();
          Siblings& siblings = siblings_[level_];
          siblings.memory.make_room(siblings.states, states.size());
          siblings.states.insert(siblings.states.end(), states.begin(), states.end());
        }) {}

  Descent descend(const Branch& branch, Estimate bound, std::uint64_t allowance) {
    const std::size_t entry_bytes = 2 * sizeof(*own_.begin()) + words_ * sizeof(Word);
    own_memory_.resize(allowance * entry_bytes);
    own_.clear();
    bound_ = bound;
    return DepthFirst(*this, branch, bound, allowance).run();
  }

  // The visits of this round: each a state and its mark.
  std::vector<Word>& visits() { return visits_; }

  Node node(StateView state, StateView) const { return {state, heuristic_.estimate(state)}; }

  static void write(const Node& node, std::span<Word> state) {
    std::ranges::copy(node.state, state.begin());
  }

  bool is_goal(const Node& node) const {
    return node.estimate == 0 && problem_.reaches_goal_at(node.state);
  }

  bool is_duplicate(const Node& node, Estimate depth) {
    const Word mark = mark_of(depth, bound_);
    if (const auto known = table_.find(node.state); known && *known <= mark) return true;
    const auto [entry, is_new] = own_.try_emplace(to_state(node.state), depth);
    if (!is_new && entry->second <= depth) return true;
    entry->second = depth;
    visits_memory_.make_room(visits_, words_ + 1);
    visits_.insert(visits_.end(), node.state.begin(), node.state.end());
    visits_.push_back(mark);
    return false;
  }

  template <class Visit>
  bool any_child(const Node& node, Visit visit) {
    if (level_ == siblings_.size()) siblings_.push_back({{}, Reservation(runtime_.memory())});
    std::vector<Word>& states = siblings_[level_].states;
    states.clear();
    problem_.domain->expand(node.state, Direction::forward, children_);
    children_.flush();

    ++level_;
    bool found = false;
    for (std::size_t at = 0; at < states.size() && !found; at += words_) {
      const StateView child(&states[at], words_);
      found = visit(Node{child, heuristic_.after(node.state, node.estimate, child)});
    }
    --level_;
    return found;
  }

 private:
  struct Siblings {
    std::vector<Word> states;
    Reservation memory;
  };

  const Problem& problem_;
  const Heuristic& heuristic_;
  const StateMap& table_;
  Runtime& runtime_;
  std::size_t words_;

  Estimate bound_ = 0;
  std::vector<Word> visits_;
  Reservation visits_memory_;
  absl::flat_hash_map<State, Estimate> own_;
  Reservation own_memory_;

  std::deque<Siblings> siblings_;  // the children of each node on the stack
  std::size_t level_ = 0;
  Children children_;
};

class DomainTree final : public SearchTree {
 public:
  DomainTree(const Problem& problem, std::shared_ptr<const Heuristic> heuristic, Runtime& runtime)
      : heuristic_(std::move(heuristic)),
        runtime_(runtime),
        words_(problem.domain->words()),
        most_entries_(runtime.memory().available() / 2 / StateMap::most_bytes_per_state(words_)),
        table_(runtime.memory(), words_, runtime.threads()) {
    for (int thread = 0; thread < runtime.threads(); ++thread) {
      walkers_.emplace_back(problem, *heuristic_, table_, runtime);
    }
  }

  Estimate estimate(StateView state) const override { return heuristic_->estimate(state); }

  void search(Round& round, int thread) override {
    // Short descents share what they learn sooner.
    const std::uint64_t allowance = std::min<std::uint64_t>(round.allowance, 1024);
    while (const std::optional<std::size_t> index = round.take())
      round.descents[*index] =
          walkers_[thread].descend(round.branches[*index], round.bound, allowance);
  }

  bool admit(const Branch& branch, Estimate bound) override {
    const Word mark = mark_of(branch.depth, bound);
    if (const auto known = table_.find(branch.state); known && *known <= mark) return false;
    if (has_room_for(1)) table_.offer(branch.state, mark, 0);
    return true;
  }

  void end_round() override {
    std::size_t words = 0;
    for (Walker& walker : walkers_) words += walker.visits().size();
    // A few visits are not worth waking the other threads for.
    const std::size_t parts = words < 4096 ? 1 : walkers_.size();
    if (has_room_for(words / (words_ + 1))) {
      runtime_.parallel_for(parts, [&](std::size_t part, int thread) {
        for (std::size_t index = part; index < walkers_.size(); index += parts) {
          for_each_state(walkers_[index].visits(), words_ + 1, [&](StateView visit) {
            table_.offer(visit.first(words_), visit.back(), thread);
          });
        }
      });
    }
    table_.free_outgrown();
    for (Walker& walker : walkers_) walker.visits().clear();
  }

 private:
  // By a count of entries, which unlike the bytes in use is the same on any number of threads.
  bool has_room_for(std::size_t entries) {
    if (!is_full_ && table_.size() + entries > most_entries_) {
      is_full_ = true;
      runtime_.notice(
          "the table of duplicates is full: idastar goes on and can still find a shortest "
          "solution, but if there is none it may never prove that");
    }
    return !is_full_;
  }

  std::shared_ptr<const Heuristic> heuristic_;
  Runtime& runtime_;
  std::size_t words_;
  std::size_t most_entries_;
  StateMap table_;
  bool is_full_ = false;
  std::deque<Walker> walkers_;
};

}  // namespace

std::unique_ptr<SearchTree> make_domain_tree(const Problem& problem,
                                             std::shared_ptr<const Heuristic> heuristic,
                                             Runtime& runtime) {
  return std::make_unique<DomainTree>(problem, std::move(heuristic), runtime);
}

}  // namespace geodesic
