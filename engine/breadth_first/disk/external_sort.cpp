#include "engine/breadth_first/disk/external_sort.h"

#include <absl/numeric/int128.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <utility>

#include "engine/store/state_hash.h"

namespace geodesic {
namespace {

constexpr std::size_t kPiecesPerLane = 16;

}  // namespace

ExternalSort::ExternalSort(std::size_t words, const DiskSizes& sizes, WorkFolder& folder,
                           Runtime& runtime)
    : words_(words),
      sizes_(sizes),
      folder_(folder),
      runtime_(runtime),
      memory_(runtime.memory(), sizes.shared_bytes(words)),
      lanes_(sizes.lanes) {}

SortLane& ExternalSort::lane(int number) {
  std::unique_ptr<SortLane>& lane = lanes_[number];
  if (!lane) lane = std::make_unique<SortLane>(words_, sizes_, folder_, runtime_);
  return *lane;
}

void ExternalSort::scan(const SortedRun& run, absl::FunctionRef<void(StateBatch, int)> visit) {
  const std::size_t pieces = pieces_for(run.size);
  share(pieces, [&](std::size_t piece, int number) {
    const std::uint64_t end = run.size * (piece + 1) / pieces;
    for (std::uint64_t rank = run.size * piece / pieces; rank < end;) {
      runtime_.poll();
      const Slice block = lane(number).reader().from_rank(run, rank);
      const std::size_t states =
          std::min({block.words.size() / words_, sizes_.block_states, end - rank});
      visit(block.words.first(states * words_), number);
      rank += states;
    }
  });
}

int ExternalSort::lanes_for(const SortedRun& run) const {
  return static_cast<int>(std::min(pieces_for(run.size), lanes_.size()));
}

SortedRun ExternalSort::collect(int lanes, Runs known) {
  runtime_.parallel_for(lanes, [&](std::size_t number, int) { lane(number).sort_buffer(); });
  std::vector<SortedRun> runs;
  for (int number = 0; number < lanes; ++number) lane(number).hand_over(runs);
  while (runs.size() > sizes_.merged_runs) {
    std::ranges::sort(runs, std::greater(), &SortedRun::size);
    const std::size_t count = std::min(sizes_.merged_runs, runs.size() - sizes_.merged_runs + 1);
    SortedRun merged = merge(std::span(runs).last(count), {});
    runs.resize(runs.size() - count);
    runs.push_back(std::move(merged));
  }
  return merge(runs, known);
}

SortedRun ExternalSort::merge(Runs runs, Runs known) {
  std::uint64_t states = 0;
  for (const SortedRun& run : runs) states += run.size;
  if (states > sizes_.small_states) return merge_to_file(runs, known, states);
  std::vector<Word> merged;
  merged.reserve(states * words_);
  lane(0).merge(runs, known, {},
                [&](StateBatch batch) { merged.insert(merged.end(), batch.begin(), batch.end()); });
  if (merged.capacity() > 2 * merged.size() + sizes_.block_states) merged.shrink_to_fit();
  return SortedRun::in_memory(Slice::of(std::move(merged)), words_);
}

std::size_t ExternalSort::pieces_for(std::uint64_t states) const {
  if (lanes_.size() == 1) return 1;
  return std::clamp<std::size_t>(states / sizes_.block_states, 1, kPiecesPerLane * lanes_.size());
}

// There may be fewer lanes than threads, so each lane is a task, which takes piece after piece.
void ExternalSort::share(std::size_t pieces, absl::FunctionRef<void(std::size_t, int)> work) {
  if (pieces == 1) return work(0, 0);
  std::atomic<std::size_t> next = 0;
  runtime_.parallel_for(std::min(pieces, lanes_.size()), [&](std::size_t number, int) {
    try {
      for (std::size_t piece = next++; piece < pieces; piece = next++) work(piece, number);
    } catch (...) {
      next = pieces;
      throw;
    }
  });
}

// States that part the runs into about equal ranges: a sorted sample of them, spread evenly by
// steps of the golden ratio.
std::vector<State> ExternalSort::choose_cuts(Runs runs, std::uint64_t states) {
  const std::size_t pieces = pieces_for(states / (runs.size() + 2));  // a cut costs a block of each
  std::vector<State> cuts(pieces - 1);
  if (cuts.empty()) return cuts;
  share(cuts.size(), [&](std::size_t cut, int number) {
    const Word fraction = (cut + 1) * kHashMultiplier;
    std::uint64_t rank = absl::Uint128High64(absl::uint128(fraction) * states);
    const SortedRun* run = runs.data();
    for (; rank >= run->size; ++run) rank -= run->size;
    cuts[cut] = to_state(lane(number).reader().from_rank(*run, rank).words.first(words_));
  });
  std::ranges::sort(cuts, state_less);
  return cuts;
}

SortedRun ExternalSort::merge_to_file(Runs runs, Runs known, std::uint64_t states) {
  const std::vector<State> cuts = choose_cuts(runs, states);
  const auto file = std::make_shared<ScratchFile>(folder_);
  std::vector<SortedRun> parts(cuts.size() + 1);
  share(parts.size(), [&](std::size_t piece, int number) {
    SortLane::Range range;
    if (piece > 0) range.from = cuts[piece - 1];
    if (piece < cuts.size()) range.to = cuts[piece];
    RunWriter writer = lane(number).writer(file, words_);
    lane(number).merge(runs, known, range, [&](StateBatch batch) { writer.add(batch); });
    parts[piece] = writer.finish();
  });
  RunWriter whole = lane(0).writer(file, words_);
  for (const SortedRun& part : parts) whole.add(part);
  return whole.finish();
}

}  // namespace geodesic
