#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/store/descriptor.h"
#include "engine/work/snapshot.h"
#include "engine/work/work_file.h"

namespace geodesic {

// The same on every machine and in every run.
std::uint64_t fingerprint_of(std::span<const std::byte> bytes);

// Where one search keeps its files and its latest checkpoint. Other files in it are left alone.
// Failures such as a full disk throw std::system_error, and leave the checkpoint as it was.
class WorkFolder {
 public:
  // Every work folder has this file. It has no blocks, and is there for its header.
  static constexpr std::string_view kLabelName = "geodesic.label";

  // For processes that search together, each with a folder of its own: gives each the least of the
  // values that all of them pass. They then take the same checkpoints, and resume the same one.
  using Agreement = std::function<std::uint64_t(std::uint64_t)>;

  // Makes the folder if it is missing, locks it, and clears away what a crash left. `identity` is
  // all that defines the search. Throws InputError, and changes nothing, if the folder is in use,
  // damaged, in another format, or of another identity. It does not call `agreement`.
  WorkFolder(std::filesystem::path path, std::string_view identity, Agreement agreement = nullptr);

  // For one of the several searches that answer a question. `name` says which.
  std::unique_ptr<WorkFolder> subfolder(const std::string& name) const;

  const std::filesystem::path& path() const { return path_; }

  // False on a file system without locks, where nothing keeps a second run out.
  bool is_locked() const { return is_locked_; }

  // Any thread may call this.
  std::unique_ptr<WorkFileWriter> new_file();

  // An unused name for a file that no checkpoint needs. The next run removes it if this one cannot.
  std::filesystem::path new_draft_path();

  // All processes call the following together.

  std::uint64_t least_of_all(std::uint64_t value) const {
    return agreement_ ? agreement_(value) : value;
  }

  // The latest checkpoint that all have. Empty if there is none.
  Checkpoint resume();

  // Replaces the checkpoint. When it returns, the new one would survive a power cut.
  void commit(Checkpoint checkpoint);

 private:
  struct Committed {
    WorkFilePointer file;
    Checkpoint checkpoint;
  };

  std::filesystem::path path_of(std::uint64_t number, std::string_view extension) const;
  std::unique_ptr<WorkFileWriter> writer_of(const std::filesystem::path& path);
  WorkFilePointer finish_durably(WorkFileWriter& writer) const;
  void load(const std::vector<std::filesystem::path>& files);
  void keep_only(std::uint64_t number);

  std::filesystem::path path_;
  std::uint64_t fingerprint_;
  Agreement agreement_;
  Descriptor lock_;
  bool is_locked_ = false;
  std::atomic<std::uint64_t> next_file_ = 1;
  std::map<std::uint64_t, Committed> committed_;  // by number; two until all have the newer
};

}  // namespace geodesic
