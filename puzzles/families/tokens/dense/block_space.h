#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/container/node_hash_map.h>

#include <array>
#include <memory>
#include <vector>

#include "engine/store/bit_matrix.h"
#include "puzzles/families/tokens/dense/zone.h"
#include "puzzles/families/tokens/model/domain.h"

namespace geodesic {

// Every legal position as one bit, with no gaps. A separator parts the graph into two sides. Given
// the tokens on it, and the mix of those on each side, the sides are independent: so those
// positions are a matrix, a *block*, with a row for each placement on the left and a column for
// each on the right.
//
// A move on the left takes whole rows to other rows; so does one on the right, in the transpose. If
// it enters or leaves the separator, the other side also loses or gains some columns.
//
// On a bipartite graph each slide changes the parity of the tokens on odd vertices. The sides'
// placements are then split by that too, so that each layer lies in only half of the blocks.
class BlockSpace {
 public:
  // The placements of one mix on one side that keep clear of the separator's tokens.
  struct View {
    int side;
    Mix mix;
    int parity;
    Word blocked;
    std::vector<std::uint32_t> members;  // their numbers in the zone, rising
  };

  // The moves from one block into another, or into itself.
  struct Link {
    std::uint32_t source;
    int side;  // whose placements are the rows
    const RowPairs* pairs;
    Into into;
    // Of the source's columns, those that stay; of the target's, those that they become.
    const Word *kept = nullptr, *reached = nullptr;
    // For a jump to the other side: how it lands there.
    const RowPairs* landings = nullptr;
  };

  struct Block {
    std::size_t count(int side) const { return views[side]->members.size(); }

    std::size_t words(int side) const {
      return count(side) * BitMatrix::words_for(count(1 - side));
    }
    int parities() const { return views[0]->parity + 2 * views[1]->parity; }

    ZonePlacements::Placement middle;
    std::array<const View*, 2> views;
    std::vector<Link> links = {};
    std::uint64_t effort = 0;  // of following them all
  };

  struct Cell {
    std::uint32_t block, row, column;
  };

  // Null if the space is too large to describe.
  static std::shared_ptr<BlockSpace> of(std::shared_ptr<const TokensDomain> domain, StateView start,
                                        std::vector<Zone> zones, Runtime& runtime);

  // Until then, the blocks have none.
  void link_blocks(Runtime& runtime);

  const std::vector<Zone>& zones() const { return zones_; }
  const std::vector<Block>& blocks() const { return blocks_; }
  std::size_t bytes() const { return sizeof(Word) * (2 * words_[0] + words_[1]); }  // of a sweep
  double states() const { return states_; }

  Cell cell_of(StateView state) const;
  State state_at(Cell cell) const;

  BlockSpace(std::shared_ptr<const TokensDomain> domain, Mixes mixes, std::vector<Zone> zones,
             Runtime& runtime);

 private:
  using ViewPair = std::pair<const View*, const View*>;
  // By mix and number: the placements that one token's move, or its removal, leads to.
  struct Step {
    std::uint32_t to : 24, vertex : 8;
  };
  struct Steps {
    std::vector<std::uint32_t> first{0};
    std::vector<Step> all;
    std::span<const Step> from(std::uint32_t number) const {
      return {all.data() + first[number], all.data() + first[number + 1]};
    }
  };

  bool list_blocks(Runtime& runtime);
  const View* view_of(int side, Mix mix, int parity, Word blocked, Runtime& runtime);
  std::optional<std::uint32_t> block_of(ZonePlacements::Code middle, Mix left, int parities) const;
  bool add_block(const Block& block);
  int parity_of(int side, Word taken) const { return std::popcount(taken & odd_[side]) % 2; }
  void link_within(std::uint32_t number, Runtime& runtime);
  void link_separator(std::uint32_t number, Runtime& runtime);
  void link_across(std::uint32_t number, Runtime& runtime);
  void add_link(std::uint32_t target, const Link& link);

  const Steps& steps_of(int side, Mix mix, Colour removed, Runtime& runtime);
  template <class ForEachSecond>
  const RowPairs* pairs_of(ViewPair views, Word key, Runtime& runtime,
                           ForEachSecond for_each_second);
  const RowPairs* removals(ViewPair views, Colour colour, Word from, Runtime& runtime);
  const Word* common_columns(ViewPair views, Runtime& runtime);
  void charge(std::size_t bytes) { memory_.resize(memory_.bytes() + bytes); }

  std::shared_ptr<const TokensDomain> domain_;
  bool jumps_;
  Mixes mixes_;
  std::vector<Zone> zones_;
  std::array<ZonePlacements, 3> placements_;  // by zone
  bool has_parities_ = false;
  std::array<Word, 2> odd_{};  // the sides' odd vertices
  Reservation memory_;
  std::vector<Block> blocks_;
  std::array<std::size_t, 2> words_{};
  double states_ = 0;
  absl::flat_hash_map<std::tuple<ZonePlacements::Code, Mix, int>, std::uint32_t> block_numbers_;
  absl::node_hash_map<std::tuple<int, Mix, int, Word>, View> views_;
  absl::node_hash_map<std::tuple<int, Mix, Colour>, Steps> steps_;
  absl::node_hash_map<std::pair<ViewPair, Word>, RowPairs> pairs_;
  absl::flat_hash_map<ViewPair, std::vector<Word>> masks_;
  std::vector<RowPairs::Pair> growing_;
  std::vector<std::uint32_t> rows_;  // by number in the zone; all zero between uses
};

}  // namespace geodesic
