#pragma once

#include <absl/container/inlined_vector.h>

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include "engine/guided/search_tree.h"
#include "engine/model/problem.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/tiles/domain.h"
#include "puzzles/families/tiles/slides.h"

namespace geodesic {

// The moves of IDA* on tiles: made in place on one board, and never straight back. The shortest
// cycle has twelve moves, so a table of duplicates would cost more than it saves.
//
// A `Guide` is a heuristic that is zero only at the goal. It keeps what it needs in a `Mark`, which
// has a member `estimate`, and offers mark(tile on each cell) and after(mark, tile, slide). It
// declares kReadsTables if after() is apt to miss the cache.
template <class Guide>
class TileMoves {
 public:
  struct Node : Guide::Mark {
    const Node* parent;
    const Slide* slide;  // made on the board only if the node is expanded
  };

  struct Shared {
    Shared(const Tiles& tiles, std::shared_ptr<const TilesDomain> tiles_domain, Guide tiles_guide)
        : domain(std::move(tiles_domain)), slides(tiles), guide(std::move(tiles_guide)) {}

    std::shared_ptr<const TilesDomain> domain;
    Slides slides;
    Guide guide;
  };

  explicit TileMoves(const Shared& shared) : shared_(shared), guide_(shared.guide) {}

  Node node(StateView state, StateView parent) {
    const TilesDomain& domain = *shared_.domain;
    root_ = state;
    cells_.resize(domain.layout().variables());
    board_ = cells_.data();
    for (Cell cell = 0; cell < cells_.size(); ++cell)
      board_[cell] = domain.layout().get(state, cell);
    const Cell blank = domain.blank_in(state);
    stay_.from = stay_.to = blank;
    stay_.next = shared_.slides.into(blank, parent.empty() ? blank : domain.blank_in(parent));
    return {guide_.mark(cells_), nullptr, &stay_};
  }

  void write(const Node& node, std::span<Word> state) const {
    if (node.parent == nullptr) return void(std::ranges::copy(root_, state.begin()));
    write(*node.parent, state);
    const Layout& layout = shared_.domain->layout();
    layout.set(state, node.slide->to, layout.get(state, node.slide->from));
    layout.set(state, node.slide->from, Tiles::kBlank);
  }

  static bool is_goal(const Node& node) { return node.estimate == 0; }

  // The blank's cell is never read, so it is not cleared.
  template <class Visit>
  bool any_child(const Node& node, Visit visit) {
    const Slide& made = *node.slide;
    const Tile moved = board_[made.to] = board_[made.from];
    if constexpr (requires { Guide::kReadsTables; }) {
      std::array<Node, kHeadings> children;  // all made first, so that their cache misses overlap
      Node* end = children.data();
      for (const Slide& slide : made.next) *end++ = child(node, slide);
      for (const Node& next : std::span(children.data(), end)) {
        if (visit(next)) return true;
      }
    } else {
      for (const Slide& slide : made.next) {
        if (visit(child(node, slide))) return true;
      }
    }
    board_[made.from] = moved;
    return false;
  }

 private:
  Node child(const Node& node, const Slide& slide) const {
    return {guide_.after(node, board_[slide.from], slide), &node, &slide};
  }

  const Shared& shared_;
  const Guide& guide_;
  StateView root_;
  Slide stay_;
  absl::InlinedVector<Tile, 64> cells_;
  Tile* board_ = nullptr;
};

// A guide as a heuristic for any search.
template <class Guide>
class GuideHeuristic final : public Heuristic {
 public:
  GuideHeuristic(std::shared_ptr<const TilesDomain> domain, Guide guide)
      : domain_(std::move(domain)), guide_(std::move(guide)) {}

  Estimate estimate(StateView state) const override {
    return guide_.mark(domain_->layout().unpack(state)).estimate;
  }

 private:
  std::shared_ptr<const TilesDomain> domain_;
  Guide guide_;
};

// Offers the guide that make_guide(runtime) builds.
template <class MakeGuide>
HeuristicOffer offer_guide(const std::string& name, const Tiles& tiles,
                           const std::shared_ptr<const TilesDomain>& domain, MakeGuide make_guide) {
  using Guide = std::invoke_result_t<MakeGuide, Runtime&>;
  return {.name = name,
          .build =
              [=](Runtime& runtime) {
                return std::make_shared<GuideHeuristic<Guide>>(domain, make_guide(runtime));
              },
          .build_tree =
              [=](Runtime& runtime) {
                return std::make_unique<InlinedTree<TileMoves<Guide>>>(tiles, domain,
                                                                       make_guide(runtime));
              }};
}

}  // namespace geodesic
