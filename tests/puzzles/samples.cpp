#include "tests/puzzles/samples.h"

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

#include "puzzles/families/hanoi/puzzle.h"
#include "puzzles/families/tiles/puzzle.h"
#include "puzzles/families/tokens/puzzle.h"

namespace geodesic {
namespace {

constexpr std::size_t kMostPositions = 400;

class SampleRandom : public std::mt19937 {
 public:
  using std::mt19937::mt19937;
  std::uint32_t between(std::uint32_t least, std::uint32_t most) {
    return least + (*this)() % (most - least + 1);
  }
  bool one_in(std::uint32_t count) { return between(1, count) == 1; }
};

bool is_wide(unsigned seed) { return seed % 4 == 3; }

// Keeps the sample's goal if a plain search settles it, and otherwise picks one near the start.
Position settled_goal(const Sample& sample, SampleRandom& rng) {
  const Census census = plain_search(sample);
  if (census.complete || census.length) return sample.goal;
  return std::next(census.depths.begin(), rng.between(0, census.depths.size() - 1))->first;
}

template <class Instance>
Sample sample_of(Instance instance, std::vector<std::string> places,
                 std::vector<Step> (*rules)(const Instance&, const Position&), SampleRandom& rng) {
  Sample sample{nullptr, instance.start, instance.goal, std::move(places),
                [instance, rules](const Position& position) { return rules(instance, position); }};
  instance.goal = sample.goal = settled_goal(sample, rng);
  sample.puzzle = make_puzzle(std::move(instance));
  return sample;
}

std::vector<Step> hanoi_steps(const PlainHanoi& hanoi, const Position& position) {
  std::vector<Step> steps;
  for (const auto& [from, to] : hanoi.arcs) {
    std::size_t disk = 0;
    while (disk < position.size() && position[disk] != from && position[disk] != to) ++disk;
    if (disk == position.size() || position[disk] == to) continue;
    steps.push_back({{hanoi.pegs[from], hanoi.pegs[to], std::to_string(disk + 1)}, position});
    steps.back().after[disk] = to;
  }
  return steps;
}

bool has_room(const Graph& graph, const Position& position, Vertex vertex) {
  for (const Vertex neighbour : graph.neighbours(vertex)) {
    if (position[neighbour] != 0) return false;
  }
  return position[vertex] == 0;
}

std::vector<Step> token_steps(const Tokens& tokens, const Position& position) {
  const Graph& graph = *tokens.graph;
  std::vector<Step> steps;
  for (Vertex from = 0; from < position.size(); ++from) {
    if (position[from] == 0) continue;
    Position lifted = position;
    const Colour colour = std::exchange(lifted[from], 0);
    for (Vertex to = 0; to < position.size(); ++to) {
      if (to == from || !has_room(graph, lifted, to)) continue;
      if (tokens.rule == Tokens::Movement::slide && !graph.joined(from, to)) continue;
      steps.push_back(
          {{graph.names()[from], graph.names()[to], tokens.colours[colour - 1]}, lifted});
      steps.back().after[to] = colour;
    }
  }
  return steps;
}

// Places the colours in turn on random vertices among `allowed`, until one finds no room.
Position scatter(const Graph& graph, std::vector<Vertex> allowed,
                 const std::vector<Colour>& colours, SampleRandom& rng) {
  std::shuffle(allowed.begin(), allowed.end(), rng);
  Position position(graph.vertices());
  std::size_t placed = 0;
  for (const Vertex vertex : allowed) {
    if (placed == colours.size()) break;
    if (has_room(graph, position, vertex)) position[vertex] = colours[placed++];
  }
  return position;
}

std::vector<Step> tile_steps(const Tiles& tiles, const Position& position) {
  const int columns = tiles.columns;
  const int blank = std::find(position.begin(), position.end(), 0) - position.begin();
  std::vector<Step> steps;
  for (int cell = 0; cell < std::ssize(position); ++cell) {
    const int rows_apart = std::abs(cell / columns - blank / columns);
    if (rows_apart + std::abs(cell % columns - blank % columns) != 1) continue;
    steps.push_back(
        {{tiles.name_of(cell), tiles.name_of(blank), std::to_string(position[cell])}, position});
    std::swap(steps.back().after[cell], steps.back().after[blank]);
  }
  return steps;
}

}  // namespace

PlainHanoi::operator Hanoi() const {
  const auto stacks_of = [&](const Position& position) {
    Hanoi::Stacks stacks(pegs.size());
    for (std::uint32_t size = position.size(); size-- > 0;)
      stacks[position[size]].push_back({size, 0, 0});
    return stacks;
  };
  return {.pegs = pegs,
          .arcs = arcs,
          .limits = std::vector<Hanoi::Limits>(pegs.size()),
          .sizes = static_cast<std::uint32_t>(start.size()),
          .start = stacks_of(start),
          .goals = {stacks_of(goal)}};
}

Sample random_hanoi(unsigned seed) {
  SampleRandom rng(seed);
  PlainHanoi hanoi;
  const Peg pegs = rng.one_in(4) ? rng.between(5, Hanoi::kMostPegs) : rng.between(3, 4);
  for (Peg peg = 0; peg < pegs; ++peg) hanoi.pegs.push_back("p" + std::to_string(peg));

  const bool every_arc = rng.one_in(3);
  const bool two_way = rng.one_in(3);
  for (Peg from = 0; from < pegs; ++from) {
    for (Peg to = 0; to < pegs; ++to) {
      if (from == to || (!every_arc && rng.between(1, pegs + two_way * pegs) > 2)) continue;
      hanoi.arcs.insert({from, to});
      if (two_way) hanoi.arcs.insert({to, from});
    }
  }

  std::uint32_t disks = rng.between(1, pegs == 3 ? 5 : 4);
  if (rng.one_in(8)) disks = pegs <= 4 ? 32 : 16;  // these fill a word
  if (is_wide(seed)) disks = rng.between(33, 70);
  // With the small disks on one peg, large ones are free to move.
  const std::uint32_t stacked = rng.one_in(2) ? disks - std::min(disks, 3U) : 0;
  for (std::uint32_t disk = 0; disk < disks; ++disk) {
    hanoi.start.push_back(disk < stacked ? pegs - 1 : rng.between(0, pegs - 1));
    hanoi.goal.push_back(rng.between(0, pegs - 1));
  }
  return sample_of(hanoi, hanoi.pegs, hanoi_steps, rng);
}

Sample random_tokens(unsigned seed) {
  SampleRandom rng(seed);
  Tokens tokens;
  tokens.rule = rng.one_in(2) ? Tokens::Movement::slide : Tokens::Movement::jump;
  const Colour colours = rng.one_in(2) ? 1 : rng.between(2, 4);
  if (colours > 1 || rng.one_in(4)) {
    tokens.colours = {"red", "green", "blue", "yellow"};
    tokens.colours.resize(colours);
  }

  // The board is spread among padding vertices, which a token can enter only if it is alone.
  const Vertex board = rng.between(3, 10);
  Vertex vertices = board;
  if (rng.one_in(8)) vertices = colours == 1 ? 64 : 32;
  if (is_wide(seed)) vertices = rng.between(65, 70);
  Names names;
  for (Vertex vertex = 0; vertex < vertices; ++vertex) names.add("v" + std::to_string(vertex));
  std::vector<Vertex> order(vertices);
  std::iota(order.rbegin(), order.rend(), 0);
  std::shuffle(order.begin() + 1, order.end(), rng);
  std::vector<Edge> edges;
  const std::uint32_t sparseness = rng.between(2, 4);
  for (Vertex a = 0; a < board; ++a) {
    for (Vertex b = a + 1; b < vertices; ++b) {
      if (b >= board || rng.one_in(sparseness)) edges.emplace_back(order[a], order[b]);
    }
  }
  tokens.graph = std::make_shared<Graph>(names, edges);
  order.resize(board);

  std::vector<Colour> set(rng.between(1, 5));
  for (Colour& colour : set) colour = rng.between(1, colours);
  for (;; set.pop_back()) {
    tokens.start = scatter(*tokens.graph, order, set, rng);
    tokens.goal = scatter(*tokens.graph, order, set, rng);
    const auto vacant = std::ssize(tokens.start) - std::ssize(set);
    if (std::ranges::count(tokens.start, 0) == vacant &&
        std::ranges::count(tokens.goal, 0) == vacant) {
      return sample_of(tokens, names.all(), token_steps, rng);
    }
  }
}

Sample symmetric_hanoi(unsigned seed) {
  SampleRandom rng(seed);
  PlainHanoi hanoi;
  const Peg pegs = rng.one_in(8) ? Hanoi::kMostPegs : rng.between(3, 6);
  for (Peg peg = 0; peg < pegs; ++peg) hanoi.pegs.push_back("p" + std::to_string(peg));

  // The arcs are closed under a rotation of the spare pegs.
  const Peg used = pegs == 3 ? 1 : 2;
  const auto turn = [&](Peg peg) { return peg < used ? peg : peg + 1 == pegs ? used : peg + 1; };
  const bool two_way = rng.one_in(2);
  for (std::uint32_t count = rng.between(4, 14); count > 0; --count) {
    Peg from = rng.between(0, pegs - 1);
    Peg to = (from + rng.between(1, pegs - 1)) % pegs;
    for (Peg step = used; step < pegs; ++step, from = turn(from), to = turn(to)) {
      hanoi.arcs.insert({from, to});
      if (two_way) hanoi.arcs.insert({to, from});
    }
  }
  const std::uint32_t disks = is_wide(seed) ? rng.between(33, 70) : rng.between(2, 4);
  for (std::uint32_t disk = 0; disk < disks; ++disk) {
    hanoi.start.push_back(rng.between(0, used - 1));
    hanoi.goal.push_back(rng.between(0, seed % 2 == 0 ? used - 1 : pegs - 1));
  }
  return sample_of(hanoi, hanoi.pegs, hanoi_steps, rng);
}

Sample symmetric_tokens(unsigned seed) {
  SampleRandom rng(seed);
  Tokens tokens;
  tokens.rule = rng.one_in(3) ? Tokens::Movement::jump : Tokens::Movement::slide;
  if (rng.one_in(2)) tokens.colours = {"red", "blue"};

  // Alike arms of two vertices hang on a core. Tokens start on the core, or on every arm's tip.
  constexpr Vertex kCore = 4;
  const Vertex arms = rng.between(2, 4);
  const Vertex board = kCore + 2 * arms;
  const Vertex padding = seed % 8 >= 6 ? 62 : 0;
  Names names;
  for (Vertex vertex = 0; vertex < padding + board; ++vertex)
    names.add("v" + std::to_string(vertex));
  std::vector<Edge> edges = {{0, 1}, {2, 3}, {1, 3}};
  const Vertex second_root = rng.between(0, kCore - 1);
  const bool ring = rng.one_in(3);
  for (Vertex arm = 0; arm < arms; ++arm) {
    const Vertex base = kCore + 2 * arm;
    edges.insert(edges.end(), {{1, base}, {second_root, base}, {base, base + 1}});
    if (ring) edges.emplace_back(base + 1, kCore + 2 * ((arm + 1) % arms));
  }
  for (auto& [a, b] : edges) std::tie(a, b) = Edge(a + padding, b + padding);
  for (Vertex pad = 0; pad < padding; ++pad) {
    for (Vertex vertex = 0; vertex < board; ++vertex) edges.emplace_back(pad, padding + vertex);
    if (pad > 0) edges.emplace_back(pad - 1, pad);
  }
  tokens.graph = std::make_shared<Graph>(names, edges);

  tokens.start.resize(padding + board);
  tokens.start[padding] = 1;
  tokens.start[padding + 2] = tokens.colours.size();
  if (rng.one_in(3)) {
    for (Vertex arm = 0; arm < arms; ++arm) tokens.start[padding + kCore + 2 * arm + 1] = 1;
  }
  tokens.goal = tokens.start;
  std::swap(tokens.goal[padding + 2], tokens.goal[padding + 3]);
  std::swap(tokens.goal[padding], tokens.goal[padding + 3]);
  if (seed % 2 == 1) std::swap(tokens.goal[padding], tokens.goal[padding + kCore + 1]);
  return sample_of(tokens, names.all(), token_steps, rng);
}

Sample random_tiles(unsigned seed) {
  using TileShapes = std::vector<std::pair<std::uint32_t, std::uint32_t>>;
  const TileShapes shapes = is_wide(seed)
                                ? TileShapes{{1, 20}, {17, 1}, {3, 6}, {5, 5}, {9, 2}, {6, 7}}
                                : TileShapes{{1, 1}, {1, 3}, {4, 1}, {2, 2}, {2, 2},
                                             {2, 3}, {3, 2}, {3, 3}, {3, 4}, {4, 4}};
  SampleRandom rng(seed);
  Tiles tiles;
  std::tie(tiles.rows, tiles.columns) = shapes[rng.between(0, shapes.size() - 1)];
  std::vector<std::string> cells;
  for (Cell cell = 0; cell < tiles.cells(); ++cell) {
    cells.push_back(tiles.name_of(cell));
    tiles.start.push_back(cell);
  }
  std::shuffle(tiles.start.begin(), tiles.start.end(), rng);
  tiles.goal = tiles.start;
  if (rng.one_in(3)) {
    // Only the blank changes place in the order, so that a single line is solvable too.
    std::erase(tiles.goal, 0);
    tiles.goal.insert(tiles.goal.begin() + rng.between(0, tiles.goal.size()), 0);
  } else {
    std::shuffle(tiles.goal.begin(), tiles.goal.end(), rng);
  }
  return sample_of(tiles, cells, tile_steps, rng);
}

Census plain_search(const Sample& sample) {
  Census census;
  census.depths[sample.start] = 0;
  std::vector<Position> layer = {sample.start};
  while (!layer.empty()) {
    census.layers.push_back(layer.size());
    if (census.depths.size() > kMostPositions && sample.positions.empty()) break;
    std::vector<Position> next;
    for (const Position& position : layer) {
      for (const Step& step : sample.steps_from(position)) {
        if (census.depths.emplace(step.after, census.layers.size()).second)
          next.push_back(step.after);
      }
    }
    layer = std::move(next);
  }
  census.complete = layer.empty();
  for (const auto& [position, depth] : census.depths) {
    if (sample.is_goal(position)) census.length = std::min(depth, census.length.value_or(depth));
  }
  return census;
}

}  // namespace geodesic
