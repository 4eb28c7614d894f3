#include "puzzles/generate/boards/graph_stream.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/model/errors.h"
#include "engine/runtime/thread.h"
#include "puzzles/input/graphs/formats.h"

namespace geodesic::boards {
namespace {

constexpr std::size_t kBatchGraphs = 8192;
constexpr std::size_t kBytesPerGraph = kMostVertices * sizeof(Mask) + sizeof(GraphBatch::Entry);
constexpr std::chrono::milliseconds kPollInterval{20};

// Returns whether there were so many.
bool read_graphs(TextFile& file, std::size_t count, GraphBatch& batch) {
  batch.graphs.clear();
  batch.rows.clear();
  for (std::vector<Edge> edges; batch.graphs.size() < count;) {
    const std::optional<Vertex> vertices = next_graph6(file, edges);
    if (!vertices) return false;
    if (*vertices > kMostVertices) {
      file.fail(absl::StrCat("a sweep takes graphs of up to ", kMostVertices, " vertices, not ",
                             *vertices));
    }
    const std::size_t first = batch.rows.size();
    batch.graphs.push_back({first, *vertices, file.line()});
    batch.rows.resize(first + *vertices);
    for (const auto& [a, b] : edges) {
      batch.rows[first + a] |= bit(b);
      batch.rows[first + b] |= bit(a);
    }
  }
  return true;
}

}  // namespace

GraphStream::GraphStream(const std::filesystem::path& path, std::uint64_t wanted, Runtime& runtime)
    : path_(path),
      wanted_(wanted),
      runtime_(runtime),
      memory_(runtime.memory(), 2 * kBatchGraphs * kBytesPerGraph),
      file_(std::make_shared<std::optional<TextFile>>()) {
  read_ahead({});
}

const GraphBatch* GraphStream::next() {
  while (ahead_.wait_for(kPollInterval) != std::future_status::ready) {
    if (runtime_.stop_reason()) return nullptr;
  }
  GraphBatch spent = std::exchange(current_, ahead_.get());
  taken_ += current_.graphs.size();
  if (!current_.is_last && taken_ <= wanted_) read_ahead(std::move(spent));
  return &current_;
}

// Into the memory of a spent batch, since touching fresh pages would cost as much as the sweep.
void GraphStream::read_ahead(GraphBatch spent) {
  const std::size_t count = std::clamp<std::uint64_t>(wanted_ - taken_, 1, kBatchGraphs);
  const auto read = std::make_shared<std::packaged_task<GraphBatch()>>(
      [file = file_, path = path_, count, batch = std::move(spent)]() mutable {
        try {
          if (!*file) file->emplace(path);
          batch.is_last = !read_graphs(**file, count, batch);
        } catch (const InputError&) {
          batch.is_last = true;
          batch.failure = std::current_exception();
        }
        return std::move(batch);
      });
  ahead_ = read->get_future();
  Thread(Thread::kSmallStack, [read] { (*read)(); }).detach();
}

}  // namespace geodesic::boards
