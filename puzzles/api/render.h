#pragma once

#include <string>
#include <vector>

#include "puzzles/api/answer.h"

namespace geodesic {

enum class Medium {
  picture,      // SVG, of the start and the goal
  state_graph,  // Graphviz DOT
  page,         // HTML, on which to play
};

// Draws puzzles one after another. Only a page holds more than one.
class Renderer {
 public:
  explicit Renderer(Medium medium) : medium_(medium) {}

  // Returns what a page cannot offer for this puzzle, a sentence each. The time limit is for a
  // page's search, and is 30 s by default. Throws InputError if the puzzle is too large to draw.
  std::vector<std::string> add(const Puzzle& puzzle, const std::string& title,
                               const SearchOptions& options);

  // The whole file. `title` is for a page of several.
  std::string text(const std::string& title) const;

 private:
  Medium medium_;
  std::string last_title_;
  std::vector<std::string> parts_;
};

std::string render(const LoadedPuzzle& loaded, Medium medium, const SearchOptions& options = {});

}  // namespace geodesic
