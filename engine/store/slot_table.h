#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>

#include "engine/core/state.h"
#include "engine/store/pages.h"

// A lock-free set of one-word slots that grows by itself. What a slot means is the caller's
// business: a state, or a pointer to one.
//
// Slots are found by linear probing from the start of a cache line, and once filled they never
// change. A probe that runs too long hangs a table of twice the size behind this one. From then on
// threads seal the empty slots that they meet, and a probe that reaches a seal has proven that its
// key is not here and never will be, so it goes on in the next table. Meanwhile every thread that
// passes copies some stripes of the old table across; when all are copied, probes start at the new
// one. No thread ever waits for another.

namespace geodesic {

class SlotTable {
 public:
  // The two values that a slot cannot hold.
  static constexpr Word kEmpty = 0;
  static constexpr Word kSealed = ~Word{0};
  static bool can_hold(Word slot) { return slot + 1 > 1; }

  static constexpr std::size_t kLineSlots = 8;

  // Up to this share of the slots, a table all but never grows.
  static constexpr double kLoad = 0.7;

  // The first table that probes visit, for callers that prefetch and peek in a tight loop.
  struct Lines {
    Word* slots;
    std::size_t count;

    Word* home(Word hash) const {
      __extension__ using Wide = unsigned __int128;
      return slots + static_cast<std::size_t>(Wide{hash} * count >> 64) * kLineSlots;
    }
  };

  SlotTable(MemoryBudget& budget, std::size_t capacity)
      : budget_(budget),
        oldest_(std::make_unique<Table>(budget, static_cast<std::size_t>(capacity / kLoad))),
        first_(oldest_.get()) {}

  Lines lines() const { return first_.load(std::memory_order_acquire)->lines; }

  static Word load(Word& slot) { return std::atomic_ref(slot).load(std::memory_order_acquire); }

  // The slot that `matches`, or kEmpty.
  template <class Matches>
  Word find(Word hash, Matches matches) const {
    for (const Table* table = first_.load(std::memory_order_acquire); table != nullptr;
         table = table->next.load(std::memory_order_acquire)) {
      Word* place = table->lines.home(hash);
      for (const Word* end = place + kLongestProbe; place != end; ++place) {
        const Word held = load(*place);
        if (held == kEmpty) return kEmpty;
        if (held == kSealed) break;
        if (matches(held)) return held;
      }
    }
    return kEmpty;
  }

  // The slot that `matches`, or kEmpty if there was none and `slot` went in.
  template <class Matches>
  Word insert(Word hash, Word slot, Matches matches) {
    return insert_from(first_.load(std::memory_order_acquire), hash, slot, matches);
  }

  // Does what it can of any growth that is under way. Inserters call it now and then.
  template <class Hash>
  void help_to_grow(Hash hash_of_slot) {
    for (;;) {
      Table* table = first_.load(std::memory_order_acquire);
      Table* next = table->next.load(std::memory_order_acquire);
      if (next == nullptr) return;
      const std::size_t size = table->pages.size();
      const std::size_t begin = table->claimed.fetch_add(kStripeSlots, std::memory_order_relaxed);
      if (begin >= size) return;
      const std::size_t count = std::min(kStripeSlots, size - begin);
      for (Word& place : table->pages.words().subspan(begin, count)) {
        const Word held = fill(place, kSealed);
        if (can_hold(held)) insert_from(next, hash_of_slot(held), held, [](Word) { return false; });
      }
      if (table->copied.fetch_add(count, std::memory_order_acq_rel) + count == size) {
        first_.store(next, std::memory_order_release);
      }
    }
  }

  // Frees the tables that were outgrown. No other thread may be using the set.
  void free_outgrown() {
    while (oldest_.get() != first_) oldest_.reset(oldest_->next.exchange(nullptr));
  }

 private:
  static constexpr std::size_t kLongestProbe = 512;
  static constexpr std::size_t kStripeSlots = 8192;

  struct Table {
    // Probes do not wrap around: they run on into spare slots at the end.
    Table(MemoryBudget& budget, std::size_t slots)
        : pages(budget, slots + kLineSlots + kLongestProbe),
          lines{pages.data(), slots / kLineSlots + 1} {}
    ~Table() { delete next.load(); }

    Pages pages;
    Lines lines;
    std::atomic<Table*> next = nullptr;
    alignas(64) std::atomic<std::size_t> claimed = 0;
    std::atomic<std::size_t> copied = 0;
  };

  // Fills `place` if it is empty, and returns what it held.
  static Word fill(Word& place, Word slot) {
    Word held = load(place);
    if (held == kEmpty) std::atomic_ref(place).compare_exchange_strong(held, slot);
    return held;
  }

  template <class Matches>
  Word insert_from(Table* table, Word hash, Word slot, Matches matches) {
    for (;; table = next_of(*table)) {
      const bool is_closed = table->next.load(std::memory_order_acquire) != nullptr;
      Word* place = table->lines.home(hash);
      for (const Word* end = place + kLongestProbe; place != end; ++place) {
        const Word held = fill(*place, is_closed ? kSealed : slot);
        if (held == kEmpty && !is_closed) return kEmpty;
        if (!can_hold(held)) break;
        if (matches(held)) return held;
      }
    }
  }

  Table* next_of(Table& table) {
    Table* next = table.next.load(std::memory_order_acquire);
    if (next != nullptr) return next;
    auto larger = std::make_unique<Table>(budget_, 2 * table.pages.size());
    return table.next.compare_exchange_strong(next, larger.get()) ? larger.release() : next;
  }

  MemoryBudget& budget_;
  std::unique_ptr<Table> oldest_;
  std::atomic<Table*> first_;
};

}  // namespace geodesic
