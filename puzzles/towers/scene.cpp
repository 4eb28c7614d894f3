#include "puzzles/towers/scene.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <cmath>
#include <utility>

#include "puzzles/hanoi/scene.h"
#include "puzzles/towers/goals.h"
#include "puzzles/towers/referee.h"

namespace geodesic {
namespace {

using Disk = Towers::Disk;

// The puzzle as a scene needs it, with one piece to a variable: that for a peg and a height holds
// the kind of disk there plus one, or 0.
class Slots final : public Domain {
 public:
  explicit Slots(std::shared_ptr<const TowersDomain> domain)
      : domain_(std::move(domain)),
        towers_(domain_->towers()),
        height_(std::min(towers_.disks(), std::ranges::max(towers_.limits).capacity)),
        layout_(towers_.pegs.size() * height_, kinds() + 1) {}

  const Layout& layout() const override { return layout_; }
  bool reversible() const override { return domain_->reversible(); }
  double state_bound() const override { return domain_->state_bound(); }

  void expand(StateBatch states, Direction direction, Children& children) const override {
    for_each_state(states, words(), [&](StateView state) {
      for (const State& child : domain_->neighbours(domain_->pack(unpack(state)), direction)) {
        children.add(pack(domain_->unpack(child)));
      }
    });
  }

  std::uint32_t height() const { return height_; }
  std::uint32_t kinds() const { return towers_.sizes * colours() * faces(); }
  Disk disk_of(std::uint32_t kind) const {
    return {kind / faces() / colours(), kind / faces() % colours(), kind % faces()};
  }

  State pack(const Towers::Stacks& stacks) const {
    State state(words());
    for (Peg peg = 0; peg < stacks.size(); ++peg) {
      for (std::uint32_t level = 0; level < stacks[peg].size(); ++level) {
        layout_.set(state, slot(peg, level), value_of(stacks[peg][level]));
      }
    }
    return state;
  }

  // For the page, which only moves forward from legal positions.
  std::vector<Rule> rules() const {
    check_drawable(kinds(), Rule::kLargestRange - 1, "kinds of disk to play with");
    std::vector<Rule> rules;
    for (const auto& [from, to] : towers_.arcs) {
      for (std::uint32_t kind = 0; kind < kinds(); ++kind) {
        Disk turned = disk_of(kind);
        turned.face = (turned.face + 1) % faces();
        if (misfit_of(towers_, turned, to, {}) != Misfit::none) continue;
        for (std::uint32_t lands = 0; lands < capacity(to); ++lands) {
          const std::vector<Rule::Test> beneath = tests_beneath(turned, to, lands);
          for (std::uint32_t leaves = 0; leaves < capacity(from); ++leaves) {
            if (leaves + lands >= towers_.disks()) break;
            Rule& rule = rules.emplace_back(
                Rule{beneath,
                     {{slot(from, leaves), kind + 1, 0}, {slot(to, lands), 0, value_of(turned)}}});
            if (leaves + 1 < height_) rule.tests.push_back({slot(from, leaves + 1), 1});
          }
        }
      }
    }
    return rules;
  }

 private:
  std::uint32_t colours() const { return towers_.colours.size(); }
  std::uint32_t faces() const { return towers_.faces.size(); }
  std::uint32_t capacity(Peg peg) const { return std::min(height_, towers_.limits[peg].capacity); }

  // Pieces pile up from the last variable.
  std::uint32_t slot(Peg peg, std::uint32_t level) const { return (peg + 1) * height_ - 1 - level; }
  std::uint32_t value_of(Disk disk) const {
    return (disk.size * colours() + disk.colour) * faces() + disk.face + 1;
  }

  Towers::Stacks unpack(StateView state) const {
    Towers::Stacks stacks(towers_.pegs.size());
    for (std::uint32_t variable = layout_.variables(); variable-- > 0;) {
      const std::uint32_t value = layout_.get(state, variable);
      if (value != 0) stacks[variable / height_].push_back(disk_of(value - 1));
    }
    return stacks;
  }

  std::vector<Rule::Test> tests_beneath(Disk disk, Peg peg, std::uint32_t lands) const {
    Word directly = 0;
    Word lower = 0;
    for (std::uint32_t kind = 0; kind < kinds(); ++kind) {
      const Misfit misfit = misfit_of(towers_, disk, peg, std::array{disk_of(kind)});
      if (misfit == Misfit::none) directly |= Word{2} << kind;
      if (misfit != Misfit::size) lower |= Word{2} << kind;
    }
    std::vector<Rule::Test> tests;
    for (std::uint32_t level = lands; level-- > 0;) {
      tests.push_back({slot(peg, level), level + 1 == lands ? directly : lower});
      if (towers_.stacks_are_sorted()) break;
    }
    return tests;
  }

  std::shared_ptr<const TowersDomain> domain_;
  const Towers& towers_;
  std::uint32_t height_;
  Layout layout_;
};

// The names in `set`, unless that is all of them.
void append_limit(std::string& label, const std::vector<std::string>& names, std::uint32_t set) {
  std::vector<std::string> taken;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if ((set >> index & 1) != 0) taken.push_back(names[index]);
  }
  if (taken.size() == names.size()) return;
  absl::StrAppend(&label, " (", taken.empty() ? "none" : absl::StrJoin(taken, ", "), ")");
}

std::string instructions_for(const Towers& towers) {
  std::string text = "Move the top disk of a peg to an empty peg, or onto ";
  if (towers.tolerance == Towers::kUnlimited) {
    text += "any disk.";
  } else if (!towers.stacks_are_sorted()) {
    absl::StrAppend(&text, "a stack with no disk that is ", towers.tolerance,
                    " or more sizes smaller.");
  } else {
    const bool equal_too = towers.tolerance == 1 && towers.disks_of_a_size() > 1;
    text += equal_too ? "a disk at least as large." : "a larger disk.";
  }
  if (towers.has_faces()) {
    absl::StrAppend(&text, " It turns as it moves (", absl::StrJoin(towers.faces, " to "), " to ",
                    towers.faces.front(),
                    "), and must then show the same face as the disk beneath.");
  }
  if (towers.rainbow != 0) {
    absl::StrAppend(&text, " It cannot lie directly on a disk whose size differs by a multiple of ",
                    towers.rainbow, ".");
  }
  bool can_fill = false;
  bool is_choosy = false;
  for (Peg peg = 0; peg < towers.pegs.size(); ++peg) {
    can_fill |= towers.can_fill(peg);
    is_choosy |= (towers.limits[peg].colours & towers.limits[peg].faces) != ~0U;
  }
  if (can_fill) text += " A peg holds only as many disks as its height allows.";
  if (is_choosy) text += " A peg takes only what is written under it.";
  return text;
}

void add_pieces(Scene& scene, const Towers& towers, const Slots& slots, double thickness) {
  std::vector<std::string> names = towers.faces;
  names.insert(names.end(), towers.colours.begin(), towers.colours.end());
  std::erase(names, "");
  const std::vector<std::string> paints = colours_named(names);
  const std::size_t faces = towers.has_faces() ? towers.faces.size() : 0;
  for (std::uint32_t kind = 0; kind < slots.kinds(); ++kind) {
    const Disk disk = slots.disk_of(kind);
    Scene::Piece piece = disk_piece(disk.size, towers.sizes, thickness);
    piece.name = "disk " + name_of(towers, disk);
    if (towers.tolerance == Towers::kUnlimited) piece.size.x = std::max(thickness, 44.0);
    if (towers.has_colours()) {
      piece.colour = paints[faces + disk.colour];
    } else if (towers.rainbow != 0) {
      piece.colour = rainbow_colour(disk.size % towers.rainbow / (towers.rainbow - 0.6));
    } else if (towers.has_faces()) {
      piece.colour = paints[(disk.face + 1) % faces];
    }
    if (towers.has_faces()) piece.top_colour = paints[disk.face];
    scene.pieces.push_back(std::move(piece));
  }
}

}  // namespace

Scene scene_of(const std::shared_ptr<const TowersDomain>& domain) {
  const Towers& towers = domain->towers();
  check_drawable(towers.disks(), Scene::kMostPieces, "disks");
  const auto slots = std::make_shared<Slots>(domain);
  const std::uint32_t height = slots->height();
  const bool are_balls = towers.tolerance == Towers::kUnlimited;
  const double thickness = std::clamp(280.0 / height, 4.0, are_balls ? 48.0 : 26.0);

  Scene scene = bare_pegs(towers.pegs, towers.arcs, thickness * height, instructions_for(towers));
  for (Peg peg = 0; peg < towers.pegs.size(); ++peg) {
    const Towers::Limits& limits = towers.limits[peg];
    Scene::Place& place = scene.places[peg];
    if (towers.can_fill(peg)) place.size.y = thickness * (limits.capacity + 0.2);
    append_limit(place.label, towers.colours, limits.colours);
    append_limit(place.label, towers.faces, limits.faces);
  }
  add_pieces(scene, towers, *slots, thickness);

  Problem shown{.domain = slots, .start = slots->pack(towers.start)};
  std::vector<State> goals;
  goals.reserve(towers.goals.size());
  for (const Towers::Stacks& goal : towers.goals) goals.push_back(slots->pack(goal));
  set_goals(shown, std::move(goals));
  scene.restated = std::make_shared<Problem>(std::move(shown));

  if (towers.goals.size() > 1) scene.legend = "The goal may show other faces.";

  scene.spot = [height](std::uint32_t slot, std::uint32_t value) -> std::optional<Scene::Spot> {
    if (value == 0) return std::nullopt;
    return Scene::Spot{value - 1, slot / height};
  };
  scene.rules = [slots] { return slots->rules(); };
  const double levels =
      std::min(1.0 * height * height, towers.disks() * (towers.disks() + 1) / 2.0);
  scene.rule_count = levels * towers.arcs.size() * slots->kinds();
  scene.test_count = scene.rule_count * (towers.stacks_are_sorted() ? 2 : height + 1);
  return scene;
}

}  // namespace geodesic
