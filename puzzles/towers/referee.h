#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

#include "puzzles/referee.h"
#include "puzzles/towers/towers.h"

// The rules on plain stacks of disks. The packed domain uses none of this.

namespace geodesic {

enum class Misfit { none, colour, peg_face, capacity, size, face, rainbow };

// The rule that keeps `disk` from lying on `beneath` on this peg.
Misfit misfit_of(const Towers& towers, Towers::Disk disk, Peg peg,
                 std::span<const Towers::Disk> beneath);

// The same, as a reason to give to the user.
std::optional<std::string> why_misfit(const Towers& towers, Towers::Disk disk, Peg peg,
                                      std::span<const Towers::Disk> beneath);

// Its size, colour and face, as in "3 red".
std::string name_of(const Towers& towers, Towers::Disk disk);

std::unique_ptr<Referee> make_referee(const Towers& towers);

}  // namespace geodesic
