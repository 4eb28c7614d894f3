#include "puzzles/families/permutations/shapes.h"

#include <algorithm>

namespace geodesic {

Shapes::Shapes(const TurnsDomain& domain, Position reference, const std::vector<bool>& kept,
               bool heeds_forbidden)
    : domain_(domain),
      puzzle_(domain.puzzle()),
      reference_(std::move(reference)),
      heeds_forbidden_(heeds_forbidden),
      orbit_of_(puzzle_.places()),
      roles_(domain.orbits().size() * puzzle_.values.size()) {
  std::vector<bool> is_barred(puzzle_.values.size());  // from some place, so a shape must show it
  for (const auto& [place, value] : puzzle_.forbidden) is_barred[value] = heeds_forbidden;
  for (std::size_t number = 0; number < domain.orbits().size(); ++number) {
    const std::vector<std::uint16_t>& orbit = domain.orbits()[number];
    const auto value_at = [&](std::size_t place) { return reference_[place].value; };
    const bool is_oriented =
        puzzle_.orientations[orbit[0]] > 1 && !std::ranges::all_of(orbit, [&](std::size_t place) {
          return puzzle_.is_unoriented[value_at(place)];
        });
    for (const std::uint16_t place : orbit) {
      orbit_of_[place] = number;
      if (!kept[place]) continue;
      const std::uint16_t value = value_at(place);
      Role& role = roles_[number * puzzle_.values.size() + value];
      role.count = std::ranges::count(orbit, value, value_at);
      role.is_tracked =
          role.count == 1 && !is_barred[value] && (!is_oriented || !puzzle_.is_unoriented[value]);
      if (!role.is_tracked) continue;
      role.slot = slots_.size();
      const std::uint16_t orientations = is_oriented ? puzzle_.orientations[place] : 0;
      slots_.push_back({static_cast<std::uint16_t>(points_), orientations, reference_[place]});
      points_ += 1 + orientations;
    }
  }
}

Shapes::Size Shapes::size() const {
  Size size;
  for (const std::vector<std::uint16_t>& orbit : domain_.orbits()) {
    double left = orbit.size();
    int tracked = 0;
    for (std::size_t value = 0; value < puzzle_.values.size(); ++value) {
      const Role& role = role_at(orbit[0], value);
      const double orientations = puzzle_.is_unoriented[value] ? 1 : puzzle_.orientations[orbit[0]];
      for (int copy = 1; copy <= role.count; ++copy, --left) {
        size.states = size.states * left / copy * orientations;
        size.shapes = role.is_tracked ? size.shapes * left / ++tracked
                                      : size.shapes * left / copy * orientations;
      }
    }
  }
  size.shapes = std::round(size.shapes);
  return size;
}

Shapes::Shape Shapes::shape_of(const Position& position) const {
  Shape shape(position.size(), kDropped);
  for (std::size_t place = 0; place < shape.size(); ++place) {
    const auto [value, orientation] = position[place];
    const Role& role = role_at(place, value);
    if (role.count != 0)
      shape[place] = role.is_tracked
                         ? kTracked
                         : kFirstCode + value * puzzle_.orientations[place] + orientation;
  }
  return shape;
}

std::vector<std::uint16_t> Shapes::slots_of(const Shape& shape) const {
  std::vector<std::uint16_t> slots(shape.size());
  std::uint16_t next = 0;
  for (const std::vector<std::uint16_t>& orbit : domain_.orbits()) {
    for (const std::uint16_t place : orbit) slots[place] = shape[place] == kTracked ? next++ : 0;
  }
  return slots;
}

void Shapes::map_slot(GroupElement& element, std::size_t from, std::size_t to,
                      std::size_t twist) const {
  const std::size_t count = slots_[from].orientations;
  const std::span points = std::span(element).subspan(slots_[from].first_point);
  points[0] = slots_[to].first_point;
  for (std::size_t at = 0; at < count; ++at) points[1 + at] = points[0] + 1 + (at + twist) % count;
}

std::optional<Shapes::Shape> Shapes::after(const Shape& shape, const Turn& turn) const {
  Shape next = shape;
  for (std::size_t place = 0; place < shape.size(); ++place) {
    next[place] = shape[turn.sources[place]];
    if (next[place] < kFirstCode) continue;
    const int count = puzzle_.orientations[place];
    const int code = next[place] - kFirstCode;
    if (heeds_forbidden_ && puzzle_.forbidden.contains({place, code / count})) return std::nullopt;
    if (!puzzle_.is_unoriented[code / count])
      next[place] = kFirstCode + code / count * count + (code + turn.twists[place]) % count;
  }
  return next;
}

VoltageGraph Shapes::list(Runtime* runtime) {
  const std::span<const Turn> turns = domain_.turns();
  VoltageGraph graph{
      {}, {identity_on(points_)}, domain_.inverses(), domain_.forward_turns().size()};
  absl::flat_hash_map<GroupElement, std::uint32_t> voltages{{graph.voltages[0], 0}};
  std::vector<DigitTable::Entry> edges;  // by shape and turn
  Reservation memory = runtime == nullptr ? Reservation() : Reservation(runtime->memory());
  numbers_[shapes_.emplace_back(shape_of(reference_))] = 0;
  GroupElement voltage(points_);
  for (std::size_t number = 0; number < shapes_.size(); ++number) {
    if (runtime != nullptr) {
      runtime->spend(turns.size() * (200 + 10 * reference_.size()));
      memory.resize(bytes() + 24 * edges.size() + voltages.size() * (120 + 4 * points_));
    }
    const std::vector<std::uint16_t> slots = slots_of(shapes_[number]);
    for (const Turn& turn : turns) {
      const std::optional<Shape> next = after(shapes_[number], turn);
      DigitTable::Entry& edge = edges.emplace_back(DigitTable::Entry{0, DigitTable::kNoMove});
      if (!next) continue;
      const std::vector<std::uint16_t> next_slots = slots_of(*next);
      for (std::size_t place = 0; place < next->size(); ++place) {
        if ((*next)[place] == kTracked)
          map_slot(voltage, slots[turn.sources[place]], next_slots[place], turn.twists[place]);
      }
      edge = {numbers_.try_emplace(*next, shapes_.size()).first->second,
              voltages.try_emplace(voltage, graph.voltages.size()).first->second};
      if (edge.digit == shapes_.size()) shapes_.push_back(*next);
      if (edge.carry == graph.voltages.size()) graph.voltages.push_back(voltage);
    }
  }
  graph.edges.radix = shapes_.size();
  for (std::size_t turn = 0; turn < turns.size(); ++turn) {
    for (std::size_t at = turn; at < edges.size(); at += turns.size())
      graph.edges.entries.push_back(edges[at]);
  }
  return graph;
}

std::optional<std::pair<std::uint32_t, GroupElement>> Shapes::locate(
    const Position& position) const {
  const auto shape = numbers_.find(shape_of(position));
  if (shape == numbers_.end()) return std::nullopt;
  const std::vector<std::uint16_t> slots = slots_of(shape->first);
  constexpr std::uint16_t kUnset = UINT16_MAX;
  GroupElement element(points_, kUnset);
  for (std::size_t place = 0; place < position.size(); ++place) {
    const Role& role = role_at(place, position[place].value);
    if (!role.is_tracked) continue;
    const Slot& home = slots_[role.slot];
    map_slot(element, role.slot, slots[place],
             position[place].orientation + home.orientations - home.piece.orientation);
  }
  if (std::ranges::count(element, kUnset) != 0) return std::nullopt;
  return std::pair(shape->second, std::move(element));
}

Shapes::Position Shapes::position_at(std::uint32_t number, const GroupElement& element) const {
  const Shape& shape = shapes_[number];
  const std::vector<std::uint16_t> slots = slots_of(shape);
  Position on_point(points_);
  for (auto [first_point, orientations, piece] : slots_) {
    if (orientations != 0)
      piece.orientation = element[first_point + 1 + piece.orientation] - element[first_point] - 1;
    on_point[element[first_point]] = piece;
  }
  Position position(shape.size());
  for (std::size_t place = 0; place < shape.size(); ++place) {
    if (shape[place] == kTracked) position[place] = on_point[slots_[slots[place]].first_point];
    if (shape[place] < kFirstCode) continue;
    position[place].value = (shape[place] - kFirstCode) / puzzle_.orientations[place];
    position[place].orientation = (shape[place] - kFirstCode) % puzzle_.orientations[place];
  }
  return position;
}

std::shared_ptr<const ShapeRanking> ShapeRanking::of(std::shared_ptr<const TurnsDomain> domain,
                                                     Shapes shapes, Runtime& runtime) {
  if (shapes.size().shapes * domain->turns().size() > kMostEdges) return nullptr;
  std::shared_ptr<const DerivedGraph> graph = DerivedGraph::of(shapes.list(&runtime), runtime);
  if (!graph) return nullptr;
  return std::make_shared<ShapeRanking>(std::move(domain), std::move(shapes), std::move(graph));
}

Rank ShapeRanking::rank(const Permutations::Position& position) const {
  auto found = shapes_.locate(position);
  const auto number = found ? graph_->group().number_of(std::move(found->second)) : std::nullopt;
  return found && number ? found->first * graph_->order() + *number : size();
}

State ShapeRanking::unrank(Rank rank) const {
  const GroupElement element = graph_->group().element(rank % graph_->order());
  return domain_->pack(shapes_.position_at(rank / graph_->order(), element));
}

}  // namespace geodesic
