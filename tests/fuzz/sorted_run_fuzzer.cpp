#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "engine/breadth_first/disk/saved_runs.h"
#include "tests/fuzz/fuzz.h"

// The input gives states, which go through the delta code, a sorted run and a snapshot, and must
// come back the same. Then it changes blocks and numbers of that run, which must be safe to read.

namespace geodesic::fuzz {
namespace {

constexpr std::size_t kEntryFields = 4;  // offset, bytes, states, whether it is a leaf

std::vector<Word> sorted_states(std::size_t words, Choices& choices) {
  std::vector<Word> states(choices.below(32) * words);
  Word word = 0;
  for (Word& each : states) {
    choices.change(word);
    each = word;
  }
  std::vector<Word> scratch(states.size());
  states.resize(sort_unique(states, words, scratch).size());
  return states;
}

// Puts a changed copy of a block, somewhere below `entries`, in the place of the block.
void change_tree(std::span<Word> entries, const SortedRun& run, Packer& packer, Choices& choices) {
  const std::size_t size = kEntryFields + run.words;
  if (entries.size() < size) return;
  const std::span<Word> entry = entries.subspan(choices.below(entries.size() / size) * size, size);
  const std::span<const std::byte> stored = run.file->read({entry[0], entry[1]}, packer);
  std::string bytes(stored.size(), 0);
  std::ranges::copy(stored, reinterpret_cast<std::byte*>(bytes.data()));
  if (entry[3] != 0 || choices.below(2) == 0) {
    choices.change(bytes);
  } else {
    std::vector<Word> children(bytes.size() / sizeof(Word));
    char* const place = reinterpret_cast<char*>(children.data());
    std::copy_n(bytes.begin(), children.size() * sizeof(Word), place);
    change_tree(children, run, packer, choices);
    std::copy_n(place, children.size() * sizeof(Word), bytes.begin());
  }
  const ScratchFile::Place place = run.file->append(std::as_bytes(std::span(bytes)), packer);
  entry[0] = place.offset;
  entry[1] = place.bytes;
}

// Reads the run in each way that a search does, and returns whether it holds just `states`.
bool holds(const SortedRun& run, std::vector<Word> states, Packer& packer) {
  RunReader reader(2, packer);
  std::vector<Word> found;
  while (found.size() / run.words < run.size) {
    const Slice block = reader.from_rank(run, found.size() / run.words);
    require(!block.words.empty(), "a run has as many states as it says");
    found.insert(found.end(), block.words.begin(), block.words.end());
  }
  bool is_right = found == states;
  std::uint64_t rank = 0;
  for_each_state(states, run.words, [&](StateView state) {
    is_right &= reader.position_of(run, state).rank == rank++;
  });
  return reader.sift(states, run, Keep::strangers).empty() && is_right;
}

}  // namespace

void try_input(std::string_view input) {
  static WorkFolder folder(scratch_path("work"), "fuzz");
  static Packer packer;
  Choices choices(input);
  const std::size_t words = 1 + choices.below(3);
  const std::vector<Word> states = sorted_states(words, choices);
  RunWriter writer(std::make_shared<ScratchFile>(folder), words, 2 + choices.below(4), packer);
  writer.add(states);
  SortedRun run = writer.finish();
  Snapshot snapshot;
  save_run(run, folder, snapshot);
  require(holds(SavedRuns(snapshot, folder).take_run(words), states, packer),
          "a run reads as written");

  unless_refused([&] {
    std::vector<Word> root(run.root.words.begin(), run.root.words.end());
    for (std::size_t left = choices.below(4); left > 0; --left) {
      change_tree(root, run, packer, choices);
    }
    run.root = Slice::of(root);
    save_run(run, folder, snapshot = {});
    for (std::size_t left = choices.below(3); left > 0; --left) {
      choices.change(choices.one_of(snapshot.numbers));
    }
    return holds(SavedRuns(snapshot, folder).take_run(words), states, packer);
  });
}

}  // namespace geodesic::fuzz
