#include "cli/generate/modes.h"

#include <absl/strings/str_cat.h>

#include "cli/generate/pick_ends.h"
#include "cli/quantity.h"
#include "engine/core/digits.h"
#include "engine/core/input_error.h"
#include "puzzles/generate/boards/anneal.h"
#include "puzzles/generate/boards/sweep.h"
#include "puzzles/generate/hardest_board.h"
#include "puzzles/generate/possible.h"
#include "puzzles/generate/random_graph.h"
#include "puzzles/generate/saturated.h"
#include "puzzles/generate/scatter.h"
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
                     brief, dice, runtime);
  if (!tokens)
    return {{},
            absl::StrCat("found no room for ", brief.tokens.value_or(brief.colours), " tokens")};

  const auto most = saturated<std::uint64_t>(brief.moves.value_or(UINT64_MAX));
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

}  // namespace

Harvest generate(const Options& options, Runtime& runtime) {
  const GenerateOptions& asked = options.generate;
  if (!options.files.empty()) {
    const std::optional<Product> product = pick_ends(options, runtime);
    return product ? Harvest{{*product}} : nothing_for(asked.brief);
  }
  if (asked.graphs) return pick_from_graphs(*asked.graphs, asked.brief, runtime);
  if (asked.random) return make_random(asked, runtime);
  return asked.pack ? make_pack(asked.brief, *asked.pack, runtime)
                    : make_board(asked.brief, runtime);
}

}  // namespace geodesic::cli
