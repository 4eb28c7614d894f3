#include "engine/patterns/pattern_tables.h"

#include <absl/strings/str_cat.h>

#include <cstdint>
#include <cstdlib>
#include <system_error>

#include "engine/patterns/table_file.h"
#include "engine/store/pages.h"

namespace geodesic {

// It can outlive a search, so it has a budget of its own, and the search is charged apart.
class Table {
 public:
  explicit Table(std::size_t bytes) : size_(bytes), pages_(budget_, bytes / sizeof(Word) + 1) {}

  std::size_t footprint() const { return budget_.used(); }
  std::span<std::byte> bytes() const { return std::as_writable_bytes(pages_.words()).first(size_); }

 private:
  std::size_t size_;
  MemoryBudget budget_{SIZE_MAX};
  Pages pages_;
};

namespace {

// A smaller table is built in about a millisecond.
constexpr std::size_t kLeastBytesInAFile = 64 << 10;

void load_or_build(const TableFile& file, const Pattern& pattern, std::span<std::byte> table,
                   Runtime& runtime) {
  if (file.read(table)) return;
  std::error_code ignored;
  runtime.notice(absl::StrCat("building the pattern table ", file.path().string(),
                              std::filesystem::exists(file.path(), ignored)
                                  ? " again: the file is damaged or holds something else"
                                  : ""));
  build_table(pattern, table, runtime);
  try {
    file.write(table);
  } catch (const std::system_error& error) {
    runtime.notice(
        absl::StrCat("cannot save ", file.path().string(), ": ", error.code().message()));
  }
}

}  // namespace

void TableCache::keep_only(const std::vector<Pattern>& patterns) {
  decltype(held_) kept;
  for (const Pattern& pattern : patterns) kept.insert(held_.extract(pattern.identity));
  if (!std::exchange(held_, std::move(kept)).empty())
    std::erase_if(indexes_, [](const auto& index) { return index.second.use_count() <= 1; });
}

std::uint64_t TableCache::effort_to_get(const HeuristicOffer& offer) const {
  constexpr std::uint64_t kEffortPerByteRead = 2;
  std::uint64_t effort = 0;
  for (const std::string& identity : offer.tables) {
    if (held_.contains(identity)) continue;
    std::error_code ignored;
    const bool is_saved = folder_ && exists(TableFile::path_of(*folder_, identity), ignored);
    const std::uint64_t of_all = is_saved ? kEffortPerByteRead * offer.bytes : offer.build_effort;
    effort += of_all / offer.tables.size();
  }
  return offer.tables.empty() ? offer.build_effort : effort;
}

// A table from an earlier search is not charged: the budget began with what the process held.
std::shared_ptr<const Table> TableCache::fetch(const Pattern& pattern, Runtime& runtime,
                                               Reservation& memory) {
  runtime.poll();
  if (const auto found = held_.find(pattern.identity); found != held_.end()) return found->second;
  const auto table = std::make_shared<Table>(pattern.bytes());
  memory.resize(memory.bytes() + table->footprint());
  if (folder_ && pattern.bytes() >= kLeastBytesInAFile) {
    load_or_build(TableFile(*folder_, pattern), pattern, table->bytes(), runtime);
  } else {
    build_table(pattern, table->bytes(), runtime);
  }
  return held_[pattern.identity] = table;
}

PatternTables::PatternTables(const std::vector<Pattern>& patterns, Runtime& runtime)
    : memory_(runtime.memory()) {
  TableCache own;
  TableCache& cache = runtime.table_cache() != nullptr ? *runtime.table_cache() : own;
  cache.keep_only(patterns);
  try {
    for (const Pattern& pattern : patterns) {
      tables_.push_back(cache.fetch(pattern, runtime, memory_));
    }
  } catch (const LimitReached& reached) {
    if (reached.limit() == Limit::memory) cache.keep_only({});  // no search pays for them now
    throw;
  }
}

const std::byte* PatternTables::bytes(std::size_t pattern) const {
  return tables_[pattern]->bytes().data();
}

// The XDG Base Directory Specification has empty and relative paths ignored.
std::optional<std::filesystem::path> TableCache::default_folder() {
  const auto folder_in = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value == nullptr ? "" : value);
  };
  std::filesystem::path caches = folder_in("XDG_CACHE_HOME");
  if (!caches.is_absolute()) caches = folder_in("HOME") / ".cache";
  return caches.is_absolute() ? std::optional(caches / "geodesic") : std::nullopt;
}

}  // namespace geodesic
