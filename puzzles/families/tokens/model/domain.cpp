#include "puzzles/families/tokens/model/domain.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/model/errors.h"
#include "puzzles/families/tokens/model/free_ways.h"
#include "puzzles/families/tokens/model/lattice.h"

namespace geodesic {
namespace {

Layout layout_of(const Tokens& tokens) {
  const Vertex vertices = tokens.graph->vertices();
  const bool counts = tokens.rule == Tokens::Movement::add_remove;
  const std::size_t digits = counts ? std::bit_width(vertices - tokens.threshold) : 0;
  return {vertices + digits, static_cast<std::uint32_t>(tokens.colours.size() + 1)};
}

// The ways to place these tokens if edges did not matter. Logarithms keep the steps from
// overflowing.
double count_placements(const std::vector<Colour>& position) {
  std::vector<double> placed(std::ranges::max(position) + 1);
  double vacant = position.size();
  double logarithm = 0;
  for (const Colour colour : position) {
    if (colour != Tokens::kEmpty) logarithm += std::log(vacant-- / ++placed[colour]);
  }
  constexpr double kRoundingMargin = 1 + 1e-6;
  return std::floor(std::exp(logarithm) * kRoundingMargin);
}

}  // namespace

// The moves of one state after another. Both the rule against joined tokens and the rule of
// touching ask how many tokens are joined to a vertex, and no puzzle has both.
class TokensDomain::Expansion {
 public:
  Expansion(const TokensDomain& domain, Direction direction, Children& children)
      : domain_(domain),
        tokens_(domain.tokens_),
        contacts_(tokens_.touching > 0 ? *tokens_.graph : domain.blocking_graph()),
        direction_(direction),
        children_(children),
        taken_(domain.vertices()),
        joined_(domain.vertices()) {
    if (tokens_.lattice && tokens_.rule == Tokens::Movement::slide) {
      ways_.emplace(*tokens_.graph, tokens_.lattice->steps().size());
    }
  }

  void run(StateView state) {
    state_ = state;
    occupied_.clear();
    domain_.for_each_token(state, [&](Vertex vertex, Colour) {
      occupied_.push_back(vertex);
      taken_[vertex] = 1;
      count_around(vertex, +1);
    });
    if (tokens_.rule == Tokens::Movement::add_remove) {
      add_and_remove();
    } else {
      move_each();
    }
    for (const Vertex token : occupied_) {
      taken_[token] = 0;
      count_around(token, -1);
    }
  }

 private:
  void count_around(Vertex token, int change) {
    for (const Vertex neighbour : contacts_.neighbours(token)) joined_[neighbour] += change;
  }

  void add_and_remove() {
    for (Vertex vertex = 0; vertex < domain_.vertices(); ++vertex) {
      const bool removes = taken_[vertex] != 0;
      if (removes ? occupied_.size() == tokens_.threshold : joined_[vertex] != 0) continue;
      const std::span<Word> child = children_.add(state_);
      domain_.layout_.set(child, vertex, removes ? Tokens::kEmpty : 1);
      domain_.set_count(child, removes ? occupied_.size() - 1 : occupied_.size() + 1);
    }
  }

  void move_each() {
    if (!domain_.follows_tracks()) find_targets();
    if (ways_) ways_->survey(taken_, joined_);
    for (const Vertex from : occupied_) {
      // Backward, the token is leaving the place where it landed.
      if (direction_ == Direction::backward && joined_[from] < tokens_.touching) continue;
      count_around(from, -1);
      move(from);
      count_around(from, +1);
    }
  }

  std::uint32_t least_joined() const {
    return direction_ == Direction::forward ? tokens_.touching : 0;
  }

  // All that may be open to a token, which takes at most one from their counts as it leaves.
  void find_targets() {
    targets_.clear();
    for (Vertex vertex = 0; vertex < domain_.vertices(); ++vertex) {
      const bool may_fit =
          tokens_.blocking ? joined_[vertex] <= 1 : joined_[vertex] >= least_joined();
      if (may_fit && taken_[vertex] == 0) targets_.push_back(vertex);
    }
  }

  bool is_open(Vertex to) const {
    return taken_[to] == 0 && (tokens_.blocking ? joined_[to] == 0 : joined_[to] >= least_joined());
  }

  void move(Vertex from) {
    const Colour colour = domain_.layout_.get(state_, from);
    const auto move_to = [&](Vertex to) {
      const std::span<Word> child = children_.add(state_);
      domain_.layout_.set(child, from, Tokens::kEmpty);
      domain_.layout_.set(child, to, colour);
    };
    if (domain_.follows_tracks()) {
      for (const Track& track : domain_.tracks(from, direction_)) {
        if (is_open(track.to) && track.kind->admits(colour)) move_to(track.to);
      }
      return;
    }
    if (ways_) ways_->leave(from, taken_);
    for (const Vertex to : targets_) {
      if (!is_open(to) || (ways_ && !ways_->leads_to(to))) continue;
      if (direction_ == Direction::forward && tokens_.lattice) check_within_window(to);
      move_to(to);
    }
  }

  void check_within_window(Vertex to) const {
    const Lattice& lattice = *tokens_.lattice;
    if (lattice.extent() != Lattice::Extent::window) return;
    if (contacts_.neighbours(to).size() == lattice.steps().size()) return;
    throw InputError("the search followed a coin to " + lattice.cell(to).name() +
                     ", past the part of the lattice that it keeps; raise 'margin', or give the "
                     "board a 'size'");
  }

  const TokensDomain& domain_;
  const Tokens& tokens_;
  const Graph& contacts_;
  Direction direction_;
  Children& children_;

  StateView state_;
  std::vector<Vertex> occupied_, targets_;
  std::vector<std::uint8_t> taken_;
  std::vector<std::uint32_t> joined_;
  std::optional<FreeWays> ways_;
};

TokensDomain::TokensDomain(Tokens tokens)
    : tokens_(std::move(tokens)),
      blocking_graph_(tokens_.blocking_graph()),
      layout_(layout_of(tokens_)),
      fields_(layout_),
      reversible_(tokens_.touching == 0),
      state_bound_(tokens_.rule == Tokens::Movement::add_remove ? std::exp2(vertices())
                                                                : count_placements(tokens_.start)) {
  if (layout_.words() > 1) {
    for (const Vertex token : occupied_vertices(tokens_.start))
      expansion_effort_ += 4.0 * tokens_.graph->neighbours(token).size();
  }
  if (tokens_.is_plain()) {
    plain_.emplace(tokens_, layout_);
    return;
  }
  if (!follows_tracks()) return;
  for (auto& by_vertex : tracks_) by_vertex.resize(vertices());
  for (Vertex from = 0; from < vertices(); ++from) {
    for (const Vertex to : tokens_.graph->neighbours(from)) {
      const EdgeKind& kind = tokens_.kind_of(from, to);
      if (kind.only_from) reversible_ = false;
      if (!kind.leads_from(from)) continue;
      tracks_[static_cast<int>(Direction::forward)][from].push_back({to, &kind});
      tracks_[static_cast<int>(Direction::backward)][to].push_back({from, &kind});
    }
  }
}

void TokensDomain::expand(StateBatch states, Direction direction, Children& children) const {
  if (plain_) return plain_->expand(states, children);
  Expansion expansion(*this, direction, children);
  for_each_state(states, layout_.words(), [&](StateView state) { expansion.run(state); });
}

State TokensDomain::pack(const std::vector<Colour>& position) const {
  State state(words());
  for (Vertex vertex = 0; vertex < vertices(); ++vertex)
    layout_.set(state, vertex, position[vertex]);
  set_count(state, occupied_vertices(position).size());
  return state;
}

std::vector<Colour> TokensDomain::unpack(StateView state) const {
  std::vector<Colour> position = layout_.unpack(state);
  position.resize(vertices());
  return position;
}

void TokensDomain::set_count(std::span<Word> state, std::size_t count) const {
  std::size_t surplus = count - tokens_.threshold;
  for (std::size_t digit = vertices(); digit < layout_.variables(); ++digit, surplus /= 2) {
    layout_.set(state, digit, surplus % 2);
  }
}

}  // namespace geodesic
