#include "puzzles/families/tokens/model/facts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

namespace geodesic {
namespace {

// Whether every vertex has a token on it or beside it, as it must if it is in a token's clique.
bool covers_all(const Graph& graph, const std::vector<Colour>& position) {
  std::vector<char> covered(graph.vertices());
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    if (position[vertex] == Tokens::kEmpty) continue;
    covered[vertex] = 1;
    for (const Vertex neighbour : graph.neighbours(vertex)) covered[neighbour] = 1;
  }
  return std::ranges::count(covered, 0) == 0;
}

// Each empty vertex chooses one of the tokens beside it, and vertices that choose the same token
// must be joined. An option is a pair of such a vertex and token.
class CliqueSearch {
 public:
  explicit CliqueSearch(const Tokens& tokens)
      : graph_(*tokens.graph),
        options_of_(graph_.vertices()),
        open_count_(graph_.vertices()),
        beside_(graph_.vertices(), kNone),
        steps_left_(kStepsPerElement * (graph_.vertices() + graph_.edges()) + kLeastSteps) {
    for (Vertex vertex = 0; vertex < graph_.vertices(); ++vertex) {
      if (tokens.start[vertex] == Tokens::kEmpty) continue;
      Clique& clique = cliques_.emplace_back(Clique{vertex, {}, graph_.neighbours(vertex).size()});
      for (const Vertex neighbour : graph_.neighbours(vertex)) {
        clique.options.push_back(options_.size());
        options_of_[neighbour].push_back(options_.size());
        options_.push_back({neighbour, static_cast<std::uint32_t>(cliques_.size() - 1),
                            static_cast<std::uint32_t>(clique.options.size() - 1)});
        ++open_count_[neighbour];
      }
    }
  }

  std::optional<std::vector<std::vector<Vertex>>> run() {
    if (!search()) return std::nullopt;
    std::vector<std::vector<Vertex>> partition;
    for (const Clique& clique : cliques_) {
      std::vector<Vertex>& members = partition.emplace_back(1, clique.token);
      for (const Index option : std::span(clique.options).first(clique.open)) {
        members.push_back(options_[option].vertex);
      }
      std::ranges::sort(members);
    }
    return partition;
  }

 private:
  using Index = std::uint32_t;

  static constexpr Vertex kNone = UINT32_MAX;
  static constexpr std::int64_t kStepsPerElement = 16;
  static constexpr std::int64_t kLeastSteps = 200'000;

  struct Option {
    Vertex vertex;
    std::uint32_t clique;
    std::uint32_t place;  // in Clique::options
  };
  struct Clique {
    Vertex token;
    std::vector<Index> options;  // the open ones first
    std::size_t open;
  };
  struct Decision {
    Index option;
    std::size_t closed_before;
    Vertex next_before;
  };

  bool search() {
    for (Vertex vertex = 0; vertex < graph_.vertices(); ++vertex) {
      if (open_count_[vertex] == 1) forced_.push_back(vertex);
    }
    std::vector<Decision> decisions;
    Vertex next = 0;  // all before it have chosen

    // Returning at once to the vertex that last failed undoes unrelated decisions quickly.
    Vertex troubled = kNone;
    while (steps_left_ > 0) {
      if (!propagate()) {
        if (decisions.empty()) return false;
        const Decision failed = decisions.back();
        decisions.pop_back();
        reopen(failed.closed_before);
        next = failed.next_before;
        if (troubled == kNone) troubled = options_[failed.option].vertex;
        close(failed.option);
        continue;
      }
      if (troubled != kNone && open_count_[troubled] < 2) troubled = kNone;
      for (; next < graph_.vertices() && open_count_[next] < 2; ++next) --steps_left_;
      if (next == graph_.vertices()) return true;
      const Vertex vertex = troubled != kNone ? troubled : next;
      const Index chosen = first_open(vertex);
      decisions.push_back({chosen, closed_.size(), next});
      for (const Index option : options_of_[vertex]) {
        if (option != chosen && is_open(option)) close(option);
      }
    }
    return false;
  }

  // A vertex with one option left shuts those that it is not joined to out of that clique.
  bool propagate() {
    while (!forced_.empty()) {
      const Vertex vertex = forced_.back();
      forced_.pop_back();
      for (const Vertex neighbour : graph_.neighbours(vertex)) beside_[neighbour] = vertex;
      beside_[vertex] = vertex;
      const Clique& clique = cliques_[options_[first_open(vertex)].clique];
      steps_left_ -= static_cast<std::int64_t>(graph_.neighbours(vertex).size() + clique.open);
      for (std::size_t place = clique.open; place-- > 0;) {
        const Index option = clique.options[place];
        const Vertex other = options_[option].vertex;
        if (beside_[other] == vertex) continue;
        if (open_count_[other] == 1) {
          forced_.clear();
          return false;
        }
        close(option);
      }
    }
    return true;
  }

  bool is_open(Index option) const {
    return options_[option].place < cliques_[options_[option].clique].open;
  }

  Index first_open(Vertex vertex) const {
    return *std::ranges::find_if(options_of_[vertex], [&](Index each) { return is_open(each); });
  }

  void close(Index option) {
    Option& closing = options_[option];
    Clique& clique = cliques_[closing.clique];
    const Index last = clique.options[--clique.open];
    std::swap(clique.options[closing.place], clique.options[clique.open]);
    std::swap(closing.place, options_[last].place);
    closed_.push_back(option);
    if (--open_count_[closing.vertex] == 1) forced_.push_back(closing.vertex);
  }

  void reopen(std::size_t still_closed) {
    for (; closed_.size() > still_closed; closed_.pop_back()) {
      const Option& option = options_[closed_.back()];
      ++cliques_[option.clique].open;
      ++open_count_[option.vertex];
    }
  }

  const Graph& graph_;
  std::vector<Option> options_;
  std::vector<Clique> cliques_;
  std::vector<std::vector<Index>> options_of_;
  std::vector<std::uint32_t> open_count_;
  std::vector<Vertex> beside_;  // the neighbour that was propagated last
  std::vector<Vertex> forced_;
  std::vector<Index> closed_;
  std::int64_t steps_left_;
};

}  // namespace

std::optional<std::vector<std::vector<Vertex>>> token_cliques(const Tokens& tokens) {
  if (!covers_all(*tokens.graph, tokens.start) || !covers_all(*tokens.graph, tokens.goal)) {
    return std::nullopt;
  }
  return CliqueSearch(tokens).run();
}

}  // namespace geodesic
