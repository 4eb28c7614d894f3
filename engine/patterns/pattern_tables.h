#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/model/problem.h"
#include "engine/patterns/pattern.h"
#include "engine/runtime/runtime.h"

namespace geodesic {

class Table;

// Keeps tables from one search for the next: the last search's in memory, and all large ones in a
// folder, if there is one. It serves one search at a time.
class TableCache {
 public:
  explicit TableCache(std::optional<std::filesystem::path> folder = std::nullopt)
      : folder_(std::move(folder)) {}

  // "geodesic" in $XDG_CACHE_HOME, or else in ~/.cache.
  static std::optional<std::filesystem::path> default_folder();

  // About the nanoseconds that building the offer would take, with what is here.
  std::uint64_t effort_to_get(const HeuristicOffer& offer) const;

  // What goes with the tables, such as their numbering, and takes long to make. It stays until they
  // change.
  template <class Index, class Make>
  std::shared_ptr<const Index> index(const std::string& identity, Make make) {
    std::shared_ptr<const void>& kept = indexes_[identity];
    if (!kept) kept = make();
    return std::static_pointer_cast<const Index>(kept);
  }

  // What searches have spent since the last better tables were fetched.
  std::uint64_t effort_without_tables = 0;

 private:
  friend class PatternTables;

  void keep_only(const std::vector<Pattern>& patterns);
  std::shared_ptr<const Table> fetch(const Pattern& pattern, Runtime& runtime, Reservation& memory);

  std::optional<std::filesystem::path> folder_;
  std::map<std::string, std::shared_ptr<const Table>> held_;  // by identity
  std::map<std::string, std::shared_ptr<const void>> indexes_;
};

// The tables of some patterns, from the runtime's cache or else built. The runtime must outlive it.
class PatternTables {
 public:
  PatternTables(const std::vector<Pattern>& patterns, Runtime& runtime);

  template <class Entry>
  const Entry* entries(std::size_t pattern) const {
    return reinterpret_cast<const Entry*>(bytes(pattern));
  }

 private:
  const std::byte* bytes(std::size_t pattern) const;

  Reservation memory_;
  std::vector<std::shared_ptr<const Table>> tables_;
};

}  // namespace geodesic
