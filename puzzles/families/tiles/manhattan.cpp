#include "puzzles/families/tiles/heuristics.h"

#include <absl/container/inlined_vector.h>

#include <array>
#include <cstdlib>

#include "engine/guided/search_tree.h"
#include "puzzles/families/tiles/slides.h"

namespace geodesic {
namespace {

class Manhattan {
 public:
  struct Mark {
    Estimate estimate;
  };

  explicit Manhattan(const Tiles& tiles) : places_(tiles.cells()), homes_(tiles.cells()) {
    for (Cell cell = 0; cell < tiles.cells(); ++cell) {
      for (std::size_t heading = 0; heading < kHeadings; ++heading) {
        places_[cell][heading] = coordinate(tiles, cell, static_cast<Heading>(heading));
      }
      homes_[tiles.goal[cell]] = places_[cell];
    }
  }

  Mark mark(std::span<const Tile> board) const {
    Estimate sum = 0;
    for (Cell cell = 0; cell < board.size(); ++cell) {
      if (board[cell] == Tiles::kBlank) continue;
      const Coordinates& home = homes_[board[cell]];
      sum += std::abs(places_[cell][0] - home[0]) + std::abs(places_[cell][1] - home[1]);
    }
    return {sum};
  }

  Mark after(Mark before, Tile tile, const Slide& slide) const {
    const bool is_nearer = homes_[tile][static_cast<std::size_t>(slide.heading)] >= slide.reached;
    return {before.estimate + 1 - 2 * Estimate{is_nearer}};
  }

 private:
  using Coordinates = std::array<std::int32_t, kHeadings>;  // the row and the column come first

  std::vector<Coordinates> places_;  // by cell
  std::vector<Coordinates> homes_;   // by tile
};

// The moves of IDA*: made in place on one board, and never straight back. The shortest cycle has
// twelve moves, so a table of duplicates would cost more than it saves.
class TileMoves {
 public:
  struct Node : Manhattan::Mark {
    const Node* parent;
    const Slide* slide;  // made on the board only if the node is expanded
  };

  struct Shared {
    Shared(const Tiles& tiles, std::shared_ptr<const TilesDomain> tiles_domain)
        : domain(std::move(tiles_domain)), slides(tiles), guide(tiles) {}

    std::shared_ptr<const TilesDomain> domain;
    Slides slides;
    Manhattan guide;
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
    for (const Slide& slide : made.next) {
      if (visit(child(node, slide))) return true;
    }
    board_[made.from] = moved;
    return false;
  }

 private:
  Node child(const Node& node, const Slide& slide) const {
    return {guide_.after(node, board_[slide.from], slide), &node, &slide};
  }

  const Shared& shared_;
  const Manhattan& guide_;
  StateView root_;
  Slide stay_;
  absl::InlinedVector<Tile, 64> cells_;
  Tile* board_ = nullptr;
};

}  // namespace

HeuristicOffer offer_manhattan(const Tiles& tiles,
                               const std::shared_ptr<const TilesDomain>& domain) {
  const auto build_tree = [=](Runtime&) {
    return std::make_unique<InlinedTree<TileMoves>>(tiles, domain);
  };
  return {
      .name = "manhattan",
      .build =
          [=](Runtime& runtime) { return std::make_shared<TreeHeuristic>(build_tree(runtime)); },
      .build_tree = build_tree};
}

Estimate manhattan_distance(const Tiles& tiles) {
  return Manhattan(tiles).mark(tiles.start).estimate;
}

}  // namespace geodesic
