#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "engine/model/state.h"
#include "engine/runtime/memory_budget.h"

namespace geodesic {

// Zeroed words, charged to a budget and returned on destruction. Large
// runs sit on huge pages, without which random access spends its time walking page tables.
class Pages {
 public:
  static constexpr std::size_t kHugeWords = (std::size_t{2} << 20) / sizeof(Word);

  Pages() = default;
  Pages(MemoryBudget& budget, std::size_t words);
  Pages(Pages&& other) noexcept { *this = std::move(other); }
  Pages& operator=(Pages&& other) noexcept {
    std::swap(reservation_, other.reservation_);
    std::swap(words_, other.words_);
    return *this;
  }
  ~Pages();

  Word* data() const { return words_.data(); }
  std::size_t size() const { return words_.size(); }
  std::span<Word> words() const { return words_; }

 private:
  Reservation reservation_;
  std::span<Word> words_;
};

}  // namespace geodesic
