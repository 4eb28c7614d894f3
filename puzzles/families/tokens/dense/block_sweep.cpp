#include "puzzles/families/tokens/dense/block_sweep.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <ranges>

#include "engine/store/least_states.h"
#include "engine/store/pages.h"
#include "engine/symmetry/symmetry.h"
#include "engine/work/work_folder.h"
#include "puzzles/families/tokens/dense/block_space.h"

namespace geodesic {
namespace {

using Block = BlockSpace::Block;

// A block that a symmetry makes of an earlier one, by permuting its rows and its columns.
struct Image {
  std::uint32_t source;
  std::array<RowPairs, 2> pairs;  // the source's and its own
};
using Images = absl::flat_hash_map<std::uint32_t, Image>;

// Only the symmetries that keep each zone take blocks to blocks.
Images find_images(const BlockSpace& space, const Symmetry& symmetry, Reservation& memory,
                   Runtime& runtime) {
  Images images;
  std::vector<bool> is_source(space.blocks().size());  // an image of an image would have to wait
  for (const Relabelling& element : symmetry.elements() | std::views::drop(1)) {
    const auto keeps_zone = [&](Vertex vertex) {
      return space.zones()[element.variable(vertex)] == space.zones()[vertex];
    };
    if (!std::ranges::all_of(std::views::iota(Vertex{0}, static_cast<Vertex>(space.zones().size())),
                             keeps_zone))
      continue;
    const auto image_of = [&](BlockSpace::Cell cell) {
      return space.cell_of(symmetry.apply(element, space.state_at(cell)));
    };
    for (std::uint32_t source = 0; source < space.blocks().size(); ++source) {
      const std::uint32_t target = image_of({source, 0, 0}).block;
      if (target <= source || images.contains(source) || images.contains(target) ||
          is_source[target])
        continue;
      is_source[source] = true;
      const Block& block = space.blocks()[source];
      std::vector<RowPairs::Pair> rows;
      std::vector<RowPairs::Pair> columns;
      for (std::uint32_t row = 0; row < block.count(0); ++row)
        rows.emplace_back(row, image_of({source, row, 0}).row);
      for (std::uint32_t column = 0; column < block.count(1); ++column)
        columns.emplace_back(column, image_of({source, 0, column}).column);
      images[target] = {source, {RowPairs(rows), RowPairs(columns)}};
      memory.resize(memory.bytes() + 100 + 8 * (block.count(0) + block.count(1)));
      runtime.spend(600 * (block.count(0) + block.count(1)));
    }
  }
  return images;
}

// What the sweeps of one search share.
struct Setting {
  std::shared_ptr<BlockSpace> space;
  Images images;
  Reservation memory;
};

// Its snapshot has each vertex's zone, and one file: the two layers in pieces, and the history.
class BlockSweep final : public Sweep {
 public:
  static constexpr const char* kKind = "blocks";

  BlockSweep(std::shared_ptr<const Setting> setting, const SweepPlan& plan, Runtime& runtime,
             Cost& cost)
      : setting_(std::move(setting)),
        space_(*setting_->space),
        blocks_(space_.blocks()),
        runtime_(runtime),
        cost_(cost),
        is_symmetric_(plan.symmetric),
        has_history_(plan.wants_history),
        front_{Pages(runtime.memory(), space_.words(0) + BitMatrix::kSlack),
               std::vector<std::uint64_t>(blocks_.size())},
        back_{Pages(runtime.memory(), space_.words(0) + BitMatrix::kSlack), front_.counts},
        turned_(runtime.memory(), space_.words(1) + BitMatrix::kSlack),
        scratch_(runtime.threads()),
        history_memory_(runtime.memory()) {
    if (plan.saved != nullptr) {
      restore(*plan.saved);
    } else {
      const auto [block, row, column] = space_.cell_of(plan.origin);
      matrix(front_, block).row(row)[column / 64] = Word{1} << column % 64;
      front_.counts[block] = 1;
      remember_front();
    }
  }

  std::uint64_t advance() override {
    const auto forecast =
        runtime_.expect([&] { return kLayersOfWork * effort_of_all_ / runtime_.threads(); });
    std::vector<std::uint32_t> due;
    std::vector<std::uint32_t> images;
    std::uint64_t effort = 0;
    for (std::uint32_t number = 0; number < blocks_.size(); ++number) {
      const auto is_live = [&](const BlockSpace::Link& link) {
        return front_.counts[link.source] != 0;
      };
      if (back_.counts[number] == 0 && std::ranges::none_of(blocks_[number].links, is_live))
        continue;
      (is_symmetric_ && setting_->images.contains(number) ? images : due).push_back(number);
      effort += effort_of(blocks_[number]);
    }
    runtime_.spend_shared(20 * blocks_.size() + effort);
    for_each_block(front_, [&](std::uint32_t number, int) { turn(number); });
    std::atomic<std::uint64_t> offered = 0;
    runtime_.parallel_for(due.size(), [&](std::size_t at, int thread) {
      offered += gather(due[at], scratch_[thread]);
    });
    runtime_.parallel_for(
        images.size(), [&](std::size_t at, int thread) { reflect(images[at], scratch_[thread]); });
    cost_ += {front_.size(), offered};
    if (back_.size() == 0) return 0;
    std::swap(front_, back_);
    remember_front();
    return front_.size();
  }

  std::vector<State> least_in_front(std::size_t count, const Test& test) const override {
    return least(count, test, front_);
  }

  std::optional<State> meeting_with(const Sweep& other) const override {
    std::vector<State> shared = least(1, nullptr, static_cast<const BlockSweep&>(other).front_);
    return shared.empty() ? std::nullopt : std::optional(std::move(shared.front()));
  }

  bool has_history() const override { return has_history_; }

  State least_in_layer(std::uint64_t depth, std::vector<State> candidates) const override {
    std::ranges::sort(candidates, state_less);
    check_saved(depth < history_.size());
    for (const State& candidate : candidates) {
      const auto [block, row, column] = space_.cell_of(candidate);
      const Word offset = matrix(front_, block).row(row) + column / 64 - front_.bits.data();
      const auto found = std::ranges::lower_bound(history_[depth], offset, {}, &SparseWord::offset);
      if (found != history_[depth].end() && found->offset == offset &&
          (found->bits >> column % 64 & 1) != 0)
        return candidate;
    }
    throw std::logic_error("a state has no neighbour in the layer before it");
  }

  std::optional<Snapshot> save(WorkFolder& folder) override {
    const std::unique_ptr<WorkFileWriter> writer = folder.new_file();
    std::vector<std::pair<std::uint64_t, std::span<const std::byte>>> pieces;
    const auto add = [&](std::uint64_t part, std::span<const std::byte> bytes) {
      for (std::size_t at = 0; at < bytes.size(); at += kPieceBytes) {
        pieces.emplace_back(part << 32 | at / kPieceBytes,
                            bytes.subspan(at, std::min(kPieceBytes, bytes.size() - at)));
      }
    };
    add(0, std::as_bytes(words_of(front_)));
    add(1, std::as_bytes(words_of(back_)));
    for (std::size_t depth = 0; depth < history_.size(); ++depth)
      add(2 + depth, std::as_bytes(std::span(history_[depth])));
    runtime_.parallel_for(pieces.size(), [&](std::size_t at, int) {
      writer->add(pieces[at].first, pieces[at].second);
    });
    Snapshot snapshot{kKind, {}, {writer->finish()}};
    for (const Zone zone : space_.zones())
      snapshot.numbers.push_back(static_cast<std::uint64_t>(zone));
    return snapshot;
  }

  std::uint64_t unsaved_bytes() const override {
    return sizeof(Word) * space_.words(0) + history_memory_.bytes();
  }

 private:
  static constexpr double kLayersOfWork = 20;  // that a block is in use for, as a rule
  static constexpr std::size_t kPieceBytes = 1 << 20;

  struct Layer {
    Pages bits;
    std::vector<std::uint64_t> counts;  // by block
    std::uint64_t size() const { return std::reduce(counts.begin(), counts.end()); }
  };
  struct SparseWord {
    Word offset, bits;
  };
  // Room for the sums by either side, and for two steps on the way.
  struct Scratch {
    std::array<std::vector<Word>, 4> words;
    std::array<Reservation, 4> memory;
  };

  static std::uint64_t effort_of(const Block& block) {
    return 200 + block.effort + 4 * (block.count(0) + 64) * BitMatrix::words_for(block.count(1));
  }
  std::span<Word> words_of(const Layer& layer) const {
    return layer.bits.words().first(space_.words(0));
  }

  BitMatrix matrix(const Pages& bits, std::uint32_t number, int side) const {
    const Block& block = blocks_[number];
    return {bits.data() + block.offsets[side], block.count(side), block.count(1 - side),
            BitMatrix::words_for(block.count(1 - side))};
  }
  BitMatrix matrix(const Layer& layer, std::uint32_t number) const {
    return matrix(layer.bits, number, 0);
  }

  BitMatrix blank(Scratch& scratch, int which, std::size_t rows, std::size_t columns,
                  bool clears = true) const {
    const std::size_t stride = BitMatrix::padded_stride(columns);
    std::vector<Word>& words = scratch.words[which];
    if (const std::size_t size = rows * stride + 2 * BitMatrix::kSlack; words.size() < size) {
      words = {};
      scratch.memory[which] = Reservation(runtime_.memory(), size * sizeof(Word));
      words.resize(size);
    }
    Word* const aligned =
        words.data() + -reinterpret_cast<std::uintptr_t>(words.data()) % 32 / sizeof(Word);
    if (clears) std::fill_n(aligned, rows * stride, 0);
    return {aligned, rows, columns, stride};
  }

  void for_each_block(const Layer& layer, absl::FunctionRef<void(std::uint32_t, int)> work) const {
    runtime_.parallel_for(blocks_.size(), [&](std::size_t number, int thread) {
      runtime_.poll();
      if (layer.counts[number] != 0) work(number, thread);
    });
  }

  void turn(std::uint32_t number) {
    const BitMatrix turned = matrix(turned_, number, 1);
    std::fill_n(turned.words, turned.rows * turned.stride, 0);
    add_transposed(matrix(front_, number), turned);
  }

  void follow(const BlockSpace::Link& link, const std::array<BitMatrix, 2>& sums,
              Scratch& scratch) const {
    BitMatrix from = matrix(link.side == 0 ? front_.bits : turned_, link.source, link.side);
    const BitMatrix& to = sums[link.side];
    if (link.landings != nullptr || (link.kept != nullptr && link.reached == nullptr)) {
      const BitMatrix moved = blank(scratch, 2, to.rows, from.columns);
      add_rows(from, *link.pairs, link.into, moved);
      if (link.landings == nullptr) return add_packed(moved, link.kept, to);
      const BitMatrix turned = blank(scratch, 3, moved.columns, moved.rows);
      add_transposed(moved, turned);
      return add_rows(turned, *link.landings, Into::first, sums[1 - link.side]);
    }
    if (link.kept != nullptr) {
      const BitMatrix packed = blank(scratch, 2, from.rows, from.columns);
      add_packed(std::exchange(from, packed), link.kept, packed);
    }
    if (link.reached != nullptr) {
      const BitMatrix wide = blank(scratch, 3, from.rows, to.columns, /*clears=*/false);
      spread(std::exchange(from, wide), link.reached, wide);
    }
    add_rows(from, *link.pairs, link.into, to);
  }

  // Puts the block's next layer in place of the one before the front. Returns the children.
  std::uint64_t gather(std::uint32_t number, Scratch& scratch) {
    const Block& block = blocks_[number];
    const std::array sums{blank(scratch, 0, block.count(0), block.count(1)),
                          blank(scratch, 1, block.count(1), block.count(0))};
    for (const BlockSpace::Link& link : block.links) {
      runtime_.poll();
      if (front_.counts[link.source] != 0) follow(link, sums, scratch);
    }
    add_transposed(sums[1], sums[0]);
    const FreshBits bits = keep_fresh(sums[0], matrix(front_, number), matrix(back_, number));
    back_.counts[number] = bits.fresh;
    return bits.offered;
  }

  void reflect(std::uint32_t number, Scratch& scratch) {
    const Image& image = setting_->images.at(number);
    const BitMatrix own = matrix(back_, number);
    std::fill_n(own.words, own.rows * own.stride, 0);
    back_.counts[number] = back_.counts[image.source];
    if (back_.counts[number] == 0) return;
    const BitMatrix rows = blank(scratch, 0, own.rows, own.columns);
    const BitMatrix turned = blank(scratch, 1, own.columns, own.rows);
    const BitMatrix columns = blank(scratch, 2, own.columns, own.rows);
    add_rows(matrix(back_, image.source), image.pairs[0], Into::second, rows);
    add_transposed(rows, turned);
    add_rows(turned, image.pairs[1], Into::second, columns);
    add_transposed(columns, own);
  }

  // Of the states that are in `other` as well.
  std::vector<State> least(std::size_t count, const Test& test, const Layer& other) const {
    LeastStatesByThread found(count, runtime_.threads());
    for_each_block(other, [&](std::uint32_t number, int thread) {
      const BitMatrix own = matrix(front_, number);
      const Word* others = matrix(other, number).words;
      for (std::size_t at = 0, end = front_.counts[number] == 0 ? 0 : own.rows * own.stride;
           at < end; ++at) {
        for (Word bits = own.words[at] & others[at]; bits != 0; bits &= bits - 1) {
          runtime_.poll();
          const State state = space_.state_at(
              {number, static_cast<std::uint32_t>(at / own.stride),
               static_cast<std::uint32_t>(at % own.stride * 64 + std::countr_zero(bits))});
          if (!test || test(state)) found[thread].offer(state);
        }
      }
    });
    return found.merged();
  }

  void remember_front() {
    const std::size_t most =
        history_memory_.bytes() +
        sizeof(SparseWord) * std::min<std::size_t>(front_.size(), space_.words(0));
    has_history_ = has_history_ && most <= kHistoryBytes;
    const std::size_t before = history_memory_.bytes();
    history_memory_.resize(has_history_ ? most : 0);
    if (!has_history_) return history_.clear();
    std::vector<SparseWord>& layer = history_.emplace_back();
    for (std::uint32_t number = 0; number < blocks_.size(); ++number) {
      const BitMatrix own = matrix(front_, number);
      for (std::size_t at = 0; front_.counts[number] != 0 && at < own.rows * own.stride; ++at) {
        if (own.words[at] != 0) layer.push_back({blocks_[number].offsets[0] + at, own.words[at]});
      }
    }
    layer.shrink_to_fit();
    history_memory_.resize(before + sizeof(SparseWord) * layer.size());
  }

  void restore(const Snapshot& saved) {
    check_saved(saved.kind == kKind && saved.files.size() == 1);
    const WorkFile& file = *saved.files.front();
    for (const WorkFile::Block& piece : file.blocks()) {
      runtime_.poll();
      const std::uint64_t part = piece.key >> 32;
      const std::size_t at = piece.key % (std::uint64_t{1} << 32) * kPieceBytes;
      check_saved(piece.bytes <= kPieceBytes && part <= history_.size() + 2);
      std::span<std::byte> bytes = std::as_writable_bytes(words_of(part == 0 ? front_ : back_));
      if (part >= 2) {
        history_.resize(part - 1);
        check_saved(at == sizeof(SparseWord) * history_.back().size());
        history_memory_.resize(history_memory_.bytes() + piece.bytes);
        history_.back().resize((at + piece.bytes) / sizeof(SparseWord));
        bytes = std::as_writable_bytes(std::span(history_.back()));
      }
      check_saved(at + piece.bytes <= bytes.size());
      file.read(piece, bytes.subspan(at));
    }
    has_history_ = !history_.empty();
    for (Layer* layer : {&front_, &back_}) {
      for (std::uint32_t number = 0; number < blocks_.size(); ++number) {
        const BitMatrix own = matrix(*layer, number);
        for (std::size_t row = 0; row < own.rows; ++row) {
          check_saved(own.columns % 64 == 0 ||
                      own.row(row)[own.stride - 1] >> own.columns % 64 == 0);
          for (const Word bits : std::span(own.row(row), own.stride))
            layer->counts[number] += std::popcount(bits);
        }
      }
    }
  }

  std::shared_ptr<const Setting> setting_;
  const BlockSpace& space_;
  const std::vector<Block>& blocks_;
  Runtime& runtime_;
  Cost& cost_;
  double effort_of_all_ =
      std::transform_reduce(blocks_.begin(), blocks_.end(), 0.0, std::plus(), effort_of);
  bool is_symmetric_;
  bool has_history_;
  Layer front_, back_;
  Pages turned_;
  std::vector<Scratch> scratch_;
  Reservation history_memory_;
  std::vector<std::vector<SparseWord>> history_;
};

// A checkpoint keeps its zones, whichever the search for a separator would now find.
std::vector<Zone> saved_zones(const Snapshot& saved, const Graph& graph) {
  check_saved(saved.numbers.size() == graph.vertices());
  std::vector<Zone> zones;
  for (Vertex vertex = 0; vertex < graph.vertices(); ++vertex) {
    check_saved(saved.numbers[vertex] <= static_cast<std::uint64_t>(Zone::separator));
    for (const Vertex next : graph.neighbours(vertex))
      check_saved(saved.numbers[vertex] + saved.numbers[next] != 1);
    zones.push_back(static_cast<Zone>(saved.numbers[vertex]));
  }
  return zones;
}

}  // namespace

bool may_fit_blocks(const TokensDomain& domain) {
  constexpr Vertex kMostVertices = 128;
  constexpr double kMostPlacements = 1e16;  // legal or not
  return domain.tokens().is_plain() && domain.vertices() <= kMostVertices &&
         domain.state_bound() <= kMostPlacements;
}

std::shared_ptr<const SweepOffer> offer_blocks(const std::shared_ptr<const TokensDomain>& domain,
                                               StateView start, Runtime& runtime) {
  const Graph& graph = *domain->tokens().graph;
  runtime.spend(30'000 * std::uint64_t{graph.vertices()});
  const std::shared_ptr<BlockSpace> found =
      BlockSpace::of(domain, start, find_separator(graph), runtime);
  if (!found) return nullptr;
  const auto make = [found, domain, origin = to_state(start)](const Symmetry& symmetry,
                                                              Runtime& own) -> SweepMaker {
    return [=, setting = std::make_shared<Setting>(), &symmetry, &own](const SweepPlan& plan,
                                                                       Cost& cost) {
      const std::vector<Zone> zones = plan.saved != nullptr
                                          ? saved_zones(*plan.saved, *domain->tokens().graph)
                                          : found->zones();
      if (!setting->space) {
        setting->space =
            zones == found->zones() ? found : BlockSpace::of(domain, origin, zones, own);
        if (!setting->space) throw LimitReached(Limit::memory);
        const auto forecast = own.expect([&] { return setting->space->states() / own.threads(); });
        setting->space->link_blocks(own);
        setting->memory = Reservation(own.memory());
        setting->images = find_images(*setting->space, symmetry, setting->memory, own);
      }
      check_saved(plan.saved == nullptr || zones == setting->space->zones());
      return std::make_unique<BlockSweep>(setting, plan, own, cost);
    };
  };
  return std::make_shared<SweepOffer>(
      SweepOffer{BlockSweep::kKind, sizeof(Word) * (2 * found->words(0) + found->words(1)), make});
}

}  // namespace geodesic
