#include "puzzles/hanoi/scene.h"

#include <algorithm>
#include <cmath>

#include "puzzles/hanoi/rules.h"
#include "puzzles/render/palette.h"

namespace geodesic {
namespace {

constexpr double kNarrowest = 44;
constexpr double kWidest = 150;
constexpr double kPegSpacing = 180;
constexpr double kMargin = 24;
constexpr double kHeadroom = 64;  // for a disk that is lifted
constexpr double kLabelRoom = 48;

// Arrows under the pegs, the longer ones lower down.
void add_arcs(Scene& scene, const std::set<Hanoi::Arc>& arcs) {
  double lowest = 0;
  for (const auto& [from, to] : arcs) {
    const bool two_way = arcs.contains({to, from});
    if (two_way && from > to) continue;
    const double span = static_cast<double>(to) - from;
    const double inset = std::copysign(44 / (span * span), span);
    const double drop = kLabelRoom + 12 * (std::abs(span) - 1);
    const Point begin = scene.places[from].at + Point{inset, drop};
    const Point end = scene.places[to].at + Point{-inset, drop};
    const Curve curve{begin, (begin + end) * 0.5 + Point{0, 44 * std::abs(span) - 20}, end};
    scene.links.push_back({from, to, curve, two_way, true});
    lowest = std::max(lowest, curve.at(0.5).y);
  }
  scene.size.y = std::max(scene.size.y, lowest + kMargin);
}

}  // namespace

Scene bare_pegs(const std::vector<std::string>& pegs, const std::set<Hanoi::Arc>& arcs,
                double tallest_stack, const std::string& instructions) {
  const double height = tallest_stack + 24;
  Scene scene;
  scene.size = {2 * kMargin + kPegSpacing * pegs.size(), kHeadroom + height + kLabelRoom + 8};
  for (const std::string& name : pegs) {
    const Point foot{kMargin + kPegSpacing * (scene.places.size() + 0.5), kHeadroom + height};
    scene.places.push_back({name, name, Scene::Place::Shape::peg, foot, {kWidest + 16, height}});
  }
  scene.instructions = instructions;
  if (arcs.size() < pegs.size() * (pegs.size() - 1)) {
    add_arcs(scene, arcs);
    scene.instructions += " Disks travel only along the arrows.";
  }
  return scene;
}

Scene::Piece disk_piece(std::uint32_t size, std::uint32_t sizes, double thickness) {
  const double fraction = size / std::max(sizes - 1.0, 2.0);
  const std::string number = std::to_string(size + 1);
  return {"disk " + number,
          thickness >= 13 ? number : "",
          Scene::Piece::Shape::disk,
          {std::lerp(kNarrowest, kWidest, fraction), thickness},
          rainbow_colour(fraction)};
}

Scene scene_of(const Hanoi& hanoi) {
  check_drawable(hanoi.disks(), Scene::kMostPieces, "disks");
  const double thickness = std::clamp(280.0 / hanoi.disks(), 4.0, 26.0);
  Scene scene = bare_pegs(hanoi.pegs, hanoi.arcs, thickness * hanoi.disks(),
                          "Move the top disk of a peg to an empty peg, or onto a larger disk.");
  for (std::uint32_t disk = 0; disk < hanoi.disks(); ++disk) {
    scene.pieces.push_back(disk_piece(disk, hanoi.disks(), thickness));
  }
  scene.spot = [](std::uint32_t disk, Peg peg) { return Scene::Spot{disk, peg}; };
  scene.rules = [hanoi] { return rules_of(hanoi); };
  scene.rule_count = hanoi.arcs.size() * hanoi.disks();
  scene.test_count = tests_in_rules(hanoi);
  return scene;
}

}  // namespace geodesic
