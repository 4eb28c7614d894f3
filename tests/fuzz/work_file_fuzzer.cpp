#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <iterator>

#include "engine/work/work_folder.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/stopped_search.h"

// The input says how to damage the files of a work folder. The search must then be refused or give
// the right answer. With the checksums mended, opening the folder must still be safe.

namespace geodesic::fuzz {
namespace {

using Files = StoppedSearch::Files;

void damage(Files& files, Choices& choices) {
  const auto any_file = [&] {
    return std::next(files.begin(), static_cast<std::ptrdiff_t>(choices.below(files.size())));
  };
  const auto file = any_file();
  switch (choices.below(8)) {
    case 0:
      files.erase(file);
      break;
    case 1:
      file->second = any_file()->second;
      break;
    case 2: {  // one of another search, under the same name
      const Files& others = choices.one_of(StoppedSearch::all()).files();
      if (file->first.ends_with(".blocks") && others.contains(file->first)) {
        file->second = others.at(file->first);
      }
      break;
    }
    default:
      choices.change(file->second);
  }
}

// By the layout in docs/long-runs.md.
void mend_checksums(std::string& file) {
  constexpr std::size_t kHeaderBytes = 56, kEntryBytes = 40;
  if (file.size() < kHeaderBytes) return;
  const auto word_at = [&](std::size_t at) {
    std::uint64_t word = 0;
    std::memcpy(&word, &file[at], sizeof word);
    return word;
  };
  const auto mend = [&](std::size_t at, std::size_t begin, std::size_t size) {
    const std::string part = file.substr(std::min(begin, file.size()), size);
    const std::uint64_t checksum =
        crc32_z(0, reinterpret_cast<const Bytef*>(part.data()), part.size());
    std::memcpy(&file[at], &checksum, sizeof checksum);
  };
  const std::uint64_t index = word_at(24);
  for (std::uint64_t at = index; at <= file.size() - kEntryBytes; at += kEntryBytes) {
    mend(at + 32, word_at(at + 16), word_at(at + 24));
  }
  mend(40, index, file.size());
  mend(48, 0, 48);
}

}  // namespace

void try_input(std::string_view input) {
  Choices choices(input);
  const StoppedSearch& search = choices.one_of(StoppedSearch::all());
  Files files = search.files();
  for (std::size_t left = choices.changes(); left > 0 && !files.empty(); --left)
    damage(files, choices);
  StoppedSearch::lay_out(files);
  const auto answer = unless_refused([&] { return search.resume(); });
  require(!answer || answer == search.answer(), "damage does not change the answer");

  for (auto& [name, bytes] : files) mend_checksums(bytes);
  unless_refused(
      [&] { return WorkFolder(StoppedSearch::lay_out(files), StoppedSearch::kIdentity).resume(); });
}

}  // namespace geodesic::fuzz
