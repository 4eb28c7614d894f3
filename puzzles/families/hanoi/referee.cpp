#include "puzzles/families/hanoi/referee.h"

#include <absl/strings/str_cat.h>

#include <algorithm>

#include "puzzles/model/move_text.h"

namespace geodesic {
namespace {

class HanoiReferee final : public Referee {
 public:
  explicit HanoiReferee(const Hanoi& hanoi) : hanoi_(hanoi), stacks_(hanoi.start) {}

  std::optional<std::string> play(const Move& move) override {
    const std::vector<std::string>& pegs = hanoi_.pegs;
    const Peg from = std::ranges::find(pegs, move.from) - pegs.begin();
    const Peg to = std::ranges::find(pegs, move.to) - pegs.begin();
    if (from == pegs.size()) return "there is no peg " + move.from;
    if (to == pegs.size()) return "there is no peg " + move.to;
    if (stacks_[from].empty()) return "peg " + move.from + " is empty";
    Hanoi::Disk disk = stacks_[from].back();
    if (!move.piece.empty() && move.piece != std::to_string(disk.size + 1)) {
      return absl::StrCat("the top disk of peg ", move.from, " is ", disk.size + 1, ", not ",
                          move.piece);
    }
    if (!hanoi_.arcs.contains({from, to})) {
      return absl::StrCat("no arc leads from peg ", move.from, " to peg ", move.to);
    }
    if (++disk.face == hanoi_.faces.size()) disk.face = 0;
    if (const auto why = why_misfit(hanoi_, disk, to, stacks_[to])) {
      if (!hanoi_.is_plain()) return (hanoi_.has_faces() ? "once turned, " : "") + *why;
      return absl::StrCat("disk ", disk.size + 1, " cannot lie on the smaller disk ",
                          stacks_[to].back().size + 1);
    }
    stacks_[from].pop_back();
    stacks_[to].push_back(disk);
    return std::nullopt;
  }

  std::unique_ptr<Referee> copy() const override { return std::make_unique<HanoiReferee>(*this); }

  std::string position() const override {
    std::string text;
    for (const Hanoi::Stack& stack : stacks_) {
      for (const Hanoi::Disk disk : stack) {
        absl::StrAppend(&text, disk.size + 1);
        if (hanoi_.has_colours()) append_name(text += ':', hanoi_.colours[disk.colour]);
        if (hanoi_.has_faces()) append_name(text += ':', hanoi_.faces[disk.face]);
        text += ' ';
      }
      text += '/';
    }
    return text;
  }

  std::vector<Move> candidates() const override {
    std::vector<Move> moves;
    for (const std::string& from : hanoi_.pegs) {
      for (const std::string& to : hanoi_.pegs) moves.push_back({from, to, ""});
    }
    return moves;
  }

  bool at_goal() const override { return std::ranges::count(hanoi_.goals, stacks_) != 0; }

 private:
  Hanoi hanoi_;
  Hanoi::Stacks stacks_;
};

}  // namespace

Misfit misfit_of(const Hanoi& hanoi, Hanoi::Disk disk, Peg peg,
                 std::span<const Hanoi::Disk> beneath) {
  const Hanoi::Limits& limits = hanoi.limits[peg];
  if ((limits.colours >> disk.colour & 1) == 0) return Misfit::colour;
  if ((limits.faces >> disk.face & 1) == 0) return Misfit::peg_face;
  if (beneath.size() >= limits.capacity) return Misfit::capacity;
  if (beneath.empty()) return Misfit::none;
  for (const Hanoi::Disk& other : hanoi.stacks_are_sorted() ? beneath.last(1) : beneath) {
    if (disk.size >= other.size + hanoi.tolerance) return Misfit::size;
  }
  if (disk.face != beneath.back().face) return Misfit::face;
  const std::int64_t apart = std::int64_t{disk.size} - beneath.back().size;
  return hanoi.rainbow != 0 && apart % hanoi.rainbow == 0 ? Misfit::rainbow : Misfit::none;
}

std::optional<std::string> why_misfit(const Hanoi& hanoi, Hanoi::Disk disk, Peg peg,
                                      std::span<const Hanoi::Disk> beneath) {
  const Misfit misfit = misfit_of(hanoi, disk, peg, beneath);
  if (misfit == Misfit::none) return std::nullopt;
  const std::string cannot =
      absl::StrCat("disk ", name_of(hanoi, disk), " cannot lie on peg ", hanoi.pegs[peg], ": ");
  if (misfit == Misfit::colour) return cannot + "its colour is kept to other pegs";
  if (misfit == Misfit::peg_face) return cannot + "that peg takes no disk that shows this face";
  if (misfit == Misfit::capacity) {
    return absl::StrCat(cannot, "that peg holds only ", hanoi.limits[peg].capacity);
  }
  if (misfit == Misfit::size) {
    const Hanoi::Disk smallest = std::ranges::min(beneath);
    return absl::StrCat(
        cannot, "disk ", name_of(hanoi, smallest), " beneath it ",
        smallest.size == disk.size ? R"(has its size, and size_rule is "strict")" : "is too small");
  }
  return absl::StrCat(
      cannot, "disk ", name_of(hanoi, beneath.back()), " beneath it ",
      misfit == Misfit::face ? "shows another face" : "has the same colour of the rainbow");
}

std::string name_of(const Hanoi& hanoi, Hanoi::Disk disk) {
  std::string name = std::to_string(disk.size + 1);
  if (hanoi.has_colours()) absl::StrAppend(&name, " ", hanoi.colours[disk.colour]);
  if (hanoi.has_faces()) absl::StrAppend(&name, " ", hanoi.faces[disk.face]);
  return name;
}

std::unique_ptr<Referee> make_referee(const Hanoi& hanoi) {
  return std::make_unique<HanoiReferee>(hanoi);
}

}  // namespace geodesic
