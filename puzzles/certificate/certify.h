#pragma once

#include <optional>
#include <string>

#include "engine/runtime/runtime.h"
#include "puzzles/certificate/check/check.h"

namespace geodesic {

// The text of a certificate, for a puzzle that has no solution. Nothing, if no kind of step leads
// to one within its size. Every step has passed the checker.
std::optional<std::string> certify(Claim claim, const std::string& identity, Runtime& runtime);

}  // namespace geodesic
