#include "puzzles/scene/scene.h"
#include "puzzles/families/tiles/domain.h"
#include "puzzles/families/tiles/puzzle.h"

namespace geodesic {
namespace {

constexpr double kSide = 68;
constexpr double kPitch = 74;
constexpr double kTrayMargin = 16;

}  // namespace

Scene scene_of(const Tiles& tiles) {
  check_drawable(tiles.cells(), Scene::kMostPlaces, "cells");
  Scene scene;
  scene.size = {2 * kTrayMargin + kPitch * tiles.columns, 2 * kTrayMargin + kPitch * tiles.rows};
  scene.pieces.resize(tiles.cells() - 1);
  for (Cell cell = 0; cell < tiles.cells(); ++cell) {
    const Cell row = cell / tiles.columns;
    const Cell column = cell % tiles.columns;
    const Point centre{kTrayMargin + kPitch * (column + 0.5), kTrayMargin + kPitch * (row + 0.5)};
    scene.places.push_back(
        {tiles.name_of(cell), "", Scene::Place::Shape::cell, centre, {kSide, kSide}});
    if (tiles.goal[cell] == Tiles::kBlank) continue;

    // The goal shows as an even gradient.
    const double fraction = (row + column) / (tiles.rows + tiles.columns - 2.0);
    const std::string number = std::to_string(tiles.goal[cell]);
    scene.pieces[tiles.goal[cell] - 1] = {"tile " + number,
                                          number,
                                          Scene::Piece::Shape::tile,
                                          {kSide, kSide},
                                          rainbow_colour(fraction)};
  }
  scene.instructions = "Slide a tile beside the gap into it, until all are in the goal's order.";
  scene.refusals.no_way = scene.refusals.taken = "A tile slides only into the gap beside it.";
  scene.spot = [](Cell cell, Tile tile) {
    return tile == Tiles::kBlank ? std::nullopt : std::optional(Scene::Spot{tile - 1, cell});
  };
  scene.rules = [tiles] { return rules_of(tiles); };
  scene.rule_count = 2.0 * (2 * tiles.cells() - tiles.rows - tiles.columns) * scene.pieces.size();
  return scene;
}

}  // namespace geodesic
