#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace geodesic {

// Long work calls this often, and it may throw to end that work.
using Poll = absl::FunctionRef<void()>;

inline void never_stop() {}

// Distinct names, numbered from 0 in the order that they were added.
class Names {
 public:
  // The names `first`, `first` + 1 and so on.
  static Names numbered(std::uint32_t first, std::uint32_t count, Poll poll = never_stop) {
    Names names;
    names.names_.reserve(count);
    names.numbers_.reserve(count);
    for (std::uint32_t number = 0; number < count; ++number) {
      poll();
      names.add(std::to_string(first + number));
    }
    return names;
  }

  // The number of `name`, which is added if it is new.
  std::uint32_t add(const std::string& name) {
    const auto [entry, is_new] = numbers_.try_emplace(name, names_.size());
    if (is_new) names_.push_back(name);
    return entry->second;
  }

  std::optional<std::uint32_t> find(const std::string& name) const {
    const auto entry = numbers_.find(name);
    return entry == numbers_.end() ? std::nullopt : std::optional(entry->second);
  }

  std::uint32_t size() const { return names_.size(); }
  const std::string& operator[](std::uint32_t number) const { return names_[number]; }
  const std::vector<std::string>& all() const { return names_; }

 private:
  std::vector<std::string> names_;
  absl::flat_hash_map<std::string, std::uint32_t> numbers_;
};

using Vertex = std::uint32_t;
using Edge = std::pair<Vertex, Vertex>;

// A simple undirected graph with named vertices, in compressed sparse rows.
class Graph {
 public:
  // Readers refuse more. An edge counts as often as it is listed.
  static constexpr Vertex kMostVertices = 1'000'000;
  static constexpr std::size_t kMostEdges = 100'000'000;

  // An edge may be given more than once, in either order. None may be a loop.
  Graph(Names names, const std::vector<Edge>& edges, Poll poll = never_stop);

  Vertex vertices() const { return names_.size(); }
  std::size_t edges() const { return neighbours_.size() / 2; }
  const Names& names() const { return names_; }

  // In increasing order.
  std::span<const Vertex> neighbours(Vertex vertex) const {
    return {neighbours_.data() + row_begins_[vertex], neighbours_.data() + row_begins_[vertex + 1]};
  }

  bool joined(Vertex a, Vertex b) const;

  // Adds a vertex without edges, unless there is one of that name.
  void add_vertex(const std::string& name);

 private:
  Names names_;
  std::vector<std::size_t> row_begins_;
  std::vector<Vertex> neighbours_;
};

}  // namespace geodesic
