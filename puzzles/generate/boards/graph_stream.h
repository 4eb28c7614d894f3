#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "engine/runtime/runtime.h"
#include "puzzles/generate/boards/small_board.h"
#include "puzzles/input/text/text_file.h"

namespace geodesic::boards {

struct GraphBatch {
  struct Entry {
    std::size_t first_row;
    Vertex vertices;
    std::uint64_t line;
  };

  Rows rows_of(const Entry& graph) const { return {&rows[graph.first_row], graph.vertices}; }

  std::vector<Entry> graphs;
  std::vector<Mask> rows;
  bool is_last = false;
  std::exception_ptr failure = nullptr;  // what ended the stream after these graphs, if not its end
};

// The graphs of a graph6 or sparse6 file. It reads a batch ahead, so that a program that writes
// them need not wait. Nothing can break off a read from a stalled pipe, so each read has a thread
// of its own, which may outlive the stream.
class GraphStream {
 public:
  // The graph after the first `wanted` comes alone, and tells that they were not all.
  GraphStream(const std::filesystem::path& path, std::uint64_t wanted, Runtime& runtime);

  // Valid until the next call, which must not follow the last batch or that lone graph. Null if the
  // runtime stops it while it waits.
  const GraphBatch* next();

  // For messages, once a batch has come with a graph or without a failure.
  const TextFile& file() const { return **file_; }

 private:
  void read_ahead(GraphBatch spent);

  std::filesystem::path path_;
  std::uint64_t wanted_;
  const Runtime& runtime_;
  Reservation memory_;
  std::shared_ptr<std::optional<TextFile>> file_;  // opening it may stall too
  std::uint64_t taken_ = 0;
  GraphBatch current_;
  std::future<GraphBatch> ahead_;
};

}  // namespace geodesic::boards
