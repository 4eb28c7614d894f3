#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

// The referee plays on a Position, and searches on a TurnsDomain. Where they can, they number the
// states by the group of the moves: see shapes.h.

namespace geodesic {

// Place i takes the piece from sources[i], and adds twists[i] to its orientation.
struct Turn {
  std::string name;
  std::vector<std::uint16_t> sources, twists;

  static Turn none(std::size_t places);
  bool acts_like(const Turn& other) const {
    return sources == other.sources && twists == other.twists;
  }
};

// Pieces on numbered places, and named moves that rearrange them whatever they are.
struct Permutations {
  static constexpr std::size_t kMostPlaces = 256;
  static constexpr std::size_t kMostOrientations = 64;
  static constexpr std::size_t kMostFacelets = 1024;  // the orientations of all places
  static constexpr std::size_t kMostMoves = 1024;

  struct Piece {
    std::uint16_t value = 0, orientation = 0;
    auto operator<=>(const Piece&) const = default;
  };
  using Position = std::vector<Piece>;

  std::vector<std::string> values;
  bool values_are_numbers = true;
  std::vector<bool> is_unoriented;          // by value; such a piece keeps orientation 0
  std::vector<std::uint16_t> orientations;  // by place; a move keeps to places with as many
  std::vector<Turn> moves;
  Position start, goal;
  std::set<std::pair<std::size_t, std::uint16_t>> forbidden;  // places and values

  std::size_t places() const { return orientations.size(); }

  Position after(const Position& position, const Turn& turn) const;
  Turn then(const Turn& first, const Turn& second) const;
  Turn undoing(const Turn& turn) const;

  // A name, perhaps with a count and a ' for the other way, as in R2'.
  std::optional<Turn> turn_named(const std::string& word, std::span<const Turn> known) const;
};

}  // namespace geodesic
