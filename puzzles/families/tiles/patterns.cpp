#include <algorithm>
#include <array>
#include <bit>

#include "engine/patterns/pattern_tables.h"
#include "puzzles/families/tiles/heuristics.h"
#include "puzzles/families/tiles/tree.h"

namespace geodesic {
namespace {

constexpr Cell kMostCells = 36;

using TileGroups = std::vector<std::vector<Cell>>;  // each tile stands as its home

// No table has more than 2^24 entries, and a small board is not solved whole.
std::size_t group_size(Cell cells) {
  if (cells <= 16) return std::min<Cell>(6, cells / 2);
  return cells <= 25 ? 5 : 4;
}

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

// Tiles hinder their neighbours most, and most of all near the blank's home. So full groups are
// cut from that end of each strip, and the far ends are pooled.
TileGroups choose_groups(const Tiles& tiles, std::size_t size) {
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

// Each cell's image in a mirror that leaves the blank's home in place, or else the cell itself.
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

// Looks at the board as it is and in the mirror, and takes the larger sum. Each view keeps the
// groups' entry numbers side by side in `kWords` words, so a move changes them by one addition.
template <std::size_t kWords>
class PatternGuide {
 public:
  static constexpr std::size_t kViews = 2;
  static constexpr bool kReadsTables = true;

  struct Mark {
    std::array<std::array<Word, kWords>, kViews> keys;
    std::array<std::int16_t, kViews> sums;
    Estimate estimate;
  };

  PatternGuide(const Tiles& tiles, const TileGroups& groups, Runtime& runtime) {
    std::vector<Pattern> patterns;
    for (const auto& homes : groups) patterns.push_back(tile_group_pattern(tiles, homes));
    tables_ = std::make_shared<PatternTables>(patterns, runtime);

    const std::vector<Cell> mirror = mirror_of(tiles);
    for (Cell cell = 0; cell < tiles.cells(); ++cell) images_[cell] = {cell, mirror[cell]};
    Field field;
    for (std::size_t group = 0; group < groups.size(); ++group) {
      const unsigned bits = std::bit_width(patterns[group].entries - 1);
      if (field.shift + bits > 64) field = {.word = field.word + 1};
      field.table = tables_->entries<std::uint8_t>(group);
      field.mask = (Word{1} << bits) - 1;
      fields_.push_back(field);
      Word weight = Word{1} << field.shift;
      for (const Cell home : groups[group]) {
        members_[tiles.goal[home]][0] = members_[tiles.goal[mirror[home]]][1] = {field, weight};
        weight *= tiles.cells();
      }
      field.shift += bits;
    }
  }

  Mark mark(std::span<const Tile> board) const {
    Mark mark{};
    for (std::size_t view = 0; view < kViews; ++view) {
      for (Cell cell = 0; cell < board.size(); ++cell) {
        if (board[cell] == Tiles::kBlank) continue;
        const auto& [field, weight] = members_[board[cell]][view];
        mark.keys[view].at(field.word) += images_[cell][view] * weight;
      }
      for (const Field& field : fields_)
        mark.sums[view] += field.moves(mark.keys[view][field.word]);
    }
    mark.estimate = std::max(mark.sums[0], mark.sums[1]);
    return mark;
  }

  Mark after(const Mark& before, Tile tile, const Slide& slide) const {
    Mark mark = before;
    for (std::size_t view = 0; view < kViews; ++view) {
      const auto& [field, weight] = members_[tile][view];
      Word& key = mark.keys[view][kWords == 1 ? 0 : field.word];
      const int moves_before = field.moves(key);
      key += (Word{images_[slide.to][view]} - images_[slide.from][view]) * weight;
      mark.sums[view] += field.moves(key) - moves_before;
    }
    mark.estimate = std::max(mark.sums[0], mark.sums[1]);
    return mark;
  }

 private:
  // A group's table, and where its entry number lies among the keys.
  struct Field {
    const std::uint8_t* table = nullptr;
    Word mask = 0;
    unsigned word = 0;
    unsigned shift = 0;

    std::uint8_t moves(Word key) const { return table[key >> shift & mask]; }
  };

  struct Member {
    Field field;
    Word weight = 0;  // of the tile's cell in the key
  };

  std::shared_ptr<const PatternTables> tables_;
  std::vector<Field> fields_;
  std::array<std::array<Member, kViews>, kMostCells> members_;  // by tile
  std::array<std::array<Cell, kViews>, kMostCells> images_{};   // by cell
};

template <std::size_t kWords>
HeuristicOffer offer_with_keys(const Tiles& tiles, const std::shared_ptr<const TilesDomain>& domain,
                               std::size_t size) {
  return offer_guide("patterns", tiles, domain, [=](Runtime& runtime) {
    return PatternGuide<kWords>(tiles, choose_groups(tiles, size), runtime);
  });
}

// The groups of full size take nearly all of it.
std::uint64_t build_effort(std::size_t cells, std::size_t size) {
  constexpr std::uint64_t kEffortPerEntry = 100;
  std::uint64_t entries = (cells - 1) / size;
  for (std::size_t tile = 0; tile < size; ++tile) entries *= cells - tile;
  return kEffortPerEntry * entries;
}

}  // namespace

bool has_patterns(const Tiles& tiles) { return !tiles.is_line() && tiles.cells() <= kMostCells; }

HeuristicOffer offer_patterns(const Tiles& tiles, const std::shared_ptr<const TilesDomain>& domain,
                              std::size_t largest_group) {
  const std::size_t size = std::min(largest_group, group_size(tiles.cells()));
  HeuristicOffer offer = tiles.cells() <= 16 ? offer_with_keys<1>(tiles, domain, size)
                                             : offer_with_keys<4>(tiles, domain, size);
  offer.build_effort = build_effort(tiles.cells(), size);
  return offer;
}

}  // namespace geodesic
