#include <array>
#include <map>
#include <span>
#include <stdexcept>
#include <typeinfo>
#include <vector>

#include "engine/work/work_folder.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/stopped_search.h"

// The input says how to change what a checkpoint holds, which is then saved with sound checksums.
// No answer can be expected of that, but the search must stay within its memory and come to an end.

namespace geodesic::fuzz {
namespace {

struct Block {
  std::uint64_t key = 0;
  std::string bytes;
};

using File = std::vector<Block>;

// A snapshot, in memory.
struct Part {
  std::string kind;
  std::vector<std::uint64_t> numbers;
  std::vector<File> files;
};

std::vector<Part> take_apart(const StoppedSearch& search) {
  WorkFolder folder(StoppedSearch::lay_out(search.files()), StoppedSearch::kIdentity);
  std::vector<Part> parts;
  for (const Snapshot& snapshot : folder.resume()) {
    parts.push_back({snapshot.kind, snapshot.numbers, {}});
    for (const WorkFilePointer& file : snapshot.files) {
      File& blocks = parts.back().files.emplace_back();
      for (const WorkFile::Block& block : file->blocks()) {
        blocks.push_back({block.key, std::string(block.bytes, 0)});
        file->read(block, std::as_writable_bytes(std::span(blocks.back().bytes)));
      }
    }
  }
  return parts;
}

void commit(const std::vector<Part>& parts) {
  WorkFolder folder(StoppedSearch::lay_out({}), StoppedSearch::kIdentity);
  Checkpoint checkpoint;
  for (const Part& part : parts) {
    checkpoint.push_back({part.kind, part.numbers});
    for (const File& file : part.files) {
      const auto writer = folder.new_file();
      for (const Block& block : file) writer->add(block.key, std::as_bytes(std::span(block.bytes)));
      checkpoint.back().files.push_back(writer->finish());
    }
  }
  folder.commit(checkpoint);
}

// Drops or repeats an item, or mostly has `change_item` change one.
template <class Item, class Change>
void change_list(std::vector<Item>& items, Choices& choices, Change change_item) {
  if (items.empty()) return items.resize(1);
  Item& item = choices.one_of(items);
  const std::size_t kind = choices.below(16);
  if (kind == 0) {
    items.erase(items.begin() + (&item - items.data()));
  } else if (kind == 1) {
    items.push_back(item);
  } else {
    change_item(item);
  }
}

void change_part(Part& part, Choices& choices) {
  static constexpr std::array kKinds{"bfs",    "bidirectional", "dense", "disk", "stubborn",
                                     "listed", "ranked",        "astar", "auto", ""};
  const std::size_t kind = choices.below(16);
  if (kind == 0) {
    part.kind = choices.one_of(kKinds);
  } else if (kind < 8) {
    change_list(part.numbers, choices, [&](std::uint64_t& number) { choices.change(number); });
  } else {
    change_list(part.files, choices, [&](File& file) {
      change_list(file, choices, [&](Block& block) {
        kind == 8 ? choices.change(block.key) : choices.change(block.bytes);
      });
    });
  }
}

}  // namespace

void try_input(std::string_view input) {
  Choices choices(input);
  const StoppedSearch& search = choices.one_of(StoppedSearch::all());
  static std::map<const StoppedSearch*, std::vector<Part>> sound;
  if (!sound.contains(&search)) sound[&search] = take_apart(search);
  std::vector<Part> parts = sound[&search];
  for (std::size_t left = choices.changes(); left > 0; --left) {
    change_list(parts, choices, [&](Part& part) { change_part(part, choices); });
  }
  commit(parts);
  try {
    unless_refused([&] { return search.resume(); });
  } catch (const std::logic_error& error) {
    // The search's own check that its layers hold a path, and not a container's.
    if (typeid(error) != typeid(std::logic_error)) throw;
  }
}

}  // namespace geodesic::fuzz
