#pragma once

#include <optional>
#include <string>
#include <vector>

#include "puzzles/api/answer.h"
#include "puzzles/render/sheets.h"

namespace geodesic {

enum class Medium {
  picture,      // SVG, of the start and the goal
  state_graph,  // Graphviz DOT
  page,         // HTML, on which to play
  sheets,       // PDF, to print
};

// What heads a page or the sheets.
struct Preface {
  std::optional<std::string> title = std::nullopt;
  std::string introduction = {};
};

// Draws puzzles one after another. Only a page and sheets hold more than one.
class Renderer {
 public:
  explicit Renderer(Medium medium) : medium_(medium) {}

  // Returns what a page or the sheets cannot offer for this puzzle, a sentence each. `name` is for
  // one that has no title. The time limit is for their search, and is 30 s by default. Throws
  // InputError if the puzzle is too large to draw.
  std::vector<std::string> add(const LoadedPuzzle& loaded, const std::string& name,
                               const SearchOptions& options);

  // The whole file. `name` is for several puzzles whose preface has no title.
  std::string text(const std::string& name, const Preface& preface = {}) const;

 private:
  Medium medium_;
  std::string last_title_;
  RuntimeSettings settings_;
  std::vector<std::string> parts_;
  std::vector<Printed> printed_;
};

std::string render(const LoadedPuzzle& loaded, Medium medium, const SearchOptions& options = {});

}  // namespace geodesic
