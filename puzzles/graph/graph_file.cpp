#include "puzzles/graph/graph_file.h"

#include "puzzles/graph/dimacs.h"
#include "puzzles/graph/edge_list.h"
#include "puzzles/graph/graph6.h"

namespace geodesic {
namespace {

std::string_view take_line(std::string_view& text) {
  text = trimmed(text);
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  return trimmed(line);
}

// An edge list can have vertices named c, p and e, but has no number in third place.
bool resembles_dimacs(std::string_view text) {
  std::string_view line;
  char kind = 'c';
  while (kind == 'c') kind = take_line_kind(line = take_line(text));
  take_word(line);
  const std::string_view third = take_word(line);
  return (kind == 'p' || kind == 'e') && !third.empty() && third[0] >= '0' && third[0] <= '9';
}

using Reader = Graph (*)(TextFile&);

// Null if the extension names no format.
Reader reader_for_extension(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  if (has_dimacs_extension(path)) return read_dimacs;
  if (extension == ".g6" || extension == ".s6") return read_graph6;
  return extension == ".csv" || extension == ".tsv" ? read_edge_list : nullptr;
}

}  // namespace

bool has_graph_extension(const std::filesystem::path& path) {
  return reader_for_extension(path) != nullptr;
}

Graph read_graph_file(TextFile& file) {
  if (const Reader read = reader_for_extension(file.name())) return read(file);

  std::string_view text = file.beginning();
  if (resembles_dimacs(text)) return read_dimacs(file);
  // A title of one word looks like graph6, but the edge under it does not.
  const std::string_view first = take_line(text);
  const bool is_graph6 =
      !first.empty() && resembles_graph6(first) && resembles_graph6(take_line(text));
  return is_graph6 ? read_graph6(file) : read_edge_list(file);
}

}  // namespace geodesic
