#include "puzzles/generate/boards/sweep.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <chrono>
#include <exception>
#include <limits>
#include <thread>
#include <utility>
#include <vector>

#include "engine/core/input_error.h"
#include "puzzles/generate/boards/diameter.h"
#include "puzzles/generate/boards/possible.h"
#include "puzzles/graph/graph6.h"

namespace geodesic {
namespace {

using boards::Mask;
using boards::SmallPuzzle;

constexpr std::size_t kBatchGraphs = 8192;
constexpr std::size_t kChunks = 256;  // of a batch

// Ctrl-C also ends the program that writes the stream, and the runtime takes a moment to see it.
constexpr std::chrono::milliseconds kInterruptDelay{30};

struct Batch {
  struct Entry {
    std::size_t first_row;
    Vertex vertices;
    std::uint64_t line;
  };
  std::vector<Entry> graphs;
  std::vector<Mask> rows;
  bool ends_stream = false;
  std::exception_ptr failure =
      nullptr;  // after these graphs; it counts only if the sweep gets there

  void read(TextFile& file, std::uint64_t most_graphs);
};

void Batch::read(TextFile& file, std::uint64_t most_graphs) {
  graphs.clear();
  rows.clear();
  std::vector<Edge> edges;
  try {
    while (graphs.size() < std::min<std::uint64_t>(kBatchGraphs, most_graphs)) {
      const std::optional<Vertex> vertices = next_graph6(file, edges);
      ends_stream = !vertices;
      if (ends_stream) return;
      if (*vertices > kMostBoardVertices) {
        file.fail(absl::StrCat("a sweep takes graphs of up to ", kMostBoardVertices,
                               " vertices, not ", *vertices));
      }
      const std::size_t first = rows.size();
      graphs.push_back({first, *vertices, file.line()});
      rows.resize(first + *vertices);
      for (const auto& [a, b] : edges) {
        rows[first + a] |= boards::bit(b);
        rows[first + b] |= boards::bit(a);
      }
    }
  } catch (const InputError&) {
    failure = std::current_exception();
  }
}

// A run of graphs that one thread sweeps.
struct Chunk {
  std::optional<SmallPuzzle> hardest;  // if it beats the earlier batches
  std::uint64_t line = 0;
  std::size_t graphs = 0;
  bool whole = false;
  std::optional<std::uint64_t> crowded_line;  // of a graph with too many states
};

class Sweeper {
 public:
  Sweeper(TextFile& file, const Brief& brief, Runtime& runtime)
      : file_(file),
        brief_(brief),
        runtime_(runtime),
        memory_(runtime.memory(),
                2 * kBatchGraphs * (kMostBoardVertices * sizeof(Mask) + sizeof(Batch::Entry))) {
    for (int thread = 0; thread < runtime.threads(); ++thread)
      finders_.emplace_back(brief, runtime);
  }

  GraphSweep run() {
    // One graph past the steps tells whether they were the whole stream.
    const std::uint64_t most = brief_.steps.value_or(std::numeric_limits<std::uint64_t>::max());
    const auto to_read = [&](std::uint64_t read) {
      return std::max<std::uint64_t>(most - read, 1);
    };
    Batch batch;
    Batch next;
    batch.read(file_, to_read(0));
    while (result_.graphs < most || batch.graphs.empty()) {
      const bool last = batch.ends_stream || batch.failure;
      std::vector<Chunk> chunks(kChunks);
      // Reading goes on meanwhile, or whatever writes the stream would have to wait.
      runtime_.parallel_for(kChunks + 1, [&](std::size_t index, int thread) {
        if (index > 0) {
          chunks[index - 1] = sweep_chunk(batch, index - 1, finders_[thread]);
        } else if (!last) {
          next.read(file_, to_read(result_.graphs + batch.graphs.size()));
        }
      });
      if (!merge(chunks)) break;
      if (last) {
        end_stream(batch);
        break;
      }
      std::swap(batch, next);
    }
    if (hardest_) result_.hardest = to_generated(*hardest_, brief_, 0, result_.graphs);
    return result_;
  }

 private:
  std::uint32_t moves_to_beat() const {
    if (brief_.moves) return boards::most_moves(brief_) - 1;
    return hardest_ ? hardest_->moves : 0;
  }

  Chunk sweep_chunk(const Batch& batch, std::size_t index, boards::DiameterFinder& finder) const {
    Chunk chunk;
    std::uint32_t to_beat = moves_to_beat();
    const std::size_t count = batch.graphs.size();
    for (std::size_t at = count * index / kChunks; at < count * (index + 1) / kChunks; ++at) {
      const Batch::Entry& graph = batch.graphs[at];
      try {
        runtime_.poll();
        if (const SmallPuzzle* puzzle =
                finder.beat({&batch.rows[graph.first_row], graph.vertices}, to_beat)) {
          chunk.hardest = *puzzle;
          chunk.line = graph.line;
          to_beat = puzzle->moves;
        }
      } catch (const LimitReached&) {
        return chunk;
      } catch (const boards::TooManyStates&) {
        chunk.crowded_line = graph.line;
        return chunk;
      }
      ++chunk.graphs;
      if (brief_.moves && chunk.hardest) return chunk;
    }
    chunk.whole = true;
    return chunk;
  }

  // In the order of the stream, up to the first gap. Returns whether there was none.
  bool merge(const std::vector<Chunk>& chunks) {
    for (const Chunk& chunk : chunks) {
      if (chunk.crowded_line) {
        file_.fail_at(*chunk.crowded_line,
                      absl::StrCat("a sweep takes graphs with up to ", kMostSweptStates,
                                   " positions of the tokens, and this one has more"));
      }
      if (chunk.hardest && chunk.hardest->moves > moves_to_beat()) {
        hardest_ = chunk.hardest;
        result_.line = chunk.line;
      }
      result_.graphs += chunk.graphs;
      if (!chunk.whole) return false;
    }
    runtime_.progress(hardest_ ? hardest_->moves : 0, result_.graphs);
    return true;
  }

  void end_stream(const Batch& batch) {
    std::this_thread::sleep_for(kInterruptDelay);
    if (runtime_.stop_reason() == Limit::interrupt) return;
    if (batch.failure) std::rethrow_exception(batch.failure);
    if (result_.graphs == 0) file_.fail("the file holds no graph");
    result_.complete = true;
  }

  TextFile& file_;
  const Brief& brief_;
  Runtime& runtime_;
  Reservation memory_;
  std::vector<boards::DiameterFinder> finders_;  // one for each thread
  std::optional<SmallPuzzle> hardest_;
  GraphSweep result_;
};

}  // namespace

GraphSweep sweep_graphs(TextFile& file, const Brief& brief, Runtime& runtime) {
  Brief any_size = brief;
  any_size.vertices = 0;
  check_possible(any_size);
  return Sweeper(file, brief, runtime).run();
}

}  // namespace geodesic
