#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "puzzles/input/text/text_file.h"

// The files of twsearch, which become a config. All throw InputError with file, line and cause.

namespace geodesic {

// The lines of a file from a keyword up to its End, if it has one, as words.
struct Paragraph {
  struct Line {
    std::uint64_t number;
    std::vector<std::string> words;
  };

  const std::string& keyword() const { return head.words.front(); }
  const std::string& name() const { return head.words.at(1); }
  [[noreturn]] void fail(const Line& line, const std::string& cause) const;

  std::string file;
  Line head;
  std::vector<Line> body = {};
};

// Of a .scr file.
std::vector<Paragraph> read_scrambles(TextFile& file);

// Of a .tws file. Without a scramble, the start is the solved position.
nlohmann::ordered_json read_definition(TextFile& file, const Paragraph* scramble);

}  // namespace geodesic
