#include "puzzles/input/graphs/rows.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <utility>

#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

// Moves the quoted text that `rest` begins with to `text`. Returns whether the quote is closed.
bool take_quoted(std::string_view& rest, std::string& text) {
  while (rest.starts_with('"')) {
    const std::size_t close = rest.find('"', 1);
    if (close == std::string_view::npos) return false;
    text += rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
    if (rest.starts_with('"')) text += '"';
  }
  text = std::string(trimmed(text));
  return true;
}

enum class Quotes { right, open, followed_by_text };

Quotes split_cells(std::string_view rest, char separator, TableRow& cells) {
  const bool by_spaces = separator == ' ';
  const auto separates = [=](char letter) {
    return by_spaces ? is_space(letter) : letter == separator;
  };
  const auto skip_padding = [&] {
    while (!rest.empty() && is_space(rest[0]) && !separates(rest[0])) rest.remove_prefix(1);
  };
  const bool ends_in_brace = trimmed(rest).ends_with('}');
  for (cells.clear();; rest.remove_prefix(1)) {
    if (by_spaces) {
      rest = trimmed(rest);
      if (rest.empty() || (!cells.empty() && (rest == "#" || rest.starts_with("# ")))) break;
    }
    skip_padding();
    TableCell& cell = cells.emplace_back();
    if (cells.size() == 3 && ends_in_brace && (rest.starts_with("{'") || trimmed(rest) == "{}"))
      break;
    cell.is_quoted = rest.starts_with('"');
    if (cell.is_quoted) {
      if (!take_quoted(rest, cell.text)) return Quotes::open;
      skip_padding();
      if (!rest.empty() && !separates(rest[0])) return Quotes::followed_by_text;
    } else {
      const std::size_t length = std::ranges::find_if(rest, separates) - rest.begin();
      cell.text = trimmed(rest.substr(0, length));
      rest.remove_prefix(length);
    }
    if (rest.empty()) break;
  }
  return Quotes::right;
}

}  // namespace

bool has_table_extension(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".csv" || extension == ".tsv";
}

char find_separator(std::string_view first_row, const TextFile& file) {
  const std::string extension = extension_of(file.name());
  if (extension == ".tsv") return '\t';
  std::optional<char> found;
  bool is_quoted = false;
  first_row = trimmed(first_row);
  for (const char letter : first_row.substr(0, first_row.find("{'"))) {
    if (letter == '"') is_quoted = !is_quoted;
    if (is_quoted || (letter != ',' && letter != ';' && letter != '\t')) continue;
    if (found.value_or(letter) != letter) {
      file.fail(absl::StrCat(separator_in_words(*found), " or ", separator_in_words(letter),
                             " could separate the cells; set 'separator' to one of them"));
    }
    found = letter;
  }
  return found.value_or(extension == ".csv" ? ',' : ' ');
}

std::string separator_in_words(char separator) {
  switch (separator) {
    case ' ':
      return "spaces";
    case '\t':
      return "tabs";
    case ',':
      return "commas";
    case ';':
      return "semicolons";
    default:
      return excerpt({&separator, 1});
  }
}

bool split_row(std::string_view row, char separator, TableRow& cells) {
  return split_cells(row, separator, cells) == Quotes::right;
}

void read_row(std::string_view line, char separator, std::size_t width, TextFile& file,
              TableRow& cells) {
  Quotes quotes = split_cells(line, separator, cells);
  if (quotes == Quotes::right) return;
  const std::uint64_t first_line = file.line();
  std::string row(line);
  // Inside a quote they come in pairs, so the row ends with the line that leaves none over.
  for (bool is_open = quotes == Quotes::open; is_open;) {
    const auto next = file.next_whole_line();
    if (!next) break;
    if (width > 2 && std::cmp_greater_equal(std::ranges::count(*next, separator) + 1, width)) {
      file.fail_at(first_line, absl::StrCat("a quote is still open on line ", file.line(),
                                            ", which could be a row; close it, or remove it"));
    }
    (row += '\n') += *next;
    is_open = std::ranges::count(*next, '"') % 2 == 0;
  }
  quotes = split_cells(row, separator, cells);
  if (quotes == Quotes::right) return;
  file.fail_at(first_line, quotes == Quotes::open
                               ? "a quote is not closed"
                               : "text follows a closing quote; inside quotes, write \"\" for one");
}

}  // namespace geodesic
