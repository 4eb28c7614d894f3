#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "puzzles/families/hanoi/plain_kernel.h"
#include "puzzles/families/hanoi/problem.h"
#include "puzzles/families/hanoi/puzzle.h"
#include "puzzles/families/hanoi/referee.h"
#include "puzzles/families/hanoi/slots.h"
#include "puzzles/scene/scene.h"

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
  scene.refusals = {.no_way = "No arrow leads from {from} to {to}.",
                    .blocked = "{piece} cannot go on {blocker}, which is smaller."};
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

// The names in `set`, unless that is all of them.
void append_limit(std::string& label, const std::vector<std::string>& names, std::uint32_t set) {
  std::vector<std::string> taken;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if ((set >> index & 1) != 0) taken.push_back(names[index]);
  }
  if (taken.size() == names.size()) return;
  absl::StrAppend(&label, " (", taken.empty() ? "none" : absl::StrJoin(taken, ", "), ")");
}

std::string instructions_for(const Hanoi& hanoi) {
  std::string text = "Move the top disk of a peg to an empty peg, or onto ";
  if (hanoi.tolerance == Hanoi::kUnlimited) {
    text += "any disk.";
  } else if (!hanoi.stacks_are_sorted()) {
    absl::StrAppend(&text, "a stack with no disk that is ", hanoi.tolerance,
                    " or more sizes smaller.");
  } else {
    const bool equal_too = hanoi.tolerance == 1 && hanoi.disks_of_a_size() > 1;
    text += equal_too ? "a disk at least as large." : "a larger disk.";
  }
  if (hanoi.has_faces()) {
    absl::StrAppend(&text, " It turns as it moves (", absl::StrJoin(hanoi.faces, " to "), " to ",
                    hanoi.faces.front(),
                    "), and must then show the same face as the disk beneath.");
  }
  if (hanoi.rainbow != 0) {
    absl::StrAppend(&text, " It cannot lie directly on a disk whose size differs by a multiple of ",
                    hanoi.rainbow, ".");
  }
  bool can_fill = false;
  bool is_choosy = false;
  for (Peg peg = 0; peg < hanoi.pegs.size(); ++peg) {
    can_fill |= hanoi.can_fill(peg);
    is_choosy |= (hanoi.limits[peg].colours & hanoi.limits[peg].faces) != ~0U;
  }
  if (can_fill) text += " A peg holds only as many disks as its height allows.";
  if (is_choosy) text += " A peg takes only what is written under it.";
  return text;
}

void add_pieces(Scene& scene, const Hanoi& hanoi, const Slots& slots, double thickness) {
  std::vector<std::string> names = hanoi.faces;
  names.insert(names.end(), hanoi.colours.begin(), hanoi.colours.end());
  std::erase(names, "");
  const std::vector<std::string> paints = colours_named(names);
  const std::size_t faces = hanoi.has_faces() ? hanoi.faces.size() : 0;
  for (std::uint32_t kind = 0; kind < slots.kinds(); ++kind) {
    const Hanoi::Disk disk = slots.disk_of(kind);
    Scene::Piece piece = disk_piece(disk.size, hanoi.sizes, thickness);
    piece.name = "disk " + name_of(hanoi, disk);
    if (hanoi.tolerance == Hanoi::kUnlimited) piece.size.x = std::max(thickness, 44.0);
    if (hanoi.has_colours()) {
      piece.colour = paints[faces + disk.colour];
    } else if (hanoi.rainbow != 0) {
      piece.colour = rainbow_colour(disk.size % hanoi.rainbow / (hanoi.rainbow - 0.6));
    } else if (hanoi.has_faces()) {
      piece.colour = paints[(disk.face + 1) % faces];
    }
    if (hanoi.has_faces()) piece.top_colour = paints[disk.face];
    scene.pieces.push_back(std::move(piece));
  }
}

void add_refusals(Scene& scene, const Hanoi& hanoi, const Slots& slots) {
  using Rule = Scene::Refusals::OfPegs;
  using enum Rule::About;
  std::map<Misfit, Rule> rules{
      {Misfit::colour, {"{to} takes no disk of this colour.", peg}},
      {Misfit::peg_face,
       {"Once it has turned, it would show a face that {to} does not take.", peg}},
      {Misfit::capacity, {"{to} is full.", height}},
      {Misfit::face, {"Once it has turned, it would not show the same face as {blocker}.", top}},
      {Misfit::rainbow, {"{piece} cannot lie directly on {blocker}, which has its colour.", top}}};
  Hanoi on_any_peg = hanoi;
  on_any_peg.limits = {Hanoi::Limits()};
  for (Peg to = 0; to < hanoi.pegs.size(); ++to)
    rules.at(Misfit::capacity).pairs.push_back({to, hanoi.limits[to].capacity});
  for (std::uint32_t kind = 0; kind < slots.kinds(); ++kind) {
    Hanoi::Disk turned = slots.disk_of(kind);
    turned.face = (turned.face + 1) % hanoi.faces.size();
    const auto note = [&](Misfit misfit, std::uint32_t other) {
      if (rules.contains(misfit)) rules.at(misfit).pairs.push_back({kind, other});
    };
    for (Peg to = 0; to < hanoi.pegs.size(); ++to) {
      if (hanoi.limits[to].capacity > 0) note(misfit_of(hanoi, turned, to, {}), to);
    }
    for (std::uint32_t other = 0; other < slots.kinds(); ++other)
      note(misfit_of(on_any_peg, turned, 0, std::array{slots.disk_of(other)}), other);
  }
  for (auto& [misfit, rule] : rules) scene.refusals.of_pegs.push_back(std::move(rule));
  if (hanoi.tolerance == 0) scene.refusals.blocked = "{piece} needs a larger disk than {blocker}.";
  if (hanoi.tolerance > 1) {
    scene.refusals.blocked = absl::StrCat("{piece} cannot go above {blocker}, which is ",
                                          hanoi.tolerance, " or more sizes smaller.");
  }
}

// Here the domain's own variables are pieces on places.
Scene plain_scene(const std::shared_ptr<const HanoiDomain>& domain) {
  const Hanoi& hanoi = domain->hanoi();
  const double thickness = std::clamp(280.0 / hanoi.disks(), 4.0, 26.0);
  Scene scene = bare_pegs(hanoi.pegs, hanoi.arcs, thickness * hanoi.disks(),
                          "Move the top disk of a peg to an empty peg, or onto a larger disk.");
  for (std::uint32_t disk = 0; disk < hanoi.disks(); ++disk) {
    scene.pieces.push_back(disk_piece(disk, hanoi.disks(), thickness));
  }
  scene.spot = [](std::uint32_t disk, Peg peg) { return Scene::Spot{disk, peg}; };
  scene.rules = [domain] { return plain_rules(domain->hanoi().arcs, domain->hanoi().disks()); };
  scene.rule_count = hanoi.arcs.size() * hanoi.disks();
  scene.test_count = tests_in_plain_rules(hanoi);
  for (Peg peg = 0; hanoi.goals.size() > 1 && peg < hanoi.pegs.size(); ++peg) {
    scene.legend = "Any peg will do.";
    std::vector<Demand>& demands = scene.goals.emplace_back();
    for (std::uint32_t disk = 0; disk < hanoi.disks(); ++disk) demands.push_back({disk, peg});
  }
  if (!scene.legend.empty()) scene.instructions += " Gather them on any one peg.";
  return scene;
}

Problem problem_over(const std::shared_ptr<const Slots>& slots, const Hanoi& hanoi) {
  Problem problem{.domain = slots, .start = slots->pack(hanoi.start)};
  std::vector<State> goals;
  goals.reserve(hanoi.goals.size());
  for (const Hanoi::Stacks& goal : hanoi.goals) goals.push_back(slots->pack(goal));
  set_goals(problem, hanoi, std::move(goals));
  return problem;
}

}  // namespace

Scene scene_of(const std::shared_ptr<const HanoiDomain>& domain) {
  const Hanoi& hanoi = domain->hanoi();
  check_drawable(hanoi.disks(), Scene::kMostPieces, "disks");
  if (hanoi.is_plain()) return plain_scene(domain);
  const auto slots = std::make_shared<Slots>(domain);
  const std::uint32_t height = slots->height();
  const bool are_balls = hanoi.tolerance == Hanoi::kUnlimited;
  const double thickness = std::clamp(280.0 / height, 4.0, are_balls ? 48.0 : 26.0);

  Scene scene = bare_pegs(hanoi.pegs, hanoi.arcs, thickness * height, instructions_for(hanoi));
  for (Peg peg = 0; peg < hanoi.pegs.size(); ++peg) {
    const Hanoi::Limits& limits = hanoi.limits[peg];
    Scene::Place& place = scene.places[peg];
    if (hanoi.can_fill(peg)) place.size.y = thickness * (limits.capacity + 0.2);
    append_limit(place.label, hanoi.colours, limits.colours);
    append_limit(place.label, hanoi.faces, limits.faces);
  }
  add_pieces(scene, hanoi, *slots, thickness);
  if (slots->kinds() <= Scene::kMostPieces) add_refusals(scene, hanoi, *slots);

  scene.restated = std::make_shared<Problem>(problem_over(slots, hanoi));
  if (hanoi.goals.size() > 1) scene.legend = "The goal may show other faces.";

  scene.spot = [height](std::uint32_t slot, std::uint32_t value) -> std::optional<Scene::Spot> {
    if (value == 0) return std::nullopt;
    return Scene::Spot{value - 1, slot / height};
  };
  scene.rules = [slots] { return slots->rules(); };
  const double levels = std::min(1.0 * height * height, hanoi.disks() * (hanoi.disks() + 1) / 2.0);
  scene.rule_count = levels * hanoi.arcs.size() * slots->kinds();
  scene.test_count = scene.rule_count * (hanoi.stacks_are_sorted() ? 2 : height + 1);
  return scene;
}

}  // namespace geodesic
