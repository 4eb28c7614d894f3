#include "puzzles/families/tokens/heuristics/heuristics.h"

#include <utility>

#include "puzzles/families/tokens/heuristics/board.h"

namespace geodesic {
namespace {

constexpr Vertex kNone = VertexSet::kNone;

class MisplacedBound final : public IncrementalBound {
 public:
  explicit MisplacedBound(const Tokens& tokens) : goal_(tokens.goal) {}

  void lift(Vertex vertex, Colour colour) override { misplaced_ -= cost(vertex, colour); }
  void put(Vertex vertex, Colour colour) override { misplaced_ += cost(vertex, colour); }
  Estimate estimate() const override { return misplaced_; }

  bool changes_by(Estimate change, Vertex from, Vertex to, Colour colour) override {
    return cost(to, colour) - cost(from, colour) == change;
  }

 private:
  Estimate cost(Vertex vertex, Colour colour) const { return goal_[vertex] == colour ? 0 : 1; }

  std::vector<Colour> goal_;
  Estimate misplaced_ = 0;
};

// Lists moves by their targets: first the slides, then the jumps to uncovered vertices.
class TokenSelector final : public MoveSelector {
 public:
  enum class Measure { misplaced, other };

  TokenSelector(const Tokens& tokens, const Layout& layout, std::unique_ptr<IncrementalBound> bound,
                Measure measure, Runtime& runtime)
      : graph_(tokens.graph),
        vertices_(graph_->vertices()),
        memory_(runtime.memory(), vertices_ * kBytesPerVertex + bound->bytes()),
        jumps_(tokens.rule == Tokens::Movement::jump),
        measure_(measure),
        goal_(tokens.goal),
        layout_(layout),
        fields_(layout),
        bound_(std::move(bound)),
        runtime_(runtime),
        state_(layout.pack(tokens.goal)),
        board_(*graph_) {
    for (Vertex vertex = 0; vertex < vertices_; ++vertex) {
      everywhere_.flip(vertex);
      if (goal_[vertex] == Tokens::kEmpty) continue;
      goals_.flip(vertex);
      board_.put(vertex);
      note(vertex, goal_[vertex]);
    }
    effort_ += 10 * vertices_;
  }

  Estimate stand_at(StateView state) override {
    move_tokens(
        layout_, fields_, state_, state,
        [&](Vertex vertex, Colour colour) {
          board_.lift(vertex);
          bound_->lift(vertex, colour);
          note(vertex, colour);
        },
        [&](Vertex vertex, Colour colour) {
          board_.put(vertex);
          bound_->put(vertex, colour);
          runtime_.spend(bound_->take_effort());
          note(vertex, colour);
        });
    spend();
    return bound_->estimate();
  }

  bool next(Estimate change, Bookmark& bookmark, std::span<Word> child) override {
    auto place = std::bit_cast<Place>(bookmark);
    const Edge move = next_move(change, place);
    bookmark = std::bit_cast<Bookmark>(place);
    return play(move, child);
  }

  bool moves_are_local() const override { return !jumps_; }

  bool next_near(StateView before, Estimate change, Bookmark& bookmark,
                 std::span<Word> child) override {
    find_surroundings(before);
    while (bookmark < surroundings_.size()) {
      const Vertex to = surroundings_[bookmark++];
      if (board_.covered_once().contains(to) && changes_by(change, board_.only_coverer(to), to)) {
        return play({board_.only_coverer(to), to}, child);
      }
    }
    return play(kNoMove, child);
  }

 private:
  static constexpr std::size_t kBytesPerVertex = Board::kBytesPerVertex + 32;
  static constexpr Edge kNoMove{kNone, kNone};

  // The first move that is still to be tried. Targets of jumps count on from the last vertex.
  struct Place {
    Vertex target;
    Vertex source;
  };

  Colour colour_on(Vertex vertex) const { return layout_.get(state_, vertex); }

  bool play(Edge move, std::span<Word> child) {
    spend();
    if (move == kNoMove) return false;
    layout_.set(child, move.first, Tokens::kEmpty);
    layout_.set(child, move.second, colour_on(move.first));
    return true;
  }

  // The vertices within three edges of a move, nearest first. That is how far off the target is
  // when a second token makes way for the same vertex.
  void find_surroundings(StateView before) {
    constexpr std::size_t kMost = 128;
    surroundings_.clear();
    const auto add = [&](Vertex vertex) {
      if (found_.contains(vertex)) return;
      found_.flip(vertex);
      surroundings_.push_back(vertex);
    };
    for_each_changed_vertex(fields_, before, state_, add);
    std::size_t at = 0;
    for (int distance = 1; distance <= 3; ++distance) {
      for (const std::size_t end = surroundings_.size(); at < end && surroundings_.size() < kMost;
           ++at) {
        for (const Vertex neighbour : graph_->neighbours(surroundings_[at])) add(neighbour);
      }
    }
    for (const Vertex vertex : surroundings_) found_.flip(vertex);
    effort_ += 12 * surroundings_.size() + state_.size() / 2;
  }

  void note(Vertex vertex, Colour colour) {
    tokens_.flip(vertex);
    (goal_[vertex] == colour ? placed_ : misplaced_).flip(vertex);
    effort_ += 40 + 3 * graph_->neighbours(vertex).size();
  }

  void spend() {
    runtime_.spend(std::exchange(effort_, 0) + bound_->take_effort() + state_.size() / 2);
  }

  bool changes_by(Estimate change, Vertex from, Vertex to) {
    runtime_.spend(6 + bound_->take_effort());
    return bound_->changes_by(change, from, to, colour_on(from));
  }

  Edge next_move(Estimate change, Place& place) {
    const VertexSet& targets = measure_ == Measure::misplaced && change < 0 ? goals_ : everywhere_;
    while (place.target < vertices_) {
      const Vertex to = board_.covered_once().first_from(place.target, targets);
      place.target = to == kNone ? vertices_ : to + 1;
      if (to != kNone && changes_by(change, board_.only_coverer(to), to)) {
        return {board_.only_coverer(to), to};
      }
    }
    if (!jumps_) return kNoMove;
    for (Vertex to;
         (to = board_.uncovered().first_from(place.target - vertices_, targets)) != kNone;
         place = {vertices_ + to + 1, 0}) {
      const VertexSet& sources = sources_for(change, to);
      for (Vertex from; (from = sources.first_from(place.source)) != kNone;) {
        place = {vertices_ + to, from + 1};
        if (changes_by(change, from, to)) return {from, to};
      }
      effort_ += state_.size() / 2;
    }
    return kNoMove;
  }

  // The tokens whose jump to `to` may add `change` to the misplaced ones.
  const VertexSet& sources_for(Estimate change, Vertex to) const {
    if (change > 0) return placed_;
    return change == 0 && goal_[to] != Tokens::kEmpty ? tokens_ : misplaced_;
  }

  std::shared_ptr<const Graph> graph_;
  Vertex vertices_;
  Reservation memory_;
  bool jumps_;
  Measure measure_;
  std::vector<Colour> goal_;
  Layout layout_;
  Fields fields_;
  std::unique_ptr<IncrementalBound> bound_;
  Runtime& runtime_;
  std::uint64_t effort_ = 0;

  State state_;
  Board board_;
  VertexSet everywhere_{vertices_};
  VertexSet goals_{vertices_};
  VertexSet tokens_{vertices_};
  VertexSet placed_{vertices_};
  VertexSet misplaced_{vertices_};

  std::vector<Vertex> surroundings_;
  VertexSet found_{vertices_};  // empty between calls
};

}  // namespace

std::unique_ptr<MoveSelector> select_by_misplaced(const Tokens& tokens, const Layout& layout,
                                                  Runtime& runtime) {
  return std::make_unique<TokenSelector>(tokens, layout, std::make_unique<MisplacedBound>(tokens),
                                         TokenSelector::Measure::misplaced, runtime);
}

std::unique_ptr<MoveSelector> select_slides(const Tokens& tokens, const Layout& layout,
                                            std::unique_ptr<IncrementalBound> bound,
                                            Runtime& runtime) {
  return std::make_unique<TokenSelector>(tokens, layout, std::move(bound),
                                         TokenSelector::Measure::other, runtime);
}

}  // namespace geodesic
