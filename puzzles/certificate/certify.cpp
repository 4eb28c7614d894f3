#include "puzzles/certificate/certify.h"

#include <absl/container/flat_hash_set.h>
#include <absl/strings/str_cat.h>
#include <nlohmann/json.hpp>

#include <deque>

#include "engine/breadth_first/hashed/hashed_sweep.h"
#include "engine/group/stabilizer_chain.h"
#include "engine/model/errors.h"
#include "puzzles/certificate/check/facelets.h"
#include "puzzles/families/hanoi/hanoi.h"
#include "puzzles/families/permutations/domain.h"
#include "puzzles/families/tiles/tiles.h"
#include "puzzles/families/tokens/model/facts.h"
#include "puzzles/families/tokens/proof/proofs.h"
#include "puzzles/families/tokens/puzzle.h"
#include "puzzles/families/tokens/reduce/reduce.h"
#include "puzzles/graph/independence.h"

namespace geodesic {
namespace {

constexpr std::size_t kMostStepBytes = 200 << 20;
constexpr std::size_t kFewPositions = 2000;

// Proposes steps, and keeps those that the checker takes. Each function that proposes the last step
// returns whether the proof is whole.
class Certifier {
 public:
  Certifier(Claim claim, const std::string& identity, Runtime& runtime)
      : claim_(std::move(claim)),
        runtime_(runtime),
        seal_(add_to_seal(kFirstSeal, identity)),
        text_(absl::StrCat(kCertificateHeading, "\npuzzle ", absl::Hex(seal_), "\n")) {}

  std::optional<std::string> run() {
    const bool is_plain = claim_.tokens && claim_.tokens->is_plain();
    if (is_plain ? by_reductions()
                 : by_parity() || by_group() || by_one_size() || by_listing(kMostCertified))
      return absl::StrCat(text_, "end ", absl::Hex(seal_), "\n");
    return std::nullopt;
  }

 private:
  using Json = nlohmann::json;

  // Returns whether the checker takes it.
  bool propose(const Json& step) {
    const std::string line = step.dump();
    try {
      insist(line.size() <= kMostStepBytes, "");
      is_shown_ = claim_.follow(step);
    } catch (const Refusal&) {
      return false;
    }
    seal_ = add_to_seal(seal_, line);
    absl::StrAppend(&text_, line, "\n");
    return true;
  }

  Json names_of(const std::vector<Vertex>& vertices) const {
    Json names = Json::array();
    for (const Vertex vertex : vertices) names.push_back(claim_.tokens->graph->names()[vertex]);
    return names;
  }

  // The engine tells far sooner than a referee.
  bool reaches_at_most(std::size_t most) const {
    const Problem problem =
        claim_.tokens ? make_puzzle(*claim_.tokens)->problem() : claim_.puzzle->problem();
    std::atomic<std::size_t> children = 0;
    const auto is_within = [&](StateView, std::uint64_t, int) { return ++children <= 100 * most; };
    Cost cost;
    Layers layers = traverse(*problem.domain, {only(problem.start), Direction::forward, is_within},
                             runtime_, cost);
    std::size_t states = 1;
    try {
      while (states <= most && layers.advance()) states += layers.size;
    } catch (const InputError&) {
      return false;  // coins have left the part of an unbounded lattice that a search keeps
    }
    return states <= most && children <= 100 * most;
  }

  std::optional<Json> closed_set(const Claim& claim) const {
    Json step{{"step", "closed"}, {"positions", Json::array()}};
    absl::flat_hash_set<std::string> met;
    std::deque<std::unique_ptr<Referee>> waiting;
    Reservation memory(runtime_.memory());
    std::size_t bytes = 0;
    bool has_goal = false;
    const auto meet = [&](const Referee& referee) {
      const auto [position, is_new] = met.insert(referee.position());
      if (!is_new) return;
      has_goal |= referee.at_goal();
      step["positions"].push_back(*position);
      bytes += position->size();
      waiting.push_back(referee.copy());
    };
    for (meet(*claim.referee()); !waiting.empty(); waiting.pop_front()) {
      runtime_.poll();
      memory.resize(8 * bytes + 400 * met.size() + 2000 * waiting.size());
      if (has_goal || met.size() > kMostCertified || bytes > kMostStepBytes) return std::nullopt;
      waiting.front()->for_each_next(meet);
    }
    return step;
  }

  bool by_listing(std::size_t most) {
    const std::optional<Json> step = reaches_at_most(most) ? closed_set(claim_) : std::nullopt;
    return step && propose(*step);
  }

  bool by_one_size() {
    const auto* const hanoi = std::any_cast<Hanoi>(&claim_.model);
    if (hanoi == nullptr) return false;
    // Sizes that start and end alike fare alike.
    std::vector<std::vector<std::uint32_t>> ends(hanoi->sizes);
    for (const Hanoi::Stacks* stacks : {&hanoi->start, &hanoi->goals.front()}) {
      for (Peg peg = 0; peg < stacks->size(); ++peg) {
        for (const Hanoi::Disk disk : (*stacks)[peg])
          ends[disk.size].insert(ends[disk.size].end(), {peg, disk.colour, disk.face});
      }
    }
    std::set<std::vector<std::uint32_t>> tried;
    for (std::uint32_t size = 0; size < hanoi->sizes; ++size) {
      if (!tried.insert(ends[size]).second) continue;
      const Json step{{"step", "size"}, {"size", size + 1}};
      Claim alone = claim_;
      alone.follow(step);
      if (const std::optional<Json> last = closed_set(alone))
        return propose(step) && propose(*last);
    }
    return false;
  }

  bool by_parity() {
    if (const auto* const tiles = std::any_cast<Tiles>(&claim_.model)) {
      std::array<std::vector<std::string>, 2> sides;
      for (Cell cell = 0; cell < tiles->cells(); ++cell)
        sides[(cell / tiles->columns + cell % tiles->columns) % 2].push_back(tiles->name_of(cell));
      return propose({{"step", "parity"}, {"sides", sides}});
    }
    std::array<std::vector<Vertex>, 2> sides;
    return claim_.tokens && !claim_.tokens->lattice && disprove_by_parity(*claim_.tokens, &sides) &&
           propose({{"step", "parity"},
                    {"sides", Json::array({names_of(sides[0]), names_of(sides[1])})}});
  }

  bool by_group() {
    const auto* const puzzle = std::any_cast<Permutations>(&claim_.model);
    if (puzzle == nullptr) return false;
    const TurnsDomain domain(*puzzle);
    Json step{{"step", "group"}, {"elements", Json::array()}};
    std::vector<std::size_t> places;
    std::set<std::uint16_t> values;
    for (const std::vector<std::uint16_t>& orbit : domain.orbits()) {
      step["places"] = orbit;
      if (propose(step)) return true;  // as its pieces differ from the goal's
      std::set<std::uint16_t> more = values;
      std::set<bool> kinds;
      for (const std::uint16_t place : orbit) {
        more.insert(puzzle->start[place].value);
        kinds.insert(puzzle->orientations[place] > 1 &&
                     puzzle->is_unoriented[puzzle->start[place].value]);
      }
      if (more.size() < values.size() + orbit.size() || kinds.size() > 1) continue;
      values = std::move(more);
      places.insert(places.end(), orbit.begin(), orbit.end());
    }
    const Facelets facelets(*puzzle, places);
    std::vector<GroupElement> moves;
    moves.reserve(puzzle->moves.size());
    for (const Turn& move : puzzle->moves) moves.push_back(facelets.of(move));
    const auto group = StabilizerChain::of(moves, facelets.size(), 2'000'000'000);
    if (!group || domain.is_goal_in_group()) return false;
    step["places"] = places;
    for (const StabilizerChain::Level& level : group->levels()) {
      for (const GroupElement& element : std::span(level.representatives).subspan(1))
        step["elements"].push_back(element);
    }
    return propose(step);
  }

  bool reduce_fully() {
    constexpr int kMostRounds = 200;
    for (int round = 0; round < kMostRounds && !is_shown_; ++round) {
      runtime_.poll();
      if (!drop_twins() && !on_either_end([&] { return confine(); }) && !take_part()) break;
    }
    return is_shown_;
  }

  // The cheapest first.
  bool by_reductions() {
    return reduce_fully() || on_either_end([&] { return by_crossing(30'000'000); }) ||
           by_counts() || (drop_unusable() && reduce_fully()) ||
           on_either_end([&] { return by_listing(kFewPositions); }) ||
           on_either_end([&] { return by_crossing(4'000'000'000); }) ||
           on_either_end([&] { return by_listing(kMostCertified); });
  }

  Json room_without(const std::vector<bool>& removed) const {
    BoundEvidence evidence;
    independence_bound(*claim_.tokens->graph, removed, runtime_, &evidence);
    const auto lists = [&](const std::vector<std::vector<Vertex>>& parts) {
      Json all = Json::array();
      for (const std::vector<Vertex>& part : parts) all.push_back(names_of(part));
      return all;
    };
    return {{"shrinks", lists(evidence.shrinks)},
            {"cliques", lists(evidence.cliques)},
            {"cycles", lists(evidence.cycles)}};
  }

  bool by_counts() {
    const Tokens& tokens = *claim_.tokens;
    if (!try_counting(tokens, runtime_)) return false;
    Json step{{"step", "counts"}};
    for (unsigned classes = 1; classes < 16; ++classes) {
      std::vector<bool> is_outside(tokens.start.size());
      for (Vertex vertex = 0; vertex < is_outside.size(); ++vertex) {
        const unsigned own =
            std::min(tokens.start[vertex], 1U) + 2 * std::min(tokens.goal[vertex], 1U);
        is_outside[vertex] = (classes >> own & 1) == 0;
      }
      step["rooms"].push_back(room_without(is_outside));
    }
    return propose(step);
  }

  bool drop_unusable() {
    std::vector<Vertex> found;
    if (!try_unusable_vertices(*claim_.tokens, runtime_, &found)) return false;
    for (const Json& name : names_of(found)) {
      const Graph& graph = *claim_.tokens->graph;
      const Vertex vertex = graph.names().find(name.get<std::string>()).value();
      std::vector<bool> is_near(graph.vertices());
      is_near[vertex] = true;
      for (const Vertex other : graph.neighbours(vertex)) is_near[other] = true;
      if (!is_shown_)
        propose({{"step", "unusable"}, {"vertex", name}, {"room", room_without(is_near)}});
    }
    return true;
  }

  bool on_either_end(absl::FunctionRef<bool()> attempt) {
    if (attempt()) return true;
    const std::pair before(text_.size(), seal_);
    if (propose({{"step", "reverse"}}) && attempt()) return true;
    propose({{"step", "reverse"}});
    text_.resize(before.first);
    seal_ = before.second;
    return false;
  }

  // The reductions return whether they have gained anything.

  bool drop_twins() {
    const Tokens& tokens = *claim_.tokens;
    const auto is_used = [&](Vertex vertex) {
      return tokens.start[vertex] + tokens.goal[vertex] != 0;
    };
    Json pairs = Json::array();
    for (const std::vector<Vertex>& twins : twin_classes(*tokens.graph).members()) {
      const Vertex kept = std::ranges::max(twins, {}, is_used);
      for (const Vertex twin : twins) {
        if (twin != kept && !is_used(twin)) pairs.push_back(names_of({kept, twin}));
      }
    }
    return !pairs.empty() && propose({{"step", "twins"}, {"twins", pairs}});
  }

  // Frozen tokens are cages of one vertex. The others may have a clique each.
  bool confine() {
    const Tokens tokens = *claim_.tokens;
    Json cages = Json::array();
    std::vector<bool> is_near(tokens.start.size());
    for (const Vertex token : frozen_tokens(*tokens.graph, tokens.start)) {
      cages.push_back(names_of({token}));
      is_near[token] = true;
      for (const Vertex other : tokens.graph->neighbours(token)) is_near[other] = true;
    }
    Tokens rest = without(tokens, is_near, runtime_);
    rest.goal = rest.start;
    if (const auto cliques = token_cliques(rest)) {
      const std::vector<bool> is_out = out_of_reach(*rest.graph, rest.start, *cliques);
      for (const std::vector<Vertex>& clique : *cliques) {
        Json& cage = cages.emplace_back(Json::array());
        for (const Vertex vertex : clique) {
          if (!is_out[vertex]) cage.push_back(rest.graph->names()[vertex]);
        }
      }
    }
    const std::pair before(text_.size(), seal_);
    if (cages.empty() || !propose({{"step", "cages"}, {"cages", cages}})) return false;
    if (is_shown_ || claim_.tokens->rule != tokens.rule ||
        claim_.tokens->start.size() < tokens.start.size())
      return true;
    text_.resize(before.first);
    seal_ = before.second;
    return false;
  }

  // The smallest component that has no solution by itself.
  bool take_part() {
    const Tokens& tokens = *claim_.tokens;
    const Groups groups = components(*tokens.graph);
    if (tokens.rule != Tokens::Movement::slide || groups.count == 1) return false;
    std::vector<Tokens> parts = split(tokens, groups, runtime_);
    std::erase_if(parts, [](const Tokens& part) { return part.start == part.goal; });
    const auto is_balanced = [](const Tokens& part) {
      return std::ranges::all_of(part.spare_tokens(),
                                 [](std::int64_t spare) { return spare == 0; });
    };
    std::ranges::stable_sort(
        parts, {}, [&](const Tokens& part) { return is_balanced(part) ? part.start.size() : 0; });
    for (const Tokens& part : parts) {
      if (is_balanced(part) && &part != &parts.back() &&
          make_puzzle(part)->solve({.path = false}, runtime_).outcome.status != Status::unsolvable)
        continue;
      return propose({{"step", "part"}, {"vertices", part.graph->names().all()}});
    }
    return false;
  }

  bool by_crossing(std::uint64_t most_effort) {
    const Crossing crossing = try_crossing(*claim_.tokens, most_effort, runtime_, kMostCertified);
    if (crossing.sets.empty()) return false;
    Json step{{"step", "crossing"}, {"home", names_of(crossing.home)}};
    for (const std::vector<Vertex>& set : crossing.sets) step["sets"].push_back(names_of(set));
    return propose(step);
  }

  Claim claim_;
  Runtime& runtime_;
  std::uint64_t seal_;
  std::string text_;
  bool is_shown_ = false;
};

}  // namespace

std::optional<std::string> certify(Claim claim, const std::string& identity, Runtime& runtime) {
  return Certifier(std::move(claim), identity, runtime).run();
}

}  // namespace geodesic
