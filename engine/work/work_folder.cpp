#include "engine/work/work_folder.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <fcntl.h>
#include <boost/crc.hpp>

#include <algorithm>
#include <utility>

#include "engine/model/errors.h"
#include "engine/work/snapshot.h"

namespace geodesic {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kLockName = "geodesic.lock";
constexpr std::string_view kCheckpoint = ".checkpoint";
constexpr std::string_view kBlocks = ".blocks";
constexpr std::string_view kDraft = ".draft";

// A checkpoint's file has these blocks for each snapshot.
enum SnapshotBlock : std::uint8_t { kKind, kNumbers, kFiles, kSnapshotBlocks };

// A number alone does not say which file is meant, for each run hands the numbers out in its own
// way.
struct NamedFile {
  std::uint64_t number, seal;
};

// The index has the checksum of every block.
std::uint64_t seal_of(const WorkFile& file) { return fingerprint_of(std::as_bytes(file.blocks())); }

void make_folder(const fs::path& path) {
  const fs::file_status status = fs::status(path);  // once, as another rank may make it meanwhile
  if (fs::is_directory(status)) return;
  if (fs::exists(status)) throw InputError(path.string() + " is a file, not a folder");
  const fs::path parent = fs::absolute(path).parent_path();
  make_folder(parent);
  fs::create_directory(path);
  sync_folder(parent);
}

fs::path lock_path_in(const fs::path& folder) {
  make_folder(folder);
  return folder / kLockName;
}

// Zero if the name holds none.
std::uint64_t number_of(const fs::path& file) {
  const std::string stem = file.stem();
  std::uint64_t number = 0;
  return absl::SimpleAtoi(stem.substr(stem.find('-') + 1), &number) ? number : 0;
}

template <class Item>
std::vector<Item> read_block(const WorkFile& file, std::size_t index) {
  check_saved(index < file.blocks().size() && file.blocks()[index].key == index);
  std::vector<Item> items;
  file.read(file.blocks()[index], items);
  return items;
}

template <class Visit>
void for_each_file(const Checkpoint& checkpoint, Visit visit) {
  for (const Snapshot& snapshot : checkpoint) {
    for (const WorkFilePointer& file : snapshot.files) visit(*file);
  }
}

}  // namespace

std::uint64_t fingerprint_of(std::span<const std::byte> bytes) {
  constexpr std::uint64_t kOnes = ~std::uint64_t{0};
  boost::crc_optimal<64, 0x42F0E1EBA9EA3693, kOnes, kOnes, true, true> crc;  // CRC-64/XZ
  crc.process_bytes(bytes.data(), bytes.size());
  return crc.checksum();
}

WorkFolder::WorkFolder(fs::path path, std::string_view identity, Agreement agreement)
    : path_(std::move(path)),
      fingerprint_(fingerprint_of(std::as_bytes(std::span(identity)))),
      agreement_(std::move(agreement)),
      lock_(lock_path_in(path_), O_RDWR | O_CREAT | O_NOFOLLOW) {
  const Descriptor::Lock lock = lock_.try_lock();
  if (lock == Descriptor::Lock::held_by_another)
    throw InputError(path_.string() + " is in use by another run");
  is_locked_ = lock == Descriptor::Lock::taken;
  const fs::path label = path_ / kLabelName;
  const bool has_label = fs::exists(fs::symlink_status(label));
  if (has_label) const WorkFile checked(label, fingerprint_);

  // Our names begin with the fingerprint, so nobody else's file has one by chance.
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_)) {
    const fs::path& file = entry.path();
    const auto has = [&](std::string_view end) { return file == path_of(number_of(file), end); };
    if (!has(kCheckpoint) && !has(kBlocks) && !has(kDraft)) continue;
    files.push_back(file);
    next_file_ = std::max(next_file_.load(), number_of(file) + 1);
  }
  load(files);
  if (!has_label) finish_durably(*writer_of(label));
}

std::unique_ptr<WorkFolder> WorkFolder::subfolder(const std::string& name) const {
  return std::make_unique<WorkFolder>(path_ / name, absl::StrCat(fingerprint_, "/", name),
                                      agreement_);
}

std::unique_ptr<WorkFileWriter> WorkFolder::new_file() {
  return writer_of(path_of(next_file_++, kBlocks));
}

fs::path WorkFolder::new_draft_path() { return path_of(next_file_++, kDraft); }

Checkpoint WorkFolder::resume() {
  const std::uint64_t number = least_of_all(committed_.empty() ? 0 : committed_.rbegin()->first);
  // A crash leaves processes one apart at most, and then the one ahead still has the one before.
  const bool fits = committed_.empty() || committed_.contains(number) ||
                    (number == 0 && committed_.rbegin()->first == 1);
  if (least_of_all(fits ? 1 : 0) == 0) {
    throw InputError(absl::StrCat(path_.string(),
                                  " and the folders of the other processes have no "
                                  "checkpoint in common; see that each finds its own again, "
                                  "or begin again in another work folder"));
  }
  keep_only(number);
  return committed_.empty() ? Checkpoint() : committed_.at(number).checkpoint;
}

void WorkFolder::commit(Checkpoint checkpoint) {
  for_each_file(checkpoint, [](const WorkFile& file) {
    if (!file.is_kept_) Descriptor(file.path(), O_RDONLY).sync();
  });
  sync_folder(path_);

  const std::uint64_t number = committed_.empty() ? 1 : committed_.rbegin()->first + 1;
  const std::unique_ptr<WorkFileWriter> writer = writer_of(path_of(number, kCheckpoint));
  for (std::size_t index = 0; index < checkpoint.size(); ++index) {
    const Snapshot& snapshot = checkpoint[index];
    std::vector<NamedFile> files;
    files.reserve(snapshot.files.size());
    for (const WorkFilePointer& file : snapshot.files) {
      files.push_back({number_of(file->path()), seal_of(*file)});
    }
    writer->add(index * kSnapshotBlocks + kKind, std::as_bytes(std::span(snapshot.kind)));
    writer->add(index * kSnapshotBlocks + kNumbers, std::as_bytes(std::span(snapshot.numbers)));
    writer->add(index * kSnapshotBlocks + kFiles, std::as_bytes(std::span(files)));
  }
  // Should this fail, the checkpoint may be there or not. Its files stay for the next run to judge.
  for_each_file(checkpoint, [](const WorkFile& file) { file.is_kept_ = true; });
  committed_.emplace(number, Committed{finish_durably(*writer), std::move(checkpoint)});
  keep_only(least_of_all(number));
}

fs::path WorkFolder::path_of(std::uint64_t number, std::string_view extension) const {
  return path_ / absl::StrFormat("%016x-%06d%s", fingerprint_, number, std::string(extension));
}

std::unique_ptr<WorkFileWriter> WorkFolder::writer_of(const fs::path& path) {
  return std::make_unique<WorkFileWriter>(path, path_of(next_file_++, kDraft), fingerprint_);
}

WorkFilePointer WorkFolder::finish_durably(WorkFileWriter& writer) const {
  WorkFilePointer file = writer.finish(/*syncs=*/true);
  file->is_kept_ = true;
  sync_folder(path_);
  return file;
}

// Reads the checkpoints among `files`. If all is well, removes the files that none of them names.
void WorkFolder::load(const std::vector<fs::path>& files) {
  std::map<fs::path, WorkFilePointer> opened;
  const auto open = [&](const fs::path& path) {
    WorkFilePointer& file = opened[path];
    if (!file) file = std::make_shared<const WorkFile>(path, fingerprint_);
    return file;
  };
  for (const fs::path& path : files) {
    if (path.extension() != kCheckpoint) continue;
    auto& [file, checkpoint] = committed_[number_of(path)];
    file = open(path);
    for (std::size_t first = 0; first < file->blocks().size(); first += kSnapshotBlocks) {
      const std::vector<char> kind = read_block<char>(*file, first + kKind);
      checkpoint.push_back(
          {{kind.begin(), kind.end()}, read_block<std::uint64_t>(*file, first + kNumbers)});
      for (const auto& [number, seal] : read_block<NamedFile>(*file, first + kFiles)) {
        const WorkFilePointer named = open(path_of(number, kBlocks));
        if (seal_of(*named) != seal) {
          throw InputError(absl::StrCat(named->path().string(),
                                        " is from another run than its checkpoint; restore the "
                                        "whole folder from one copy, or begin again in another"));
        }
        checkpoint.back().files.push_back(named);
      }
    }
  }
  if (!files.empty()) sync_folder(path_);  // a run that was killed may have left that undone
  for (const fs::path& path : files) {
    if (!opened.contains(path)) fs::remove(path);
  }
}

// A checkpoint must be gone for good before any file that it names.
void WorkFolder::keep_only(std::uint64_t number) {
  const auto is_dropped = [&](const auto& entry) { return entry.first != number; };
  if (std::ranges::none_of(committed_, is_dropped)) return;
  for (const auto& entry : committed_) {
    if (is_dropped(entry)) fs::remove(entry.second.file->path());
  }
  sync_folder(path_);
  for (const auto& [each, committed] : committed_) {
    for_each_file(committed.checkpoint, [](const WorkFile& file) { file.is_kept_ = false; });
  }
  if (committed_.contains(number)) {
    for_each_file(committed_[number].checkpoint,
                  [](const WorkFile& file) { file.is_kept_ = true; });
  }
  std::erase_if(committed_, is_dropped);
}

}  // namespace geodesic
