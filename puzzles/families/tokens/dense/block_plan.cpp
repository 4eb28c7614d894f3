#include "puzzles/families/tokens/dense/block_plan.h"

#include <algorithm>
#include <ranges>

namespace geodesic {
namespace {

using Images = absl::flat_hash_map<std::uint32_t, BlockPlan::Image>;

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
      const BlockSpace::Block& block = space.blocks()[source];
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

}  // namespace

// Each block goes to the rank that has least so far, or with its source. Checkpoints depend on
// that.
BlockPlan::BlockPlan(std::shared_ptr<BlockSpace> linked, const Symmetry& symmetry, int ranks,
                     Runtime& runtime)
    : space(std::move(linked)),
      memory(runtime.memory(), space->blocks().size() * sizeof(Home)),
      images(find_images(*space, symmetry, memory, runtime)),
      words(ranks) {
  for (const BlockSpace::Block& block : space->blocks()) {
    const auto image = images.find(static_cast<std::uint32_t>(homes.size()));
    const int rank = image != images.end()
                         ? homes[image->second.source].rank
                         : static_cast<int>(std::ranges::min_element(words) - words.begin());
    homes.push_back({rank, words[rank]});
    for (const int side : {0, 1}) words[rank][side] += block.words(side);
  }
}

}  // namespace geodesic
