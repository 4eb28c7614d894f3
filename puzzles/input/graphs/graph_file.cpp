#include "puzzles/input/graphs/graph_file.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <vector>

#include "engine/model/errors.h"
#include "puzzles/input/graphs/formats.h"
#include "puzzles/input/text/text.h"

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
  return (kind == 'p' || kind == 'e') && !third.empty() && absl::ascii_isdigit(third[0]);
}

// A title of one word looks like graph6, but the edge under it does not.
bool begins_like_graph6(std::string_view text) {
  const std::string_view first = take_line(text);
  return !first.empty() && resembles_graph6(first) && resembles_graph6(take_line(text));
}

bool resembles_dot(std::string_view text) {
  std::string_view line = take_line(text);
  const std::string_view word = take_word(line);
  return (word == "graph" || word == "digraph" || word == "strict") &&
         (line.find('{') != std::string_view::npos || take_line(text) == "{") &&
         !line.ends_with("{}");
}

struct GraphFormat {
  const char* name;
  Graph (*read)(TextFile&, const GraphFileOptions&);  // null if it is known only to be refused
  std::vector<std::string> extensions;
  std::vector<std::string> beginnings = {};  // in lower case, without spaces
  bool (*resembles)(std::string_view beginning) = nullptr;
};

template <Graph (*Read)(TextFile&)>
Graph without_options(TextFile& file, const GraphFileOptions& /*options*/) {
  return Read(file);
}

const std::vector<GraphFormat>& graph_formats() {
  static const std::vector<GraphFormat> formats{
      {"an edge list", read_edge_list, {".csv", ".tsv"}},
      {"DIMACS", without_options<read_dimacs>, {".col", ".clq", ".dimacs"}, {}, resembles_dimacs},
      {"GEXF",
       nullptr,
       {".gexf"},
       {"<gexf"},
       [](std::string_view text) { return text.find("\n<gexf") != std::string_view::npos; }},
      {"GraphML", read_graphml, {".graphml"}, {"<?xml", "<graphml", "<!--"}},
      {"GML", nullptr, {".gml"}, {"graph[", "creator\""}},
      {"Graphviz DOT", nullptr, {".dot", ".gv"}, {"graph{", "digraph{"}, resembles_dot},
      {"Pajek", nullptr, {".net", ".paj"}, {"*vertices", "*network"}},
      {"Matrix Market", nullptr, {".mtx"}, {"%%matrixmarket"}},
      {"JSON", nullptr, {".json"}, {"{\"", "[[", "[{", "[\""}},
      {"METIS", nullptr, {".metis", ".graph"}},
      {"an adjacency list", nullptr, {".adjlist", ".adj", ".lgl"}},
      {"Trivial Graph Format", nullptr, {".tgf"}},
      {"LEDA", nullptr, {".gw", ".leda"}, {"leda.graph"}},
      {"TSPLIB", nullptr, {".tsp", ".hcp"}},
      {"graph6 or sparse6", without_options<read_graph6>, {".g6", ".s6"}, {}, begins_like_graph6}};
  return formats;
}

const GraphFormat* format_by_extension(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  for (const GraphFormat& format : graph_formats()) {
    if (std::ranges::count(format.extensions, extension) != 0) return &format;
  }
  return nullptr;
}

const GraphFormat* format_by_content(std::string_view text) {
  constexpr std::size_t kLongestBeginning = 200;
  std::string squeezed =
      absl::AsciiStrToLower(std::string(trimmed(text).substr(0, kLongestBeginning)));
  std::erase_if(squeezed, is_space);
  const auto begins = [&](const std::string& start) { return squeezed.starts_with(start); };
  for (const GraphFormat& format : graph_formats()) {
    if (std::ranges::any_of(format.beginnings, begins)) return &format;
    if (format.resembles != nullptr && format.resembles(text)) return &format;
  }
  return nullptr;
}

// Others put DIMACS in a .graph file too, so content outranks an extension that we do not read.
const GraphFormat* format_of(const TextFile& file) {
  const GraphFormat* named = format_by_extension(file.name());
  if (named != nullptr && named->read != nullptr) return named;
  const GraphFormat* shown = format_by_content(file.beginning());
  return shown != nullptr ? shown : named;
}

}  // namespace

bool has_graph_extension(const std::filesystem::path& path) {
  const GraphFormat* format = format_by_extension(path);
  return format != nullptr && format->read != nullptr;
}

std::optional<std::string> graph_format_of(const TextFile& file) {
  const GraphFormat* format = format_of(file);
  return format == nullptr ? std::nullopt : std::optional(format->name);
}

Graph read_graph_file(TextFile& file, const GraphFileOptions& options) {
  const GraphFormat* format = options.separator ? nullptr : format_of(file);
  if (format == nullptr) return read_edge_list(file, options);
  if (format->read != nullptr) return format->read(file, options);
  throw InputError(absl::StrCat(
      file.name(), ": this is ", format->name,
      ", which geodesic does not read; save the graph as GraphML, DIMACS, graph6 or an edge list. "
      "If it is an edge list, set 'separator'"));
}

std::string self_loop_at(const std::string& name) {
  return "the edge from vertex " + excerpt(name) + " to itself is a self-loop";
}

std::string too_many_vertices() {
  return "a graph can have at most " + std::to_string(Graph::kMostVertices) + " vertices";
}

std::string too_many_edges() {
  return "a file can list at most " + std::to_string(Graph::kMostEdges) + " edges";
}

}  // namespace geodesic
