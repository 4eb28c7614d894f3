#include "puzzles/families/tokens/heuristics/heuristics.h"

#include <absl/container/inlined_vector.h>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <bit>

#include "engine/runtime/runtime.h"
#include "puzzles/families/packed/misplaced.h"
#include "puzzles/families/tokens/heuristics/assignment.h"
#include "puzzles/families/tokens/model/facts.h"
#include "puzzles/families/tokens/model/lattice.h"

namespace geodesic {
namespace {

using DomainPointer = std::shared_ptr<const TokensDomain>;

constexpr std::uint64_t kEffortPerCost = 8;

// An addition or a removal puts one vertex right.
class Differences final : public Heuristic {
 public:
  explicit Differences(const TokensDomain& domain)
      : goal_(domain.pack(domain.tokens().goal)), counted_(domain.words()) {
    for (Vertex vertex = 0; vertex < domain.vertices(); ++vertex) {
      domain.layout().set(counted_, vertex, 1);
    }
  }

  Estimate estimate(StateView state) const override {
    Estimate total = 0;
    for (std::size_t index = 0; index < state.size(); ++index) {
      total += std::popcount((state[index] ^ goal_[index]) & counted_[index]);
    }
    return total;
  }

 private:
  State goal_, counted_;
};

// The places still to fill in the translate of the goal that lacks fewest. Each token votes for the
// shifts that would put a place of its colour under it.
class BestOverlap final : public Heuristic {
 public:
  explicit BestOverlap(DomainPointer domain)
      : domain_(std::move(domain)), goal_(pattern_of(domain_->tokens().goal)) {}

  Estimate estimate(StateView state) const override {
    constexpr int kRow = 1 << 12;  // more than the shifts along one
    const Lattice& lattice = *domain_->tokens().lattice;
    absl::InlinedVector<int, 256> votes;
    domain_->for_each_token(state, [&](Vertex vertex, Colour colour) {
      for (const auto& [place, wanted] : goal_) {
        const LatticeCell shift = lattice.cell(vertex) - lattice.cell(place);
        if (colour == wanted) votes.push_back(shift.y * kRow + shift.x);
      }
    });
    std::ranges::sort(votes);
    std::size_t most = 0;
    for (std::size_t first = 0; first + most < votes.size();) {
      ++(votes[first] == votes[first + most] ? most : first);
    }
    return goal_.size() - most;
  }

 private:
  DomainPointer domain_;
  GoalPattern goal_;
};

// How far a token is from goal places of its colour, by the edges that carry it.
class TrackDistances {
 public:
  enum class To { nearest_goal, each_goal };

  // With `each_goal`, a row has a column for each token. Those beyond the goal places cost nothing.
  TrackDistances(const TokensDomain& domain, To to, Runtime& runtime)
      : teams_(domain.tokens().colours.size() + 1),
        memory_(runtime.memory(), entries(domain, to) * sizeof(std::uint16_t)) {
    const Tokens& tokens = domain.tokens();
    const GoalPattern pieces = pattern_of(tokens.start);
    for (const auto& [vertex, colour] : pieces) ++teams_[colour].tokens;
    for (const auto& [vertex, colour] : pattern_of(tokens.goal)) {
      teams_[colour].goals.push_back(vertex);
    }
    far_ = std::min<std::size_t>(UINT16_MAX, (Heuristic::kDeadEnd >> 3) / (pieces.size() + 1));
    for (Colour colour = 1; colour < teams_.size(); ++colour) {
      Team& team = teams_[colour];
      if (team.goals.empty()) continue;
      team.columns = to == To::each_goal ? team.tokens : 1;
      team.table.resize(team.columns * domain.vertices());
      const std::span<const Vertex> goals(team.goals);
      for (std::size_t column = 0; column < std::min(team.columns, goals.size()); ++column) {
        flood(domain, colour, column, to == To::each_goal ? goals.subspan(column, 1) : goals,
              runtime);
      }
    }
  }

  static std::size_t entries(const TokensDomain& domain, To to) {
    const Tokens& tokens = domain.tokens();
    return domain.vertices() *
           (to == To::each_goal ? pattern_of(tokens.start).size() : tokens.colours.size());
  }

  std::size_t colours() const { return teams_.size(); }
  std::size_t tokens(Colour colour) const { return teams_[colour].tokens; }
  std::size_t goals(Colour colour) const { return teams_[colour].goals.size(); }
  const std::uint16_t* from(Vertex vertex, Colour colour) const {
    return teams_[colour].table.data() + vertex * teams_[colour].columns;
  }

  // Whether a sum of distances, one for each goal place of a colour, must include a missing way.
  bool is_hopeless(Estimate sum, Colour colour) const {
    return sum > static_cast<std::int64_t>(goals(colour)) * teams_[colour].longest;
  }

 private:
  struct Team {
    std::size_t tokens = 0, columns = 0;
    std::vector<Vertex> goals;
    std::vector<std::uint16_t> table;  // far_ where there is no way, or none shorter
    std::uint16_t longest = 0;         // where there is one
  };

  void flood(const TokensDomain& domain, Colour colour, std::size_t column,
             std::span<const Vertex> goals, Runtime& runtime) {
    Team& team = teams_[colour];
    const auto distance = [&](Vertex vertex) -> std::uint16_t& {
      return team.table[vertex * team.columns + column];
    };
    for (Vertex vertex = 0; vertex < domain.vertices(); ++vertex) distance(vertex) = far_;
    for (const Vertex goal : goals) distance(goal) = 0;
    std::vector<Vertex> queue(goals.begin(), goals.end());
    for (std::size_t at = 0; at < queue.size(); ++at) {
      const std::uint16_t next = distance(queue[at]) + 1;
      for (const auto& track : domain.tracks(queue[at], Direction::backward)) {
        if (distance(track.to) != far_ || !track.kind->admits(colour)) continue;
        team.longest = std::max(team.longest, next);
        distance(track.to) = next;
        if (next < far_) queue.push_back(track.to);
      }
    }
    runtime.spend(domain.tokens().graph->edges());
    runtime.poll();
  }

  std::vector<Team> teams_;  // by colour
  Reservation memory_;
  std::uint16_t far_;
};

// For each colour, the least distances to a goal place of as many tokens as there are places.
class Nearest final : public Heuristic {
 public:
  Nearest(DomainPointer domain, Runtime& runtime)
      : domain_(std::move(domain)),
        distances_(*domain_, TrackDistances::To::nearest_goal, runtime) {}

  Estimate estimate(StateView state) const override {
    absl::InlinedVector<std::pair<Colour, Estimate>, 64> tokens;
    domain_->for_each_token(state, [&](Vertex vertex, Colour colour) {
      if (distances_.goals(colour) > 0)
        tokens.emplace_back(colour, *distances_.from(vertex, colour));
    });
    std::ranges::sort(tokens);
    Estimate total = 0;
    for (std::size_t first = 0; first < tokens.size();
         first += distances_.tokens(tokens[first].first)) {
      const Colour colour = tokens[first].first;
      Estimate sum = 0;
      for (std::size_t at = 0; at < distances_.goals(colour); ++at)
        sum += tokens[first + at].second;
      if (distances_.is_hopeless(sum, colour)) return kDeadEnd;
      total += sum;
    }
    return total;
  }

 private:
  DomainPointer domain_;
  TrackDistances distances_;
};

// The cheapest way to give each goal place a token of its own. Each thread carries its assignments
// from one state to the next, which is mostly a near one.
class Matching final : public Heuristic {
 public:
  Matching(DomainPointer domain, Runtime& runtime)
      : domain_(std::move(domain)),
        distances_(*domain_, TrackDistances::To::each_goal, runtime),
        followers_(at_start(runtime)) {}

  Estimate estimate(StateView state) const override {
    Follower& follower = followers_.local();
    move_to(state, follower, nullptr);
    Estimate total = 0;
    for (Colour colour = 1; colour < distances_.colours(); ++colour) {
      const Estimate cost = follower.assignments[colour].cost();
      if (distances_.is_hopeless(cost, colour)) return kDeadEnd;
      total += cost;
    }
    return total;
  }

 private:
  struct Follower {
    std::vector<Assignment> assignments;  // by colour
    State state;
  };

  Follower at_start(Runtime& runtime) const {
    Follower follower{{}, State(domain_->words())};
    for (Colour colour = 0; colour < distances_.colours(); ++colour) {
      follower.assignments.emplace_back(distances_.tokens(colour));
    }
    move_to(domain_->pack(domain_->tokens().start), follower, &runtime);
    return follower;
  }

  void move_to(StateView state, Follower& follower, Runtime* runtime) const {
    const std::vector<std::size_t> changed = domain_->fields().differences(follower.state, state);
    for (const Vertex vertex : changed) {
      const Colour colour = domain_->layout().get(follower.state, vertex);
      if (distances_.goals(colour) == 0) continue;
      follower.assignments[colour].remove(distances_.from(vertex, colour));
    }
    for (const Vertex vertex : changed) {
      const Colour colour = domain_->layout().get(state, vertex);
      if (distances_.goals(colour) == 0) continue;
      Assignment& assignment = follower.assignments[colour];
      assignment.add(distances_.from(vertex, colour));
      if (runtime != nullptr) runtime->spend(assignment.take_effort());
    }
    std::ranges::copy(state, follower.state.begin());
  }

  DomainPointer domain_;
  TrackDistances distances_;
  mutable tbb::enumerable_thread_specific<Follower> followers_;
};

HeuristicOffer offer_misplaced(const DomainPointer& domain) {
  const Tokens& tokens = domain->tokens();
  if (tokens.anywhere) {
    return {"misplaced", [domain](Runtime&) { return std::make_shared<BestOverlap>(domain); }};
  }
  if (tokens.rule == Tokens::Movement::add_remove && !tokens.partial) {
    return {"misplaced", [domain](Runtime&) { return std::make_shared<Differences>(*domain); }};
  }
  State goal = domain->pack(tokens.goal);
  domain->set_count(goal, tokens.threshold);  // all zeros, which are not counted
  return geodesic::offer_misplaced(domain->layout(), goal, Zero::is_empty);
}

template <class Kind>
HeuristicOffer offer(const char* name, const DomainPointer& domain, TrackDistances::To to) {
  return {.name = name,
          .build = [domain](Runtime& runtime) { return std::make_shared<Kind>(domain, runtime); },
          .build_effort = kEffortPerCost * TrackDistances::entries(*domain, to)};
}

}  // namespace

std::vector<HeuristicOffer> offer_heuristics(const DomainPointer& domain) {
  if (domain->tokens().is_plain()) return offer_plain_heuristics(domain);
  if (!domain->follows_tracks()) return {offer_misplaced(domain)};
  return {offer_misplaced(domain),
          offer<Nearest>("nearest", domain, TrackDistances::To::nearest_goal),
          offer<Matching>("matching", domain, TrackDistances::To::each_goal)};
}

}  // namespace geodesic
