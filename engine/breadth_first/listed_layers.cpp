#include "engine/breadth_first/listed_layers.h"

#include <algorithm>
#include <iterator>
#include <mutex>

#include "engine/runtime/runtime.h"
#include "engine/work/snapshot.h"
#include "engine/work/work_folder.h"

// A block holds several small layers, or a part of a large one. Its key is the first depth. Its
// words are the states, then where each layer of them ends, then the number of those layers.

namespace geodesic {
namespace {

constexpr std::size_t kBlockWords = 1 << 15;

// Narrow states are stored as the first byte of every word, then the second, and so on. Unused
// bytes then cost no time, and the others compress better.
bool is_transposed(std::size_t words) { return words <= 2; }

class Draft {
 public:
  bool has_room_for(std::size_t words) const {
    return words_.size() + ends_.size() + words <= kBlockWords;
  }

  void append(StateBatch states) { words_.insert(words_.end(), states.begin(), states.end()); }
  void end_layer() { ends_.push_back(words_.size()); }

  // Writes the layers that have ended, the last of which lies before `end_depth`.
  void flush(std::uint64_t end_depth, bool transposes, WorkFileWriter& writer) {
    if (ends_.empty()) return;
    const std::uint64_t key = end_depth - ends_.size();
    append(ends_);
    words_.push_back(ends_.size());
    std::span<const std::byte> bytes = std::as_bytes(std::span(words_));
    if (transposes) {
      const std::size_t count = words_.size();
      planes_.resize(bytes.size());
      for (std::size_t plane = 0; plane < sizeof(Word); ++plane) {
        std::ranges::transform(words_, &planes_[plane * count], [plane](Word word) {
          return static_cast<std::byte>(word >> 8 * plane);
        });
      }
      bytes = planes_;
    }
    writer.add(key, bytes);
    words_.clear();
    ends_.clear();
  }

  void flush_part(std::uint64_t depth, bool transposes, WorkFileWriter& writer) {
    if (!words_.empty()) end_layer();
    flush(depth + 1, transposes, writer);
  }

 private:
  std::vector<Word> words_, ends_;
  std::vector<std::byte> planes_;
};

std::vector<Word> read_words(const WorkFile& file, const WorkFile::Block& block, bool transposed) {
  check_saved(block.bytes >= sizeof(Word));
  std::vector<Word> words(block.bytes / sizeof(Word));
  if (!transposed) {
    file.read(block, words);
    return words;
  }
  std::vector<std::uint8_t> planes;
  file.read(block, planes);
  for (std::size_t plane = 0; plane < sizeof(Word); ++plane) {
    const std::uint8_t* bytes = &planes[plane * words.size()];
    for (Word& word : words) word |= Word{*bytes++} << 8 * plane;
  }
  return words;
}

StateBatch layer_in(std::span<const Word> block, std::size_t index, std::size_t words) {
  check_saved(index < block.back() && block.back() < block.size());
  const std::span<const Word> ends = block.last(block.back() + 1);
  const Word begin = index == 0 ? 0 : ends[index - 1];
  check_saved(begin <= ends[index] && ends[index] < block.size() &&
              (ends[index] - begin) % words == 0);
  return block.first(ends[index]).subspan(begin);
}

std::uint64_t first_depth_in(const WorkFilePointer& file) { return file->blocks().front().key; }

// The file that holds a depth.
auto find_file(const std::vector<WorkFilePointer>& files, std::uint64_t depth) {
  const auto after = std::ranges::upper_bound(files, depth, {}, first_depth_in);
  check_saved(after != files.begin());
  return std::prev(after);
}

}  // namespace

ListedLayers::ListedLayers(const Snapshot& snapshot, std::size_t words)
    : snapshot_(snapshot), words_(words) {
  const auto is_empty = [](const WorkFilePointer& file) { return file->blocks().empty(); };
  check_saved(snapshot.numbers.size() >= 2 && first_depth() <= front_depth() &&
              std::ranges::none_of(snapshot.files, is_empty) &&
              std::ranges::is_sorted(snapshot.files, {}, first_depth_in));
}

void ListedLayers::scan(std::uint64_t depth, Runtime& runtime, BatchVisitor visit) const {
  const WorkFile& file = **find_file(snapshot_.files, depth);
  const auto after = std::ranges::upper_bound(file.blocks(), depth, {}, &WorkFile::Block::key);
  const std::span<const WorkFile::Block> blocks = file.blocks_with(std::prev(after)->key);
  runtime.poll();
  if (blocks.size() == 1) {
    if (cached_ != blocks.data())
      cached_words_ = read_words(file, blocks[0], is_transposed(words_));
    cached_ = blocks.data();
    const StateBatch states = layer_in(cached_words_, depth - cached_->key, words_);
    if (!states.empty()) visit(states, 0);
    return;
  }
  check_saved(blocks[0].key == depth);
  runtime.parallel_for(blocks.size(), [&](std::size_t index, int thread) {
    runtime.poll();
    visit(layer_in(read_words(file, blocks[index], is_transposed(words_)), 0, words_), thread);
  });
}

LayerLister::LayerLister(std::size_t words, const Snapshot* saved) : words_(words) {
  if (saved == nullptr) return;
  files_ = saved->files;
  end_ = ListedLayers(*saved, words).front_depth() + 1;
}

Snapshot LayerLister::save(const Layers& layers, const std::vector<std::uint64_t>& extras,
                           WorkFolder& folder, int threads) {
  if (end_ <= layers.front_depth) {
    const std::unique_ptr<WorkFileWriter> writer = folder.new_file();
    const bool transposes = is_transposed(words_);
    const std::size_t step = std::max<std::size_t>(kBlockWords / 8 / words_, 1) * words_;
    Draft small;
    std::vector<Draft> parts(threads);
    for (auto depth = std::max(end_, layers.first_depth); depth <= layers.front_depth; ++depth) {
      const std::size_t words = layers.size(depth) * words_;
      if (!small.has_room_for(words)) small.flush(depth, transposes, *writer);
      if (small.has_room_for(words)) {
        std::mutex mutex;  // a small layer is seldom shared among threads
        layers.scan(depth, [&](StateBatch batch, int) {
          const std::lock_guard lock(mutex);
          small.append(batch);
        });
        small.end_layer();
        continue;
      }
      layers.scan(depth, [&](StateBatch batch, int thread) {
        for (std::size_t at = 0; at < batch.size(); at += step) {
          if (!parts[thread].has_room_for(step))
            parts[thread].flush_part(depth, transposes, *writer);
          parts[thread].append(batch.subspan(at, std::min(step, batch.size() - at)));
        }
      });
      for (Draft& part : parts) part.flush_part(depth, transposes, *writer);
    }
    small.flush(layers.front_depth + 1, transposes, *writer);
    files_.push_back(writer->finish());
    end_ = layers.front_depth + 1;
  }
  files_.erase(files_.begin(), find_file(files_, layers.first_depth));

  Snapshot snapshot{
      std::string(ListedLayers::kKind), {layers.first_depth, layers.front_depth}, files_};
  snapshot.numbers.insert(snapshot.numbers.end(), extras.begin(), extras.end());
  return snapshot;
}

}  // namespace geodesic
