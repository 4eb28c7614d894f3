#pragma once

#include <optional>
#include <string>
#include <utility>

#include "engine/analysis/survey.h"
#include "puzzles/api/answer.h"
#include "puzzles/api/generate.h"
#include "puzzles/api/scale.h"
#include "puzzles/model/text_buffer.h"
#include "puzzles/verify/verify.h"

namespace geodesic {

// One result as an object on one line, by the fields of docs/commands.md. The moves come before the
// status, because a limit or a fault can still strike while they stream.
class JsonLine {
 public:
  explicit JsonLine(TextBuffer& out) : out_(out) { out_.print("{"); }

  // For fields of the caller's own, which come first. The value is JSON already.
  template <class Json>
  void field(const char* name, const Json& value) {
    out_.print(std::exchange(has_fields_, true) ? ",\"" : "\"", name, "\":", value);
  }

  // The line then ends with what was run. An answer brings its own puzzle.
  void about(const LoadedPuzzle* loaded);

  // Each ends the line.
  void write(Answer& answer, bool with_moves = true);
  void write(const Needs& needs);
  void write(const Verdict& verdict);
  void write(const Scaling& scaling);
  void write(const GeneratedConfig& config, const Generation& generation);

  // Stands in for a result, even one that has begun.
  void write_failure(const std::string& message, std::optional<Limit> limit);

 private:
  void open_list(const char* name);
  void begin_list();
  const char* comma() { return std::exchange(comma_, ","); }
  void close_list();

  void move(const Move& move, const PieceKind& kind);
  void moves(Answer& answer);
  void census(const Answer& answer);
  void whole_space(const Puzzle& puzzle, const Survey& survey);
  void status(const Outcome& outcome, std::optional<Limit> cut = std::nullopt);
  void solution(const Outcome& outcome);
  void timing(const Timing& timing);
  void cost(const Cost& cost, double seconds, std::size_t peak_memory_bytes);
  void layers(const Outcome& outcome);
  void end();

  TextBuffer& out_;
  // A copy, since a failure may be written once the puzzle is gone.
  struct WhatWasRun {
    std::string family, rule;
    std::vector<std::string> overrides;
  };
  std::optional<WhatWasRun> run_;
  bool has_fields_ = false;
  int open_lists_ = 0;
  const char* comma_ = "";
};

// For a result that fits in memory.
template <class... Result>
std::string json_of(Result&&... result) {
  TextBuffer text;
  JsonLine(text).write(result...);
  return std::move(text.pending());
}

}  // namespace geodesic
