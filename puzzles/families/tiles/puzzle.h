#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "engine/model/problem.h"
#include "engine/model/ranking.h"
#include "puzzles/families/blocks/blocks.h"
#include "puzzles/families/tiles/tiles.h"
#include "puzzles/input/config/value.h"
#include "puzzles/input/text/text_file.h"
#include "puzzles/model/puzzle.h"
#include "puzzles/scene/scene.h"

namespace geodesic {

// Tiles that are alike, or that the goal leaves open, are blocks of one cell.
std::variant<Tiles, Blocks> read_tiles(const Value& config);

// The text of a config, if the file is a size and then the rows of a board.
std::optional<std::string> config_of_board_file(TextFile& file);

std::unique_ptr<Referee> make_referee(const Tiles& tiles);

Scene scene_of(const Tiles& tiles);

std::unique_ptr<Puzzle> make_puzzle(Tiles tiles);

// Why the goal cannot be reached. Where this finds no reason, it can be.
std::optional<std::string> why_unsolvable(const Tiles& tiles);

// Renaming the tiles keeps the moves, so boards differ only in where their blank is.
LikeComponents like_components(const Tiles& tiles, const Layout& layout);

// True of boards of up to 16 cells, and of single lines.
bool can_rank(const Tiles& tiles);

// Numbers the positions that the start can reach.
std::shared_ptr<const Ranking> make_ranking(const Tiles& tiles);

}  // namespace geodesic
