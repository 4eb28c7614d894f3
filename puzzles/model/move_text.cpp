#include "puzzles/model/move_text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>

#include <span>
#include <vector>

#include "puzzles/model/json_text.h"

namespace geodesic {
namespace {

constexpr std::string_view kArrow = "->";
constexpr std::string_view kColon = ":";
constexpr const char* kAdd = "add";
constexpr const char* kRemove = "remove";

// How much of the beginning of `text` can be a name without quotes.
std::size_t bare_length(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto letter = static_cast<unsigned char>(text[at]);
    if (letter <= ' ' || letter == '"' || letter == ':' || text.substr(at).starts_with(kArrow)) {
      return at;
    }
  }
  return text.size();
}

// The length of the name, arrow or colon that `text` begins with, or 0 if there is none.
std::size_t word_length(std::string_view text) {
  if (text.starts_with(kArrow)) return kArrow.size();
  if (text.starts_with(kColon)) return kColon.size();
  if (!text.starts_with('"')) return bare_length(text);
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '"') return at + 1;
  }
  return 0;
}

// The words of a line, quotes and all; none if it is malformed.
std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  while (!line.empty()) {
    if (absl::ascii_isspace(line.front())) {
      line.remove_prefix(1);
      continue;
    }
    const std::size_t length = word_length(line);
    if (length == 0) return {};
    words.push_back(line.substr(0, length));
    line.remove_prefix(length);
  }
  return words;
}

std::optional<std::string> name_in(std::string_view word) {
  if (word == kArrow || word == kColon) return std::nullopt;
  return word.starts_with('"') ? parse_json_string(word) : std::string(word);
}

bool is_step_number(std::string_view word) {
  return word.size() > 1 && word.ends_with('.') &&
         word.find_first_not_of("0123456789") == word.size() - 1;
}

// "FROM -> TO", "add TO" or "remove FROM".
std::optional<Move> parse_places(std::span<const std::string_view> words,
                                 const std::string& piece) {
  const std::optional<std::string> last = words.size() < 2 ? std::nullopt : name_in(words.back());
  if (!last) return std::nullopt;
  if (words.size() == 2) {
    const std::string verb = absl::AsciiStrToLower(std::string(words[0]));
    if (verb == kAdd) return Move{"", *last, piece};
    if (verb == kRemove) return Move{*last, "", piece};
  }
  const std::optional<std::string> from = name_in(words[0]);
  if (words.size() != 3 || words[1] != kArrow || !from) return std::nullopt;
  return Move{*from, *last, piece};
}

}  // namespace

void append_name(std::string& line, const std::string& name) {
  if (!name.empty() && bare_length(name) == name.size()) {
    line += name;
  } else {
    append_json_string(line, name);
  }
}

void append_move(std::string& line, const std::string& kind, const Move& move) {
  if (!move.name.empty()) return append_name(line, move.name);
  if (!move.piece.empty()) {
    line += kind;
    line += ' ';
    append_name(line, move.piece);
    line += ": ";
  }
  if (move.from.empty() || move.to.empty()) {
    line += move.from.empty() ? kAdd : kRemove;
    line += ' ';
    return append_name(line, move.from + move.to);
  }
  append_name(line, move.from);
  line += " -> ";
  append_name(line, move.to);
}

std::optional<Move> parse_move(std::string_view line, const std::string& kind) {
  const std::vector<std::string_view> all_words = words_of(line);
  std::span words(all_words);
  // A name may look like a number, but a number has no arrow after it.
  if (words.size() > 2 && is_step_number(words[0]) && words[1] != kArrow) words = words.subspan(1);
  if (words.size() > 3 && absl::EqualsIgnoreCase(std::string(words[0]), kind) &&
      words[2] == kColon) {
    const std::optional<std::string> piece = name_in(words[1]);
    return piece ? parse_places(words.subspan(3), *piece) : std::nullopt;
  }
  return parse_places(words, "");
}

std::optional<std::vector<Move>> parse_named_moves(std::string_view line) {
  const std::vector<std::string_view> words = words_of(line);
  std::vector<Move> moves;
  for (const std::string_view word :
       std::span(words).subspan(words.size() > 1 && is_step_number(words[0]) ? 1 : 0)) {
    const std::optional<std::string> name = name_in(word);
    if (!name || name->empty()) return std::nullopt;
    moves.push_back(Move::named(*name));
  }
  return moves.empty() ? std::nullopt : std::optional(moves);
}

std::optional<std::pair<int, int>> parse_cell(const std::string& name) {
  const std::size_t comma = name.find(',');
  std::pair<int, int> cell;
  const bool is_cell = comma != std::string::npos &&
                       absl::SimpleAtoi(name.substr(0, comma), &cell.first) &&
                       absl::SimpleAtoi(name.substr(comma + 1), &cell.second) &&
                       std::min(cell.first, cell.second) > 0;
  return is_cell ? std::optional(cell) : std::nullopt;
}

std::string direction_of(const std::string& from, const std::string& to) {
  const auto [row, column] = parse_cell(from).value();
  const auto [new_row, new_column] = parse_cell(to).value();
  std::string words = new_row < row ? "up" : new_row > row ? "down" : "";
  if (new_column == column) return words;
  return words + (words.empty() ? "" : " ") + (new_column < column ? "left" : "right");
}

}  // namespace geodesic
