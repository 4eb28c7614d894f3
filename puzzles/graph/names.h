#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "puzzles/graph/poll.h"

namespace geodesic {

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

}  // namespace geodesic
