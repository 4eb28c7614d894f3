#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/input/text/text_file.h"

// The rows and cells of an edge list. Quotes are as in CSV (RFC 4180), whatever the separator.

namespace geodesic {

struct TableCell {
  std::string text;  // without its quotes, and without spaces around it
  bool is_quoted = false;
};
using TableRow = std::vector<TableCell>;

// Whether it ends in .csv or .tsv.
bool has_table_extension(const std::filesystem::path& path);

// The one comma, semicolon or tab outside quotes in `first_row`, or else the default of the file's
// extension. Fails at the file's line if there are several kinds.
char find_separator(std::string_view first_row, const TextFile& file);

// "commas", for instance.
std::string separator_in_words(char separator);

// Fills `cells` from a row, or returns false if its quotes are wrong. Attributes in braces, which
// NetworkX writes after an edge, are an empty cell. Where spaces separate, "# " begins a comment.
bool split_row(std::string_view row, char separator, TableRow& cells);

// The same for the row that begins with `line`, the file's last, and takes more lines while a quote
// is open. Fails if its quotes are wrong, or enclose a line that could be a row of `width` cells.
void read_row(std::string_view line, char separator, std::size_t width, TextFile& file,
              TableRow& cells);

}  // namespace geodesic
