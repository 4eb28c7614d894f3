#include "puzzles/towers/scene.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <utility>

#include "puzzles/hanoi/scene.h"
#include "puzzles/render/palette.h"
#include "puzzles/towers/goals.h"
#include "puzzles/towers/referee.h"
#include "puzzles/towers/slots.h"

namespace geodesic {
namespace {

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
    const Towers::Disk disk = slots.disk_of(kind);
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

Problem problem_over(const std::shared_ptr<const Slots>& slots, const Towers& towers) {
  Problem problem{.domain = slots, .start = slots->pack(towers.start)};
  std::vector<State> goals;
  goals.reserve(towers.goals.size());
  for (const Towers::Stacks& goal : towers.goals) goals.push_back(slots->pack(goal));
  set_goals(problem, std::move(goals));
  return problem;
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

  scene.restated = std::make_shared<Problem>(problem_over(slots, towers));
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
