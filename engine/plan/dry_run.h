#pragma once

#include <optional>
#include <string>

#include "engine/plan/methods.h"

namespace geodesic {

// What a search is expected to take. Either figure may be unknown.
struct Needs {
  std::string method;  // of a race, the likely winner, or else "portfolio"
  std::optional<double> states = std::nullopt;
  std::optional<double> memory_bytes = std::nullopt;  // of the whole process
};

// Plans the search, and does not make it. It may search smaller puzzles of the same kind for about
// a second. Throws InputError as solve() does, and LimitReached.
Needs dry_run(const Question& question, Runtime& runtime);

}  // namespace geodesic
