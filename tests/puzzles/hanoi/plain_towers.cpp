#include "tests/puzzles/hanoi/plain_towers.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <random>

#include "engine/plan/planner.h"

namespace geodesic {
namespace {

constexpr int kNoSizeRule = 99;
constexpr std::size_t kMostTowerPositions = 400;

std::string names(const char* prefix, int count) {
  std::vector<std::string> quoted(count);
  for (int index = 0; index < count; ++index) quoted[index] = absl::StrCat("'", prefix, index, "'");
  return "[" + absl::StrJoin(quoted, ", ") + "]";
}

}  // namespace

PlainTowers::PlainTowers(unsigned seed) {
  std::mt19937 random(seed);
  const auto pick = [&](std::vector<int> choices) { return choices[random() % choices.size()]; };
  for (bool is_variant = false; !is_variant || positions.size() < 4;) {
    pegs = pick({3, 3, 4});
    sizes = pick({1, 2, 2, 3, 3, 4, 5});
    copies = pick({1, 1, 1, 2});
    colours = pick({1, 1, 2});
    faces = pick({1, 1, 2, 2, 3});
    tolerance = pick({copies * colours > 1 ? 0 : 1, 1, 1, 2, 3, kNoSizeRule});
    rainbow = pick({0, 0, 0, 2, 3});
    any_goal_face = pick({0, 1}) == 1;
    const int shape = pick({0, 0, 1, 2});  // every arc, two-way arcs, any arcs
    const bool limited = pick({0, 1}) == 1;
    arcs.clear();
    capacities = peg_faces = barred_colours = std::vector(pegs, -1);
    for (int peg = 0; peg < pegs; ++peg) {
      for (int other = 0; other < pegs; ++other) {
        if (other == peg || (shape != 0 && random() % 3 == 0)) continue;
        arcs.emplace(peg, other);
        if (shape == 1) arcs.emplace(other, peg);
      }
      if (!limited) continue;
      capacities[peg] = pick({-1, -1, 1, 2, 3});
      if (faces > 1) peg_faces[peg] = pick({-1, -1, 0, 1});
      if (colours > 1 && peg != 0) barred_colours[peg] = pick({-1, -1, 0, 1});
    }
    is_variant = copies * colours * faces * tolerance != 1 || rainbow != 0;
    if (is_variant) list_positions();
  }
  const auto some_position = [&] {
    // Pegs that both ends leave empty give symmetries.
    const std::size_t choices = seed % 3 == 0 ? 3 : positions.size();
    return positions[random() % choices];
  };
  start = some_position();
  goal = some_position();
  for (int turn = 0; seed % 3 == 1 && turn < 40; ++turn) {
    const std::vector<Step> steps = steps_from(turn == 0 ? start : goal);
    if (!steps.empty()) goal = steps[random() % steps.size()].after;
  }
}

// Every legal position can be built a disk at a time. Lists none if there are many.
void PlainTowers::list_positions() {
  positions.clear();
  const int disks = sizes * colours * copies;
  if (disks > 6) return;
  std::set<Position> built{Position(pegs)};
  for (int placed = 0; placed < disks; ++placed) {
    for (Position position : std::exchange(built, {})) {
      for (int kind = 0; kind < sizes * colours; ++kind) {
        const auto is_of_kind = [&](Disk disk) {
          return disk.size * colours + disk.colour == kind;
        };
        int used = 0;
        for (const auto& stack : position) used += std::ranges::count_if(stack, is_of_kind);
        for (int choice = 0; used < copies && choice < pegs * faces; ++choice) {
          position[choice % pegs].push_back({kind / colours, kind % colours, choice / pegs});
          if (is_legal(position)) built.insert(position);
          position[choice % pegs].pop_back();
        }
      }
      if (built.size() > (placed + 1 == disks ? 1 : 2) * kMostTowerPositions) return;
    }
  }
  positions.assign(built.begin(), built.end());
}

bool PlainTowers::is_legal(const Position& position) const {
  for (int peg = 0; peg < pegs; ++peg) {
    const std::vector<Disk>& stack = position[peg];
    if (capacities[peg] != -1 && std::ssize(stack) > capacities[peg]) return false;
    for (int upper = 0; upper < std::ssize(stack); ++upper) {
      const Disk disk = stack[upper];
      if (disk.colour == barred_colours[peg]) return false;
      if (peg_faces[peg] != -1 && disk.face != peg_faces[peg]) return false;
      for (int lower = 0; lower < upper; ++lower) {
        const int excess = disk.size - stack[lower].size;
        if (excess >= tolerance || disk.face != stack[lower].face) return false;
        if (rainbow != 0 && lower + 1 == upper && excess % rainbow == 0) return false;
      }
    }
  }
  return true;
}

bool PlainTowers::is_goal(const Position& position) const {
  return table_of(position, !any_goal_face, false) == table_of(goal, !any_goal_face, false);
}

std::vector<PlainTowers::Step> PlainTowers::steps_from(const Position& position) const {
  std::vector<Step> steps;
  for (const auto& [from, to] : arcs) {
    if (position[from].empty()) continue;
    Position after = position;
    after[to].push_back(after[from].back());
    after[from].pop_back();
    after[to].back().face = (after[to].back().face + 1) % faces;
    if (is_legal(after)) steps.push_back({from, to, after});
  }
  return steps;
}

std::string PlainTowers::name_of(Disk disk, bool with_face) const {
  if (colours == 1 && faces == 1) return std::to_string(disk.size + 1);
  return absl::StrCat("\"", disk.size + 1, colours > 1 ? absl::StrCat(" c", disk.colour) : "",
                      faces > 1 && with_face ? absl::StrCat(" f", disk.face) : "", "\"");
}

std::string PlainTowers::table_of(const Position& position, bool with_faces, bool as_json) const {
  std::vector<std::string> entries;
  for (int peg = 0; peg < pegs; ++peg) {
    std::vector<std::string> disks;
    for (const Disk disk : position[peg]) disks.push_back(name_of(disk, with_faces));
    if (disks.empty()) continue;
    entries.push_back(absl::StrCat("\"", peg_name(peg), as_json ? "\":[" : "\"=[",
                                   absl::StrJoin(disks, ","), "]"));
  }
  return "{" + absl::StrJoin(entries, ",") + "}";
}

std::string PlainTowers::json_of(const Position& position) const {
  return table_of(position, true, true);
}

std::string PlainTowers::config() const {
  std::string text = absl::StrCat("puzzle = 'hanoi'\npegs = ", pegs, "\ndisks = ", sizes,
                                  "\ncopies = ", copies, "\nstart = ", table_of(start, true, false),
                                  "\ngoal = ", table_of(goal, !any_goal_face, false), "\narcs = [");
  for (const auto& [from, to] : arcs) {
    absl::StrAppend(&text, "['", peg_name(from), "','", peg_name(to), "'],");
  }
  text += "]\n";
  if (colours > 1) absl::StrAppend(&text, "colours = ", names("c", colours), "\n");
  if (faces > 1) absl::StrAppend(&text, "faces = ", names("f", faces), "\n");
  if (rainbow != 0) absl::StrAppend(&text, "rainbow = ", rainbow, "\n");
  text += tolerance == 0             ? "size_rule = 'strict'\n"
          : tolerance == kNoSizeRule ? "size_rule = 'none'\n"
                                     : absl::StrCat("bottleneck = ", tolerance, "\n");
  for (int peg = 0; peg < pegs; ++peg) {
    const std::string name = peg_name(peg);
    if (capacities[peg] != -1)
      absl::StrAppend(&text, "capacity.", name, "=", capacities[peg], "\n");
    if (peg_faces[peg] != -1) {
      absl::StrAppend(&text, "peg_faces.", name, "='f", peg_faces[peg], "'\n");
    }
  }
  for (int colour = 0; colours > 1 && colour < colours; ++colour) {
    absl::StrAppend(&text, "colour_pegs.c", colour, " = [");
    for (int peg = 0; peg < pegs; ++peg) {
      if (barred_colours[peg] != colour) absl::StrAppend(&text, "'", peg_name(peg), "',");
    }
    text += "]\n";
  }
  return text;
}

}  // namespace geodesic
