#include "puzzles/generate/boards/anneal.h"

#include <utility>

#include "puzzles/generate/boards/pack.h"

namespace geodesic {

std::optional<Generated> anneal_board(const Brief& brief, Runtime& runtime) {
  std::vector<Generated> pack = anneal_pack(brief, 1, runtime);
  if (pack.empty()) return std::nullopt;
  return std::move(pack.front());
}

}  // namespace geodesic
