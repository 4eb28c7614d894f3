#include "engine/breadth_first/disk/sorted_run.h"

#include <algorithm>
#include <utility>

namespace geodesic {
namespace {

constexpr std::uint8_t kMore = 0x80;
constexpr std::size_t kMostBytesPerWord = 10;

void put(Word number, std::uint8_t*& code) {
  for (; number >= kMore; number >>= 7) *code++ = number | kMore;
  *code++ = number;
}

Word take(const std::uint8_t*& code) {
  Word number = 0;
  unsigned shift = 0;  // passes 63 only in a code that is not ours
  for (; *code >= kMore; shift += 7) number |= static_cast<Word>(*code++ - kMore) << shift % 64;
  return number | Word{*code++} << shift % 64;
}

// Counting them first is quicker than looking for the end at every byte.
std::size_t numbers_in(std::span<const std::uint8_t> code) {
  std::uint32_t numbers = 0;
  for (const std::uint8_t byte : code) numbers += byte < kMore ? 1 : 0;
  return numbers;
}

}  // namespace

std::span<const std::uint8_t> delta_encode(StateBatch sorted, std::size_t words,
                                           std::vector<std::uint8_t>& room) {
  room.resize(std::max(room.size(), sorted.size() * kMostBytesPerWord));
  std::uint8_t* code = room.data();
  if (words == 1) {
    Word before = 0;
    for (const Word state : sorted) put(state - std::exchange(before, state), code);
    return {room.data(), code};
  }
  for (std::size_t begin = 0; begin < sorted.size(); begin += words) {
    bool has_differed = false;
    for (std::size_t at = begin + words; at-- > begin;) {
      const Word before = begin == 0 ? 0 : sorted[at - words];
      put(has_differed ? sorted[at] ^ before : sorted[at] - before, code);
      has_differed |= sorted[at] != before;
    }
  }
  return {room.data(), code};
}

bool delta_decode(std::span<const std::uint8_t> bytes, std::size_t words, std::span<Word> sorted) {
  if (numbers_in(bytes) != sorted.size()) return false;
  const std::uint8_t* code = bytes.data();
  if (words == 1) {
    Word before = 0;
    for (Word& state : sorted) state = before += take(code);
    return true;
  }
  for (std::size_t begin = 0; begin < sorted.size(); begin += words) {
    bool has_differed = false;
    for (std::size_t at = begin + words; at-- > begin;) {
      const Word before = begin == 0 ? 0 : sorted[at - words];
      const Word number = take(code);
      sorted[at] = has_differed ? before ^ number : before + number;
      has_differed |= number != 0;
    }
  }
  return true;
}

}  // namespace geodesic
