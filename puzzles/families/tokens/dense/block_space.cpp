#include "puzzles/families/tokens/dense/block_space.h"

#include <algorithm>
#include <ranges>

#include "engine/model/errors.h"
#include "puzzles/graph/groups.h"

namespace geodesic {
namespace {

constexpr int kMiddle = static_cast<int>(Zone::separator);

std::uint32_t place_in(const BlockSpace::View& view, std::uint32_t number) {
  return std::ranges::lower_bound(view.members, number) - view.members.begin();
}

}  // namespace

BlockSpace::BlockSpace(std::shared_ptr<const TokensDomain> domain, Mixes mixes,
                       std::vector<Zone> zones, Runtime& runtime)
    : domain_(std::move(domain)),
      jumps_(domain_->tokens().rule == Tokens::Movement::jump),
      mixes_(std::move(mixes)),
      zones_(std::move(zones)),
      placements_{ZonePlacements(*domain_->tokens().graph, zones_, Zone::left, mixes_),
                  ZonePlacements(*domain_->tokens().graph, zones_, Zone::right, mixes_),
                  ZonePlacements(*domain_->tokens().graph, zones_, Zone::separator, mixes_)},
      memory_(runtime.memory()) {
  const auto sides = jumps_ ? std::nullopt : bipartition(*domain_->tokens().graph);
  has_parities_ = sides.has_value();
  for (const int side : {0, 1}) {
    for (const Vertex vertex : std::views::reverse(placements_[side].vertices()))
      odd_[side] = 2 * odd_[side] + (sides ? (*sides)[vertex] : 0);
  }
}

std::shared_ptr<BlockSpace> BlockSpace::of(std::shared_ptr<const TokensDomain> domain,
                                           StateView start, std::vector<Zone> zones,
                                           Runtime& runtime) {
  std::optional<Mixes> mixes =
      Mixes::within(domain->unpack(start), domain->tokens().colours.size() + 1);
  if (!mixes) return nullptr;
  auto space =
      std::make_shared<BlockSpace>(std::move(domain), std::move(*mixes), std::move(zones), runtime);
  const auto lists = [&](ZonePlacements& zone) { return zone.list(runtime); };
  return std::ranges::all_of(space->placements_, lists) && space->list_blocks(runtime) ? space
                                                                                       : nullptr;
}

bool BlockSpace::list_blocks(Runtime& runtime) {
  const ZonePlacements& separator = placements_[kMiddle];
  for (Mix middle_mix = 0; middle_mix <= mixes_.all(); ++middle_mix) {
    for (const ZonePlacements::Placement& middle : separator.of(middle_mix)) {
      std::array<Word, 2> blocked{};
      separator.for_each_token(middle, [&](std::uint32_t vertex, Colour) {
        for (const int side : {0, 1})
          blocked[side] |= placements_[side].beside(separator.vertices()[vertex]);
      });
      for (Mix left = 0; left + middle_mix <= mixes_.all(); ++left) {
        runtime.spend(30);
        if (!mixes_.fit_together(left, middle_mix)) continue;
        for (int parities = 0; parities < (has_parities_ ? 4 : 1); ++parities) {
          const std::array views{
              view_of(0, left, parities % 2, blocked[0], runtime),
              view_of(1, mixes_.all() - middle_mix - left, parities / 2, blocked[1], runtime)};
          if (!add_block({middle, views})) return false;
        }
      }
    }
  }
  return true;
}

bool BlockSpace::add_block(const Block& block) {
  constexpr std::size_t kMostBlocks = 1'000'000;
  constexpr std::size_t kMostBytes = std::size_t{1} << 42;
  if (block.count(0) == 0 || block.count(1) == 0) return true;
  for (const int side : {0, 1}) words_[side] += block.words(side);
  states_ += static_cast<double>(block.count(0) * block.count(1));
  charge(3 * sizeof(Block));
  block_numbers_[{block.middle.code, block.views[0]->mix, block.parities()}] = blocks_.size();
  blocks_.push_back(block);
  return blocks_.size() <= kMostBlocks && bytes() <= kMostBytes;
}

const BlockSpace::View* BlockSpace::view_of(int side, Mix mix, int parity, Word blocked,
                                            Runtime& runtime) {
  const auto [entry, is_new] =
      views_.try_emplace({side, mix, parity, blocked}, View{side, mix, parity, blocked, {}});
  if (!is_new) return &entry->second;
  const auto& all = placements_[side].of(mix);
  std::vector<std::uint32_t>& members = entry->second.members;
  members.resize(all.size());
  std::size_t count = 0;
  for (std::uint32_t number = 0; number < all.size(); ++number) {
    members[count] = number;
    count += (all[number].taken & blocked) == 0 &&
                     (!has_parities_ || parity_of(side, all[number].taken) == parity)
                 ? 1
                 : 0;
  }
  members.resize(count);
  members.shrink_to_fit();
  rows_.resize(std::max(rows_.size(), all.size()));
  charge(2 * sizeof(View) + sizeof(std::uint32_t) * count);
  runtime.spend(200 + all.size());
  return &entry->second;
}

std::optional<std::uint32_t> BlockSpace::block_of(ZonePlacements::Code middle, Mix left,
                                                  int parities) const {
  const auto found = block_numbers_.find(std::tuple(middle, left, parities));
  return found == block_numbers_.end() ? std::nullopt : std::optional(found->second);
}

BlockSpace::Cell BlockSpace::cell_of(StateView state) const {
  const Layout& layout = domain_->layout();
  const auto [left, row] = placements_[0].find(layout, state);
  const auto [right, column] = placements_[1].find(layout, state);
  const auto [mix, middle] = placements_[kMiddle].find(layout, state);
  const int parities = parity_of(0, placements_[0].of(left)[row].taken) +
                       2 * parity_of(1, placements_[1].of(right)[column].taken);
  if (const auto number = block_of(placements_[kMiddle].of(mix)[middle].code, left, parities)) {
    const Block& block = blocks_[*number];
    const Cell cell{*number, place_in(*block.views[0], row), place_in(*block.views[1], column)};
    if (cell.row < block.count(0) && cell.column < block.count(1) &&
        same_state(state_at(cell), state))
      return cell;
  }
  throw InputError("the start and the goal must be legal, and have the same tokens");
}

State BlockSpace::state_at(Cell cell) const {
  const Block& block = blocks_[cell.block];
  State state(domain_->words());
  placements_[kMiddle].write(block.middle.code, domain_->layout(), state);
  for (const int side : {0, 1}) {
    const View& view = *block.views[side];
    placements_[side].write(
        placements_[side].of(view.mix)[view.members[side == 0 ? cell.row : cell.column]].code,
        domain_->layout(), state);
  }
  return state;
}

// Any two legal positions that differ by one token's step are a move apart, so no move needs a
// test.
void BlockSpace::link_blocks(Runtime& runtime) {
  for (std::uint32_t number = 0; number < blocks_.size(); ++number) {
    link_within(number, runtime);
    link_separator(number, runtime);
    if (jumps_) link_across(number, runtime);
  }
  steps_.clear();
}

void BlockSpace::link_within(std::uint32_t number, Runtime& runtime) {
  const Block& block = blocks_[number];
  for (const View* view : block.views) {
    const int side = view->side;
    const auto other = has_parities_ ? block_of(block.middle.code, block.views[0]->mix,
                                                block.parities() ^ 1 << side)
                                     : number;
    if (!other || view->parity == 1) continue;
    const Steps& moves = steps_of(side, view->mix, Tokens::kEmpty, runtime);
    const RowPairs* pairs = pairs_of({view, blocks_[*other].views[side]}, 0, runtime,
                                     [&](std::uint32_t member, auto visit) {
                                       for (const Step step : moves.from(member)) visit(step.to);
                                     });
    add_link(number, {*other, side, pairs, has_parities_ ? Into::first : Into::both});
    if (has_parities_) add_link(*other, {number, side, pairs, Into::second});
  }
}

// The moves of the tokens on this block's separator, and those that undo them.
void BlockSpace::link_separator(std::uint32_t number, Runtime& runtime) {
  const Block& block = blocks_[number];
  const ZonePlacements& separator = placements_[kMiddle];
  separator.for_each_token(block.middle, [&](std::uint32_t vertex, Colour colour) {
    for (const int side : {0, 1}) {
      const Word ends = jumps_ ? ~Word{0} : placements_[side].beside(separator.vertices()[vertex]);
      const Mix left = block.views[0]->mix + (side == 0 ? mixes_.one(colour) : 0);
      const auto other = block_of(block.middle.code ^ separator.token(colour, vertex), left,
                                  block.parities() ^ ((ends & odd_[side]) != 0 ? 1 << side : 0));
      if (!other || ends == 0) continue;
      const auto& views = blocks_[*other].views;
      const RowPairs* pairs = removals({views[side], block.views[side]}, colour, ends, runtime);
      const Word* columns = common_columns({views[1 - side], block.views[1 - side]}, runtime);
      add_link(
          number,
          {.source = *other, .side = side, .pairs = pairs, .into = Into::second, .kept = columns});
      add_link(*other, {.source = number,
                        .side = side,
                        .pairs = pairs,
                        .into = Into::first,
                        .reached = columns});
    }
    separator.for_each_move(
        block.middle, vertex, jumps_, [&](std::uint32_t, ZonePlacements::Code code) {
          const auto other = block_of(code, block.views[0]->mix, block.parities());
          if (!other) return;
          const auto& views = blocks_[*other].views;
          const int side = block.count(0) <= block.count(1) ? 0 : 1;
          const RowPairs* pairs = pairs_of({views[side], block.views[side]}, 1, runtime,
                                           [](std::uint32_t member, auto visit) { visit(member); });
          add_link(number, {*other, side, pairs, Into::second,
                            common_columns({views[1 - side], block.views[1 - side]}, runtime),
                            common_columns({block.views[1 - side], views[1 - side]}, runtime)});
        });
  });
}

void BlockSpace::link_across(std::uint32_t number, Runtime& runtime) {
  const Block& block = blocks_[number];
  for (const int side : {0, 1}) {
    for (Colour colour = 1; colour < mixes_.colours(); ++colour) {
      if (mixes_.count(block.views[1 - side]->mix, colour) == 0) continue;
      const auto other =
          block_of(block.middle.code,
                   block.views[0]->mix + (side == 0 ? mixes_.one(colour) : -mixes_.one(colour)), 0);
      if (!other) continue;
      const auto& views = blocks_[*other].views;
      add_link(number,
               {.source = *other,
                .side = side,
                .pairs = removals({views[side], block.views[side]}, colour, ~Word{0}, runtime),
                .into = Into::second,
                .landings =
                    removals({block.views[1 - side], views[1 - side]}, colour, ~Word{0}, runtime)});
    }
  }
}

void BlockSpace::add_link(std::uint32_t target, const Link& link) {
  if (link.pairs->size() == 0) return;
  charge(2 * sizeof(Link));
  Block& block = blocks_[target];
  block.links.push_back(link);
  const std::size_t width = BitMatrix::words_for(block.count(1 - link.side));
  const bool converts = link.kept != nullptr || link.reached != nullptr || link.landings != nullptr;
  block.effort += 50 + link.pairs->size() * (link.into == Into::both ? 2 : 1) * (width + 6) / 6 +
                  (converts ? block.count(link.side) * width : 0);
}

// With no colour removed, these are the moves; without parities, only one of a move and its
// undoing.
const BlockSpace::Steps& BlockSpace::steps_of(int side, Mix mix, Colour removed, Runtime& runtime) {
  const auto [entry, is_new] = steps_.try_emplace({side, mix, removed});
  Steps& steps = entry->second;
  if (!is_new) return steps;
  const ZonePlacements& zone = placements_[side];
  for (const ZonePlacements::Placement& placement : zone.of(mix)) {
    zone.for_each_token(placement, [&](std::uint32_t vertex, Colour colour) {
      if (colour == removed)
        steps.all.push_back({zone.number_of(placement.code ^ zone.token(colour, vertex)), vertex});
      if (removed != Tokens::kEmpty) return;
      zone.for_each_move(placement, vertex, jumps_,
                         [&](std::uint32_t to, ZonePlacements::Code code) {
                           if (to > vertex || has_parities_)
                             steps.all.push_back({zone.number_of(code), vertex});
                         });
    });
    const std::size_t count = steps.all.size() - steps.first.back();
    charge(8 + 8 * count);
    runtime.spend(50 + 20 * count);
    steps.first.push_back(steps.all.size());
  }
  return steps;
}

// for_each_second(member of the first view, visit) visits numbers that may be in the second.
template <class ForEachSecond>
const RowPairs* BlockSpace::pairs_of(ViewPair views, Word key, Runtime& runtime,
                                     ForEachSecond for_each_second) {
  const auto [entry, is_new] = pairs_.try_emplace({views, key});
  RowPairs& pairs = entry->second;
  if (!is_new) return &pairs;
  const auto& [first, second] = views;
  for (std::uint32_t row = 0; row < second->members.size(); ++row)
    rows_[second->members[row]] = row + 1;
  for (std::uint32_t row = 0; row < first->members.size(); ++row) {
    for_each_second(first->members[row], [&](std::uint32_t number) {
      if (rows_[number] != 0) growing_.emplace_back(row, rows_[number] - 1);
    });
  }
  for (const std::uint32_t member : second->members) rows_[member] = 0;
  pairs = RowPairs(growing_);
  growing_.clear();
  charge(100 + pairs.bytes());
  runtime.spend(300 + 15 * first->members.size() + 4 * pairs.size());
  return &pairs;
}

const RowPairs* BlockSpace::removals(ViewPair views, Colour colour, Word from, Runtime& runtime) {
  const Steps& steps = steps_of(views.first->side, views.first->mix, colour, runtime);
  const auto& all = placements_[views.first->side].of(views.first->mix);
  return pairs_of(views, from, runtime, [&](std::uint32_t member, auto visit) {
    if ((all[member].taken & from) == 0) return;
    for (const Step step : steps.from(member)) {
      if ((from >> step.vertex & 1) != 0) visit(step.to);
    }
  });
}

// Those of the first view that are in the second too. Null if all are.
const Word* BlockSpace::common_columns(ViewPair views, Runtime& runtime) {
  const auto& [view, other] = views;
  if ((other->blocked & ~view->blocked) == 0) return nullptr;
  const auto [entry, is_new] = masks_.try_emplace(views, 0);
  std::vector<Word>& mask = entry->second;
  if (!is_new) return mask.data();
  mask.resize(BitMatrix::words_for(view->members.size()));
  const auto& all = placements_[view->side].of(view->mix);
  for (std::size_t at = 0; at < view->members.size(); ++at) {
    mask[at / 64] |= Word{(all[view->members[at]].taken & other->blocked) == 0} << at % 64;
  }
  charge(100 + sizeof(Word) * mask.size());
  runtime.spend(200 + 2 * view->members.size());
  return mask.data();
}

}  // namespace geodesic
