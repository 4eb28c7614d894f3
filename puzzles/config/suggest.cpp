#include "puzzles/config/suggest.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace geodesic {
namespace {

constexpr std::size_t kLongestCompared = 32;  // comparing is quadratic
constexpr std::size_t kMostListed = 24;

// Edit distance, without regard to case.
std::size_t edits_between(const std::string& a, const std::string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at <= b.size(); ++at) {
      const bool same = absl::ascii_tolower(letter) == absl::ascii_tolower(b[at - 1]);
      const std::size_t edits = std::min({row[at] + 1, row[at - 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[at], edits);
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest(const std::string& word,
                                   const std::vector<std::string>& choices) {
  if (word.size() > kLongestCompared) return std::nullopt;
  // Every short name is an edit or two from every other.
  std::size_t too_far = std::clamp<std::size_t>(word.size(), 2, 4) - 1;
  std::optional<std::string> best;
  for (const std::string& choice : choices) {
    if (choice.size() >= word.size() + too_far) continue;
    if (const std::size_t edits = edits_between(word, choice); edits < too_far) {
      too_far = edits;
      best = choice;
    }
  }
  return best;
}

std::string suggestion(const std::string& word, const std::vector<std::string>& choices) {
  if (const auto near = nearest(word, choices)) return "; did you mean '" + *near + "'?";
  if (choices.empty() || choices.size() > kMostListed) return "";
  return "; the choices are " + absl::StrJoin(choices, ", ");
}

}  // namespace geodesic
