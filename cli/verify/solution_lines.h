#pragma once

#include <string>

#include "cli/report/move_text.h"
#include "engine/core/input_error.h"
#include "puzzles/text/text_file.h"

namespace geodesic::cli {

// Steps through the lines of a solution, less those that are blank or begin with '#'.
class SolutionLines {
 public:
  explicit SolutionLines(TextFile& file) : file_(file) { advance(); }

  bool done() const { return line_.empty(); }
  const std::string& line() const { return line_; }  // without the spaces around it

  void advance() {
    while ((line_ = file_.next_line().value_or("")).starts_with('#')) {
      if (!parse_move(line_, "")) continue;
      fail(excerpt(line_) +
           " could be a comment or a move; quote the name, or put '# ' before a comment");
    }
  }

  // At this line, or of the whole file.
  [[noreturn]] void fail(const std::string& cause) const { file_.fail(cause); }
  [[noreturn]] void fail_file(const std::string& cause) const {
    throw InputError(file_.name() + ": " + cause);
  }

 private:
  TextFile& file_;
  std::string line_;
};

}  // namespace geodesic::cli
