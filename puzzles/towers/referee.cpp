#include "puzzles/towers/referee.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "puzzles/hanoi/referee.h"

namespace geodesic {
namespace {

class TowersReferee final : public PegReferee {
 public:
  explicit TowersReferee(const Towers& towers)
      : PegReferee(towers.pegs, towers.arcs), towers_(towers), stacks_(towers.start) {}

  bool at_goal() const override { return std::ranges::count(towers_.goals, stacks_) != 0; }

 private:
  std::optional<std::uint32_t> top_size(Peg peg) const override {
    if (stacks_[peg].empty()) return std::nullopt;
    return stacks_[peg].back().size + 1;
  }

  std::optional<std::string> carry(Peg from, Peg to) override {
    Towers::Disk disk = stacks_[from].back();
    disk.face = (disk.face + 1) % towers_.faces.size();
    if (const auto why = why_misfit(towers_, disk, to, stacks_[to])) {
      return (towers_.has_faces() ? "once turned, " : "") + *why;
    }
    stacks_[from].pop_back();
    stacks_[to].push_back(disk);
    return std::nullopt;
  }

  Towers towers_;
  Towers::Stacks stacks_;
};

}  // namespace

Misfit misfit_of(const Towers& towers, Towers::Disk disk, Peg peg,
                 std::span<const Towers::Disk> beneath) {
  const Towers::Limits& limits = towers.limits[peg];
  if ((limits.colours >> disk.colour & 1) == 0) return Misfit::colour;
  if ((limits.faces >> disk.face & 1) == 0) return Misfit::peg_face;
  if (beneath.size() >= limits.capacity) return Misfit::capacity;
  if (beneath.empty()) return Misfit::none;
  for (const Towers::Disk& other : beneath) {
    if (disk.size >= other.size + towers.tolerance) return Misfit::size;
  }
  if (disk.face != beneath.back().face) return Misfit::face;
  const std::int64_t apart = std::int64_t{disk.size} - beneath.back().size;
  return towers.rainbow != 0 && apart % towers.rainbow == 0 ? Misfit::rainbow : Misfit::none;
}

std::optional<std::string> why_misfit(const Towers& towers, Towers::Disk disk, Peg peg,
                                      std::span<const Towers::Disk> beneath) {
  const Misfit misfit = misfit_of(towers, disk, peg, beneath);
  if (misfit == Misfit::none) return std::nullopt;
  const std::string cannot =
      absl::StrCat("disk ", name_of(towers, disk), " cannot lie on peg ", towers.pegs[peg], ": ");
  if (misfit == Misfit::colour) return cannot + "its colour is kept to other pegs";
  if (misfit == Misfit::peg_face) return cannot + "that peg takes no disk that shows this face";
  if (misfit == Misfit::capacity) {
    return absl::StrCat(cannot, "that peg holds only ", towers.limits[peg].capacity);
  }
  if (misfit == Misfit::size) {
    const Towers::Disk smallest = std::ranges::min(beneath);
    return absl::StrCat(
        cannot, "disk ", name_of(towers, smallest), " beneath it ",
        smallest.size == disk.size ? R"(has its size, and size_rule is "strict")" : "is too small");
  }
  return absl::StrCat(
      cannot, "disk ", name_of(towers, beneath.back()), " beneath it ",
      misfit == Misfit::face ? "shows another face" : "has the same colour of the rainbow");
}

std::string name_of(const Towers& towers, Towers::Disk disk) {
  std::string name = std::to_string(disk.size + 1);
  if (towers.has_colours()) absl::StrAppend(&name, " ", towers.colours[disk.colour]);
  if (towers.has_faces()) absl::StrAppend(&name, " ", towers.faces[disk.face]);
  return name;
}

std::unique_ptr<Referee> make_referee(const Towers& towers) {
  return std::make_unique<TowersReferee>(towers);
}

}  // namespace geodesic
