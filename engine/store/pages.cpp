#include "engine/store/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "engine/model/errors.h"

namespace geodesic {
namespace {

// The heap serves these faster than the kernel, whose calls hold up the other threads.
constexpr std::size_t kMostHeapWords = 1 << 15;
constexpr std::size_t kLineBytes = 64;

}  // namespace

Pages::Pages(MemoryBudget& budget, std::size_t words) {
  if (words == 0) return;
  if (words > budget.limit() / sizeof(Word)) throw LimitReached(Limit::memory);
  static const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  const std::size_t bytes = (words * sizeof(Word) + page - 1) / page * page;
  reservation_ = Reservation(budget, bytes);

  if (words <= kMostHeapWords) {
    words_ = {static_cast<Word*>(std::aligned_alloc(kLineBytes, bytes)), words};
    if (words_.data() == nullptr) throw LimitReached(Limit::memory);
    std::memset(words_.data(), 0, bytes);
    return;
  }
  // A huge page must be aligned, so map more than is needed and trim both ends.
  const std::size_t slack = words >= kHugeWords ? kHugeWords * sizeof(Word) : 0;
  void* mapped =
      mmap(nullptr, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) throw LimitReached(Limit::memory);
  char* begin = static_cast<char*>(mapped);
  if (slack != 0) {
    const std::size_t before = -reinterpret_cast<std::uintptr_t>(begin) % slack;
    if (before != 0) munmap(begin, before);
    begin += before;
    munmap(begin + bytes, slack - before);
    madvise(begin, bytes, MADV_HUGEPAGE);
  }
  words_ = {reinterpret_cast<Word*>(begin), words};
}

Pages::~Pages() {
  if (words_.size() <= kMostHeapWords) {
    std::free(words_.data());
  } else {
    munmap(words_.data(), words_.size_bytes());
  }
}

}  // namespace geodesic
