#pragma once

#include <cstdint>
#include <string>

#include "cli/io/input_file.h"

namespace geodesic::cli {

// Steps through the lines of a solution, less those that are blank or begin with '#'.
class SolutionLines {
 public:
  // `first_line` is the number of the line that the file stands at.
  SolutionLines(InputFile& file, std::uint64_t first_line) : file_(file), number_(first_line - 1) {
    advance();
  }

  bool done() const { return line_.empty(); }
  const std::string& line() const { return line_; }  // without the spaces around it
  void advance();

  // Both throw InputError: at this line, or of the whole file.
  [[noreturn]] void fail(const std::string& cause) const;
  [[noreturn]] void fail_file(const std::string& cause) const;

 private:
  InputFile& file_;
  std::uint64_t number_;
  std::string line_;
};

}  // namespace geodesic::cli
