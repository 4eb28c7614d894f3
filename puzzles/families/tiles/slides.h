#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/guided/move_automaton.h"
#include "engine/runtime/runtime.h"
#include "puzzles/families/tiles/tiles.h"

namespace geodesic {

enum class Heading : std::uint32_t { down, right, left, up };

constexpr std::size_t kHeadings = 4;

Heading heading_of(const Tiles& tiles, Cell from, Cell to);

// The row or column of a cell, negated where needed so that it grows along `heading`.
std::int32_t coordinate(const Tiles& tiles, Cell cell, Heading heading);

// A tile's move into the blank, linked to the moves that can follow it without undoing it.
struct Slide {
  Cell from = 0;
  Cell to = 0;
  Heading heading = Heading::down;
  std::int32_t reached = 0;  // the coordinate of `to` along the heading
  std::span<const Slide> next;
};

// For sequences of up to `longest` headings, at most 15, which are ordered like words.
MoveAutomaton redundant_slides(const Tiles& tiles, int longest, Runtime& runtime);

// Every slide on a board. Those into one cell are in the order of their headings.
class Slides {
 public:
  explicit Slides(const Tiles& tiles);
  Slides(const Slides&) = delete;

  // The slides into `blank`, but for the one from `barred`.
  std::span<const Slide> into(Cell blank, Cell barred) const;

 private:
  struct Choices {
    std::array<Slide, kHeadings> slides;
    std::size_t count = 0;
  };

  // By blank: the choices without each one of its slides, then all of them.
  std::vector<std::array<Choices, kHeadings + 1>> choices_;
};

}  // namespace geodesic
