#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "puzzles/model/puzzle.h"
#include "puzzles/scene/scene.h"

namespace geodesic {

// Of a puzzle or of a pack.
struct Caption {
  std::string title;
  std::string text = {};
};

// One puzzle of a playable page. The page's script knows no family: it gets the drawing, the
// engine's rules as data, and what the search found. page/types.d.ts describes that data.
class Level {
 public:
  static constexpr std::size_t kMostMoves = 100'000;   // of a solution
  static constexpr std::size_t kMostStates = 200'000;  // for a hint in every position

  // Throws InputError if the rules are too many for a page.
  Level(const Puzzle& puzzle, Caption caption, Runtime& runtime);

  // Keeps the answer and its first moves. If it throws LimitReached, it has kept fewer.
  void learn(const Solution& solution);

  // What the page cannot offer, a sentence each. The page shows them too.
  std::vector<std::string> shortcomings() const;

  std::string json() const;

 private:
  bool has_targets() const;

  Caption caption_;
  Scene scene_;
  Problem problem_;
  State goal_;
  std::vector<std::vector<Demand>> goals_;
  bool small_ = false;  // whether the page can list every state

  Outcome outcome_;
  std::vector<std::uint32_t> route_;  // the two places of each move; the same, if it has only one
};

// A self-contained HTML file. `levels` are from Level::json().
std::string write_page(const Caption& pack, bool shows_caption,
                       const std::vector<std::string>& levels);

// The files of puzzles/render/page, which the build embeds.

extern const char* const kPageMarkup;
extern const char* const kPageStyle;
extern const char* const kPageScript;

}  // namespace geodesic
