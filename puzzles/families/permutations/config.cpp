#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "puzzles/families/permutations/puzzle.h"

namespace geodesic {
namespace {

// An item is a value, or a value and an orientation.
const Value& value_in(const Value& item) {
  if (item.kind() != Value::Kind::list) return item;
  if (item.list("").size() != 2) item.fail_expecting("a value, or a pair [value, orientation]");
  return item.list("").front();
}

// Numbers by value, quoted or not, and then words, with "A2" before "A10".
bool comes_before(const std::string& a, const std::string& b) {
  const auto key_of = [](const std::string& value) {
    std::int64_t number = 0;
    return absl::SimpleAtoi(value, &number) ? std::pair(false, number)
                                            : std::pair(true, std::int64_t{0});
  };
  return key_of(a) != key_of(b) ? key_of(a) < key_of(b) : strverscmp(a.c_str(), b.c_str()) < 0;
}

class PermutationsReader {
 public:
  explicit PermutationsReader(const Value& config) : config_(config) {}

  Permutations read() && {
    const Value* goal = config_.find("goal");
    const Value& first =
        goal != nullptr && config_.find("start") == nullptr ? *goal : config_.require("start");
    read_places(first);
    read_values(first);
    puzzle_.start = puzzle_.goal = read_position(first);
    std::ranges::sort(puzzle_.goal);
    for (Permutations::Piece& piece : puzzle_.goal) piece.orientation = 0;
    if (goal != nullptr) read_goal(*goal);
    read_moves(config_.require("moves"));
    if (const Value* scramble = config_.find("scramble")) read_scramble(*scramble);
    if (const Value* forbidden = config_.find("forbidden")) read_forbidden(*forbidden);
    return std::move(puzzle_);
  }

 private:
  using Position = Permutations::Position;

  const std::vector<Value>& by_place(const Value& value) const {
    const std::string expected =
        absl::StrCat("a list of ", puzzle_.places(), ", one for each place");
    if (value.list(expected).size() != puzzle_.places()) value.fail_expecting(expected);
    return value.list(expected);
  }

  void read_places(const Value& position) {
    const std::string expected =
        absl::StrCat("a list of 1 to ", Permutations::kMostPlaces, " values");
    const std::size_t places = position.list(expected).size();
    if (places == 0 || places > Permutations::kMostPlaces) position.fail_expecting(expected);
    puzzle_.orientations.assign(places, 1);
    const Value* counts = config_.find("orientations");
    if (counts == nullptr) return;
    for (std::size_t place = 0; place < places; ++place) {
      const Value& count = counts->kind() == Value::Kind::list ? by_place(*counts)[place] : *counts;
      puzzle_.orientations[place] = count.integer(1, Permutations::kMostOrientations);
    }
    if (std::reduce(puzzle_.orientations.begin(), puzzle_.orientations.end(), std::size_t{0}) >
        Permutations::kMostFacelets) {
      counts->fail(absl::StrCat("the places can have at most ", Permutations::kMostFacelets,
                                " orientations in all"));
    }
  }

  void read_values(const Value& position) {
    std::vector<std::string>& values = puzzle_.values;
    for (const Value& item : by_place(position)) {
      values.push_back(value_in(item).name());
      puzzle_.values_are_numbers &= value_in(item).kind() == Value::Kind::integer;
    }
    std::ranges::sort(values, comes_before);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    puzzle_.is_unoriented.resize(values.size());
    if (const Value* unoriented = config_.find("unoriented")) {
      for (const Value& item : unoriented->list("a list of values"))
        puzzle_.is_unoriented[number_of(item)] = true;
    }
  }

  std::uint16_t number_of(const Value& value) const {
    const auto found = std::ranges::find(puzzle_.values, value.name());
    if (found == puzzle_.values.end())
      value.fail("no piece of the start is '" + value.name() + "'");
    return found - puzzle_.values.begin();
  }

  std::uint16_t orientation_in(const Value& item, std::size_t place) const {
    if (item.kind() != Value::Kind::list) return 0;
    if (config_.find("orientations") == nullptr)
      item.fail("a pair has an orientation; say how many there are, as in orientations = 2");
    return item.list("").back().integer(0, puzzle_.orientations[place] - 1);
  }

  Position read_position(const Value& value) const {
    Position position;
    for (const Value& item : by_place(value)) {
      const std::uint16_t number = number_of(value_in(item));
      const std::uint16_t orientation = orientation_in(item, position.size());
      position.push_back({number, puzzle_.is_unoriented[number] ? std::uint16_t{0} : orientation});
    }
    return position;
  }

  void read_goal(const Value& goal) {
    puzzle_.goal = read_position(goal);
    for (std::size_t value = 0; value < puzzle_.values.size(); ++value) {
      const auto count = [&](const Position& position) {
        return std::ranges::count(position, value, &Permutations::Piece::value);
      };
      if (count(puzzle_.goal) == count(puzzle_.start)) continue;
      goal.fail(absl::StrCat("the goal has ", count(puzzle_.goal), " of '", puzzle_.values[value],
                             "', but the start has ", count(puzzle_.start)));
    }
  }

  Turn read_turn(const Value& move) const {
    Turn turn{move.key_as_name(), {}, {}};
    for (const Value& item : by_place(move)) {
      const std::size_t place = turn.sources.size();
      const std::uint16_t source = value_in(item).integer(0, puzzle_.places() - 1);
      if (std::ranges::count(turn.sources, source) != 0)
        item.fail(absl::StrCat("move '", turn.name, "' takes from place ", source, " twice"));
      if (puzzle_.orientations[source] != puzzle_.orientations[place]) {
        item.fail(absl::StrCat("move '", turn.name, "' joins places ", source, " and ", place,
                               ", which differ in their orientations"));
      }
      turn.sources.push_back(source);
      turn.twists.push_back(orientation_in(item, place));
    }
    return turn;
  }

  // Named R, R2, R2' and R' for a move of order 5.
  std::vector<Turn> powers_of(const Turn& turn) const {
    std::vector<Turn> powers;
    for (Turn power = turn; !power.acts_like(Turn::none(puzzle_.places())) &&
                            powers.size() <= Permutations::kMostMoves;
         power = puzzle_.then(power, turn))
      powers.push_back(power);
    for (std::size_t count = 1, order = powers.size() + 1; count < order; ++count) {
      const std::size_t fewer = std::min(count, order - count);
      absl::StrAppend(&powers[count - 1].name, fewer == 1 ? "" : absl::StrCat(fewer),
                      fewer < count ? "'" : "");
    }
    return powers;
  }

  void read_moves(const Value& table) {
    const Value* turns = config_.find("turns");
    const std::string kind =
        turns == nullptr ? "given" : turns->keyword({"given", "single", "all"});
    for (const Value& move : table.entries()) {
      std::vector<Turn> made{read_turn(move)};
      const Turn back = puzzle_.undoing(made.front());
      if (kind == "all") made = powers_of(made.front());
      if (kind == "single" && !back.acts_like(made.front())) made.push_back(back);
      for (Turn& turn : made) {
        const auto same = std::ranges::find(puzzle_.moves, turn.name, &Turn::name);
        if (same == puzzle_.moves.end()) {
          puzzle_.moves.push_back(std::move(turn));
        } else if (!same->acts_like(turn)) {
          move.fail("two different moves are named '" + turn.name + "'");
        }
      }
      if (puzzle_.moves.size() > Permutations::kMostMoves)
        move.fail(absl::StrCat("there can be at most ", Permutations::kMostMoves, " moves"));
    }
  }

  void read_scramble(const Value& scramble) {
    std::vector<Turn> known = puzzle_.moves;
    if (const Value* further = config_.find("scramble_only")) {
      if (further->entries().size() > Permutations::kMostMoves)
        further->fail(absl::StrCat("there can be at most ", Permutations::kMostMoves, " moves"));
      for (const Value& move : further->entries()) known.push_back(read_turn(move));
    }
    for (const auto word :
         absl::StrSplit(scramble.text(), absl::ByAnyChar(" \t\r\n,"), absl::SkipEmpty())) {
      const std::optional<Turn> turn = puzzle_.turn_named(std::string(word), known);
      if (!turn) scramble.fail(absl::StrCat("there is no move '", word, "'"));
      puzzle_.start = puzzle_.after(puzzle_.start, *turn);
    }
  }

  void read_forbidden(const Value& list) {
    constexpr const char* kExpected = "pairs [place, value]";
    for (const Value& item : list.list(kExpected)) {
      const std::vector<Value>& pair = item.list(kExpected);
      if (pair.size() != 2) item.fail_expecting(kExpected);
      const std::size_t place = pair[0].integer(0, puzzle_.places() - 1);
      const std::uint16_t value = number_of(pair[1]);
      if (puzzle_.start[place].value == value || puzzle_.goal[place].value == value) {
        item.fail(absl::StrCat("the ", puzzle_.start[place].value == value ? "start" : "goal",
                               " has '", puzzle_.values[value], "' on place ", place,
                               ", which is forbidden"));
      }
      puzzle_.forbidden.emplace(place, value);
    }
  }

  const Value& config_;
  Permutations puzzle_;
};

}  // namespace

Permutations read_permutations(const Value& config) {
  config.allow_only({"puzzle", "title", "description", "start", "goal", "scramble", "scramble_only",
                     "moves", "turns", "orientations", "unoriented", "forbidden", "output",
                     "generated"});
  return PermutationsReader(config).read();
}

}  // namespace geodesic
