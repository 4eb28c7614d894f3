#pragma once

#include <compare>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace geodesic {

// A small random variant of the Tower of Hanoi, with its rules written out plainly.
struct PlainTowers {
  struct Disk {
    int size, colour, face;
    auto operator<=>(const Disk&) const = default;
  };
  using Position = std::vector<std::vector<Disk>>;  // by peg, bottom first

  struct Step {
    int from, to;
    Position after;
  };

  explicit PlainTowers(unsigned seed);

  bool is_legal(const Position& position) const;
  bool is_goal(const Position& position) const;
  std::vector<Step> steps_from(const Position& position) const;

  // As Puzzle::describe() gives it.
  std::string json_of(const Position& position) const;
  std::string config() const;

  int pegs, sizes, copies, colours, faces, tolerance, rainbow;
  std::set<std::pair<int, int>> arcs;
  std::vector<int> capacities, peg_faces, barred_colours;  // by peg; -1 for no limit
  bool any_goal_face;

  std::vector<Position> positions;  // all that are legal
  Position start, goal;

 private:
  void list_positions();
  std::string name_of(Disk disk, bool with_face) const;
  std::string table_of(const Position& position, bool with_faces, bool as_json) const;
};

inline std::string peg_name(int peg) { return {static_cast<char>('A' + peg)}; }

}  // namespace geodesic
