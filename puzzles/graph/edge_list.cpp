#include "puzzles/graph/edge_list.h"

#include <absl/strings/str_cat.h>

#include <optional>
#include <utility>
#include <vector>

#include "puzzles/graph/edge_line.h"
#include "puzzles/graph/edge_list_doubts.h"
#include "puzzles/text/name.h"

namespace geodesic {
namespace {

class EdgeListReader {
 public:
  explicit EdgeListReader(TextFile& file) : file_(file) {}

  Graph read() && {
    EdgeLine edge;
    while (const auto line = file_.next_line()) {
      if (is_comment(*line)) {
        reading_.comments.try_emplace(std::string(first_cell(*line)), file_.line());
      } else if (read_edge_line(*line, edge, file_) && !skip_as_heading(edge)) {
        check_columns(edge);
        add(edge);
      }
    }
    if (edges_.empty()) file_.fail("the file holds no edges");
    reading_.edge_lines = edges_.size();
    Graph graph(std::move(names_), edges_);
    refuse_other_readings(graph, reading_, file_);
    return graph;
  }

 private:
  // It comes again where files were joined.
  bool skip_as_heading(const EdgeLine& edge) {
    const auto& [first, second] = edge.ends;
    std::optional<EdgeListReading::Heading>& heading = reading_.skipped;
    if (edges_.empty() && !heading && is_known_heading(first.name, second.name)) {
      heading = {first.name, second.name, file_.line()};
    }
    return heading && first.name == heading->first && second.name == heading->second;
  }

  // Or a cell of a third column would stand in for one that is empty.
  void check_columns(const EdgeLine& edge) {
    const std::pair columns(edge.ends[0].column, edge.ends[1].column);
    if (columns.second == 0) return;
    if (!columns_) columns_ = columns;
    if (columns != *columns_) file_.fail("the names are not in the same columns as those above");
  }

  void add(const EdgeLine& edge) {
    const auto& [first, second] = edge.ends;
    if (first.name == second.name) {
      file_.fail(
          absl::StrCat("the edge from vertex ", excerpt(first.name), " to itself is a self-loop"));
    }
    if (edges_.size() == Graph::kMostEdges) file_.fail(too_many_edges());
    const Vertex known = names_.size();
    const Vertex vertex = vertex_of(first, edge.separated);
    edges_.emplace_back(vertex, vertex_of(second, edge.separated));
    if (names_.size() == known + 2) reading_.openings.push_back(vertex);
    (edge.separated ? reading_.any_separated : reading_.any_spaced) = true;
  }

  Vertex vertex_of(const EdgeLine::End& end, bool separated) {
    const Vertex vertex = names_.add(end.name);
    if (vertex == reading_.mentions.size()) {
      if (const auto fault = fault_in_name(end.name)) file_.fail(*fault);
      if (vertex >= Graph::kMostVertices) file_.fail(too_many_vertices());
      reading_.mentions.push_back({file_.line(), end.is_quoted});
    }
    if (separated) reading_.mentions[vertex].on_separated_line = true;
    return vertex;
  }

  TextFile& file_;
  Names names_;
  std::vector<Edge> edges_;
  EdgeListReading reading_;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> columns_;
};

}  // namespace

Graph read_edge_list(TextFile& file) { return EdgeListReader(file).read(); }

}  // namespace geodesic
