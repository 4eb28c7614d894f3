#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/guided/interleaved_tree.h"
#include "engine/patterns/pattern_tables.h"
#include "engine/store/pages.h"
#include "puzzles/families/tiles/groups.h"
#include "puzzles/families/tiles/heuristics.h"
#include "puzzles/families/tiles/regions.h"

namespace geodesic {
namespace {

std::string shape_of(const Tiles& tiles) {
  return absl::StrCat("tiles ", tiles.rows, "x", tiles.columns);
}

std::string identity_of(const Tiles& tiles, const std::vector<Cell>& homes) {
  return absl::StrCat(shape_of(tiles), " by regions, blank ", tiles.blank_at_goal(), ", homes ",
                      absl::StrJoin(homes, " "));
}

// A move changes a group's distance by one, up or down, and the second bit of the new one tells
// which. A search reads only these bits, which take an eighth of the cache.
class SecondBits {
 public:
  SecondBits(std::span<const std::uint8_t> table, Runtime& runtime)
      : pages_(budget_, table.size() / 64 + 1) {
    runtime.parallel_pieces(pages_.size(), [&](std::size_t word, std::size_t end) {
      for (; word < end; ++word) {
        Word bits = 0;
        for (std::size_t at = 64 * word; at < std::min(64 * word + 64, table.size()); ++at)
          bits |= (Word{table[at]} >> 1 & 1) << at % 64;
        pages_.data()[word] = bits;
      }
    });
  }

  const Word* bits() const { return pages_.data(); }

 private:
  MemoryBudget budget_{SIZE_MAX};  // it may outlive a search
  Pages pages_;
};

// The tables of some groups, with what their entries are numbered by.
struct GroupTables {
  GroupTables(const Tiles& tiles, std::size_t size, Runtime& runtime)
      : groups(choose_groups(tiles, size)), memory(runtime.memory()), slides(tiles), board(tiles) {
    TableCache own;
    TableCache& cache = runtime.table_cache() != nullptr ? *runtime.table_cache() : own;
    std::vector<Pattern> patterns;
    for (const std::vector<Cell>& homes : groups) {
      const auto make = [&] {
        auto made = std::make_shared<const Regions>(tiles, homes.size(), runtime);
        memory.resize(memory.bytes() + made->bytes());
        return made;
      };
      const auto graph = regions.emplace_back(
          cache.index<Regions>(absl::StrCat(shape_of(tiles), ", ", homes.size()), make));
      const Rank goal = graph->mover(0).rank(graph->place_of(homes, tiles.blank_at_goal()));
      patterns.push_back({identity_of(tiles, homes), graph->size(), Pattern::Entry::byte, [=] {
                            return Abstraction{graph, {goal}};
                          }});
    }
    tables.emplace(patterns, runtime);
    // Finding longer sequences pays only beside tables that take long too.
    const Rank entries = patterns.front().entries;
    const int longest = entries < 1'000'000 ? 8 : entries < 30'000'000 ? 10 : 12;
    automaton = cache.index<MoveAutomaton>(absl::StrCat(shape_of(tiles), " to ", longest), [&] {
      return std::make_shared<const MoveAutomaton>(redundant_slides(tiles, longest, runtime));
    });
    for (const Pattern& pattern : patterns) {
      const std::span table(tables->entries<std::uint8_t>(bits.size()), pattern.entries);
      bits.push_back(cache.index<SecondBits>(pattern.identity, [&] {
        memory.resize(memory.bytes() + table.size() / 8);
        return std::make_shared<const SecondBits>(table, runtime);
      }));
    }
  }

  TileGroups groups;
  Reservation memory;
  Slides slides;
  Tiles board;
  std::shared_ptr<const MoveAutomaton> automaton;
  std::vector<std::shared_ptr<const Regions>> regions;  // by group
  std::optional<PatternTables> tables;
  std::vector<std::shared_ptr<const SecondBits>> bits;
};

// The moves of IDA*, but for redundant sequences. It looks at the board as it is and in the mirror,
// and takes the larger sum of the groups' distances.
template <std::size_t kCells, std::size_t kGroups>
class PatternMoves {
 public:
  static constexpr std::size_t kViews = 2;

  struct Entry {
    std::uint32_t region;
    std::uint16_t order;
    std::int16_t moves;
  };
  struct Node {
    std::array<std::array<Entry, kGroups>, kViews> entries;
    std::span<const Slide> slides;
    std::array<std::uint8_t, kCells> board;
    std::array<std::int16_t, kViews> sums;
    Estimate estimate;
    MoveAutomaton::Place place;
  };
  // The group that a slide changes, in one view.
  struct Lookup {
    int change() const { return 1 - 2 * static_cast<int>((*word >> shift ^ bit_if_up) & 1); }

    const Word* word;
    std::uint32_t region;
    std::uint16_t order;
    std::uint8_t shift, bit_if_up;
  };
  struct Step {
    const Slide* slide;
    std::array<Lookup, kViews> lookups;
  };

  PatternMoves(const Tiles& tiles, std::shared_ptr<const TilesDomain> domain, std::size_t size,
               Runtime& runtime)
      : domain_(std::move(domain)), shared_(std::make_shared<GroupTables>(tiles, size, runtime)) {
    const std::vector<Cell> mirror = mirror_of(tiles);
    for (Cell cell = 0; cell < tiles.cells(); ++cell) images_[cell] = {cell, mirror[cell]};
    for (const auto& [from, to] :
         {std::pair(0U, 1U), {1, 0}, {0, tiles.columns}, {tiles.columns, 0}}) {
      const Heading heading = heading_of(tiles, from, to);
      headings_[static_cast<std::size_t>(heading)] = {heading,
                                                      heading_of(tiles, mirror[from], mirror[to])};
    }
    for (std::size_t group = 0; group < shared_->groups.size(); ++group) {
      for (std::size_t at = 0; at < shared_->groups[group].size(); ++at) {
        const Cell home = shared_->groups[group][at];
        members_[tiles.goal[home]][0] = members_[tiles.goal[mirror[home]]][1] = {
            shared_->regions[group]->mover(at), shared_->bits[group]->bits(),
            static_cast<std::uint8_t>(group), static_cast<std::uint8_t>(at)};
      }
    }
  }

  static std::size_t most_steps() { return kHeadings; }
  static bool is_goal(const Node& node) { return node.estimate == 0; }

  Node node(StateView state) const {
    const Layout& layout = domain_->layout();
    const Cell blank = domain_->blank_in(state);
    Node node{};
    node.slides = shared_->slides.into(blank, blank);
    for (Cell cell = 0; cell < layout.variables(); ++cell)
      node.board[cell] = layout.get(state, cell);
    for (std::size_t view = 0; view < kViews; ++view) {
      std::array<std::array<Cell, Regions::kMostTiles>, kGroups> cells{};
      for (Cell cell = 0; cell < layout.variables(); ++cell) {
        const Member& member = members_[node.board[cell]][view];
        if (cell != blank) cells[member.group][member.number] = images_[cell][view];
      }
      for (std::size_t group = 0; group < shared_->groups.size(); ++group) {
        const Regions& regions = *shared_->regions[group];
        const Regions::Place place = regions.place_of(
            {cells[group].data(), shared_->groups[group].size()}, images_[blank][view]);
        const std::int16_t moves =
            shared_->tables->entries<std::uint8_t>(group)[regions.mover(0).rank(place)];
        node.entries[view][group] = {place.region, place.order, moves};
        node.sums[view] += moves;
      }
    }
    node.estimate = std::max(node.sums[0], node.sums[1]);
    return node;
  }

  void recall(Node& node, const Branch& branch) const {
    Estimate back = std::min<Estimate>(branch.depth, automaton_.memory());
    for (Cell to = back > 0 ? domain_->blank_in(branch.ancestor(back)) : 0; back-- > 0;) {
      const Cell from = domain_->blank_in(back > 0 ? branch.ancestor(back) : branch.state);
      const Heading heading = heading_of(shared_->board, from, std::exchange(to, from));
      node.place = automaton_.after(node.place, static_cast<std::size_t>(heading));
    }
  }

  void write(const Node& node, std::span<Word> state) const {
    const Layout& layout = domain_->layout();
    for (Cell cell = 0; cell < layout.variables(); ++cell)
      layout.set(state, cell, node.board[cell]);
  }

  Step* list(const Node& node, Step* __restrict out) const {
    for (const Slide& slide : node.slides) {
      if (place_after(node, slide) == MoveAutomaton::kRedundant) continue;
      const auto& members = members_[node.board[slide.from]];
      const auto& headings = headings_[static_cast<std::size_t>(slide.heading)];
      out->slide = &slide;
#pragma GCC unroll 2
      for (std::size_t view = 0; view < kViews; ++view) {
        const Member& member = members[view];
        const Entry& entry = node.entries[view][member.group];
        const Regions::Place place =
            member.mover.after({entry.region, entry.order}, headings[view]);
        const Rank rank = member.mover.rank(place);
        Lookup& lookup = out->lookups[view];
        __builtin_prefetch(lookup.word = member.bits + rank / 64);
        lookup.region = place.region;
        lookup.order = place.order;
        lookup.shift = rank % 64;
        lookup.bit_if_up = (entry.moves + 1) >> 1;
      }
      ++out;
    }
    return out;
  }

  static Estimate estimate(const Node& node, const Step& step) {
    return std::max(node.sums[0] + step.lookups[0].change(),
                    node.sums[1] + step.lookups[1].change());
  }

  void make(const Node& node, const Step& step, Node& __restrict child) const {
    const Slide& slide = *step.slide;
    const Tile tile = node.board[slide.from];
    child = node;
    child.slides = slide.next;
    child.place = place_after(node, slide);
    child.board[slide.to] = tile;
    child.board[slide.from] = Tiles::kBlank;
    std::array<int, kViews> sums{};
#pragma GCC unroll 2
    for (std::size_t view = 0; view < kViews; ++view) {
      const Member& member = members_[tile][view];
      const Lookup& lookup = step.lookups[view];
      const int change = lookup.change();
      Entry& entry = child.entries[view][member.group];
      entry.region = lookup.region;
      entry.order = lookup.order;
      entry.moves = node.entries[view][member.group].moves + change;
      child.sums[view] = sums[view] = node.sums[view] + change;
      member.mover.prefetch_moves(lookup.region);
    }
    child.estimate = std::max(sums[0], sums[1]);
  }

 private:
  struct Member {
    Regions::Mover mover;
    const Word* bits;
    std::uint8_t group, number;
  };

  MoveAutomaton::Place place_after(const Node& node, const Slide& slide) const {
    return automaton_.after(node.place, static_cast<std::size_t>(slide.heading));
  }

  std::shared_ptr<const TilesDomain> domain_;
  std::shared_ptr<const GroupTables> shared_;
  MoveAutomaton automaton_ = *shared_->automaton;
  std::array<std::array<Member, kViews>, kCells> members_{};  // by tile
  std::array<std::array<Cell, kViews>, kCells> images_{};     // by cell
  std::array<std::array<Heading, kViews>, kHeadings> headings_{};
};

template <std::size_t kCells, std::size_t kGroups>
bool fill_in(HeuristicOffer& offer, const Tiles& tiles,
             const std::shared_ptr<const TilesDomain>& domain, std::size_t size) {
  if (tiles.cells() > kCells || offer.tables.size() > kGroups) return false;
  using Moves = PatternMoves<kCells, kGroups>;
  offer.build_tree = [=](Runtime& runtime) {
    return std::make_unique<InterleavedTree<Moves>>(Moves(tiles, domain, size, runtime));
  };
  offer.build = [build_tree = offer.build_tree](Runtime& runtime) {
    return std::make_shared<TreeHeuristic>(build_tree(runtime));
  };
  return true;
}

}  // namespace

HeuristicOffer offer_patterns(const Tiles& tiles, const std::shared_ptr<const TilesDomain>& domain,
                              std::size_t size) {
  constexpr std::uint64_t kEffortPerEntry = 40;
  HeuristicOffer offer{.name = "patterns", .build = nullptr};
  for (const std::vector<Cell>& homes : choose_groups(tiles, size)) {
    offer.tables.push_back(identity_of(tiles, homes));
    double entries = 1 + 7 * std::pow(1.0 * homes.size() / tiles.cells(), 2);  // rooms, about
    for (std::size_t tile = 0; tile < homes.size(); ++tile) entries *= tiles.cells() - tile;
    offer.bytes += static_cast<std::size_t>(entries);
  }
  offer.build_effort = kEffortPerEntry * offer.bytes;
  if (!fill_in<16, 3>(offer, tiles, domain, size) && !fill_in<25, 4>(offer, tiles, domain, size) &&
      !fill_in<25, 6>(offer, tiles, domain, size) && !fill_in<36, 12>(offer, tiles, domain, size))
    throw std::logic_error("too many groups of tiles");
  return offer;
}

std::vector<HeuristicOffer> offer_heuristics(const Tiles& tiles,
                                             const std::shared_ptr<const TilesDomain>& domain) {
  std::vector<HeuristicOffer> offers{offer_manhattan(tiles, domain)};
  const Cell cells = tiles.cells();
  if (tiles.is_line() || cells > 36) return offers;
  // Each is some twenty times the one before. A small board is not solved whole.
  const std::size_t size = cells <= 16 ? std::min<Cell>(6, cells / 2) : cells <= 25 ? 5 : 4;
  const auto add = [&](const char* name, std::size_t tiles_in_a_group) {
    HeuristicOffer& offer = offers.emplace_back(offer_patterns(tiles, domain, tiles_in_a_group));
    offer.name = name;
    // A rough fit of how the effort grows with the distance.
    offer.is_likely_needed = std::exp(manhattan_distance(tiles) / 2.3) > offer.build_effort;
  };
  if (cells >= 12 && cells <= 25) add("small-patterns", size - 1);
  add("patterns", size);
  if (cells >= 15) add("large-patterns", size + 1);
  return offers;
}

}  // namespace geodesic
