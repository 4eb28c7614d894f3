#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/model/state.h"
#include "puzzles/graph/graph.h"

namespace geodesic {

class VertexSet {
 public:
  static constexpr Vertex kNone = UINT32_MAX;

  explicit VertexSet(Vertex vertices) : words_((vertices + 63) / 64) {}

  bool contains(Vertex vertex) const { return (words_[vertex / 64] >> vertex % 64 & 1) != 0; }
  void flip(Vertex vertex, bool flips = true) { words_[vertex / 64] ^= Word{flips} << vertex % 64; }

  // The least vertex from `least` on that is in both sets, or kNone.
  Vertex first_from(Vertex least, const VertexSet& other) const {
    Word wanted = ~Word{0} << least % 64;
    for (std::size_t index = least / 64; index < words_.size(); ++index, wanted = ~Word{0}) {
      if (const Word bits = words_[index] & other.words_[index] & wanted) {
        return index * 64 + std::countr_zero(bits);
      }
    }
    return kNone;
  }
  Vertex first_from(Vertex least) const { return first_from(least, *this); }

 private:
  std::vector<Word> words_;
};

// Where tokens may go, kept up to date as they are lifted and put down. A token covers its
// neighbours, so a change costs the degree of one vertex.
class Board {
 public:
  static constexpr std::size_t kBytesPerVertex = 9;

  explicit Board(const Graph& graph)
      : graph_(graph),
        covers_(graph.vertices()),
        uncovered_(graph.vertices()),
        covered_once_(graph.vertices()) {
    for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) uncovered_.flip(vertex);
  }

  void put(Vertex token) { change<1>(token); }
  void lift(Vertex token) { change<-1>(token); }

  // Empty vertices: those to which any token may jump, and those to which one may slide.
  const VertexSet& uncovered() const { return uncovered_; }
  const VertexSet& covered_once() const { return covered_once_; }

  // For a vertex that is covered once.
  Vertex only_coverer(Vertex vertex) const { return covers_[vertex].coverers; }

 private:
  struct Cover {
    std::uint32_t count = 0;
    Vertex coverers = 0;  // their exclusive or
  };

  template <int kChange>
  void change(Vertex token) {
    uncovered_.flip(token);  // no other token is beside it
    for (const Vertex vertex : graph_.neighbours(token)) {
      Cover& cover = covers_[vertex];
      const std::uint32_t others = kChange > 0 ? cover.count++ : --cover.count;
      cover.coverers ^= token;
      if (others > 1) continue;
      uncovered_.flip(vertex, others == 0);
      covered_once_.flip(vertex);
    }
  }

  const Graph& graph_;
  std::vector<Cover> covers_;
  VertexSet uncovered_;
  VertexSet covered_once_;
};

}  // namespace geodesic
