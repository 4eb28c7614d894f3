#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "puzzles/families/hanoi/hanoi.h"
#include "puzzles/model/puzzle.h"

// The rules on plain stacks of disks. The packed domain uses none of this.

namespace geodesic {

enum class Misfit { none, colour, peg_face, capacity, size, face, rainbow };

// The rule that keeps `disk` from lying on `beneath` on this peg.
Misfit misfit_of(const Hanoi& hanoi, Hanoi::Disk disk, Peg peg,
                 std::span<const Hanoi::Disk> beneath);

// The same, as a reason to give to the user.
std::optional<std::string> why_misfit(const Hanoi& hanoi, Hanoi::Disk disk, Peg peg,
                                      std::span<const Hanoi::Disk> beneath);

// Its size, colour and face, as in "3 red".
std::string name_of(const Hanoi& hanoi, Hanoi::Disk disk);

std::unique_ptr<Referee> make_referee(const Hanoi& hanoi);

}  // namespace geodesic
