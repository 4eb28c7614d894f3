#include "puzzles/families/tokens/dense/block_sweep.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "engine/cluster/exchange.h"
#include "engine/store/least_states.h"
#include "engine/store/pages.h"
#include "engine/work/work_folder.h"
#include "puzzles/families/tokens/dense/block_plan.h"

namespace geodesic {
namespace {

using Block = BlockSpace::Block;

// A piece of another rank's matrix is sent as its offset, its size and so many words at most.
constexpr std::size_t kWordsSentAtOnce = 510;

// Its snapshot has each vertex's zone, and one file: the two layers in pieces, and the history.
//
// In a cluster, each rank follows the links that leave its own blocks, and sends what they bring to
// the rank that has their target.
class BlockSweep final : public Sweep {
 public:
  static constexpr const char* kKind = "blocks";

  BlockSweep(std::shared_ptr<const BlockPlan> shared, const SweepPlan& plan, Runtime& runtime,
             Cluster* cluster, Cost& cost)
      : plan_(std::move(shared)),
        space_(*plan_->space),
        blocks_(space_.blocks()),
        runtime_(runtime),
        cost_(cost),
        exchange_(cluster, kWordsSentAtOnce + 2, runtime),
        words_(plan_->words[exchange_.rank()]),
        is_symmetric_(plan.symmetric),
        has_history_(plan.wants_history),
        front_{Pages(runtime.memory(), words_[0] + BitMatrix::kSlack),
               std::vector<std::uint64_t>(blocks_.size())},
        back_{Pages(runtime.memory(), words_[0] + BitMatrix::kSlack), front_.counts},
        turned_(runtime.memory(), words_[1] + BitMatrix::kSlack),
        arrivals_(runtime.memory(), exchange_.is_alone() ? 0 : words_[0] + BitMatrix::kSlack),
        scratch_(runtime.threads()),
        history_memory_(runtime.memory()) {
    if (plan.saved != nullptr) {
      restore(*plan.saved);
    } else {
      const auto [block, row, column] = space_.cell_of(plan.origin);
      if (owns(block)) matrix(front_, block).row(row)[column / 64] = Word{1} << column % 64;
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
      (is_symmetric_ && plan_->images.contains(number) ? images : due).push_back(number);
      effort += effort_of(blocks_[number]);
    }
    runtime_.spend_shared(20 * blocks_.size() + effort);
    for_each_block(front_, [&](std::uint32_t number, int) { turn(number); });
    if (!exchange_.is_alone()) send_sums(due);
    const auto is_foreign = [&](std::uint32_t number) { return !owns(number); };
    std::erase_if(due, is_foreign);
    std::erase_if(images, is_foreign);
    std::ranges::fill(back_.counts, 0);
    std::atomic<std::uint64_t> offered = 0;
    runtime_.parallel_for(due.size(), [&](std::size_t at, int thread) {
      offered += gather(due[at], scratch_[thread]);
    });
    runtime_.parallel_for(
        images.size(), [&](std::size_t at, int thread) { reflect(images[at], scratch_[thread]); });
    std::uint64_t generated = offered;
    exchange_.add_up({&generated});
    exchange_.add_up(back_.counts);
    cost_ += {front_.size(), generated};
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
      if (!owns(block)) continue;
      const Word offset = matrix(front_, block).row(row) + column / 64 - front_.bits.data();
      const auto found = std::ranges::lower_bound(history_[depth], offset, {}, &SparseWord::offset);
      if (found != history_[depth].end() && found->offset == offset &&
          (found->bits >> column % 64 & 1) != 0)
        return exchange_.least_of_all(candidate);
    }
    return exchange_.least_of_all(std::nullopt);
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
    return sizeof(Word) * words_[0] + history_memory_.bytes();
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
  bool owns(std::uint32_t number) const { return plan_->homes[number].rank == exchange_.rank(); }
  std::span<Word> words_of(const Layer& layer) const { return layer.bits.words().first(words_[0]); }

  BitMatrix matrix(const Pages& bits, std::uint32_t number, int side) const {
    const Block& block = blocks_[number];
    return {bits.data() + plan_->homes[number].offsets[side], block.count(side),
            block.count(1 - side), BitMatrix::words_for(block.count(1 - side))};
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
      if (layer.counts[number] != 0 && owns(number)) work(number, thread);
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

  bool is_own_and_live(const BlockSpace::Link& link) const {
    return front_.counts[link.source] != 0 && owns(link.source);
  }

  // What this rank's part of the front brings to the block.
  BitMatrix sum_of_links(std::uint32_t number, Scratch& scratch) const {
    const Block& block = blocks_[number];
    const std::array sums{blank(scratch, 0, block.count(0), block.count(1)),
                          blank(scratch, 1, block.count(1), block.count(0))};
    for (const BlockSpace::Link& link : block.links) {
      runtime_.poll();
      if (is_own_and_live(link)) follow(link, sums, scratch);
    }
    add_transposed(sums[1], sums[0]);
    return sums[0];
  }

  void send_sums(const std::vector<std::uint32_t>& due) {
    const auto store = [&](std::span<Word> pieces, int) {
      for (; !pieces.empty(); pieces = pieces.subspan(2 + pieces[1])) {
        for (std::size_t at = 0; at < pieces[1]; ++at)
          std::atomic_ref(arrivals_.data()[pieces[0] + at])
              .fetch_or(pieces[2 + at], std::memory_order_relaxed);
      }
    };
    runtime_.parallel_for(due.size(), [&](std::size_t index, int thread) {
      const std::uint32_t number = due[index];
      const auto is_live = [&](const BlockSpace::Link& link) { return is_own_and_live(link); };
      if (owns(number) || std::ranges::none_of(blocks_[number].links, is_live)) return;
      const BitMatrix sum = sum_of_links(number, scratch_[thread]);
      const auto [rank, offsets] = plan_->homes[number];
      const std::size_t words = blocks_[number].words(0);
      std::vector<Word> piece;
      for (std::size_t first = 0; first < words; first += kWordsSentAtOnce) {
        piece = {offsets[0] + first, std::min(kWordsSentAtOnce, words - first)};
        Word any = 0;
        for (std::size_t at = first; at < first + piece[1]; ++at)
          any |= piece.emplace_back(sum.row(at / sum.width())[at % sum.width()]);
        if (any != 0) exchange_.send(rank, piece, thread, store);
      }
      exchange_.keep_up(words, thread, store);
    });
    exchange_.finish_layer(runtime_.threads(), store);
  }

  // Puts the block's next layer in place of the one before the front. Returns the children.
  std::uint64_t gather(std::uint32_t number, Scratch& scratch) {
    const BitMatrix sum = sum_of_links(number, scratch);
    for (std::size_t row = 0; !exchange_.is_alone() && row < sum.rows; ++row) {
      Word* const arrived = matrix(arrivals_, number, 0).row(row);
      for (std::size_t at = 0; at < sum.width(); ++at)
        sum.row(row)[at] |= std::exchange(arrived[at], 0);
    }
    const FreshBits bits = keep_fresh(sum, matrix(front_, number), matrix(back_, number));
    back_.counts[number] = bits.fresh;
    return bits.offered;
  }

  void reflect(std::uint32_t number, Scratch& scratch) {
    const BlockPlan::Image& image = plan_->images.at(number);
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
    return exchange_.least_of_all(found.merged(), count);
  }

  void remember_front() {
    const std::size_t most = history_memory_.bytes() +
                             sizeof(SparseWord) * std::min<std::size_t>(front_.size(), words_[0]);
    has_history_ = has_history_ && !exchange_.any(most > kHistoryBytes / exchange_.ranks());
    const std::size_t before = history_memory_.bytes();
    history_memory_.resize(has_history_ ? most : 0);
    if (!has_history_) return history_.clear();
    std::vector<SparseWord>& layer = history_.emplace_back();
    for (std::uint32_t number = 0; number < blocks_.size(); ++number) {
      if (!owns(number)) continue;
      const BitMatrix own = matrix(front_, number);
      for (std::size_t at = 0; front_.counts[number] != 0 && at < own.rows * own.stride; ++at) {
        if (own.words[at] != 0)
          layer.push_back({plan_->homes[number].offsets[0] + at, own.words[at]});
      }
    }
    if (layer.empty()) layer.push_back({0, 0});  // so that a checkpoint has every depth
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
        if (!owns(number)) continue;
        const BitMatrix own = matrix(*layer, number);
        for (std::size_t row = 0; row < own.rows; ++row) {
          check_saved(own.columns % 64 == 0 ||
                      own.row(row)[own.stride - 1] >> own.columns % 64 == 0);
          for (const Word bits : std::span(own.row(row), own.stride))
            layer->counts[number] += std::popcount(bits);
        }
      }
      exchange_.add_up(layer->counts);
    }
  }

  std::shared_ptr<const BlockPlan> plan_;
  const BlockSpace& space_;
  const std::vector<Block>& blocks_;
  Runtime& runtime_;
  Cost& cost_;
  double effort_of_all_ =
      std::transform_reduce(blocks_.begin(), blocks_.end(), 0.0, std::plus(), effort_of);
  Exchange exchange_;
  std::array<std::size_t, 2> words_;  // of this rank, by side
  bool is_symmetric_;
  bool has_history_;
  Layer front_, back_;
  Pages turned_, arrivals_;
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
  const auto make = [found, domain, origin = to_state(start)](
                        const Symmetry& symmetry, Runtime& own, Cluster* cluster) -> SweepMaker {
    return [=, shared = std::shared_ptr<const BlockPlan>(), &symmetry, &own](const SweepPlan& plan,
                                                                             Cost& cost) mutable {
      const std::vector<Zone> zones = plan.saved != nullptr
                                          ? saved_zones(*plan.saved, *domain->tokens().graph)
                                          : found->zones();
      if (!shared) {
        const auto space =
            zones == found->zones() ? found : BlockSpace::of(domain, origin, zones, own);
        const int ranks = cluster == nullptr ? 1 : cluster->ranks();
        if (!space || space->bytes() / ranks > own.whole().memory().limit())
          throw LimitReached(Limit::memory);
        const auto forecast = own.expect([&] { return space->states() / own.threads(); });
        space->link_blocks(own);
        shared = std::make_shared<const BlockPlan>(space, symmetry, ranks, own);
      }
      check_saved(plan.saved == nullptr || zones == shared->space->zones());
      return std::make_unique<BlockSweep>(shared, plan, own, cluster, cost);
    };
  };
  return std::make_shared<SweepOffer>(
      SweepOffer{BlockSweep::kKind, found->bytes(), found->states(), make});
}

}  // namespace geodesic
