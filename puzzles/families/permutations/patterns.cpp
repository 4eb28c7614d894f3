#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>

#include "engine/breadth_first/cosets/coset_bfs.h"
#include "engine/guided/interleaved_tree.h"
#include "engine/guided/move_automaton.h"
#include "engine/patterns/pattern_tables.h"
#include "puzzles/families/permutations/shapes.h"

namespace geodesic {
namespace {

constexpr std::size_t kMostPatterns = 6;
constexpr std::size_t kMostDigits = 16;  // of a rank, of up to 2^32

using SharedDomain = std::shared_ptr<const TurnsDomain>;
using Kept = std::vector<bool>;  // by the pieces' places at the goal

Shapes shapes_of(const TurnsDomain& domain, const Kept& kept) {
  return {domain, domain.puzzle().goal, kept, /*heeds_forbidden=*/false};
}

// Runs of pieces, orbit by orbit. The last run is filled up with the pieces before it.
std::vector<Kept> choose_patterns(const TurnsDomain& domain, double most_states) {
  std::vector<std::uint16_t> order;
  for (const auto& orbit : domain.orbits()) order.insert(order.end(), orbit.begin(), orbit.end());
  const auto add = [&](Kept& kept, std::size_t at) {
    kept[order[at]] = true;
    const Shapes::Size size = shapes_of(domain, kept).size();
    kept[order[at]] =
        size.states <= most_states &&
        size.shapes * domain.turns().size() <= std::min(most_states / 16, ShapeRanking::kMostEdges);
    return static_cast<bool>(kept[order[at]]);
  };
  std::vector<Kept> patterns;
  for (std::size_t next = 0; next < order.size() && patterns.size() < kMostPatterns;) {
    Kept kept(order.size());
    std::size_t first = next;
    while (next < order.size() && add(kept, next)) ++next;
    if (next == first) {
      ++next;
      continue;
    }
    while (next == order.size() && first > 0 && add(kept, first - 1)) --first;
    patterns.push_back(std::move(kept));
  }
  return patterns;
}

std::string identity_of(const TurnsDomain& domain, const Kept& kept) {
  const Permutations& puzzle = domain.puzzle();
  std::string text = "permutations by shapes, goal";
  for (std::size_t place = 0; place < kept.size(); ++place) {
    const auto [value, orientation] = puzzle.goal[place];
    absl::StrAppend(&text, kept[place] ? " +" : " -", value,
                    puzzle.is_unoriented[value] ? "?" : ":", orientation, "/",
                    puzzle.orientations[place]);
  }
  for (const Turn& turn : domain.forward_turns()) {
    absl::StrAppend(&text, ", move ", absl::StrJoin(turn.sources, " "), " twists ",
                    absl::StrJoin(turn.twists, " "));
  }
  return text;
}

// The largest distance of any pattern.
class PatternHeuristic final : public Heuristic {
 public:
  PatternHeuristic(SharedDomain domain, const std::vector<Kept>& patterns, Runtime& runtime)
      : domain_(std::move(domain)), memory_(runtime.memory()) {
    TableCache own;
    TableCache& cache = runtime.table_cache() != nullptr ? *runtime.table_cache() : own;
    std::vector<Pattern> recipes;
    for (const Kept& kept : patterns) {
      const std::string identity = identity_of(*domain_, kept);
      const auto ranking = cache.index<ShapeRanking>(identity, [&] {
        auto made = ShapeRanking::of(domain_, shapes_of(*domain_, kept), runtime);
        if (made) memory_.resize(memory_.bytes() + made->bytes());
        return made;
      });
      if (!ranking || ranking->graph()->tables().size() > kMostDigits) continue;
      rankings_.push_back(ranking);
      const auto fill = [&, ranking](std::span<std::byte> table, Runtime& builder) {
        fill_distances(*ranking->graph(), ranking->rank(domain_->puzzle().goal), table, builder);
      };
      recipes.push_back({identity, ranking->size(), Pattern::Entry::byte, nullptr, fill});
    }
    tables_.emplace(recipes, runtime);
  }

  std::span<const std::shared_ptr<const ShapeRanking>> rankings() const { return rankings_; }
  const std::uint8_t* table(std::size_t pattern) const {
    return tables_->entries<std::uint8_t>(pattern);
  }

  Estimate estimate(StateView state) const override {
    const Permutations::Position position = domain_->unpack(state);
    std::uint8_t most = 0;
    for (std::size_t pattern = 0; pattern < rankings_.size(); ++pattern) {
      const Rank rank = rankings_[pattern]->rank(position);
      if (rank == rankings_[pattern]->size()) return kDeadEnd;
      most = std::max(most, table(pattern)[rank]);
    }
    return most == kUnreachable<std::uint8_t> ? kDeadEnd : most;
  }

 private:
  SharedDomain domain_;
  Reservation memory_;
  std::vector<std::shared_ptr<const ShapeRanking>> rankings_;
  std::optional<PatternTables> tables_;
};

// Sequences with the effect of an earlier one, such as a second turn of one face, or two moves that
// commute in the other order.
MoveAutomaton redundant_turns(const TurnsDomain& domain) {
  constexpr std::size_t kMostTried = 20'000;
  const std::span<const Turn> turns = domain.forward_turns();
  using Effect = std::pair<GroupElement, GroupElement>;
  const Turn none = Turn::none(domain.puzzle().places());
  std::set<Effect> seen{{none.sources, none.twists}};
  std::vector<MoveAutomaton::Sequence> redundant;
  std::map<MoveAutomaton::Sequence, Turn> layer{{{}, none}};
  while (!layer.empty() && layer.size() * turns.size() <= kMostTried) {
    const auto shorter = std::exchange(layer, {});
    for (const auto& [before, effect] : shorter) {
      MoveAutomaton::Sequence moves = before;
      for (moves.push_back(0); moves.back() < turns.size(); ++moves.back()) {
        if (!shorter.contains({moves.begin() + 1, moves.end()})) continue;
        Turn next = domain.puzzle().then(effect, turns[moves.back()]);
        if (seen.emplace(next.sources, next.twists).second) {
          layer.emplace(moves, std::move(next));
        } else {
          redundant.push_back(moves);
        }
      }
    }
  }
  return {turns.size(), redundant};
}

// The moves of IDA*, for a goal that is known to be in reach.
class PatternTurns {
 public:
  using Codes = std::array<std::uint16_t, Permutations::kMostPlaces>;
  struct Node {
    std::array<std::array<std::uint32_t, kMostDigits>, kMostPatterns> digits;
    Estimate estimate;
    MoveAutomaton::Place place;
    Codes codes;
  };
  struct Step {
    std::uint32_t turn;
    std::array<const std::uint8_t*, kMostPatterns> entries;
  };

  PatternTurns(SharedDomain domain, std::shared_ptr<const PatternHeuristic> heuristic)
      : domain_(std::move(domain)),
        heuristic_(std::move(heuristic)),
        automaton_(redundant_turns(*domain_)),
        goal_(codes_of(domain_->pack(domain_->puzzle().goal))) {
    for (const auto& ranking : heuristic_->rankings())
      patterns_.emplace_back(ranking->graph().get(), heuristic_->table(patterns_.size()));
  }

  std::size_t most_steps() const { return domain_->forward_turns().size(); }
  bool is_goal(const Node& node) const {
    return node.estimate == 0 && std::equal(&goal_[0], &goal_[0] + places(), node.codes.begin());
  }

  Node node(StateView state) const {
    Node node{{}, heuristic_->estimate(state), MoveAutomaton::kStart, codes_of(state)};
    for (std::size_t at = 0; at < patterns_.size(); ++at) {
      const DerivedGraph& graph = *patterns_[at].first;
      graph.split(heuristic_->rankings()[at]->rank(state),
                  std::span(node.digits[at]).first(graph.tables().size()));
    }
    return node;
  }

  void recall(Node& node, const Branch& branch) const {
    for (Estimate back = std::min<Estimate>(branch.depth, automaton_.memory()); back > 0; --back) {
      const Codes before = codes_of(branch.ancestor(back));
      const Codes after = codes_of(back > 1 ? branch.ancestor(back - 1) : branch.state);
      for (std::size_t turn = 0; turn < most_steps(); ++turn) {
        Codes next = before;
        domain_->apply(turn, before.data(), [&](std::size_t to, auto code) { next[to] = code; });
        if (next != after) continue;
        node.place = automaton_.after(node.place, turn);
        break;
      }
    }
  }

  void write(const Node& node, std::span<Word> state) const {
    for (std::size_t place = 0; place < places(); ++place)
      domain_->layout().set(state, place, node.codes[place]);
  }

  Step* list(const Node& node, Step* const first) const {
    Step* end = first;
    for (std::uint32_t turn = 0; turn < most_steps(); ++turn) {
      end->turn = turn;
      end += automaton_.after(node.place, turn) == MoveAutomaton::kRedundant ? 0 : 1;
    }
    for (std::size_t at = 0; at < patterns_.size(); ++at) {
      const auto [graph, table] = patterns_[at];
      const std::span digits = std::span(node.digits[at]).first(graph->tables().size());
      for (Step& step : std::span(first, end))
        __builtin_prefetch(step.entries[at] = table + graph->after(digits, step.turn).first);
    }
    return end;
  }

  Estimate estimate(const Node& /*node*/, const Step& step) const {
    std::uint8_t most = 0;
    for (std::size_t at = 0; at < patterns_.size(); ++at) most = std::max(most, *step.entries[at]);
    return most;
  }

  void make(const Node& node, const Step& step, Node& child) const {
    child.estimate = estimate(node, step);
    child.place = automaton_.after(node.place, step.turn);
    std::copy_n(node.codes.begin(), places(), child.codes.begin());
    domain_->apply(step.turn, node.codes.data(),
                   [&](std::size_t to, std::uint16_t code) { child.codes[to] = code; });
    for (std::size_t at = 0; at < patterns_.size(); ++at) {
      DigitTable::Entry entry{0, step.turn};
      for (std::size_t digit = 0; const DigitTable& table : patterns_[at].first->tables()) {
        entry = table.at(entry.carry, node.digits[at][digit]);
        child.digits[at][digit++] = entry.digit;
      }
    }
  }

 private:
  std::size_t places() const { return domain_->puzzle().places(); }
  Codes codes_of(StateView state) const {
    Codes codes{};
    for (std::size_t at = 0; at < places(); ++at) codes[at] = domain_->layout().get(state, at);
    return codes;
  }

  SharedDomain domain_;
  std::shared_ptr<const PatternHeuristic> heuristic_;
  MoveAutomaton automaton_;
  Codes goal_;
  std::vector<std::pair<const DerivedGraph*, const std::uint8_t*>> patterns_;
};

}  // namespace

std::vector<HeuristicOffer> offer_patterns(const SharedDomain& domain) {
  // In a smaller space, or one with few moves, paths meet again too often for a tree.
  const bool is_like_a_tree = domain->is_group() && domain->is_goal_in_group() &&
                              domain->state_bound() > 1e10 && domain->forward_turns().size() >= 6;
  std::vector<HeuristicOffer> offers;
  std::vector<Kept> last;
  for (const auto& [name, most_states] :
       {std::pair("small-patterns", 3e4), {"patterns", 6e6}, {"large-patterns", 3e8}}) {
    // A table of much of the space costs more than a search of it.
    if (offers.size() > 1 && most_states > domain->state_bound() / 30) break;
    const std::vector<Kept> patterns = choose_patterns(*domain, most_states);
    if (!offers.empty() && patterns == last) continue;
    const auto build = [=](Runtime& runtime) {
      return std::make_shared<const PatternHeuristic>(domain, patterns, runtime);
    };
    HeuristicOffer offer{.name = name, .build = build};
    for (const Kept& kept : last = patterns) {
      const Shapes::Size size = shapes_of(*domain, kept).size();
      offer.tables.push_back(identity_of(*domain, kept));
      offer.bytes += static_cast<std::size_t>(size.states);
      offer.build_effort += 10 * size.states + 400 * size.shapes * domain->turns().size();
    }
    offer.is_likely_needed = is_like_a_tree;
    if (is_like_a_tree) {
      offer.build_tree = [=](Runtime& runtime) {
        return std::make_unique<InterleavedTree<PatternTurns>>(
            PatternTurns(domain, build(runtime)));
      };
    }
    offers.push_back(std::move(offer));
  }
  return offers;
}

}  // namespace geodesic
