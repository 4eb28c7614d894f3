#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

#include "engine/patterns/pattern.h"

namespace geodesic {

// A pattern's table on disk: a header with the format's version and the pattern's identity, the
// entries, and a CRC-32 of both.
class TableFile {
 public:
  TableFile(const std::filesystem::path& folder, const Pattern& pattern);

  static std::filesystem::path path_of(const std::filesystem::path& folder,
                                       const std::string& identity);
  const std::filesystem::path& path() const { return path_; }

  // False, with `table` spoilt, unless the file holds this very table, undamaged.
  bool read(std::span<std::byte> table) const;

  // Writes the file whole or not at all, so runs may share a folder. Throws std::system_error.
  void write(std::span<const std::byte> table) const;

 private:
  std::string checksum_line(std::span<const std::byte> table) const;

  std::string header_;
  std::filesystem::path path_;
};

}  // namespace geodesic
