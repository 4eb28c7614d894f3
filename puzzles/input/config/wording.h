#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/input/config/value.h"
#include "puzzles/model/puzzle.h"

namespace geodesic {

// A line of text with {placeholders}. What fills a placeholder stays text: it is not read again.
class LineTemplate {
 public:
  struct Values {
    std::string length;  // {length}
    std::string step;    // {step}: the move's number, from 1
    std::string from;    // {from}
    std::string to;      // {to}
    std::string piece;   // {disk}, {tile}, {colour} or {piece}
    std::string name = {}, direction = {}, blank_direction = {};
  };

  struct Part {
    std::string text;
    std::string Values::*placeholder = nullptr;  // follows the text, if there is one
  };

  explicit LineTemplate(std::vector<Part> parts) : parts_(std::move(parts)) {}

  void append_to(std::string& line, const Values& values) const {
    for (const Part& part : parts_) {
      line += part.text;
      if (part.placeholder != nullptr) line += values.*part.placeholder;
    }
  }

  bool uses(std::string Values::*placeholder) const {
    return std::ranges::count(parts_, placeholder, &Part::placeholder) != 0;
  }

 private:
  std::vector<Part> parts_;
};

// A config's own text output for a solution, in place of the default.
struct Wording {
  std::optional<LineTemplate> before;
  std::optional<LineTemplate> move;
  std::optional<LineTemplate> after;

  // In place of `move`, where tokens are added and removed.
  std::optional<LineTemplate> add = std::nullopt;
  std::optional<LineTemplate> remove = std::nullopt;
};

// The [output] table of `config`, if it words any line. `piece` is the placeholder for the thing
// that moves, or empty if there is none.
std::optional<Wording> read_wording(const Value& config, const std::string& piece,
                                    bool adds_and_removes, MoveStyle style = MoveStyle::places);

}  // namespace geodesic
