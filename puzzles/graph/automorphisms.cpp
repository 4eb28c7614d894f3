#include "puzzles/graph/automorphisms.h"

#include <algorithm>
#include <exception>
#include <mutex>
#include <numeric>

// Last, since it defines macros with common names.
#include <nausparse.h>

namespace geodesic {
namespace {

// A node of nauty's search tree costs about a step for each vertex and arc.
constexpr std::size_t kMostSteps = 1 << 21;
constexpr std::size_t kFewestNodes = 16;

// nauty's callbacks take no context, and the flag that stops it is one for the whole process. So
// one search runs at a time, and they find it here.
struct Search {
  static inline std::mutex turn;
  static inline Search* current = nullptr;

  Runtime& runtime;
  std::size_t nodes_left;
  std::vector<Permutation> generators = {};
  std::exception_ptr failure = nullptr;

  // An exception must not pass through C.
  template <class Work>
  static void guarded(Work work) noexcept {
    try {
      work(*current);
    } catch (...) {
      current->failure = std::current_exception();
      nauty_kill_request = 1;
    }
  }
};

void on_node(graph*, int*, int*, int, int, int, int, int, int) {
  Search::guarded([](Search& search) {
    search.runtime.poll();
    if (--search.nodes_left == 0) nauty_kill_request = 1;
  });
}

void on_automorphism(int, int* images, int*, int, int, int vertices) {
  Search::guarded(
      [&](Search& search) { search.generators.emplace_back(images, images + vertices); });
}

// nauty keeps its work space by thread, and it would be lost with the thread.
void free_work_space() {
  nauty_freedyn();
  nautil_freedyn();
  naugraph_freedyn();
  nausparse_freedyn();
}

}  // namespace

std::vector<Permutation> find_automorphisms(
    std::span<const std::uint64_t> colours,
    absl::FunctionRef<std::span<const Vertex>(Vertex)> successors, bool directed,
    Runtime& runtime) {
  const std::size_t vertices = colours.size();
  std::size_t steps_per_node = vertices;
  for (Vertex vertex = 0; vertex < vertices; ++vertex) steps_per_node += successors(vertex).size();
  if (steps_per_node * kFewestNodes > kMostSteps) return {};

  std::vector<std::size_t> row_begins;
  std::vector<int> degrees;
  std::vector<int> heads;
  for (Vertex vertex = 0; vertex < vertices; ++vertex) {
    const std::span<const Vertex> row = successors(vertex);
    row_begins.push_back(heads.size());
    degrees.push_back(static_cast<int>(row.size()));
    heads.insert(heads.end(), row.begin(), row.end());
  }
  sparsegraph sparse{};
  sparse.nv = static_cast<int>(vertices);
  sparse.nde = sparse.elen = heads.size();
  sparse.vlen = sparse.dlen = vertices;
  sparse.v = row_begins.data();
  sparse.d = degrees.data();
  sparse.e = heads.data();

  // nauty takes a colouring as the vertices in order of colour, and a zero at each colour's last.
  std::vector<int> by_colour(vertices);
  std::iota(by_colour.begin(), by_colour.end(), 0);
  std::ranges::stable_sort(by_colour, {}, [&](int vertex) { return colours[vertex]; });
  std::vector<int> colour_goes_on(vertices);
  for (std::size_t at = 0; at + 1 < vertices; ++at) {
    colour_goes_on[at] = colours[by_colour[at]] == colours[by_colour[at + 1]] ? 1 : 0;
  }

  DEFAULTOPTIONS_SPARSEGRAPH(undirected_options);
  DEFAULTOPTIONS_SPARSEDIGRAPH(directed_options);
  optionblk& options = directed ? directed_options : undirected_options;
  options.defaultptn = FALSE;
  options.usernodeproc = on_node;
  options.userautomproc = on_automorphism;
  std::vector<int> orbits(vertices);
  statsblk statistics;

  Search search{runtime, kMostSteps / steps_per_node};
  const std::lock_guard lock(Search::turn);
  Search::current = &search;
  sparsenauty(&sparse, by_colour.data(), colour_goes_on.data(), orbits.data(), &options,
              &statistics, nullptr);
  free_work_space();
  nauty_kill_request = 0;
  Search::current = nullptr;
  if (search.failure) std::rethrow_exception(search.failure);
  return std::move(search.generators);
}

std::vector<Edge> canonical_edges(std::span<const Vertex> kinds, std::span<const Edge> edges) {
  std::vector<int> kind_goes_on;
  for (const Vertex count : kinds) {
    for (Vertex left = count; left > 0; --left) kind_goes_on.push_back(left > 1 ? 1 : 0);
  }
  const int vertices = static_cast<int>(kind_goes_on.size());
  const int row_words = SETWORDSNEEDED(vertices);
  std::vector<graph> matrix(row_words * vertices);
  for (const auto& [a, b] : edges) {
    ADDONEEDGE(matrix.data(), a, b, row_words);
  }
  std::vector<int> order(vertices);
  std::iota(order.begin(), order.end(), 0);

  DEFAULTOPTIONS_GRAPH(options);
  options.defaultptn = FALSE;
  options.getcanon = TRUE;
  std::vector<int> orbits(vertices);
  std::vector<graph> canonical(matrix.size());
  statsblk statistics;
  const std::lock_guard lock(Search::turn);
  densenauty(matrix.data(), order.data(), kind_goes_on.data(), orbits.data(), &options, &statistics,
             row_words, vertices, canonical.data());
  free_work_space();

  std::vector<Edge> renumbered;
  for (int a = 0; a < vertices; ++a) {
    for (int b = a + 1; b < vertices; ++b) {
      if (ISELEMENT(GRAPHROW(canonical.data(), a, row_words), b)) renumbered.emplace_back(a, b);
    }
  }
  return renumbered;
}

}  // namespace geodesic
