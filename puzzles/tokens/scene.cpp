#include "puzzles/tokens/scene.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <set>

#include "puzzles/render/graph_layout.h"
#include "puzzles/render/palette.h"
#include "puzzles/tokens/drawing.h"
#include "puzzles/tokens/rules.h"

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

}  // namespace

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

Scene scene_of(const Tokens& tokens, const Runtime& runtime) {
  const Graph& graph = *tokens.graph;
  Scene scene = scene_of_board(graph, tokens.drawing.get(), runtime);
  add_tokens(tokens.colours, scene);
  const bool slides = tokens.rule == Tokens::Rule::slide;
  scene.instructions = absl::StrCat(
      slides ? "Slide one token at a time along a line" : "Jump one token at a time to any circle",
      ", until each rests in a dashed ring", tokens.coloured() ? " of its colour" : "",
      ". No two tokens may ever stand on joined circles.");
  scene.spot = [](Vertex vertex, Colour colour) {
    return colour == Tokens::kEmpty ? std::nullopt : std::optional(Scene::Spot{colour - 1, vertex});
  };
  scene.rules = [tokens] { return rules_of(tokens); };
  for (Vertex to = 0; to < graph.vertices(); ++to) {
    const double degree = graph.neighbours(to).size();
    const double rules = tokens.colours.size() * (slides ? degree : graph.vertices() - 1);
    scene.rule_count += rules;
    scene.test_count += rules * degree;
  }
  return scene;
}

}  // namespace geodesic
