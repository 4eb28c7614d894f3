#include "puzzles/generate/stack/stack.h"

#include <absl/strings/str_cat.h>

#include <bit>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include "puzzles/generate/spec/spec.h"

namespace geodesic {
namespace {

using Set = Gadget::Set;

// In the list, and twice in each of the two arrays from which a Graph is made.
constexpr std::size_t kBytesPerStackedEdge = 4 * sizeof(Vertex);

// The start or the goal of the levels so far.
struct End {
  std::vector<Colour> colours;
  std::vector<Vertex> rim;
};

class Builder {
 public:
  Builder(const Spec& spec, MemoryBudget& budget) : spec_(spec), budget_(budget), memory_(budget) {}

  void add_level(const ProvenGadget& level) {
    const Gadget& gadget = level.gadget;
    const Vertex first = start_.colours.size();
    for (Vertex vertex = 0; vertex < gadget.vertices; ++vertex) {
      const Set beside = gadget.neighbours[vertex + 2];
      join(first + vertex, own_vertices(beside & ((Set{4} << vertex) - 1), first));
      // In the stand-in, the rim of each end is the other end.
      if ((beside & Gadget::kAtGoal) != 0) join(first + vertex, start_.rim);
      if ((beside & Gadget::kAtStart) != 0) join(first + vertex, goal_.rim);
    }

    std::vector<Colour> colours(gadget.vertices + 2, Tokens::kEmpty);
    for (const Vertex vertex : own_vertices(gadget.start, 2)) {
      colours[vertex] = 1 + tokens_++ % spec_.colours;
    }
    End start = end_at(gadget, gadget.start, colours);
    for (std::size_t move = 1; move < level.path.size(); ++move) {
      const Set moved = level.path[move - 1] ^ level.path[move];
      std::swap(colours[std::countr_zero(moved)], colours[std::bit_width(moved) - 1]);
    }
    goal_ = end_at(gadget, gadget.goal, colours);
    start_ = std::move(start);
  }

  // Whichever token came to a spare vertex, another would be beside it. A lone token needs no more
  // than one move, which nothing shortens.
  Tokens finish(Vertex spare) {
    const Vertex used = start_.colours.size();
    memory_.make_room(edges_, std::size_t{used} * spare);
    for (Vertex vertex = used; vertex < used + spare; ++vertex) {
      for (Vertex other = 0; other < used; ++other) edges_.emplace_back(other, vertex);
    }
    start_.colours.resize(used + spare, Tokens::kEmpty);
    goal_.colours.resize(used + spare, Tokens::kEmpty);

    const Reservation graph_memory(budget_, edges_.size() * kBytesPerStackedEdge);
    return {.graph = std::make_shared<Graph>(Names::numbered(1, used + spare), edges_),
            .rule = spec_.rule,
            .colours = colour_names(spec_.colours),
            .start = std::move(start_.colours),
            .goal = std::move(goal_.colours)};
  }

 private:
  // Without the stand-in, and numbered from `first`.
  static std::vector<Vertex> own_vertices(Set set, Vertex first) {
    std::vector<Vertex> vertices;
    for (set >>= 2; set != 0; set &= set - 1) vertices.push_back(first + std::countr_zero(set));
    return vertices;
  }

  void join(Vertex vertex, const std::vector<Vertex>& others) {
    memory_.make_room(edges_, others.size());
    for (const Vertex other : others) edges_.emplace_back(other, vertex);
  }

  End end_at(const Gadget& gadget, Set state, const std::vector<Colour>& colours) const {
    End end = (state & Gadget::kAtStart) != 0 ? start_ : goal_;
    const std::vector<Vertex> rim = own_vertices(gadget.rim(state), end.colours.size());
    end.rim.insert(end.rim.end(), rim.begin(), rim.end());
    end.colours.insert(end.colours.end(), colours.begin() + 2, colours.end());
    return end;
  }

  const Spec& spec_;
  MemoryBudget& budget_;
  Reservation memory_;
  std::vector<Edge> edges_;
  End start_;
  End goal_;
  std::uint32_t tokens_ = 0;
};

}  // namespace

Integer moves_of(const Stack& stack) {
  Integer moves = 0;
  for (const ProvenGadget& level : stack.levels) moves = level.growth.of(moves);
  return moves;
}

std::string describe(const Stack& stack) {
  const ProvenGadget& base = stack.levels.front();
  std::string text = absl::StrCat("a base of length ", base.growth.plus, " on ",
                                  base.gadget.vertices, " vertices");
  std::map<std::pair<Growth, Vertex>, std::size_t, std::greater<>> counts;
  for (const ProvenGadget& level : std::span(stack.levels).subspan(1)) {
    ++counts[{level.growth, level.gadget.vertices}];
  }
  for (const char* separator = ", under "; const auto& [kind, count] : counts) {
    absl::StrAppend(&text, separator, count, " x (", kind.first.times, "d+", kind.first.plus,
                    " on ", kind.second, ")");
    separator = ", ";
  }
  if (stack.spare > 0) absl::StrAppend(&text, "; idle vertices: ", stack.spare);
  return text;
}

Tokens build_board(const Stack& stack, const Spec& spec, MemoryBudget& budget) {
  Builder builder(spec, budget);
  for (const ProvenGadget& level : stack.levels) builder.add_level(level);
  return builder.finish(stack.spare);
}

}  // namespace geodesic
