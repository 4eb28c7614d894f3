#include "tests/puzzles/families/plain_model.h"

#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <random>

#include "engine/plan/methods.h"
#include "puzzles/api/answer.h"

namespace geodesic {
namespace {

struct Layered {
  std::vector<std::uint64_t> layers;
  std::optional<std::size_t> length;
  Integer solutions;
};

Layered search_model(const PlainModel& model) {
  Layered found;
  std::set seen{model.start};
  for (std::map<std::string, Integer> layer{{model.start, 1}}; !layer.empty();) {
    std::map<std::string, Integer> next;
    for (const auto& [state, ways] : layer) {
      if (model.is_goal(state) &&
          found.length.value_or(found.layers.size()) == found.layers.size()) {
        found.length = found.layers.size();
        found.solutions += ways;
      }
      for (const std::string& child : model.next(state)) {
        if (seen.insert(child).second || next.contains(child)) next[child] += ways;
      }
    }
    found.layers.push_back(std::exchange(layer, next).size());
  }
  return found;
}

constexpr int kWidth = 5;  // of a board, with a wall at the end of each row

// A piece is its letter on each of its cells. Nothing, if it does not fit there.
std::optional<std::string> shifted(const std::string& board, char piece, int by) {
  std::string next = board;
  std::ranges::replace(next, piece, '.');
  for (int cell = 0; cell < std::ssize(board); ++cell) {
    if (board[cell] != piece) continue;
    if (cell + by < 0 || cell + by >= std::ssize(board) || next[cell + by] != '.')
      return std::nullopt;
    next[cell + by] = piece;
  }
  return next;
}

// Alike pieces take their letters in the order of reading.
std::string with_letters_in_order(std::string board, const std::map<char, int>& shapes) {
  std::map<char, char> letters;
  std::set<char> used;
  for (char& cell : board) {
    if (!shapes.contains(cell)) continue;
    for (auto each = shapes.begin(); !letters.contains(cell); ++each) {
      if (each->second == shapes.at(cell) && used.insert(each->first).second)
        letters[cell] = each->first;
    }
    cell = letters[cell];
  }
  return board;
}

std::set<std::string> slides_of(const std::string& board, char piece, int metric) {
  std::set<std::string> reached{board};
  for (std::vector open{board}; !open.empty();) {
    const std::string from = open.back();
    open.pop_back();
    for (const int by : {-1, 1, -kWidth, kWidth}) {
      for (auto to = shifted(from, piece, by); to;
           to = metric == 1 ? shifted(*to, piece, by) : std::nullopt) {
        if (reached.insert(*to).second && metric == 2) open.push_back(*to);
      }
    }
  }
  reached.erase(board);
  return reached;
}

}  // namespace

bool check_against(const PlainModel& model) {
  SCOPED_TRACE(model.config);
  const Layered plain = search_model(model);
  const SharedPuzzle puzzle = parse_puzzle(model.config, "test");
  const Problem problem = puzzle->puzzle->problem();
  for (const MethodEntry& entry : all_methods()) {
    SCOPED_TRACE(entry.name);
    if (!entry.objection({Verb::solve, problem, {}}).empty() ||
        (entry.method == Method::idastar && plain.length.value_or(2 * plain.layers.size()) > 6))
      continue;
    const SearchOptions options{
        .request = {.method = entry.method}, .runtime = {.threads = 2}, .count = true};
    Answer answer = solve(puzzle, options);
    EXPECT_EQ(answer.outcome.status, plain.length ? Status::solved : Status::unsolvable);
    EXPECT_EQ(answer.solutions, plain.solutions);
    std::size_t moves = 0;
    answer.for_each_move([&](const Move&) { ++moves; });
    EXPECT_EQ(moves, plain.length.value_or(0));
    if (!entry.has(MethodEntry::explores)) continue;
    EXPECT_EQ(explore(puzzle, options).outcome.layers, plain.layers);
  }
  return plain.length.has_value();
}

PlainModel random_blocks(unsigned seed) {
  std::mt19937 random(seed);
  const std::vector<std::vector<int>> cells{
      {0}, {0, 1}, {0, kWidth}, {0, 1, kWidth}, {0, kWidth - 1, kWidth}};
  std::string board = "....#....#....#";
  if (seed % 4 == 0) board[random() % board.size()] = '#';
  std::map<char, int> shapes;
  const auto put = [&](std::string& on, char piece, int shape) {
    const std::size_t first = random() % on.size();
    const auto is_free = [&](int cell) {
      return first + cell < on.size() && on[first + cell] == '.';
    };
    if (!std::ranges::all_of(cells[shape], is_free)) return false;
    for (const int cell : cells[shape]) on[first + cell] = piece;
    return true;
  };
  std::string goal = board;
  while (std::ranges::count(board, '.') > 3) {
    const int shape = random() % cells.size();
    const char piece = static_cast<char>('A' + shapes.size());
    if (put(board, piece, shape)) shapes[piece] = shape;
  }
  while (!put(goal, 'A', shapes['A'])) {
  }
  shapes['A'] = -1;
  const int metric = seed % 3;
  const auto rows = [](const std::string& text) {
    return absl::StrCat("'", text.substr(0, 4), "|", text.substr(5, 4), "|", text.substr(10, 4),
                        "'\n");
  };
  return {absl::StrCat("puzzle = 'blocks'\nstart = ", rows(board), "goal = ", rows(goal),
                       "metric = '", std::array{"step", "straight", "finger"}[metric], "'"),
          with_letters_in_order(board, shapes),
          [=](const std::string& state) {
            std::set<std::string> children;
            for (const auto& [piece, shape] : shapes) {
              for (const std::string& child : slides_of(state, piece, metric))
                children.insert(with_letters_in_order(child, shapes));
            }
            return children;
          },
          [=](const std::string& state) { return state.find('A') == goal.find('A'); }};
}

// A letter of a state is ten times the value, plus the orientation.
PlainModel random_permutations(unsigned seed) {
  std::mt19937 random(seed);
  const int orientations = 1 + seed % 3;
  const int places = 7 - orientations - random() % 2;
  const int values = seed % 4 == 1 ? 3 : places;
  const int unoriented = seed % 5 == 0 ? 0 : -1;
  const auto arrange = [&] {
    std::string state;
    for (int place = 0; place < places; ++place) {
      const int value = place % values;
      state += static_cast<char>(10 * value + (value == unoriented ? 0 : random() % orientations));
    }
    std::ranges::shuffle(state, random);
    return state;
  };
  const auto items = [](const std::string& state) {
    std::string text = "[";
    for (const char item : state) absl::StrAppend(&text, "[", item / 10, ",", item % 10, "],");
    return text + "]\n";
  };
  const std::string start = arrange();
  const std::string goal = arrange();
  const int barred = seed % 7 == 0 && start[0] / 10 != 1 && goal[0] / 10 != 1 ? 1 : -1;
  std::string config = absl::StrCat("puzzle = 'permutations'\norientations = ", orientations,
                                    "\nstart = ", items(start), "goal = ", items(goal),
                                    unoriented == 0 ? "unoriented = [0]\n" : "",
                                    barred == 1 ? "forbidden = [[0, 1]]\n" : "", "[moves]\n");
  std::vector<std::string> moves(1 + random() % 3);
  for (std::string& move : moves) {
    for (int place = 0; place < places; ++place)
      move += static_cast<char>(10 * place + (random() % 3 == 0 ? random() % orientations : 0));
    const int first = random() % (places - 1);
    std::shuffle(move.begin() + first,
                 move.begin() + std::min<int>(places, first + 2 + random() % 4), random);
    absl::StrAppend(&config, "m", &move - moves.data(), " = ", items(move));
  }
  return {config, start,
          [=](const std::string& state) {
            std::set<std::string> children;
            for (std::string child : moves) {
              for (char& item : child) {
                const int piece = static_cast<unsigned char>(state[item / 10]);
                item = static_cast<char>(piece / 10 == unoriented
                                             ? piece
                                             : piece / 10 * 10 +
                                                   (piece % 10 + item % 10) % orientations);
              }
              if (child[0] / 10 != barred) children.insert(child);
            }
            return children;
          },
          [=](const std::string& state) { return state == goal; }};
}

// A state is a digit for each variable. So is a pattern, with '.' for any, '+' for the next value
// and '!' for any but 0.
PlainModel random_rules(unsigned seed) {
  std::mt19937 random(seed);
  std::vector<int> ranges(2 + random() % 4);
  for (int& range : ranges) range = 2 + random() % 3;
  const auto pattern = [&](const std::string& others) {
    std::string text;
    for (const int range : ranges) {
      const std::size_t choice = random() % (others.size() + 1);
      text += choice < others.size() ? others[choice] : static_cast<char>('0' + random() % range);
    }
    return text;
  };
  const auto table = [&](const std::string& text) {
    std::vector<std::string> entries;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const std::string value = text[at] == '!'
                                    ? "[" + std::string("1,2,3").substr(0, 2 * ranges[at] - 3) + "]"
                                    : text.substr(at, 1);
      if (text[at] != '.' && text[at] != '+')
        entries.push_back(absl::StrCat("v", at, " = ", value));
    }
    return "{" + absl::StrJoin(entries, ",") + "}";
  };
  const auto fits = [](const std::string& state, const std::string& text) {
    return std::ranges::equal(state, text, [](char value, char wanted) {
      return wanted == '.' || wanted == value || (wanted == '!' && value != '0');
    });
  };
  const std::string start = pattern("");
  const std::string goal = pattern(seed % 2 == 0 ? "" : ".!");
  std::vector forbidden{pattern("."), pattern(".!")};
  std::erase_if(forbidden, [&](const std::string& text) { return fits(start, text); });
  std::string config = absl::StrCat("puzzle = 'rules'\nstart = ", table(start),
                                    "\ngoal = ", table(goal), "\nforbidden = [");
  for (const std::string& text : forbidden) config += table(text) + ",";
  config += "]\n[variables]\n";
  for (std::size_t at = 0; at < ranges.size(); ++at)
    absl::StrAppend(&config, "v", at, " = [", std::string("0,1,2,3").substr(0, 2 * ranges[at] - 1),
                    "]\n");
  config += "[moves]\n";
  std::vector<std::vector<std::pair<std::string, std::string>>> moves(3 + random() % 6);
  for (auto& cases : moves) {
    absl::StrAppend(&config, "m", &cases - moves.data(), " = [");
    for (int left = 1 + random() % 2; left > 0; --left) {
      const std::string when = pattern(".....!");
      const std::string then = cases.emplace_back(when, pattern("...+")).second;
      absl::StrAppend(&config, "{when = ", table(when), ", then = ", table(then), ", next = [");
      for (std::size_t at = 0; at < then.size(); ++at)
        config += then[at] == '+' ? absl::StrCat("'v", at, "',") : "";
      config += "]},";
    }
    config += "]\n";
  }
  return {config, start,
          [=](const std::string& state) {
            std::set<std::string> children;
            for (const auto& cases : moves) {
              const auto first =
                  std::ranges::find_if(cases, [&](auto& each) { return fits(state, each.first); });
              if (first == cases.end()) continue;
              std::string child = first->second;
              for (std::size_t at = 0; at < child.size(); ++at) {
                if (child[at] == '.') child[at] = state[at];
                if (child[at] == '+')
                  child[at] = static_cast<char>('0' + (state[at] - '0' + 1) % ranges[at]);
              }
              if (std::ranges::none_of(forbidden, [&](auto& text) { return fits(child, text); }))
                children.insert(child);
            }
            return children;
          },
          [=](const std::string& state) { return fits(state, goal); }};
}

}  // namespace geodesic
