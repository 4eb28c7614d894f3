#include "engine/model/errors.h"
#include "engine/runtime/thread.h"
#include "puzzles/api/load.h"
#include "puzzles/api/product.h"
#include "puzzles/families/tokens/config/config.h"
#include "puzzles/families/tokens/model/lattice.h"
#include "puzzles/families/tokens/puzzle.h"
#include "puzzles/generate/ends.h"
#include "puzzles/input/config/toml.h"

namespace geodesic {
namespace {

Tokens with_ends(Tokens tokens, const Layout& layout, StateView start, StateView goal) {
  for (Vertex vertex = 0; vertex < tokens.start.size(); ++vertex) {
    tokens.start[vertex] = layout.get(start, vertex);
    if (tokens.has_one_goal()) tokens.goal[vertex] = layout.get(goal, vertex);
  }
  return tokens;
}

// The puzzle, and a config of it that may lack the graph.
std::pair<LoadedPuzzle, Document> read_board(const Source& source,
                                             const std::vector<std::string>& overrides) {
  if (!source.graph) {
    const Value config = load_config(source.config, overrides, source.scramble.get());
    return {read_puzzle(config, std::filesystem::path(source.config).parent_path()),
            document_of(config)};
  }
  LoadedPuzzle loaded = load_core_pair(*source.graph, source.config, overrides);
  const bool is_plain = loaded.tokens->is_plain();
  Document config =
      is_plain ? config_without_graph(*loaded.tokens) : Document{{"puzzle", "tokens"}};
  if (!is_plain) config.update(document_of(parse_toml("", source.config, overrides)));
  return {std::move(loaded), std::move(config)};
}

}  // namespace

std::optional<Product> pick_ends(const GenerateOptions& options, Runtime& runtime) {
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
  const Problem problem = puzzle.problem_with_every_goal();
  const Layout& layout = problem.domain->layout();
  const Lattice* lattice = loaded.tokens ? loaded.tokens->lattice.get() : nullptr;
  if (lattice != nullptr && lattice->extent() != Lattice::Extent::board) {
    throw InputError(source.config +
                     ": generate needs a board with bounds; give the lattice a 'size'");
  }
  const bool keeps_goal = !problem.goal && problem.list_goals;
  const auto set_ends = [&](StateView start, StateView goal) {
    product.config.erase("scramble");
    product.config["start"] = puzzle.describe(start);
    if (!keeps_goal) product.config["goal"] = puzzle.describe(goal);
    if (loaded.tokens && loaded.tokens->is_plain())
      product.tokens = with_ends(*loaded.tokens, layout, start, goal);
  };
  const Pose pose = [&](StateView start, StateView goal) {
    if (loaded.tokens) return make_puzzle(with_ends(*loaded.tokens, layout, start, goal));
    set_ends(start, goal);
    return parse_puzzle(write_toml(product.config), source.config).puzzle;
  };
  const auto choose = [&](const Spec& spec) {
    return keeps_goal ? choose_start(problem, spec, runtime)
                      : choose_ends(puzzle, pose, spec, runtime);
  };
  const std::optional<Ends> ends = options.spec.unique
                                       ? choose_unique_start(puzzle, options.spec, runtime)
                                       : with_one_length(options.spec, choose);
  if (!ends) return std::nullopt;
  set_ends(ends->start, ends->goal);
  product.grade = grade(*pose(ends->start, ends->goal));
  product.moves = ends->moves;
  product.hardest = ends->hardest;
  product.steps = ends->steps;
  return product;
}

}  // namespace geodesic
