#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <numbers>
#include <set>

#include "puzzles/families/tokens/model/facts.h"
#include "puzzles/families/tokens/model/lattice.h"
#include "puzzles/families/tokens/puzzle.h"
#include "puzzles/scene/graph_layout.h"
#include "puzzles/scene/scene.h"

namespace geodesic {
namespace {

constexpr double kRadius = 22;
constexpr double kCoin = 2 * kRadius + 4;  // it hides its circle

// So that hue is not all that tells colours apart: their initials if those differ, or else numbers.
std::vector<std::string> marks_of(const std::vector<std::string>& colours) {
  if (colours.front().empty()) return {""};
  std::vector<std::string> initials;
  std::vector<std::string> numbers;
  for (const std::string& colour : colours) {
    initials.push_back(absl::AsciiStrToUpper(colour.substr(0, 1)));
    numbers.push_back(std::to_string(initials.size()));
  }
  std::set<std::string> usable(initials.begin(), initials.end());
  std::erase_if(usable,
                [](const std::string& initial) { return !absl::ascii_isalnum(initial[0]); });
  return usable.size() == initials.size() ? initials : numbers;
}

Scene scene_of_board(const Graph& graph, const Drawing* drawing, const Runtime& runtime) {
  check_drawable(graph.vertices(), Scene::kMostPlaces, "vertices");
  check_drawable(graph.edges(), Scene::kMostLinks, "edges");
  const Drawing asked = drawing != nullptr ? *drawing : Drawing();
  Scene scene = scene_of_graph(
      graph, asked.positions.empty() ? lay_out(graph, runtime) : asked.positions, kRadius);
  for (const auto& [vertex, label] : asked.labels) scene.places[vertex].label = label;
  return scene;
}

void add_tokens(const std::vector<std::string>& colours, Scene& scene) {
  check_drawable(colours.size(), Scene::kMostPieces, "colours");
  const std::vector<std::string> paints = colours_named(colours);
  const std::vector<std::string> marks = marks_of(colours);
  for (std::size_t index = 0; index < paints.size(); ++index) {
    scene.pieces.push_back({colours[index].empty() ? "token" : colours[index] + " token",
                            marks[index],
                            Scene::Piece::Shape::coin,
                            {kCoin, kCoin},
                            paints[index]});
  }
}

constexpr int kShownMargin = 2;
constexpr double kLineSpacing = 6;

// The cells near the start and the goal, as a board of their own.
Tokens excerpt_of(const Tokens& whole) {
  std::vector<LatticeCell> cells;
  for (Vertex vertex = 0; vertex < whole.lattice->size(); ++vertex) {
    if (whole.start[vertex] != Tokens::kEmpty || whole.goal[vertex] != Tokens::kEmpty) {
      cells.push_back(whole.lattice->cell(vertex));
    }
  }
  const Lattice lattice =
      Lattice::around(whole.lattice->shape(), cells, kShownMargin, Lattice::Extent::board);
  Tokens part = whole;
  part.lattice = std::make_shared<const Lattice>(lattice);
  part.graph = std::make_shared<const Graph>(lattice.graph());
  part.start.clear();
  part.goal.clear();
  for (Vertex shown = 0; shown < lattice.size(); ++shown) {
    const Vertex vertex = whole.lattice->vertex_at(lattice.cell(shown)).value();
    part.start.push_back(whole.start[vertex]);
    part.goal.push_back(whole.goal[vertex]);
  }
  return part;
}

// The cells are as large as the coins, so that these touch.
Scene scene_of_lattice(const Tokens& tokens) {
  const Lattice& lattice = *tokens.lattice;
  check_drawable(lattice.size(), Scene::kMostPlaces, "cells");
  Scene scene;
  scene.has_faint_labels = true;
  add_tokens(tokens.colours, scene);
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
void show_kinds(const Tokens& tokens, Scene& scene) {
  using Stroke = Scene::Link::Stroke;
  for (Scene::Link link : std::exchange(scene.links, {})) {
    const EdgeKind& kind = tokens.kind_of(link.from, link.to);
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

std::vector<std::string> legend_of(const Tokens& tokens, const Scene::Refusals& refusals) {
  std::vector<std::string> sentences;
  const auto explain = [&](const char* sentence, auto applies) {
    if (std::ranges::any_of(tokens.kinds,
                            [&](const auto& entry) { return applies(entry.second); })) {
      sentences.emplace_back(sentence);
    }
  };
  explain("Arrows are one-way.", [](const EdgeKind& kind) { return kind.only_from.has_value(); });
  explain("Dotted lines only block.", [](const EdgeKind& kind) { return !kind.carries; });
  explain("Double lines only carry.", [](const EdgeKind& kind) { return !kind.blocks; });
  explain("A coloured line carries only its colour.",
          [](const EdgeKind& kind) { return !kind.only_colours.empty(); });
  if (tokens.rule == Tokens::Movement::add_remove) sentences.push_back(refusals.other);
  if (tokens.touching > 0) sentences.push_back(refusals.apart);
  if (tokens.anywhere) sentences.emplace_back("The goal may lie anywhere.");
  if (tokens.partial)
    sentences.emplace_back("Tokens that the goal does not show may end anywhere.");
  return sentences;
}

std::string instructions_for(const Tokens& tokens) {
  const char* move = "Jump one token at a time to any circle";
  if (tokens.rule == Tokens::Movement::add_remove) move = "Add or remove one token at a time";
  if (tokens.rule == Tokens::Movement::slide) {
    move = tokens.lattice ? "Slide one token at a time, without disturbing the others"
                          : "Slide one token at a time along a line";
  }
  const std::string end =
      tokens.anywhere ? ", until they form the goal."
                      : absl::StrCat(", until each dashed ring holds one",
                                     tokens.coloured() ? " of its colour" : "",
                                     tokens.rule == Tokens::Movement::add_remove && !tokens.partial
                                         ? " and no others are left."
                                         : ".");
  return absl::StrCat(move, end,
                      tokens.blocking ? " No two tokens may stand on joined circles." : "");
}

Scene::Refusals refusals_for(const Tokens& tokens) {
  return {.no_way = "No line joins {from} to {to}.",
          .one_way = "The line between {from} and {to} goes only the other way.",
          .not_carried = "The line between {from} and {to} does not carry this {piece}.",
          .blocked = "{to} is joined to {marked}, and no two tokens may stand on joined circles.",
          .other = absl::StrCat("The tokens may never be fewer than ", tokens.threshold, "."),
          .apart = absl::StrCat("A token must land touching at least ", tokens.touching,
                                tokens.touching == 1 ? " other." : " others."),
          .shut_in = "It cannot slide there without disturbing the others."};
}

void add_moves_and_goals(const std::shared_ptr<const TokensDomain>& domain, Scene& scene) {
  const Tokens& tokens = domain->tokens();
  scene.spot = [vertices = domain->vertices()](Vertex vertex, Colour colour) {
    const bool shows = vertex < vertices && colour != Tokens::kEmpty;
    return shows ? std::optional(Scene::Spot{colour - 1, vertex}) : std::nullopt;
  };
  scene.rules = [domain] { return rules_of(*domain, Touching::left_out); };
  const RuleCount count = count_rules(*domain, Touching::left_out);
  scene.rule_count = count.rules;
  scene.test_count = count.mentions - 2 * count.rules;
  scene.contact.touching = tokens.touching;
  for (Vertex vertex = 0; tokens.touching > 0 && vertex < domain->vertices(); ++vertex) {
    const std::span<const Vertex> beside = tokens.graph->neighbours(vertex);
    scene.contact.beside.emplace_back(beside.begin(), beside.end());
  }
  if (tokens.lattice && tokens.rule == Tokens::Movement::slide) {
    scene.contact.ways_round = tokens.lattice->steps().size();
  }

  if (tokens.has_one_goal()) return;
  scene.goal = domain->pack(tokens.goal);
  for_each_goal_pattern(tokens, [&](const GoalPattern& pattern) {
    auto& demands = scene.goals.emplace_back();
    for (const auto& [vertex, colour] : pattern) demands.push_back({vertex, colour});
    return true;
  });
}

}  // namespace

Scene scene_of(std::shared_ptr<const TokensDomain> domain, const Runtime& runtime) {
  const Lattice* lattice = domain->tokens().lattice.get();
  const bool is_excerpt = lattice != nullptr && lattice->extent() == Lattice::Extent::window;
  if (is_excerpt) domain = std::make_shared<const TokensDomain>(excerpt_of(domain->tokens()));
  const Tokens& tokens = domain->tokens();

  Scene scene;
  if (tokens.lattice) {
    scene = scene_of_lattice(tokens);
  } else {
    scene = scene_of_board(*tokens.graph, tokens.drawing.get(), runtime);
    add_tokens(tokens.colours, scene);
    show_kinds(tokens, scene);
  }
  scene.refusals = refusals_for(tokens);
  scene.legend = absl::StrJoin(legend_of(tokens, scene.refusals), " ");
  scene.instructions =
      absl::StrCat(instructions_for(tokens), scene.legend.empty() ? "" : " ", scene.legend);
  add_moves_and_goals(domain, scene);
  if (is_excerpt) scene.excerpt = std::make_shared<const Problem>(problem_of(domain));
  return scene;
}

}  // namespace geodesic
