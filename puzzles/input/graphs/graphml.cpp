#include <absl/strings/str_cat.h>
#include <expat.h>

#include <exception>
#include <memory>
#include <new>
#include <vector>

#include "puzzles/input/graphs/formats.h"
#include "puzzles/input/graphs/graph_file.h"
#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

class GraphmlReader {
 public:
  GraphmlReader(TextFile& file, const GraphFileOptions& options)
      : file_(file), options_(options), parser_(XML_ParserCreateNS(nullptr, ' '), XML_ParserFree) {
    if (!parser_) throw std::bad_alloc();
    XML_SetUserData(parser_.get(), this);
    XML_SetElementHandler(parser_.get(), on_start, on_end);
  }

  Graph read() && {
    for (bool is_last = false; !is_last;) {
      const std::string_view block = file_.next_block();
      is_last = block.empty();
      const XML_Status status = XML_Parse(parser_.get(), block.data(), std::ssize(block), is_last);
      if (failure_) std::rethrow_exception(failure_);
      if (status == XML_STATUS_OK) continue;
      fail(absl::StrCat("not valid XML: ", XML_ErrorString(XML_GetErrorCode(parser_.get())),
                        is_last ? "; is the file cut off?" : ""));
    }
    if (names_.size() == 0) fail("the graph has no vertices");
    for (Vertex vertex = 0; vertex < names_.size(); ++vertex) {
      if (undeclared_at_[vertex] == 0) continue;
      file_.fail_at(undeclared_at_[vertex], "no <node> has the id " + excerpt(names_[vertex]));
    }
    return {std::move(names_), edges_};
  }

 private:
  using Attributes = const XML_Char**;  // names and values in turn, up to a null

  // An exception must not pass through Expat, which is C.
  static void on_start(void* data, const XML_Char* name, Attributes attributes) {
    auto& reader = *static_cast<GraphmlReader*>(data);
    if (reader.failure_) return;
    try {
      const std::string_view full(name);  // "NAMESPACE NAME"
      reader.start(full.substr(full.rfind(' ') + 1), attributes);
    } catch (...) {
      reader.failure_ = std::current_exception();
      XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
  }

  static void on_end(void* data, const XML_Char* /*name*/) {
    auto& reader = *static_cast<GraphmlReader*>(data);
    if (reader.depth_-- == reader.skipped_from_) reader.skipped_from_ = 0;
  }

  static std::string_view value_of(std::string_view name, Attributes attributes) {
    for (; *attributes != nullptr; attributes += 2) {
      if (name == attributes[0]) return trimmed(attributes[1]);
    }
    return "";
  }

  void start(std::string_view element, Attributes attributes) {
    ++depth_;
    if (skipped_from_ != 0) return;
    if (depth_ == 1) {
      if (element != "graphml") fail("this XML is not GraphML: it begins with " + excerpt(element));
    } else if (element == "graph") {
      if (std::exchange(has_graph_, true)) fail("a second graph; the file must hold one, unnested");
      are_edges_directed_ = value_of("edgedefault", attributes) == "directed";
    } else if (element == "node") {
      undeclared_at_[vertex_of("id", attributes)] = 0;
    } else if (element == "edge") {
      add_edge(attributes);
    } else if (element == "hyperedge" || element == "locator") {
      fail(absl::StrCat("a <", std::string(element), "> cannot be read"));
    } else {
      skipped_from_ = depth_;  // data and the like, which may hold any elements
    }
  }

  void add_edge(Attributes attributes) {
    const std::string_view own = value_of("directed", attributes);
    const bool is_directed = own.empty() ? are_edges_directed_ : own != "false" && own != "0";
    if (is_directed && !options_.undirected) fail(kEdgesAreDirected);
    if (edges_.size() == Graph::kMostEdges) fail(too_many_edges());
    const Vertex a = vertex_of("source", attributes);
    const Vertex b = vertex_of("target", attributes);
    if (a == b) fail(self_loop_at(names_[a]));
    edges_.emplace_back(a, b);
  }

  // An edge may come before its nodes.
  Vertex vertex_of(const char* attribute, Attributes attributes) {
    const std::string name(value_of(attribute, attributes));
    const Vertex vertex = names_.add(name);
    if (vertex == undeclared_at_.size()) {
      if (const auto fault = fault_in_name(name)) fail(absl::StrCat("'", attribute, "': ", *fault));
      if (vertex >= Graph::kMostVertices) fail(too_many_vertices());
      undeclared_at_.push_back(XML_GetCurrentLineNumber(parser_.get()));
    }
    return vertex;
  }

  [[noreturn]] void fail(const std::string& cause) const {
    file_.fail_at(XML_GetCurrentLineNumber(parser_.get()), cause);
  }

  TextFile& file_;
  const GraphFileOptions& options_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
  std::exception_ptr failure_;
  std::size_t depth_ = 0;
  std::size_t skipped_from_ = 0;
  bool has_graph_ = false;
  bool are_edges_directed_ = false;
  Names names_;
  std::vector<std::uint64_t> undeclared_at_;  // a line, or 0 once the vertex has its <node>
  std::vector<Edge> edges_;
};

}  // namespace

Graph read_graphml(TextFile& file, const GraphFileOptions& options) {
  return GraphmlReader(file, options).read();
}

}  // namespace geodesic
