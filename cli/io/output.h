#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include "engine/store/descriptor.h"
#include "engine/store/whole_file.h"
#include "puzzles/model/text_buffer.h"

namespace geodesic::cli {

// The results can no longer be written, so there is no point in going on to another config.
class OutputError : public std::system_error {
 public:
  OutputError(int number, const std::string& target)
      : std::system_error(number, std::generic_category(), "cannot write " + target) {}
};

// Buffered results. Nothing leaves but by a flush, so a short result appears whole or not at all.
class Output final : public TextBuffer {
 public:
  static constexpr int kHeldBack = -2;  // as a descriptor: the text stays pending

  Output(int descriptor, const std::atomic<bool>& interrupted)
      : descriptor_(descriptor), interrupted_(interrupted) {}

  // Throws OutputError.
  void flush() override;

  // Another buffer for the same place.
  Output twin() const { return {descriptor_, interrupted_}; }
  std::uint64_t bytes_written() const { return bytes_written_; }

  // From now on, writes to a draft of `file`, which finish() puts in its place.
  void redirect(const std::filesystem::path& file);

  // Without this call, finish() replaces no file: errors are not worth an earlier result.
  void note_result() { has_result_ = true; }

  // The file stays as it is, whatever follows.
  void abandon() { draft_.discard(); }

  // At the end: a network file system may tell of a full disk only when the file is closed.
  void finish();

 private:
  bool wait_for_reader() const;

  int descriptor_;
  const std::atomic<bool>& interrupted_;
  std::atomic<std::uint64_t> bytes_written_ = 0;
  std::atomic<bool> has_result_ = false;
  std::string target_ = "the output";
  WholeFiles draft_;
  std::optional<Descriptor> file_;
};

}  // namespace geodesic::cli
