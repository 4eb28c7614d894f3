#include "puzzles/families/tiles/groups.h"

#include <algorithm>

namespace geodesic {
namespace {

// Strips two cells wide along the longer side, each from the end nearer the blank's home. A board
// up to three cells wide is one strip.
TileGroups strips_of(const Tiles& tiles) {
  const Cell blank = tiles.blank_at_goal();
  const bool from_below = blank / tiles.columns * 2 >= tiles.rows;
  const bool from_right = blank % tiles.columns * 2 >= tiles.columns;
  const auto [width, length] = std::minmax(tiles.rows, tiles.columns);
  TileGroups strips(width / 2 + 1);
  for (Cell along = 0; along < length; ++along) {
    for (Cell across = 0; across < width; ++across) {
      Cell row = tiles.rows == length ? along : across;
      Cell column = tiles.rows == length ? across : along;
      if (from_below) row = tiles.rows - 1 - row;
      if (from_right) column = tiles.columns - 1 - column;
      const Cell cell = row * tiles.columns + column;
      if (cell != blank) strips[width <= 3 ? 0 : across / 2].push_back(cell);
    }
  }
  return strips;
}

// Korf and Felner's groups for the 24-puzzle: four blocks of two by three around the centre, which
// takes the blank's place in its block.
TileGroups pinwheel(const Tiles& tiles) {
  constexpr Cell kCentre = 12;
  TileGroups groups{
      {0, 1, 2, 5, 6, 7}, {3, 4, 8, 9, 13, 14}, {10, 11, 15, 16, 20, 21}, {17, 18, 19, 22, 23, 24}};
  for (std::vector<Cell>& group : groups)
    std::ranges::replace(group, tiles.blank_at_goal(), kCentre);
  return groups;
}

}  // namespace

// Tiles hinder their neighbours most, and most of all near the blank's home. So full groups are
// cut from that end of each strip, and the far ends are pooled.
TileGroups choose_groups(const Tiles& tiles, std::size_t size) {
  if (tiles.rows == 5 && tiles.columns == 5 && size == 6) return pinwheel(tiles);
  std::vector<Cell> homes;
  std::vector<Cell> far_ends;
  for (const std::vector<Cell>& strip : strips_of(tiles)) {
    const std::size_t in_full_groups = strip.size() / size * size;
    for (std::size_t at = 0; at < strip.size(); ++at) {
      (at < in_full_groups ? homes : far_ends).push_back(strip[at]);
    }
  }
  homes.insert(homes.end(), far_ends.begin(), far_ends.end());

  TileGroups groups;
  for (const Cell home : homes) {
    if (groups.empty() || groups.back().size() == size) groups.emplace_back();
    groups.back().push_back(home);
  }
  return groups;
}

std::vector<Cell> mirror_of(const Tiles& tiles) {
  const Cell blank = tiles.blank_at_goal();
  const Cell last = tiles.cells() - 1;
  const auto transposed = [&](Cell cell) {
    return cell % tiles.columns * tiles.columns + cell / tiles.columns;
  };
  std::vector<Cell> images(tiles.cells());
  for (Cell cell = 0; cell <= last; ++cell) {
    images[cell] = cell;
    if (tiles.rows != tiles.columns) continue;
    if (last - transposed(blank) == blank) images[cell] = last - transposed(cell);
    if (transposed(blank) == blank) images[cell] = transposed(cell);
  }
  return images;
}

}  // namespace geodesic
