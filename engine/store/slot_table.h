#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <memory>
#include <mutex>
#include <span>

#include "engine/model/state.h"
#include "engine/store/pages.h"
#include "engine/store/state_log.h"

// A lock-free table of one-word slots that grows by itself. A slot holds a key, which never
// changes, and may hold flags, which are only ever set. What they mean is the caller's business.
//
// Keys are found by linear probing. A probe that runs too long hangs a table of twice the size
// behind this one. Every thread that passes then seals some stripes of the old table and copies
// them across; when all are copied, probes start at the new one. A sealed slot is final, so a probe
// that ends at one without finding what it wants knows that it will never be here, and goes on in
// the next table. Threads wait for each other only while a new table is mapped.

namespace geodesic {

class SlotTable {
 public:
  static constexpr Word kEmpty = 0;
  static constexpr Word kSealed = Word{1} << 63;  // the one bit that a caller's slots leave clear

  // The share of its slots that a table is planned to fill. It grows at about three quarters.
  static constexpr double kLoad = 0.5;

  // The first table that probes visit, for callers that prefetch and peek in a tight loop.
  struct Homes {
    std::span<Word> slots;

    Word* of(Word hash) const {
      __extension__ using Wide = unsigned __int128;
      return slots.data() + static_cast<std::size_t>(Wide{hash} * slots.size() >> 64);
    }
  };

  SlotTable(MemoryBudget& budget, std::size_t capacity)
      : budget_(budget),
        oldest_(std::make_unique<Table>(budget, static_cast<std::size_t>(capacity / kLoad))),
        first_(oldest_.get()) {}

  Homes homes() const { return first_.load(std::memory_order_acquire)->homes; }

  static Word load(Word& slot) { return std::atomic_ref(slot).load(std::memory_order_acquire); }

  // The slot that `has_key` and all of `flags`, or kEmpty.
  template <class HasKey>
  Word find(Word hash, Word flags, HasKey has_key) const {
    for (const Table* table = first_.load(std::memory_order_acquire); table != nullptr;
         table = table->next.load(std::memory_order_acquire)) {
      Word* place = table->homes.of(hash);
      for (const Word* end = place + kLongestProbe; place != end; ++place) {
        const Word held = load(*place);
        if (held == kEmpty) return kEmpty;
        if (held == kSealed) break;
        if (!has_key(held)) continue;
        if ((held & flags) == flags) return held;
        if ((held & kSealed) == 0) return kEmpty;
        break;
      }
    }
    return kEmpty;
  }

  // Puts `slot` in or, if there is one that `has_key`, sets `flags` there. Returns what was there.
  template <class HasKey>
  Word insert(Word hash, Word slot, Word flags, HasKey has_key) {
    return insert_from(first_.load(std::memory_order_acquire), hash, slot, flags, has_key);
  }

  // Does some milliseconds of any growth that is under way, so that a limit need not wait for all.
  // Inserters call it now and then. Two slots have the same key if they agree outside `flag_bits`.
  template <class Hash>
  void help_to_grow(Word flag_bits, Hash hash_of_slot, std::size_t words_hashed = 1) {
    const std::size_t most = std::max<std::size_t>(kWordsPerHelp / words_hashed, kLongestProbe);
    const std::size_t stripe = std::min(kStripeSlots, most);
    for (std::size_t done = 0; done < most; done += stripe) {
      Table* table = first_.load(std::memory_order_acquire);
      Table* next = table->next.load(std::memory_order_acquire);
      if (next == nullptr) return;
      const std::size_t size = table->pages.size();
      const std::size_t begin = table->claimed.fetch_add(stripe, std::memory_order_relaxed);
      if (begin >= size) return;
      const std::size_t count = std::min(stripe, size - begin);
      for (Word& place : table->pages.words().subspan(begin, count)) {
        const Word slot = std::atomic_ref(place).fetch_or(kSealed) & ~kSealed;
        if (slot == kEmpty) continue;
        insert_from(next, hash_of_slot(slot), slot, slot & flag_bits,
                    [&](Word held) { return ((held ^ slot) & ~(flag_bits | kSealed)) == 0; });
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
  static constexpr std::size_t kLongestProbe = 256;
  static constexpr std::size_t kStripeSlots = 8192;
  static constexpr std::size_t kWordsPerHelp = 1 << 21;

  struct Table {
    // Probes do not wrap around: they run on into spare slots at the end.
    Table(MemoryBudget& budget, std::size_t slots)
        : pages(budget, slots + 2 * kLongestProbe),
          homes{pages.words().first(slots + kLongestProbe)} {}
    ~Table() { delete next.load(); }

    Pages pages;
    Homes homes;
    std::atomic<Table*> next = nullptr;
    alignas(64) std::atomic<std::size_t> claimed = 0;
    std::atomic<std::size_t> copied = 0;
  };

  template <class HasKey>
  Word insert_from(Table* table, Word hash, Word slot, Word flags, HasKey has_key) {
    for (;; table = next_of(*table)) {
      // An outgrown table takes no more keys, or it would fill up while it is being copied.
      const Word filling = table->next.load(std::memory_order_acquire) == nullptr ? slot : kSealed;
      Word* place = table->homes.of(hash);
      for (const Word* end = place + kLongestProbe; place != end; ++place) {
        const std::atomic_ref shared(*place);
        Word held = load(*place);
        if (held == kEmpty && shared.compare_exchange_strong(held, filling)) {
          if (filling == slot) return kEmpty;
          break;
        }
        if (held == kSealed) break;
        if (!has_key(held)) continue;
        while ((held & flags) != flags && (held & kSealed) == 0) {
          if (shared.compare_exchange_weak(held, held | flags)) return held;
        }
        if ((held & flags) == flags) return held;
        break;
      }
    }
  }

  Table* next_of(Table& table) {
    Table* next = table.next.load(std::memory_order_acquire);
    if (next != nullptr) return next;
    const std::lock_guard lock(growing_);
    if (table.next == nullptr) table.next = new Table(budget_, 2 * table.pages.size());
    return table.next;
  }

  MemoryBudget& budget_;
  std::unique_ptr<Table> oldest_;
  std::atomic<Table*> first_;
  std::mutex growing_;  // or each thread that came by would reserve a table
};

}  // namespace geodesic
