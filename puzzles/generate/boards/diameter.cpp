#include "puzzles/generate/boards/diameter.h"

#include <algorithm>
#include <utility>

namespace geodesic::boards {
namespace {

// A hash table may be half empty, and exists one and a half times while it grows.
constexpr std::size_t kBytesPerCeiling = 4 * sizeof(std::pair<Placement, std::uint32_t>);
constexpr std::uint32_t kFirstWalkStates = 256;

// The independent sets that add so many tokens from `open`.
void list_sets(Rows rows, Mask chosen, Mask open, std::uint32_t tokens, std::vector<Mask>& sets,
               const Runtime& runtime) {
  runtime.poll();
  if (sets.size() > kMostSweptStates) throw TooManyStates();
  while (open != 0) {
    const Vertex vertex = lowest(open);
    open &= open - 1;
    if (tokens == 1) {
      sets.push_back(chosen | bit(vertex));
    } else if (const Mask rest = open & ~rows[vertex]; size_of(rest) >= tokens - 1) {
      list_sets(rows, chosen | bit(vertex), rest, tokens - 1, sets, runtime);
    }
  }
}

}  // namespace

void list_independent_sets(Rows rows, std::uint32_t size, std::vector<Mask>& sets,
                           const Runtime& runtime) {
  list_sets(rows, 0, first_vertices(rows.size()), size, sets, runtime);
}

DiameterFinder::DiameterFinder(const Spec& spec, Runtime& runtime)
    : spec_(spec),
      runtime_(runtime),
      most_moves_(most_moves(spec)),
      evaluator_(spec, kMostSweptStates, runtime.memory()),
      memory_(runtime.memory()),
      orders_{1} {
  // Equal shares of the colours have the most orders. Any count past the limit is as good as
  // another.
  for (std::uint32_t token = 0; token < kMostVertices; ++token) {
    const std::uint64_t orders = orders_.back() * (token + 1) / (token / spec.colours + 1);
    orders_.push_back(std::min<std::uint64_t>(orders, kMostSweptStates + 1));
  }
}

const SmallPuzzle* DiameterFinder::beat(Rows rows, std::uint32_t moves) {
  if (!keeps_degree(rows, spec_) || (spec_.connected && !is_connected(rows))) return nullptr;
  rows_ = rows;
  best_.moves = moves;
  const std::uint32_t most =
      std::min<std::uint32_t>(spec_.tokens.value_or(rows.size()), rows.size());
  for (std::uint32_t tokens = spec_.tokens.value_or(spec_.colours); tokens <= most; ++tokens) {
    sets_.clear();
    list_independent_sets(rows, tokens, sets_, runtime_);
    if (sets_.empty()) break;
    const std::uint64_t states = sets_.size() * orders_[tokens];
    if (states > kMostSweptStates) throw TooManyStates();
    if (states <= std::uint64_t{best_.moves} + 1) continue;
    ceilings_.clear();
    for (const Mask set : sets_) {
      if (spec_.colours == 1) {
        try_start({{set}});
      } else {
        try_colourings({}, set, 0);
      }
    }
  }
  if (best_.moves == moves || (spec_.planar && !is_planar(rows))) return nullptr;
  best_.graph = SmallGraph::of(rows);
  return &best_;
}

// Renaming colours changes no distance, so each new one takes the next number.
void DiameterFinder::try_colourings(Placement start, Mask uncoloured, Colour used) {
  if (used + size_of(uncoloured) < spec_.colours) return;
  if (uncoloured == 0) return try_start(start);
  for (Colour colour = 1; colour <= std::min(used + 1, spec_.colours); ++colour) {
    start.put(lowest(uncoloured), colour);
    try_colourings(start, uncoloured & (uncoloured - 1), std::max(used, colour));
  }
}

void DiameterFinder::try_start(const Placement& start) {
  if (best_.moves == most_moves_) return;
  const auto known = ceilings_.find(start);
  if (known != ceilings_.end() && known->second <= best_.moves) return;
  runtime_.poll();

  // A small walk keeps its table in the cache.
  Evaluator::Reach reach = evaluator_.walk(rows_, start, {most_moves_, kFirstWalkStates});
  if (reach.overflowed) reach = evaluator_.walk(rows_, start, {most_moves_, kMostSweptStates});
  if (reach.moves > best_.moves) {
    best_.start = start;
    best_.goal = evaluator_.placement(reach.end);
    best_.moves = reach.moves;
  }

  const std::size_t bytes = (ceilings_.size() + reach.states) * kBytesPerCeiling;
  if (bytes > memory_.bytes()) memory_.resize(bytes);
  for (std::uint32_t state = 1; state < reach.states; ++state) {
    const std::uint32_t ceiling =
        std::min(reach.states - 1, reach.moves + evaluator_.distance(state));
    const Placement placement = evaluator_.placement(state);
    const auto entry =
        ceilings_
            .try_emplace(spec_.colours == 1 ? placement : with_colours_in_order(placement), ceiling)
            .first;
    entry->second = std::min(entry->second, ceiling);
  }
}

}  // namespace geodesic::boards
