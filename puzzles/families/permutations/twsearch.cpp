#include "puzzles/families/permutations/twsearch.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/model/errors.h"
#include "puzzles/families/permutations/permutations.h"
#include "puzzles/input/config/toml.h"
#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

using Line = Paragraph::Line;
using Keywords = std::vector<std::string>;

constexpr std::size_t kMostNumber = 255;

std::optional<Line> next_words(TextFile& file) {
  while (const auto text = file.next_line()) {
    Line line{file.line(), absl::StrSplit(std::string(text->substr(0, text->find('#'))),
                                          absl::ByAnyChar(" \t,"), absl::SkipEmpty())};
    if (!line.words.empty()) return line;
  }
  return std::nullopt;
}

std::optional<Paragraph> next_paragraph(TextFile& file, const Keywords& with_end, Keywords others) {
  std::optional<Line> line = next_words(file);
  if (!line) return std::nullopt;
  Paragraph paragraph{file.name(), *line};
  const std::string& keyword = paragraph.keyword();
  if (std::ranges::count(others, keyword) != 0) return paragraph;
  if (std::ranges::count(with_end, keyword) == 0) {
    others.insert(others.end(), with_end.begin(), with_end.end());
    file.fail(absl::StrCat("a line cannot begin with ", excerpt(keyword), " here",
                           suggestion(keyword, others)));
  }
  for (line = next_words(file); line && line->words.front() != "End"; line = next_words(file))
    paragraph.body.push_back(std::move(*line));
  if (!line) paragraph.fail(paragraph.head, "this " + keyword + " has no End");
  return paragraph;
}

void expect_words(const Paragraph& paragraph, std::size_t count, const std::string& form) {
  if (paragraph.head.words.size() != count)
    paragraph.fail(paragraph.head, absl::StrCat("expected '", paragraph.keyword(), form, "'"));
}

std::uint16_t number_in(const Paragraph& paragraph, const Line& line, std::size_t word,
                        std::size_t least, std::size_t most) {
  std::size_t number = 0;
  if (absl::SimpleAtoi(line.words[word], &number) && least <= number && number <= most)
    return number;
  paragraph.fail(line, absl::StrCat("expected a number from ", least, " to ", most, ", not ",
                                    excerpt(line.words[word])));
}

bool names_a_set(const Line& line) { return line.words[0].find_first_of("0123456789?") != 0; }

// These turn the whole puzzle. A scramble may use them, but a solution does not.
bool is_rotation(const std::string& name) {
  if (name.find_first_of("xyz") == 0)
    return name.size() == 1 || name.substr(1) == "2" || name.substr(1) == "'";
  return name.size() > 1 && name.back() == 'v' &&
         name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == name.size() - 1;
}

// The places of all sets are numbered on. So are their values, which count from 0.
class Definition {
 public:
  void read(const Paragraph& paragraph) {
    const std::string& keyword = paragraph.keyword();
    if (keyword == "Name") {
      expect_words(paragraph, 2, " NAME");
      title_ = paragraph.head.words[1];
    } else if (keyword == "Set") {
      read_set(paragraph);
    } else if (sets_.empty()) {
      paragraph.fail(paragraph.head, "the sets must come before this " + keyword);
    } else if (keyword == "Solved" || keyword == "StartState") {
      read_solved(paragraph);
    } else if (keyword == "Illegal") {
      if (paragraph.head.words.size() < 4) expect_words(paragraph, 4, " SET POSITION PIECE...");
      illegal_.push_back(paragraph);
    } else {
      read_move(paragraph);
    }
  }

  void finish(const TextFile& file) {
    if (puzzle_.goal.empty()) throw InputError(file.name() + ": it has no Solved position");
    puzzle_.start = puzzle_.goal;
    // A sequence may use one that comes later.
    while (std::erase_if(sequences_, [&](const Paragraph& each) { return add_sequence(each); }) >
           0) {
    }
    if (!sequences_.empty())
      sequences_[0].fail(sequences_[0].head, "this uses a move that is not defined");
  }

  void scramble(const Paragraph& paragraph) {
    if (paragraph.keyword() != "ScrambleAlg") return read_start(paragraph);
    for (const Line& line : paragraph.body) {
      for (const std::string& word : line.words) {
        const std::optional<Turn> turn = puzzle_.turn_named(word, named_);
        if (!turn) paragraph.fail(line, "there is no move " + excerpt(word));
        puzzle_.start = puzzle_.after(puzzle_.start, *turn);
      }
    }
  }

  Document config() const {
    Document config{{"puzzle", "permutations"}, {"turns", "all"}};
    if (!title_.empty()) config["title"] = title_;
    if (std::ranges::max(puzzle_.orientations) > 1) config["orientations"] = puzzle_.orientations;
    config["start"] = items_of(puzzle_.start);
    config["goal"] = items_of(puzzle_.goal);
    for (std::size_t value = 0; value < puzzle_.is_unoriented.size(); ++value) {
      if (puzzle_.is_unoriented[value]) config["unoriented"].push_back(name_of(value));
    }
    for (const Paragraph& rule : illegal_) {
      const Set& set = set_named(rule, rule.head, rule.head.words[1]);
      const std::size_t place = set.first + number_in(rule, rule.head, 2, 1, set.size) - 1;
      for (std::size_t word = 3; word < rule.head.words.size(); ++word) {
        const std::size_t value =
            set.first_value + number_in(rule, rule.head, word, 1, kMostNumber) - 1;
        if (puzzle_.start[place].value == value || puzzle_.goal[place].value == value)
          rule.fail(rule.head, "the start or the solved position breaks this rule");
        if (std::ranges::count(puzzle_.goal, value, &Permutations::Piece::value) != 0)
          config["forbidden"].push_back(Document::array({place, name_of(value)}));
      }
    }
    config["moves"] = Document::object();
    for (const Turn& turn : named_) {
      const bool solves = std::ranges::count(puzzle_.moves, turn.name, &Turn::name) != 0;
      Document& items = config[solves ? "moves" : "scramble_only"][turn.name];
      for (std::size_t place = 0; place < puzzle_.places(); ++place)
        items.push_back(item_of(turn.sources[place], turn.twists[place]));
    }
    return config;
  }

 private:
  struct Set {
    std::string name;
    std::size_t size, first, first_value;
  };
  static constexpr std::uint16_t kAnyOrientation = UINT16_MAX;

  const Set& set_named(const Paragraph& paragraph, const Line& line,
                       const std::string& name) const {
    const auto set = std::ranges::find(sets_, name, &Set::name);
    if (set == sets_.end()) paragraph.fail(line, "there is no set " + excerpt(name));
    return *set;
  }

  void read_set(const Paragraph& paragraph) {
    expect_words(paragraph, 4, " NAME PIECES ORIENTATIONS");
    const Line& line = paragraph.head;
    if (!puzzle_.goal.empty() || !named_.empty())
      paragraph.fail(line, "the sets must come before the positions and the moves");
    if (std::ranges::count(sets_, line.words[1], &Set::name) != 0)
      paragraph.fail(line, "two sets are named " + excerpt(line.words[1]));
    const std::size_t size = number_in(paragraph, line, 2, 1, kMostNumber);
    sets_.push_back({line.words[1], size, puzzle_.places(), (kMostNumber + 1) * sets_.size()});
    std::vector<std::uint16_t>& all = puzzle_.orientations;
    all.insert(all.end(), size, number_in(paragraph, line, 3, 1, Permutations::kMostOrientations));
    if (all.size() > Permutations::kMostPlaces ||
        std::reduce(all.begin(), all.end(), std::size_t{0}) > Permutations::kMostFacelets) {
      paragraph.fail(line, absl::StrCat("the sets can have at most ", Permutations::kMostPlaces,
                                        " pieces, with ", Permutations::kMostFacelets,
                                        " orientations in all"));
    }
  }

  // Changes the sets that the paragraph names. For a move, the values are places.
  void read_rows(const Paragraph& paragraph, bool is_move, Permutations::Position& position) const {
    const std::string& keyword = paragraph.keyword();
    const int first = keyword == "Solved" || keyword == "Move" || keyword == "Scramble" ? 1 : 0;
    std::set<const Set*> seen;
    const Set* set = nullptr;
    int row = 0;
    for (const Line& line : paragraph.body) {
      if (names_a_set(line)) {
        set = &set_named(paragraph, line, line.words[0]);
        if (line.words.size() > 1) paragraph.fail(line, "a set's numbers go on the next line");
        if (!seen.insert(set).second) paragraph.fail(line, "this set is given twice");
        if (&line == &paragraph.body.back() || names_a_set(*(&line + 1)))
          paragraph.fail(line, "set " + set->name + " has no row of pieces");
        row = 0;
        continue;
      }
      if (set == nullptr || ++row > 2) paragraph.fail(line, "expected the name of a set, or End");
      if (line.words.size() != set->size) {
        paragraph.fail(line, absl::StrCat("set ", set->name, " has ", set->size,
                                          " pieces, but this row has ", line.words.size()));
      }
      for (std::size_t at = 0; at < set->size; ++at) {
        Permutations::Piece& piece = position[set->first + at];
        if (row == 1) {
          const std::size_t most = is_move ? set->size - 1 + first : kMostNumber;
          piece = {static_cast<std::uint16_t>((is_move ? set->first : set->first_value) +
                                              number_in(paragraph, line, at, first, most) - first)};
        } else if (line.words[at] == "?" && !is_move) {
          piece.orientation = kAnyOrientation;
        } else {
          piece.orientation =
              number_in(paragraph, line, at, 0, puzzle_.orientations[set->first] - 1);
        }
      }
    }
  }

  void read_solved(const Paragraph& paragraph) {
    if (!puzzle_.goal.empty()) paragraph.fail(paragraph.head, "the solved position is given twice");
    for (const Set& set : sets_) {
      for (std::size_t at = 0; at < set.size; ++at)
        puzzle_.goal.push_back({static_cast<std::uint16_t>(set.first_value + at)});
    }
    read_rows(paragraph, false, puzzle_.goal);
    puzzle_.is_unoriented.resize((kMostNumber + 1) * sets_.size());
    for (const auto [value, orientation] : puzzle_.goal)
      if (orientation == kAnyOrientation) puzzle_.is_unoriented[value] = true;
    settle_orientations(paragraph, puzzle_.goal, true);
  }

  void read_start(const Paragraph& paragraph) {
    read_rows(paragraph, false, puzzle_.start);
    const auto value = &Permutations::Piece::value;
    if (!std::ranges::is_permutation(puzzle_.start, puzzle_.goal, {}, value, value))
      paragraph.fail(paragraph.head, "its pieces are not those of the solved position");
    settle_orientations(paragraph, puzzle_.start, false);
  }

  void settle_orientations(const Paragraph& paragraph, Permutations::Position& position,
                           bool is_solved) const {
    for (auto& [value, orientation] : position) {
      if (puzzle_.is_unoriented[value] && (!is_solved || orientation == kAnyOrientation)) {
        orientation = 0;
      } else if (puzzle_.is_unoriented[value] || orientation == kAnyOrientation) {
        paragraph.fail(paragraph.head, "a piece has '?' here, but not wherever it is solved");
      }
    }
  }

  void read_move(const Paragraph& paragraph) {
    const std::string& keyword = paragraph.keyword();
    if (named_.size() + sequences_.size() == Permutations::kMostMoves) {
      paragraph.fail(paragraph.head,
                     absl::StrCat("there can be at most ", Permutations::kMostMoves, " moves"));
    }
    if (keyword == "MoveAlias" || keyword == "MoveSequence") {
      if (paragraph.head.words.size() < 3) expect_words(paragraph, 3, " NAME MOVE...");
      return sequences_.push_back(paragraph);
    }
    expect_words(paragraph, 2, " NAME");
    Turn turn = Turn::none(puzzle_.places());
    Permutations::Position rows;
    for (const std::uint16_t place : turn.sources) rows.push_back({place});
    read_rows(paragraph, true, rows);
    if (!std::ranges::is_permutation(rows, turn.sources, {}, &Permutations::Piece::value))
      paragraph.fail(paragraph.head, "this move takes from one place twice");
    for (std::size_t place = 0; place < rows.size(); ++place) {
      turn.sources[place] = rows[place].value;
      turn.twists[place] = rows[keyword == "Move" ? rows[place].value : place].orientation;
    }
    add(paragraph, std::move(turn));
  }

  bool add_sequence(const Paragraph& paragraph) {
    Turn whole = Turn::none(puzzle_.places());
    for (const std::string& word : std::span(paragraph.head.words).subspan(2)) {
      const std::optional<Turn> turn = puzzle_.turn_named(word, named_);
      if (!turn) return false;
      whole = puzzle_.then(whole, *turn);
    }
    add(paragraph, std::move(whole));
    return true;
  }

  void add(const Paragraph& paragraph, Turn turn) {
    turn.name = paragraph.head.words[1];
    if (const auto fault = fault_in_name(turn.name)) paragraph.fail(paragraph.head, *fault);
    if (std::ranges::count(named_, turn.name, &Turn::name) != 0)
      paragraph.fail(paragraph.head, "two moves are named " + excerpt(turn.name));
    if (paragraph.keyword() != "MoveAlias" && !is_rotation(turn.name))
      puzzle_.moves.push_back(turn);
    named_.push_back(std::move(turn));
  }

  Document name_of(std::size_t value) const {
    const std::size_t number = value % (kMostNumber + 1) + 1;
    if (sets_.size() == 1) return number;
    return absl::StrCat(sets_[value / (kMostNumber + 1)].name, ":", number);
  }

  static Document item_of(const Document& value, std::uint16_t orientation) {
    return orientation == 0 ? value : Document::array({value, orientation});
  }

  Document items_of(const Permutations::Position& position) const {
    Document items = Document::array();
    for (const auto [value, orientation] : position)
      items.push_back(item_of(name_of(value), orientation));
    return items;
  }

  std::string title_;
  std::vector<Set> sets_;
  Permutations puzzle_;
  std::vector<Turn> named_;  // rotations and aliases too
  std::vector<Paragraph> sequences_, illegal_;
};

}  // namespace

void Paragraph::fail(const Line& line, const std::string& cause) const {
  throw InputError(absl::StrCat(file, ":", line.number, ": ", cause));
}

std::vector<Paragraph> read_scrambles(TextFile& file) {
  const Keywords kinds{"Scramble", "ScrambleState", "StartState", "ScrambleAlg"};
  std::vector<Paragraph> scrambles;
  while (std::optional<Paragraph> scramble = next_paragraph(file, kinds, {})) {
    expect_words(*scramble, 2, " NAME");
    scrambles.push_back(std::move(*scramble));
  }
  if (scrambles.empty()) throw InputError(file.name() + ": it holds no scramble");
  return scrambles;
}

Document read_definition(TextFile& file, const Paragraph* scramble) {
  const Keywords with_end{"Solved", "StartState", "Move", "MoveTransformation"};
  const Keywords others{"Name", "Set", "Illegal", "MoveAlias", "MoveSequence"};
  Definition definition;
  while (const std::optional<Paragraph> paragraph = next_paragraph(file, with_end, others))
    definition.read(*paragraph);
  definition.finish(file);
  if (scramble != nullptr) definition.scramble(*scramble);
  return definition.config();
}

}  // namespace geodesic
