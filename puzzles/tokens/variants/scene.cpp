#include "puzzles/tokens/variants/scene.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <numbers>

#include "puzzles/tokens/scene.h"
#include "puzzles/tokens/variants/goals.h"
#include "puzzles/tokens/variants/lattice.h"
#include "puzzles/tokens/variants/puzzle.h"
#include "puzzles/tokens/variants/rules.h"

namespace geodesic {
namespace {

constexpr int kShownMargin = 2;
constexpr double kLineSpacing = 6;

// The cells near the start and the goal, as a board of their own.
Variant excerpt_of(const Variant& whole) {
  std::vector<LatticeCell> cells;
  for (Vertex vertex = 0; vertex < whole.lattice->size(); ++vertex) {
    if (whole.start[vertex] != Tokens::kEmpty || whole.goal.colours[vertex] != Tokens::kEmpty) {
      cells.push_back(whole.lattice->cell(vertex));
    }
  }
  const Lattice lattice =
      Lattice::around(whole.lattice->shape(), cells, kShownMargin, Lattice::Extent::board);
  Variant part = whole;
  part.lattice = std::make_shared<const Lattice>(lattice);
  part.graph = std::make_shared<const Graph>(lattice.graph());
  part.start.clear();
  part.goal.colours.clear();
  for (Vertex shown = 0; shown < lattice.size(); ++shown) {
    const Vertex vertex = whole.lattice->vertex_at(lattice.cell(shown)).value();
    part.start.push_back(whole.start[vertex]);
    part.goal.colours.push_back(whole.goal.colours[vertex]);
  }
  return part;
}

// The cells are as large as the coins, so that these touch.
Scene scene_of_lattice(const Variant& variant) {
  const Lattice& lattice = *variant.lattice;
  check_drawable(lattice.size(), Scene::kMostPlaces, "cells");
  Scene scene;
  add_tokens(variant.colours, scene);
  const double width = scene.pieces.front().size.x;
  const bool is_square = lattice.shape() == Lattice::Shape::square;
  const Point down = is_square ? Point{0, 1} : Point{0.5, std::numbers::sqrt3 / 2};
  for (Vertex vertex = 0; vertex < lattice.size(); ++vertex) {
    const LatticeCell cell = lattice.cell(vertex);
    const Point at = (Point{1, 0} * cell.x + down * cell.y) * width;
    scene.places.push_back(
        {cell.name(), cell.name(), Scene::Place::Shape::circle, at, {width - 10, width - 10}});
  }
  const auto left = [](const Scene::Place& place) { return place.at.x; };
  const Point corner{left(std::ranges::min(scene.places, {}, left)), scene.places.front().at.y};
  for (Scene::Place& place : scene.places) {
    place.at = place.at - corner + Point{width, width};
    scene.size = {std::max(scene.size.x, place.at.x + width), place.at.y + width};
  }
  return scene;
}

// An edge that carries several colours is a line of each, side by side.
void show_kinds(const Variant& variant, Scene& scene) {
  using Stroke = Scene::Link::Stroke;
  for (Scene::Link link : std::exchange(scene.links, {})) {
    const EdgeKind& kind = variant.kind_of(link.from, link.to);
    link.stroke = !kind.carries ? Stroke::dotted : kind.blocks ? Stroke::plain : Stroke::hollow;
    link.arrow_at_middle = kind.only_from.has_value();
    if (kind.only_from == link.to) {
      std::swap(link.from, link.to);
      std::swap(link.curve.begin, link.curve.end);
    }
    if (kind.only_colours.empty()) scene.links.push_back(link);
    const Curve curve = link.curve;
    const Point along = curve.end - curve.begin;
    const Point aside = Point{along.y, -along.x} * (kLineSpacing / along.length());
    for (std::size_t line = 0; line < kind.only_colours.size(); ++line) {
      const Point shift = aside * (line - (kind.only_colours.size() - 1) / 2.0);
      link.curve = {curve.begin + shift, curve.control + shift, curve.end + shift};
      link.colour = scene.pieces[kind.only_colours[line] - 1].colour;
      scene.links.push_back(link);
    }
  }
}

std::vector<std::string> legend_of(const Variant& variant) {
  std::vector<std::string> sentences;
  const auto explain = [&](const char* sentence, auto applies) {
    if (std::ranges::any_of(variant.kinds,
                            [&](const auto& entry) { return applies(entry.second); })) {
      sentences.emplace_back(sentence);
    }
  };
  explain("Arrows are one-way.", [](const EdgeKind& kind) { return kind.only_from.has_value(); });
  explain("Dotted lines only block.", [](const EdgeKind& kind) { return !kind.carries; });
  explain("Double lines only carry.", [](const EdgeKind& kind) { return !kind.blocks; });
  explain("A coloured line carries only its colour.",
          [](const EdgeKind& kind) { return !kind.only_colours.empty(); });
  if (variant.rule == Variant::Rule::add_remove) {
    sentences.push_back(
        absl::StrCat("The tokens may never be fewer than ", variant.threshold, "."));
  }
  if (variant.touching > 0) {
    sentences.push_back(absl::StrCat("A token must land touching at least ", variant.touching,
                                     variant.touching == 1 ? " other." : " others."));
  }
  if (variant.goal.anywhere) sentences.emplace_back("The goal may lie anywhere.");
  if (variant.goal.partial)
    sentences.emplace_back("Tokens that the goal does not show may end anywhere.");
  return sentences;
}

std::string instructions_for(const Variant& variant) {
  const char* move = "Jump one token at a time to any circle";
  if (variant.rule == Variant::Rule::add_remove) move = "Tap a circle to add or remove a token";
  if (variant.rule == Variant::Rule::slide) {
    move = variant.lattice ? "Slide one token at a time, without disturbing the others"
                           : "Slide one token at a time along a line";
  }
  const std::string end =
      variant.goal.anywhere
          ? ", until they form the goal."
          : absl::StrCat(", until each dashed ring holds one",
                         variant.coloured() ? " of its colour" : "",
                         variant.rule == Variant::Rule::add_remove && !variant.goal.partial
                             ? " and no others are left."
                             : ".");
  return absl::StrCat(move, end,
                      variant.blocking ? " No two tokens may stand on joined circles." : "");
}

void add_moves_and_goals(const std::shared_ptr<const VariantDomain>& domain, Scene& scene) {
  const Variant& variant = domain->variant();
  scene.spot = [vertices = domain->vertices()](Vertex vertex, Colour colour) {
    const bool shows = vertex < vertices && colour != Tokens::kEmpty;
    return shows ? std::optional(Scene::Spot{colour - 1, vertex}) : std::nullopt;
  };
  scene.rules = [domain] { return rules_of(*domain, Touching::left_out); };
  const RuleCount count = count_rules(*domain, Touching::left_out);
  scene.rule_count = count.rules;
  scene.test_count = count.mentions;
  scene.contact.touching = variant.touching;
  for (Vertex vertex = 0; variant.touching > 0 && vertex < domain->vertices(); ++vertex) {
    const std::span<const Vertex> beside = variant.graph->neighbours(vertex);
    scene.contact.beside.emplace_back(beside.begin(), beside.end());
  }
  if (variant.lattice && variant.rule == Variant::Rule::slide) {
    scene.contact.ways_round = variant.lattice->steps().size();
  }

  if (variant.has_one_goal()) return;
  scene.goal = domain->pack(variant.goal.colours);
  for_each_goal_pattern(variant, [&](const GoalPattern& pattern) {
    auto& demands = scene.goals.emplace_back();
    for (const auto& [vertex, colour] : pattern) demands.push_back({vertex, colour});
    return true;
  });
}

}  // namespace

Scene scene_of(std::shared_ptr<const VariantDomain> domain, const Runtime& runtime) {
  const Lattice* lattice = domain->variant().lattice.get();
  const bool is_excerpt = lattice != nullptr && lattice->extent() == Lattice::Extent::window;
  if (is_excerpt) domain = std::make_shared<const VariantDomain>(excerpt_of(domain->variant()));
  const Variant& variant = domain->variant();

  Scene scene;
  if (variant.lattice) {
    scene = scene_of_lattice(variant);
  } else {
    scene = scene_of_board(*variant.graph, variant.drawing.get(), runtime);
    add_tokens(variant.colours, scene);
    show_kinds(variant, scene);
  }
  scene.legend = absl::StrJoin(legend_of(variant), " ");
  scene.instructions = absl::StrCat(instructions_for(variant), " ", scene.legend);
  add_moves_and_goals(domain, scene);
  if (is_excerpt) scene.excerpt = std::make_shared<const Problem>(problem_of(domain));
  return scene;
}

}  // namespace geodesic
