#include "engine/work/saved_list.h"

#include "engine/work/snapshot.h"
#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

constexpr std::size_t kBlockNumbers = 1 << 15;

}  // namespace

Snapshot SavedList::save(std::span<const std::uint64_t> numbers, WorkFolder& folder) {
  const std::size_t end = numbers.size() / kBlockNumbers * kBlockNumbers;
  if (end > filed_) {
    const std::unique_ptr<WorkFileWriter> writer = folder.new_file();
    for (std::size_t at = filed_; at < end; at += kBlockNumbers) {
      writer->add(at, std::as_bytes(numbers.subspan(at, kBlockNumbers)));
    }
    snapshot_.files.push_back(writer->finish());
    filed_ = end;
  }
  const std::span<const std::uint64_t> rest = numbers.subspan(end);
  snapshot_.numbers.assign(rest.begin(), rest.end());
  return snapshot_;
}

std::vector<std::uint64_t> SavedList::restore(const Snapshot& snapshot, Reservation& memory) {
  snapshot_ = snapshot;
  filed_ = 0;
  for (const WorkFilePointer& file : snapshot.files) {
    for (const WorkFile::Block& block : file->blocks()) {
      check_saved(block.key == filed_ && block.bytes == kBlockNumbers * sizeof(std::uint64_t));
      filed_ += kBlockNumbers;
    }
  }
  memory.resize(saved_count() * sizeof(std::uint64_t));
  std::vector<std::uint64_t> numbers;
  numbers.reserve(saved_count());
  numbers.resize(filed_);
  for (const WorkFilePointer& file : snapshot.files) {
    for (const WorkFile::Block& block : file->blocks()) {
      file->read(block, std::as_writable_bytes(std::span(numbers).subspan(block.key)));
    }
  }
  numbers.insert(numbers.end(), snapshot.numbers.begin(), snapshot.numbers.end());
  return numbers;
}

}  // namespace geodesic
