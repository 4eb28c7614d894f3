#include "cli/generate/modes.h"

#include <absl/strings/str_cat.h>

#include <limits>

#include "cli/commands/source.h"
#include "cli/quantity.h"
#include "engine/core/digits.h"
#include "engine/core/input_error.h"
#include "puzzles/config/toml.h"
#include "puzzles/generate/boards/anneal.h"
#include "puzzles/generate/boards/sweep.h"
#include "puzzles/generate/ends.h"
#include "puzzles/generate/far_start.h"
#include "puzzles/generate/hardest_board.h"
#include "puzzles/generate/possible.h"
#include "puzzles/generate/random_graph.h"
#include "puzzles/generate/scatter.h"
#include "puzzles/load.h"
#include "puzzles/tokens/puzzle.h"
#include "puzzles/tokens/variants/lattice.h"
#include "puzzles/tokens/variants/puzzle.h"
#include "puzzles/tokens/write.h"

namespace geodesic::cli {
namespace {

Product product_of(const Tokens& tokens, const Integer& moves) {
  return {.config = config_without_graph(tokens), .tokens = tokens, .moves = moves};
}

Product product_of(const Generated& generated) {
  Product product = product_of(generated.tokens, generated.moves);
  product.steps = generated.steps;
  return product;
}

std::string no_puzzle(const Brief& brief) {
  return "no puzzle" +
         (brief.moves ? " of exactly " + counted(digits_of(*brief.moves), "move") : "");
}

Harvest nothing_for(const Brief& brief) { return {{}, "found " + no_puzzle(brief)}; }

Harvest make_board(const Brief& brief, Runtime& runtime) {
  const std::optional<Generated> board = hardest_board(brief, runtime);
  return board ? Harvest{{product_of(*board)}} : nothing_for(brief);
}

Harvest make_pack(const Brief& brief, std::size_t count, Runtime& runtime) {
  Harvest harvest;
  for (const Generated& board : anneal_pack(brief, count, runtime))
    harvest.products.push_back(product_of(board));
  if (harvest.products.empty()) return nothing_for(brief);
  if (harvest.products.size() < count) {
    harvest.shortfall =
        absl::StrCat("found only ", harvest.products.size(), " of ", count, " puzzles");
  }
  return harvest;
}

Harvest pick_from_graphs(const std::string& graphs, const Brief& brief, Runtime& runtime) {
  const GraphSweep sweep = sweep_graphs(graphs, brief, runtime);
  const std::string swept = counted(std::to_string(sweep.graphs), "graph");
  if (!sweep.hardest && sweep.complete) {
    throw InputError(
        absl::StrCat(sweep.source, ": there is ", no_puzzle(brief), " on its ", swept));
  }
  if (!sweep.hardest) return nothing_for(brief);
  runtime.notice(absl::StrCat("swept ", sweep.complete ? "all " : "the first ", swept,
                              "; this one is on line ", sweep.line));
  Product product = product_of(*sweep.hardest);
  product.hardest = sweep.complete && !brief.moves;
  if (sweep.complete) product.steps.reset();
  return {{product}};
}

Harvest make_random(const GenerateOptions& asked, Runtime& runtime) {
  const Brief& brief = asked.brief;
  check_possible(brief);
  Dice dice(brief.seed);
  std::optional<Tokens> tokens =
      scatter_tokens(std::make_shared<const Graph>(
                         random_graph({*asked.random, asked.edges}, brief, dice, runtime)),
                     brief, dice);
  if (!tokens)
    return {{},
            absl::StrCat("found no room for ", brief.tokens.value_or(brief.colours), " tokens")};

  std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  if (brief.moves && *brief.moves < most) most = brief.moves->convert_to<std::uint64_t>();
  const std::uint64_t moves = asked.scramble ? scramble(*tokens, *asked.scramble, dice, runtime)
                                             : walk_outwards(*tokens, most, dice, runtime);
  if (moves == 0) return {{}, "the tokens were too crowded to move"};
  if (brief.moves > moves)
    return {{},
            absl::StrCat("the tokens could go only ", counted(std::to_string(moves), "move"),
                         " from their start")};
  Product product = product_of(*tokens, moves);
  product.optimal = !asked.scramble;
  return {{product}};
}

Variant with_ends(Variant variant, const Layout& layout, StateView start, StateView goal) {
  for (Vertex vertex = 0; vertex < variant.start.size(); ++vertex) {
    variant.start[vertex] = layout.get(start, vertex);
    variant.goal.colours[vertex] = layout.get(goal, vertex);
  }
  return variant;
}

Harvest pick_ends(const Options& options, Runtime& runtime) {
  const std::vector<Source> sources = sources_in(options.files);
  if (sources.size() > 1)
    throw InputError("generate takes one config, or one GRAPH.col TOKENS.dat");
  const Source& source = sources.front();
  Product product;
  LoadedPuzzle loaded;
  if (source.graph) {
    loaded = load_core_pair(*source.graph, source.config, options.overrides);
    product.config =
        loaded.tokens ? config_without_graph(*loaded.tokens) : Document{{"puzzle", "tokens"}};
    if (loaded.variant)
      product.config.update(document_of(parse_toml("", source.config, options.overrides)));
    product.graph_file = *source.graph;
  } else {
    const Value config = load_config(source.config, options.overrides);
    const std::filesystem::path folder = std::filesystem::path(source.config).parent_path();
    loaded = read_puzzle(config, folder);
    product.config = document_of(config);
    if (const Value* graph = config.find("graph")) product.graph_file = folder / graph->name();
  }

  const Puzzle& puzzle = *loaded.puzzle;
  const Problem problem = puzzle.problem();
  const Layout& layout = problem.domain->layout();
  const Lattice* lattice = loaded.variant ? loaded.variant->lattice.get() : nullptr;
  if (lattice != nullptr && lattice->extent() != Lattice::Extent::board) {
    throw InputError(source.config +
                     ": generate needs a board with bounds; give the lattice a 'size'");
  }
  const bool keeps_goal = !problem.goal && problem.list_goals;
  const auto set_ends = [&](StateView start, StateView goal) {
    product.config["start"] = puzzle.describe(start);
    if (!keeps_goal) product.config["goal"] = puzzle.describe(goal);
    product.tokens = loaded.tokens;
    if (!product.tokens) return;
    product.tokens->start = layout.unpack(start);
    product.tokens->goal = layout.unpack(goal);
  };
  const Pose pose = [&](StateView start, StateView goal) {
    if (loaded.variant) return make_puzzle(with_ends(*loaded.variant, layout, start, goal));
    set_ends(start, goal);
    return product.tokens ? make_puzzle(*product.tokens)
                          : parse_puzzle(write_toml(product.config), source.config).puzzle;
  };
  const std::optional<Ends> ends = keeps_goal
                                       ? choose_start(problem, options.generate.brief, runtime)
                                       : choose_ends(puzzle, pose, options.generate.brief, runtime);
  if (!ends) return nothing_for(options.generate.brief);
  set_ends(ends->start, ends->goal);
  product.moves = ends->moves;
  product.hardest = ends->hardest;
  product.steps = ends->steps;
  return {{product}};
}

}  // namespace

Harvest generate(const Options& options, Runtime& runtime) {
  const GenerateOptions& asked = options.generate;
  if (!options.files.empty()) return pick_ends(options, runtime);
  if (asked.graphs) return pick_from_graphs(*asked.graphs, asked.brief, runtime);
  if (asked.random) return make_random(asked, runtime);
  return asked.pack ? make_pack(asked.brief, *asked.pack, runtime)
                    : make_board(asked.brief, runtime);
}

}  // namespace geodesic::cli
