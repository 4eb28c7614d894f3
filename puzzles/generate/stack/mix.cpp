#include "puzzles/generate/stack/mix.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <tuple>

namespace geodesic {
namespace {

// Mixes are compared on a base of this length. Its own matters little: it decides only among mixes
// whose factors are nearly equal.
constexpr long double kUsualBase = 10;

// The same pieces with every goal on their paths; one for each size and growth.
std::vector<ProvenGadget> with_earlier_goals(const std::vector<ProvenGadget>& pieces,
                                             Tokens::Movement rule) {
  std::vector<ProvenGadget> all;
  std::set<std::tuple<Vertex, std::uint32_t, Growth>> kinds;
  for (const ProvenGadget& piece : pieces) {
    Gadget gadget = piece.gadget;
    Gadget::Set used = Gadget::kStandIn;
    for (const Gadget::Set state : piece.path) {
      used |= gadget.goal = state;
      // Idle vertices in a base are few, but in gadgets they would add up.
      if (!gadget.is_base() && used != gadget.all()) continue;
      const std::optional<ProvenGadget> proven = prove(gadget, rule);
      if (!proven || (gadget.is_base() ? proven->growth.plus : proven->growth.times) == 0) continue;
      if (kinds.emplace(gadget.vertices, gadget.tokens(), proven->growth).second) {
        all.push_back(*proven);
      }
    }
  }
  return all;
}

// Takes gadgets off the top, depth first, until a base is left.
class ExactSearch {
 public:
  ExactSearch(const std::vector<ProvenGadget>& bases, const std::vector<ProvenGadget>& gadgets,
              const Spec& spec, Runtime& runtime)
      : spec_(spec),
        runtime_(runtime),
        bases_(with_earlier_goals(bases, spec.rule)),
        gadgets_(with_earlier_goals(gadgets, spec.rule)),
        most_moves_(spec.vertices + 1) {
    std::ranges::stable_sort(bases_, std::greater(),
                             [](const ProvenGadget& base) { return base.gadget.vertices; });
    for (Vertex vertices = 1; vertices <= spec.vertices; ++vertices) {
      Integer& most = most_moves_[vertices] = most_moves_[vertices - 1];
      for (const auto* pieces : {&bases, &gadgets}) {
        for (const auto& [gadget, growth, path] : *pieces) {
          if (gadget.vertices > vertices) continue;
          most = std::max(most, growth.of(most_moves_[vertices - gadget.vertices]));
        }
      }
    }
  }

  std::optional<Stack> run(bool allows_spare) {
    allows_spare_ = allows_spare;
    tried_.clear();
    return fill({*spec_.moves, spec_.vertices, spec_.tokens.value_or(0)});
  }

 private:
  static constexpr std::size_t kMostTried = 50'000;

  // What the lower levels have to supply.
  struct Rest {
    Integer moves;
    Vertex vertices;
    std::uint32_t tokens;  // 0 if any will do

    bool operator<(const Rest& other) const {
      return std::tie(vertices, tokens, moves) <
             std::tie(other.vertices, other.tokens, other.moves);
    }
    double bits() const { return std::log2(moves.convert_to<long double>()); }
  };

  std::optional<Rest> below(const Rest& rest, const ProvenGadget& top) const {
    const auto [times, plus] = top.growth;
    const std::uint32_t tokens = spec_.tokens ? top.gadget.tokens() : 0;
    if (top.gadget.vertices >= rest.vertices || (spec_.tokens && tokens >= rest.tokens) ||
        rest.moves <= plus || rest.moves % times != plus % times) {
      return std::nullopt;
    }
    Rest lower{(rest.moves - plus) / times, rest.vertices - top.gadget.vertices,
               rest.tokens - tokens};
    if (lower.moves > most_moves_[lower.vertices]) return std::nullopt;
    return lower;
  }

  // The best choice leaves bits of length, and tokens, in the same proportion to the vertices.
  std::vector<std::pair<double, std::size_t>> choices(const Rest& rest) const {
    std::vector<std::pair<double, std::size_t>> strays;
    for (std::size_t index = 0; index < gadgets_.size(); ++index) {
      if (const std::optional<Rest> lower = below(rest, gadgets_[index])) {
        const double share = static_cast<double>(lower->vertices) / rest.vertices;
        const double stray = std::abs(lower->bits() - share * rest.bits()) +
                             std::abs(lower->tokens - share * rest.tokens);
        strays.emplace_back(stray / (1 - share), index);
      }
    }
    std::ranges::sort(strays);
    return strays;
  }

  const ProvenGadget* base_for(const Rest& rest) const {
    const auto base = std::ranges::find_if(bases_, [&](const ProvenGadget& candidate) {
      const Vertex vertices = candidate.gadget.vertices;
      return rest.moves == candidate.growth.plus &&
             (allows_spare_ ? vertices <= rest.vertices : vertices == rest.vertices) &&
             (!spec_.tokens || candidate.gadget.tokens() == rest.tokens);
    });
    return base == bases_.end() ? nullptr : &*base;
  }

  std::optional<Stack> fill(const Rest& rest) {
    runtime_.poll();
    if (tried_.size() == kMostTried || !tried_.insert(rest).second) return std::nullopt;
    if (const ProvenGadget* base = base_for(rest)) {
      return Stack{{*base}, rest.vertices - base->gadget.vertices};
    }
    for (const auto& [stray, index] : choices(rest)) {
      if (std::optional<Stack> stack = fill(*below(rest, gadgets_[index]))) {
        stack->levels.push_back(gadgets_[index]);
        return stack;
      }
    }
    return std::nullopt;
  }

  const Spec& spec_;
  Runtime& runtime_;
  std::vector<ProvenGadget> bases_;  // the largest first
  std::vector<ProvenGadget> gadgets_;
  std::vector<Integer> most_moves_;  // an upper bound, by vertices
  std::set<Rest> tried_;
  bool allows_spare_ = false;
};

}  // namespace

// Growth is monotone, so the hardest mix is a hardest mix under one more gadget.
HardestMixes::HardestMixes(const std::vector<ProvenGadget>& gadgets, Vertex vertices,
                           std::optional<std::uint32_t> tokens, Runtime& runtime)
    : gadgets_(gadgets),
      vertices_(vertices),
      tokens_(tokens),
      columns_(tokens.value_or(0) + 1),
      memory_(runtime.memory(), (vertices + 1) * columns_ * sizeof(kNone)),
      topmost_((vertices + 1) * columns_, kNone) {
  constexpr Vertex kRows = Gadget::kMostVertices + 1;  // all that a gadget reaches back over
  std::vector<std::vector<long double>> lengths(kRows, std::vector<long double>(columns_));
  lengths[0][0] = kUsualBase;
  for (Vertex size = 1; size <= vertices; ++size) {
    runtime.poll();
    std::vector<long double>& row = lengths[size % kRows];
    std::ranges::fill(row, 0);
    for (std::size_t index = 0; index < gadgets.size(); ++index) {
      const auto& [gadget, growth, path] = gadgets[index];
      if (gadget.vertices > size) continue;
      const std::vector<long double>& lower = lengths[(size - gadget.vertices) % kRows];
      const std::uint32_t own = counted(gadget.tokens());
      for (std::size_t column = own; column < columns_ && column <= size; ++column) {
        if (lower[column - own] == 0) continue;
        if (const long double length = growth.of(lower[column - own]); length > row[column]) {
          row[column] = length;
          topmost_[size * columns_ + column] = index;
        }
      }
    }
  }
}

std::optional<std::vector<ProvenGadget>> HardestMixes::above(Vertex vertices,
                                                             std::uint32_t tokens) const {
  if (vertices > vertices_ || counted(tokens) >= columns_) return std::nullopt;
  std::vector<ProvenGadget> levels;
  Vertex size = vertices_ - vertices;
  std::size_t column = columns_ - 1 - counted(tokens);
  while (size > 0 || column > 0) {
    const std::uint16_t index = topmost_[size * columns_ + column];
    if (index == kNone) return std::nullopt;
    levels.push_back(gadgets_[index]);
    size -= levels.back().gadget.vertices;
    column -= counted(levels.back().gadget.tokens());
  }
  std::ranges::reverse(levels);
  return levels;
}

std::optional<Stack> exact_mix(const std::vector<ProvenGadget>& bases,
                               const std::vector<ProvenGadget>& gadgets, const Spec& spec,
                               Runtime& runtime) {
  ExactSearch search(bases, gadgets, spec, runtime);
  std::optional<Stack> stack = search.run(false);
  return stack ? stack : search.run(true);
}

}  // namespace geodesic
