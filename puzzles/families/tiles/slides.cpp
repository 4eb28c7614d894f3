#include "puzzles/families/tiles/slides.h"

namespace geodesic {
Heading heading_of(const Tiles& tiles, Cell from, Cell to) {
  if (from / tiles.columns == to / tiles.columns) return from < to ? Heading::right : Heading::left;
  return from < to ? Heading::down : Heading::up;
}

std::int32_t coordinate(const Tiles& tiles, Cell cell, Heading heading) {
  const auto row = static_cast<std::int32_t>(cell / tiles.columns);
  const auto column = static_cast<std::int32_t>(cell % tiles.columns);
  return std::array{row, column, -column, -row}[static_cast<std::size_t>(heading)];
}

Slides::Slides(const Tiles& tiles) : choices_(tiles.cells()) {
  for (Cell blank = 0; blank < tiles.cells(); ++blank) {
    std::vector<Slide> all;
    for (const Cell from : tiles.beside(blank)) {
      const Heading heading = heading_of(tiles, from, blank);
      all.push_back({from, blank, heading, coordinate(tiles, blank, heading), {}});
    }
    for (std::size_t without = 0; without <= kHeadings; ++without) {
      Choices& choices = choices_[blank][without];
      for (std::size_t index = 0; index < all.size(); ++index) {
        if (index != without) choices.slides[choices.count++] = all[index];
      }
    }
  }
  for (auto& of_blank : choices_) {
    for (Choices& choices : of_blank) {
      for (Slide& slide : std::span(choices.slides).first(choices.count)) {
        slide.next = into(slide.from, slide.to);
      }
    }
  }
}

std::span<const Slide> Slides::into(Cell blank, Cell barred) const {
  const Choices& all = choices_[blank].back();
  std::size_t without = 0;
  while (without < all.count && all.slides[without].from != barred) ++without;
  const Choices& choices = choices_[blank][without];
  return {choices.slides.data(), choices.count};
}

}  // namespace geodesic
