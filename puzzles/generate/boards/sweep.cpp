#include "puzzles/generate/boards/sweep.h"

#include <absl/strings/str_cat.h>

#include <chrono>
#include <exception>
#include <limits>
#include <thread>
#include <vector>

#include "puzzles/generate/boards/diameter.h"
#include "puzzles/generate/boards/graph_stream.h"
#include "puzzles/generate/spec/spec.h"

namespace geodesic {
namespace {

using boards::GraphBatch;
using boards::SmallPuzzle;

constexpr std::size_t kChunks = 256;  // of a batch

// Ctrl-C also ends the program that writes the stream, and the runtime takes a moment to see it.
constexpr std::chrono::milliseconds kInterruptDelay{30};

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
  Sweeper(const std::filesystem::path& path, const Spec& spec, Runtime& runtime)
      : spec_(spec),
        runtime_(runtime),
        most_graphs_(spec.steps.value_or(std::numeric_limits<std::uint64_t>::max())),
        stream_(path, most_graphs_, runtime) {
    while (std::ssize(finders_) < runtime.threads()) finders_.emplace_back(spec, runtime);
  }

  GraphSweep run() {
    while (const GraphBatch* batch = stream_.next()) {
      if (result_.graphs == most_graphs_ && !batch->graphs.empty()) break;
      std::vector<Chunk> chunks(kChunks);
      runtime_.parallel_for(kChunks, [&](std::size_t index, int thread) {
        chunks[index] = sweep_chunk(*batch, index, finders_[thread]);
      });
      if (!merge(chunks)) break;
      if (batch->is_last) {
        end_stream(*batch);
        break;
      }
    }
    if (hardest_) result_.hardest = to_generated(*hardest_, spec_, 0, result_.graphs);
    return result_;
  }

 private:
  std::uint32_t moves_to_beat() const {
    if (spec_.moves) return boards::most_moves(spec_) - 1;
    return hardest_ ? hardest_->moves : 0;
  }

  Chunk sweep_chunk(const GraphBatch& batch, std::size_t index,
                    boards::DiameterFinder& finder) const {
    Chunk chunk;
    std::uint32_t to_beat = moves_to_beat();
    const std::size_t count = batch.graphs.size();
    for (std::size_t at = count * index / kChunks; at < count * (index + 1) / kChunks; ++at) {
      const GraphBatch::Entry& graph = batch.graphs[at];
      try {
        runtime_.poll();
        if (const SmallPuzzle* puzzle = finder.beat(batch.rows_of(graph), to_beat)) {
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
      if (spec_.moves && chunk.hardest) return chunk;
    }
    chunk.whole = true;
    return chunk;
  }

  // In the order of the stream, up to the first gap. Returns whether there was none.
  bool merge(const std::vector<Chunk>& chunks) {
    for (const Chunk& chunk : chunks) {
      if (chunk.crowded_line) {
        stream_.file().fail_at(
            *chunk.crowded_line,
            absl::StrCat("a sweep takes graphs with up to ", boards::kMostSweptStates,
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

  void end_stream(const GraphBatch& batch) {
    std::this_thread::sleep_for(kInterruptDelay);
    if (runtime_.stop_reason() == Limit::interrupt) return;
    if (batch.failure) std::rethrow_exception(batch.failure);
    if (result_.graphs == 0) stream_.file().fail("the file holds no graph");
    result_.complete = true;
    result_.source = stream_.file().name();
  }

  const Spec& spec_;
  Runtime& runtime_;
  std::uint64_t most_graphs_;
  boards::GraphStream stream_;
  std::vector<boards::DiameterFinder> finders_;  // one for each thread
  std::optional<SmallPuzzle> hardest_;
  GraphSweep result_;
};

}  // namespace

GraphSweep sweep_graphs(const std::filesystem::path& path, const Spec& spec, Runtime& runtime) {
  Spec any_size = spec;
  any_size.vertices = 0;
  check_possible(any_size);
  return Sweeper(path, spec, runtime).run();
}

}  // namespace geodesic
