#include "engine/patterns/table_file.h"

#include <absl/strings/str_format.h>
#include <sys/stat.h>
#include <zlib.h>

#include <bit>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "engine/store/whole_file.h"

namespace geodesic {
namespace {

constexpr int kFormatVersion = 1;

uLong checksum(std::span<const std::byte> bytes, uLong of_those_before = 0) {
  return crc32_z(of_those_before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

uLong checksum(const std::string& text) { return checksum(std::as_bytes(std::span(text))); }

bool continues_with(std::istream& in, const std::string& expected) {
  std::string found(expected.size(), '\0');
  return in.read(found.data(), std::ssize(found)) && found == expected;
}

// As the XDG Base Directory Specification asks. Another user could otherwise plant a table.
void make_private_folder(const std::filesystem::path& folder) {
  if (folder.empty() || std::filesystem::is_directory(folder)) return;
  make_private_folder(folder.parent_path());
  if (mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST) return;
  throw std::system_error(errno, std::generic_category(), "cannot make " + folder.string());
}

}  // namespace

TableFile::TableFile(const std::filesystem::path& folder, const Pattern& pattern)
    : header_(absl::StrFormat("geodesic pattern table %d\n%s\n%d entries in %d bytes, %s-endian\n",
                              kFormatVersion, pattern.identity, pattern.entries, pattern.bytes(),
                              std::endian::native == std::endian::little ? "little" : "big")),
      path_(path_of(folder, pattern.identity)) {}

std::filesystem::path TableFile::path_of(const std::filesystem::path& folder,
                                         const std::string& identity) {
  return folder / absl::StrFormat("%08x.table", checksum(identity));
}

std::string TableFile::checksum_line(std::span<const std::byte> table) const {
  return absl::StrFormat("%08x\n", checksum(table, checksum(header_)));
}

bool TableFile::read(std::span<std::byte> table) const {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path_, ignored)) return false;
  std::ifstream in(path_, std::ios::binary);
  return continues_with(in, header_) &&
         in.read(reinterpret_cast<char*>(table.data()), std::ssize(table)) &&
         continues_with(in, checksum_line(table)) && in.peek() == std::ifstream::traits_type::eof();
}

void TableFile::write(std::span<const std::byte> table) const {
  make_private_folder(path_.parent_path());
  write_whole_file(path_, [&](std::ostream& out) {
    out << header_;
    out.write(reinterpret_cast<const char*>(table.data()), std::ssize(table));
    out << checksum_line(table);
  });
}

}  // namespace geodesic
