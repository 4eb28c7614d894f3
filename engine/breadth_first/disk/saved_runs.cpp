#include "engine/breadth_first/disk/saved_runs.h"

#include "engine/work/snapshot.h"

#include <utility>

namespace geodesic {
namespace {

template <class Item>
std::span<Item> take_first(std::span<Item>& items, std::size_t count) {
  check_saved(count <= items.size());
  return std::exchange(items, items.subspan(count)).first(count);
}

}  // namespace

void save_run(const SortedRun& run, WorkFolder& folder, Snapshot& snapshot) {
  std::span<const WorkFilePointer> files;
  if (run.file) files = run.file->save(folder);
  const StateBatch root = run.root.words;
  snapshot.files.insert(snapshot.files.end(), files.begin(), files.end());
  for (const Word number :
       {run.words, run.size, root.size(), Word{run.file ? 1U : 0U}, files.size()}) {
    snapshot.numbers.push_back(number);
  }
  snapshot.numbers.insert(snapshot.numbers.end(), root.begin(), root.end());
}

std::uint64_t unsaved_bytes_of(const SortedRun& run) {
  return run.root.words.size_bytes() + (run.file ? run.file->unsaved_bytes() : 0);
}

std::uint64_t SavedRuns::take_number() { return take_first(numbers_, 1).front(); }

SortedRun SavedRuns::take_run(std::size_t words) {
  SortedRun run;
  run.words = take_number();
  run.size = take_number();
  const std::size_t root_words = take_number();
  const bool has_file = take_number() != 0;
  const std::span<const WorkFilePointer> files = take_first(files_, take_number());
  const StateBatch root = take_first(numbers_, root_words);
  run.root = Slice::of({root.begin(), root.end()});
  if (has_file) run.file = std::make_shared<ScratchFile>(folder_, files);
  check_saved(run.words == words && run.has_sound_root());
  return run;
}

}  // namespace geodesic
