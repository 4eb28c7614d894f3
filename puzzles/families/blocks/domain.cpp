#include "puzzles/families/blocks/domain.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <type_traits>

namespace geodesic {

BlocksDomain::BlocksDomain(Blocks blocks) : blocks_(std::move(blocks)), layout_(find_placements()) {
  fields_.resize(64 * layout_.words());
  for (std::uint32_t variable = 0; variable < layout_.variables(); ++variable) {
    const std::uint16_t shift = layout_.shift(variable);
    const std::uint16_t mask = (1 << layout_.width(variable)) - 1;
    std::fill_n(&fields_[64 * layout_.word(variable) + shift], layout_.width(variable),
                Field{before_first_[variable], shift, mask});
  }
  for (const Placement& placement : placements_) {
    Brief& brief = briefs_.emplace_back();
    brief.cells = (placement.cells & Cells(~Word{0})).to_ullong();
    brief.code = Word{placement.value} << layout_.shift(placement.variable);
    brief.word = layout_.word(placement.variable);
    brief.first_way = ways_.size();
    add_ways(placement);
    brief.end_of_ways = ways_.size();
  }
  state_bound_ = count_states();
}

void BlocksDomain::add_ways(const Placement& placement) {
  for (std::size_t heading = 0; heading < placement.next.size(); ++heading) {
    for (std::uint32_t to = placement.next[heading]; to != kNowhere;
         to = blocks_.metric == Blocks::Metric::straight ? placements_[to].next[heading] : kNowhere)
      ways_.push_back({static_cast<std::uint16_t>(to), to == placement.next[heading]});
  }
  while (ways_.size() % kWaysAtOnce != 0) ways_.push_back({kNowhere, true});
}

// Their order does not depend on where the pieces are, so all positions of a board share a layout.
void BlocksDomain::find_kinds() {
  std::map<std::tuple<std::string, std::vector<Blocks::Square>, int>, Kind> kinds;
  for (const Blocks::Piece& piece : blocks_.pieces) {
    const bool is_wanted = std::ranges::count(blocks_.goal, piece.name, &Blocks::Demand::name) != 0;
    const int lane = !piece.slides_down     ? piece.at.row
                     : !piece.slides_across ? piece.at.column
                                            : -1;
    const std::string name = is_wanted ? piece.name : "";
    Kind& kind = kinds[{name, piece.shape, lane}];
    kind.name = name;
    kind.pieces.push_back(&piece);
  }
  for (auto& [key, kind] : kinds) {
    std::ranges::sort(kind.pieces, {}, &Blocks::Piece::name);
    kinds_.push_back(std::move(kind));
  }
}

Layout BlocksDomain::find_placements() {
  find_kinds();
  const int squares = blocks_.walls.size();
  std::vector<std::size_t> bits(squares);
  for (int index = 0; index < squares; ++index) bits[index] = blocks_.walls[index] ? 0 : floor_++;
  empty_cells_ = floor_;
  for (const Blocks::Piece& piece : blocks_.pieces) empty_cells_ -= piece.shape.size();

  placements_.push_back({0, 0, 0, {}, ~Cells(), {}});
  by_kind_.resize(kinds_.size() * squares);
  std::vector<std::uint32_t> ranges;
  for (int index = 0; index < squares; ++index) {
    const Blocks::Square at = blocks_.square_at(index);
    Placement placement{0, static_cast<std::uint32_t>(ranges.size()), 0, at, {}, {}, bits[index]};
    for (; placement.kind < kinds_.size(); ++placement.kind) {
      const Blocks::Piece& piece = *kinds_[placement.kind].pieces.front();
      const auto is_on_floor = [&](Blocks::Square cell) { return blocks_.is_floor(at + cell); };
      if ((!piece.slides_down && at.row != piece.at.row) ||
          (!piece.slides_across && at.column != piece.at.column) ||
          !std::ranges::all_of(piece.shape, is_on_floor))
        continue;
      placement.cells.reset();
      for (const Blocks::Square cell : piece.shape)
        placement.cells.set(bits[blocks_.index_of(at + cell)]);
      ++placement.value;
      by_kind_[placement.kind * squares + index] = placements_.size();
      placements_.push_back(placement);
    }
    if (placement.value == 0) continue;
    ranges.push_back(placement.value + 1);
    before_first_.push_back(placements_.size() - ranges.back());
  }
  for (Placement& placement : std::span(placements_).subspan(1)) {
    for (std::size_t heading = 0; heading < placement.next.size(); ++heading)
      placement.next[heading] =
          placement_at(placement.kind, placement.at + Blocks::kHeadings[heading]);
  }
  return Layout(ranges);
}

// A state is told by where each kind's pieces are, and also by the order in which its pieces and
// empty cells are read.
double BlocksDomain::count_states() const {
  double by_places = 1;
  double by_order = 1;
  double read = empty_cells_;
  for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
    const double places =
        std::ranges::count(std::span(placements_).subspan(1), kind, &Placement::kind);
    for (std::size_t copy = 0; copy < kinds_[kind].pieces.size(); ++copy) {
      by_places = by_places * (places - copy) / (copy + 1);
      by_order = by_order * ++read / (copy + 1);
    }
  }
  return std::round(std::min(by_places, by_order));
}

std::size_t BlocksDomain::kind_named(const std::string& name) const {
  return std::ranges::find(kinds_, name, &Kind::name) - kinds_.begin();
}

// Whether a way is free cannot be predicted, so all are tried without a branch.
template <class Set>
void BlocksDomain::slide(StateBatch states, Children& children) const {
  const Brief* const briefs = briefs_.data();
  const auto cells_of = [&](std::uint32_t placement) -> const Set& {
    if constexpr (std::is_same_v<Set, Word>) {
      return briefs[placement].cells;
    } else {
      return placements_[placement].cells;
    }
  };
  const std::size_t size = words();
  std::array<std::uint16_t, Blocks::kMostCells> pieces;
  using Slide = std::pair<std::uint16_t, std::uint16_t>;
  std::vector<Slide> slides(floor_ * blocks_.pieces.size() + 1);
  for_each_state(states, size, [&](StateView state) {
    Set taken = Set(1) << floor_;  // so that nowhere is never free
    std::size_t count = 0;
    for_each_piece(state, [&](std::uint32_t placement) {
      pieces[count++] = placement;
      taken |= cells_of(placement);
    });
    Slide* end = slides.data();
    for (const std::uint16_t piece : std::span(pieces).first(count)) {
      const Set others = taken ^ cells_of(piece);
      Slide* const first = end;
      bool is_free = true;
      for (std::size_t at = briefs[piece].first_way; at < briefs[piece].end_of_ways;
           at += kWaysAtOnce) {
        for (const Way way : std::span<const Way, kWaysAtOnce>(&ways_[at], kWaysAtOnce)) {
          is_free = (int{is_free} | int{way.is_first}) & int{(others & cells_of(way.to)) == Set()};
          *end = {piece, way.to};
          end += is_free ? 1 : 0;
        }
      }
      for (const Slide* last = first; blocks_.metric == Blocks::Metric::finger && last != end;
           ++last) {
        for (const std::uint32_t to : placements_[last->second].next) {
          if (to != piece && (others & cells_of(to)) == Set() &&
              std::count(first, end, Slide(piece, to)) == 0)
            *end++ = {piece, to};
        }
      }
    }
    for (const auto& [from, to] : std::span(slides.data(), end)) {
      Word* const child = children.reserve(size);
      for (std::size_t at = 0; at < size; ++at) {
        child[at] = state[at] ^ (briefs[from].code & -Word{at == briefs[from].word}) ^
                    (briefs[to].code & -Word{at == briefs[to].word});
      }
      children.commit(child + size);
    }
  });
}

void BlocksDomain::expand(StateBatch states, Direction /*direction*/, Children& children) const {
  floor_ < 64 ? slide<Word>(states, children) : slide<Cells>(states, children);
}

}  // namespace geodesic
