#pragma once

#include <nlohmann/json_fwd.hpp>

#include <any>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "puzzles/families/tokens/model/tokens.h"
#include "puzzles/input/text/text_file.h"
#include "puzzles/model/puzzle.h"

// Checks evidence that a puzzle has no solution; docs/certificates.md has the format and the
// arguments. This folder uses the puzzles as they are read and their referees, and no search.

namespace geodesic {

inline constexpr const char* kCertificateHeading = "geodesic certificate 1";
inline constexpr std::size_t kMostCertified = 1'000'000;  // positions or sets in a step
inline constexpr std::size_t kMostGroupElements = 1500;

struct Refusal {
  std::string why;
};
inline void insist(bool holds, const char* otherwise) {
  if (!holds) throw Refusal{otherwise};
}

// A puzzle that has a solution if the real one does. Each step makes it simpler, or shows that it
// has none.
struct Claim {
  // Returns whether that is shown. Throws Refusal, or an error of the JSON library.
  bool follow(const nlohmann::json& step);

  std::unique_ptr<Referee> referee() const;

  const Puzzle* puzzle;
  std::optional<Tokens> tokens;
  std::any model;  // a Hanoi, Tiles or Permutations
  std::function<void()> poll;
};

// The steps, by family.
bool follow_for_tokens(const nlohmann::json& step, Claim& claim);
bool follow_counts(const nlohmann::json& step, const Claim& claim);
bool follow_parity(const nlohmann::json& step, const Claim& claim);
bool follow_group(const nlohmann::json& step, const Claim& claim);

// The most tokens that the marked vertices can hold, by this evidence.
std::int64_t checked_room(const nlohmann::json& evidence, const Graph& graph,
                          std::vector<bool> is_there);

// What the last line holds, after the puzzle's identity and each earlier line have been added in.
inline constexpr std::uint64_t kFirstSeal = 0xcbf29ce484222325;
std::uint64_t add_to_seal(std::uint64_t seal, std::string_view text);

// Returns why the file is no proof, if it is none.
std::optional<std::string> check_certificate(TextFile& file, Claim claim,
                                             const std::string& identity);

}  // namespace geodesic
