#include "puzzles/graph/edge_line.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

namespace geodesic {
namespace {

bool is_separator(char letter) { return letter == ',' || letter == ';' || letter == '\t'; }

bool is_gap(char letter) { return is_space(letter) || is_separator(letter); }

// Whether all of `text` is one dictionary, as NetworkX writes after an edge.
bool is_attributes(std::string_view text) {
  if (!text.starts_with('{')) return false;
  std::size_t length = 0;
  for (int depth = 0; length == 0 || depth > 0; ++length) {
    if (length == text.size()) return false;
    depth += static_cast<int>(text[length] == '{') - static_cast<int>(text[length] == '}');
  }
  const std::string_view after = trimmed(text.substr(length));
  return (length == 2 || text.substr(0, length).find(':') != std::string_view::npos) &&
         (after.empty() || after.starts_with('#'));
}

// `text` begins with a quote. Inside, two quotes stand for one.
std::string take_quoted(std::string_view& text, const TextFile& file) {
  std::string name;
  while (text.starts_with('"')) {
    const std::size_t close = text.find('"', 1);
    if (close == std::string_view::npos) file.fail("a quote is not closed");
    name += text.substr(1, close - 1);
    text.remove_prefix(close + 1);
    if (text.starts_with('"')) name += '"';
  }
  return std::string(trimmed(name));
}

// The line up to its attributes or its comment, and whether that has a separator.
std::pair<std::string_view, bool> without_notes(std::string_view line, const TextFile& file) {
  bool separated = false;
  bool tried_attributes = false;  // only once, or a line of braces would take quadratic time
  bool begins_word = true;
  for (std::string_view rest = line; !rest.empty();) {
    const char letter = rest.front();
    if (begins_word && letter == '"') {
      take_quoted(rest, file);
      continue;
    }
    const std::string_view before = line.substr(0, line.size() - rest.size());
    bool ends_here = begins_word && letter == '{' && !std::exchange(tried_attributes, true) &&
                     is_attributes(rest);
    if (letter == '#' && !before.empty() && is_space(before.back())) {
      if (before.back() == ' ' && rest.size() > 1 && !is_space(rest[1]) &&
          (separated || std::ranges::any_of(rest, is_separator))) {
        file.fail(
            excerpt(rest) +
            " could be a comment or part of a name; quote the name, or put a space after '#'");
      }
      ends_here = true;
    }
    if (ends_here) return without_notes(trimmed(before), file);
    separated = separated || is_separator(letter);
    begins_word = is_gap(letter);
    rest.remove_prefix(1);
  }
  return {line, separated};
}

[[noreturn]] void refuse_as_no_edge(std::string_view line, const char* advice,
                                    const TextFile& file) {
  file.fail(absl::StrCat("an edge list has two vertices on each line, not ", excerpt(line), "; ",
                         advice));
}

}  // namespace

bool is_comment(std::string_view line) {
  return std::ranges::any_of(kCommentMarks,
                             [&](std::string_view mark) { return line.starts_with(mark); });
}

std::string_view first_cell(std::string_view comment) {
  const std::size_t length = std::ranges::find_if(comment, is_separator) - comment.begin();
  return length < comment.size() ? trimmed(comment.substr(0, length)) : take_word(comment);
}

bool read_edge_line(std::string_view line, EdgeLine& edge, const TextFile& file) {
  auto [rest, separated] = without_notes(line, file);
  edge.separated = separated;
  bool (*const ends_name)(char) = separated ? is_separator : is_space;
  std::size_t names = 0;
  std::uint32_t column = 0;
  while (!rest.empty()) {
    if (is_gap(rest.front())) {
      if (!is_space(rest.front())) ++column;
      rest.remove_prefix(1);
      continue;
    }
    EdgeLine::End end{"", rest.starts_with('"'), column};
    if (end.is_quoted) {
      end.name = take_quoted(rest, file);
    } else {
      const std::size_t length = std::ranges::find_if(rest, ends_name) - rest.begin();
      end.name = trimmed(rest.substr(0, length));
      rest.remove_prefix(length);
    }
    if (end.name.empty() || (names == 2 && is_attributes(end.name))) continue;
    if (names == 2) {
      refuse_as_no_edge(
          line, "leave out other columns, and put quotes round a name with spaces or commas", file);
    }
    edge.ends[names++] = std::move(end);
  }
  if (names == 1) {
    refuse_as_no_edge(
        line, "a title needs a '#', and a vertex with no edge goes in the config's 'vertices'",
        file);
  }
  return names == 2;
}

}  // namespace geodesic
