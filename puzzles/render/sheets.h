#pragma once

#include <map>
#include <string>
#include <vector>

#include "puzzles/render/page.h"

namespace geodesic {

// One puzzle on paper.
struct Printed {
  static constexpr std::size_t kMostMoves = 500;  // in the answer key

  // The board shows the start, with the goal marked on it.
  Printed(const Puzzle& puzzle, Caption given, Runtime& runtime);

  // Keeps the length and the first moves. If it throws LimitReached, it has kept fewer.
  void learn(const Solution& solution);

  Caption caption;  // its text has the rules
  Point size;
  double least_scale = 0.3;  // at which it can be read
  std::string board;
  std::string length = "length unknown";
  std::vector<std::string> answer;  // a move each
  std::vector<std::string> notes;   // on what the answer lacks

 private:
  void add_goal_picture(const std::string& picture, Point extent);
  std::string in_short(const Move& move) const;

  bool moves_by_number_;
  std::map<std::string, std::pair<std::string, Point>> places_;  // as each is shown, by its name
};

// A PDF file of A4 sheets: the puzzles, and then the answers.
std::string write_sheets(const Caption& pack, const std::vector<Printed>& puzzles,
                         const Runtime& runtime);

}  // namespace geodesic
