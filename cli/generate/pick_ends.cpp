#include "cli/generate/pick_ends.h"

#include "cli/abandon.h"
#include "cli/commands/source.h"
#include "cli/generate/delivery.h"
#include "engine/core/input_error.h"
#include "puzzles/config/toml.h"
#include "puzzles/generate/ends.h"
#include "puzzles/generate/far_start.h"
#include "puzzles/load.h"
#include "puzzles/tokens/puzzle.h"
#include "puzzles/tokens/variants/lattice.h"
#include "puzzles/tokens/variants/puzzle.h"
#include "puzzles/tokens/write.h"

namespace geodesic::cli {
namespace {

Variant with_ends(Variant variant, const Layout& layout, StateView start, StateView goal) {
  for (Vertex vertex = 0; vertex < variant.start.size(); ++vertex) {
    variant.start[vertex] = layout.get(start, vertex);
    variant.goal.colours[vertex] = layout.get(goal, vertex);
  }
  return variant;
}

// The puzzle, and a config of it that may lack the graph.
std::pair<LoadedPuzzle, Document> read_board(const Source& source,
                                             const std::vector<std::string>& overrides) {
  if (!source.graph) {
    const Value config = load_config(source.config, overrides);
    return {read_puzzle(config, std::filesystem::path(source.config).parent_path()),
            document_of(config)};
  }
  LoadedPuzzle loaded = load_core_pair(*source.graph, source.config, overrides);
  Document config =
      loaded.tokens ? config_without_graph(*loaded.tokens) : Document{{"puzzle", "tokens"}};
  if (loaded.variant) config.update(document_of(parse_toml("", source.config, overrides)));
  return {std::move(loaded), std::move(config)};
}

}  // namespace

std::optional<Product> pick_ends(const Options& options, Runtime& runtime) {
  const std::vector<Source> sources = sources_in(options.files);
  if (sources.size() > 1)
    throw InputError("generate takes one config, or one GRAPH.col TOKENS.dat");
  const Source& source = sources.front();
  auto read = unless_stopped(
      [source, overrides = options.overrides] { return read_board(source, overrides); },
      [&] { runtime.poll(); });
  const LoadedPuzzle& loaded = read.first;
  Product product{.config = std::move(read.second), .tokens = {}, .graph_file = loaded.graph_file};
  if (product.graph_file) check_not_replaced(*product.graph_file, options);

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
  if (!ends) return std::nullopt;
  set_ends(ends->start, ends->goal);
  product.moves = ends->moves;
  product.hardest = ends->hardest;
  product.steps = ends->steps;
  return product;
}

}  // namespace geodesic::cli
