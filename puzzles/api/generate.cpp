#include "puzzles/api/generate.h"

#include <absl/strings/str_cat.h>

#include <map>

#include "engine/model/errors.h"
#include "engine/model/outcome.h"
#include "puzzles/api/product.h"
#include "puzzles/families/tokens/config/config.h"
#include "puzzles/families/tokens/puzzle.h"
#include "puzzles/generate/boards/anneal.h"
#include "puzzles/generate/boards/grid_drawing.h"
#include "puzzles/generate/boards/sweep.h"
#include "puzzles/generate/hardest_board.h"
#include "puzzles/generate/random_instance.h"
#include "puzzles/generate/spec/spec.h"
#include "puzzles/input/text/text.h"
#include "puzzles/scene/scene.h"

namespace geodesic {
namespace {

struct Products {
  std::vector<Product> products;
  std::string shortfall = {};
};

Product product_of(const Tokens& tokens, const Integer& moves) {
  return {.config = config_without_graph(tokens), .tokens = tokens, .moves = moves};
}

void record_positions(Product& product, const auto& by_vertex) {
  Vertex vertex = 0;
  for (const auto [x, y] : by_vertex)
    product.config["positions"][product.tokens->graph->names()[vertex++]] = {x, y};
}

Product product_of(const Generated& generated, const Spec& spec) {
  Product product = product_of(generated.tokens, generated.moves);
  product.steps = generated.steps;
  product.grade = grade(*make_puzzle(generated.tokens));
  if (spec.unique && product.grade && !product.grade->is_unique)
    throw std::logic_error("a generated puzzle has several solutions");
  if (spec.planar) record_positions(product, boards::draw_on_grid(*generated.tokens.graph));
  return product;
}

std::string no_puzzle(const Spec& spec) {
  std::string puzzle = spec.unique ? "no unique puzzle" : "no puzzle";
  if (!spec.moves) return puzzle;
  return absl::StrCat(puzzle, " of ",
                      spec.fewest_moves ? digits_of(*spec.fewest_moves) + " to " : "exactly ",
                      counted(digits_of(*spec.moves), "move"));
}

Products nothing_for(const Spec& spec) { return {{}, "found " + no_puzzle(spec)}; }

Products make_board(const Spec& spec, Runtime& runtime) {
  const std::optional<Generated> board = hardest_board(spec, runtime);
  return board ? Products{{product_of(*board, spec)}} : nothing_for(spec);
}

// Says so if one length has over twice its share.
void note_crowding(const std::vector<Generated>& pack, Runtime& runtime) {
  std::map<Integer, std::size_t> counts;
  for (const Generated& board : pack) ++counts[board.moves];
  const auto& [moves, most] =
      *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  const Integer lengths = pack.back().moves - pack.front().moves + 1;
  if (most < 3 || (most * lengths <= 2 * pack.size() && 2 * most <= pack.size())) return;
  runtime.notice(absl::StrCat(most, " of the ", pack.size(), " puzzles have ",
                              counted(digits_of(moves), "move"),
                              ": it found too few of other lengths"));
}

Products make_pack(const Spec& spec, std::size_t count, Runtime& runtime) {
  const std::vector<Generated> pack = anneal_pack(spec, count, runtime);
  if (pack.empty()) return nothing_for(spec);
  note_crowding(pack, runtime);
  Products made{std::vector<Product>(pack.size())};
  Runtime unlimited({.threads = runtime.threads()});  // the search may have ended at a limit
  unlimited.parallel_for(
      pack.size(), [&](std::size_t at, int) { made.products[at] = product_of(pack[at], spec); });
  std::ranges::stable_sort(made.products, {}, [](const Product& product) {
    return std::pair(!product.grade, product.grade.value_or(Grade()).rank());
  });
  if (made.products.size() < count) {
    made.shortfall = absl::StrCat("found only ", made.products.size(), " of ", count, " puzzles");
  }
  return made;
}

Products pick_from_graphs(const std::string& graphs, Spec spec, Runtime& runtime) {
  if (spec.fewest_moves) spec.moves = std::exchange(spec.fewest_moves, std::nullopt);
  const GraphSweep sweep = sweep_graphs(graphs, spec, runtime);
  const std::string swept = counted(std::to_string(sweep.graphs), "graph");
  if (!sweep.hardest && sweep.complete) {
    throw InputError(absl::StrCat(sweep.source, ": there is ", no_puzzle(spec), " on its ", swept));
  }
  if (!sweep.hardest) return nothing_for(spec);
  runtime.notice(absl::StrCat("swept ", sweep.complete ? "all " : "the first ", swept,
                              "; this one is on line ", sweep.line));
  Product product = product_of(*sweep.hardest, spec);
  product.hardest = sweep.complete && !spec.moves;
  if (sweep.complete) product.steps.reset();
  return {{product}};
}

Products make_random(const GenerateOptions& asked, Runtime& runtime) {
  const Spec& spec = asked.spec;
  check_possible(spec);
  Rng rng(spec.seed);
  std::optional<Tokens> tokens = scatter_tokens(
      std::make_shared<const Graph>(random_graph({*asked.random, asked.edges}, spec, rng, runtime)),
      spec, rng, runtime);
  if (!tokens)
    return {{}, absl::StrCat("found no room for ", spec.tokens.value_or(spec.colours), " tokens")};

  const auto most = saturated<std::uint64_t>(spec.moves.value_or(UINT64_MAX));
  const std::uint64_t moves = asked.scramble ? scramble(*tokens, *asked.scramble, rng, runtime)
                                             : walk_outwards(*tokens, most, rng, runtime);
  if (moves == 0) return {{}, "the tokens were too crowded to move"};
  if (spec.moves && spec.fewest_moves.value_or(*spec.moves) > moves)
    return {{},
            absl::StrCat("the tokens could go only ", counted(std::to_string(moves), "move"),
                         " from their start")};
  Product product = product_of(*tokens, moves);
  product.optimal = !asked.scramble;
  if (const Graph& graph = *tokens->graph; spec.planar && graph.vertices() <= Scene::kMostPlaces)
    record_positions(product, planar_positions({*asked.random}, graph));
  return {{product}};
}

Products make_products(const GenerateOptions& asked, Runtime& runtime) {
  if (!asked.files.empty()) {
    const std::optional<Product> product = pick_ends(asked, runtime);
    return product ? Products{{*product}} : nothing_for(asked.spec);
  }
  if (asked.graphs) return pick_from_graphs(*asked.graphs, asked.spec, runtime);
  if (asked.random) return make_random(asked, runtime);
  return asked.pack ? make_pack(asked.spec, *asked.pack, runtime) : make_board(asked.spec, runtime);
}

using namespace std::chrono_literals;

// What it takes to build and write the results, on a slow machine. A stack has quadratically many
// edges, and each puzzle of a pack is graded, drawn and synced.
std::chrono::duration<double> time_to_finish(const GenerateOptions& asked) {
  const double vertices = asked.random ? 0 : asked.spec.vertices;
  return vertices * vertices * 15ns + asked.pack.value_or(0) * 1ms +
         (asked.spec.planar ? asked.pack.value_or(1) * vertices * vertices * vertices * 6us : 0us);
}

// The generators count moves by code of their own, so the engine checks them where that is quick.
void confirm(const Product& product, RuntimeSettings settings, const Runtime& generating) {
  constexpr std::chrono::duration<double> kLongest = 1s;
  constexpr std::chrono::duration<double> kPastTheLimit = 250ms;
  const std::chrono::duration<double> spent(generating.seconds());
  const auto left = settings.time_limit.value_or(spent + kLongest) - spent;
  settings.time_limit = std::min(kLongest, left + kPastTheLimit);
  settings.on_notice = nullptr;
  Runtime runtime(settings);
  const Outcome outcome = make_puzzle(*product.tokens)->solve({.path = false}, runtime).outcome;
  if (outcome.status == Status::unsolvable ||
      (outcome.optimal && outcome.length != product.moves)) {
    throw std::logic_error("a generated puzzle is not of the stated length");
  }
}

}  // namespace

Generation generate(const GenerateOptions& options, RuntimeSettings settings) {
  check_destination(options);
  auto& time = settings.time_limit;
  if (!time && !options.spec.steps && !options.graphs && !options.random) time = 60s;
  if (time) *time -= std::min(*time / 2, time_to_finish(options));
  if (!options.files.empty())
    settings.on_notice = nullptr;  // each of many searches would name its method
  Runtime runtime(settings);
  Products made{{}, "found no puzzle"};
  Generation result;
  result.limit = limit_met_by([&] { made = make_products(options, runtime); });
  if (!result.limit) result.limit = runtime.stop_reason();
  result.shortfall = made.shortfall;

  // A search ends at its limit, and what it found is worth the wait. A random instance is not.
  const auto poll = [&] {
    if (options.random) runtime.poll();
  };
  const std::optional<Limit> cut = limit_met_by([&] {
    for (const Product& product : made.products) {
      if (options.files.empty() && !options.random) confirm(product, settings, runtime);
      result.configs.push_back(deliver(product, result.configs.size(), options, poll));
    }
  });
  if (cut) std::tie(result.limit, result.shortfall) = std::pair(cut, "could not write the puzzle");
  result.threads = runtime.threads();
  result.seconds = runtime.seconds();
  return result;
}

}  // namespace geodesic
