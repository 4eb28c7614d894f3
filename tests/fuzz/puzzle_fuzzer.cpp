#include "puzzles/api/answer.h"
#include "tests/fuzz/fuzz.h"

// Any bytes, as a config, a board of tiles and a definition of twsearch. After a form feed come
// scrambles.

namespace geodesic::fuzz {
namespace {

void try_puzzle(const Source& source) {
  const auto puzzle = unless_refused([&] {
    const Value config = load_config(source.config, {}, source.scramble.get());
    if (config.find("graph") != nullptr || config.find("lattice") != nullptr)
      throw InputError("the fuzzer of graphs has these");
    return SharedPuzzle(read_puzzle(config, {}));
  });
  if (!puzzle) return;
  const auto by = [&](Method method) {
    Answer answer = solve(*puzzle, {.request = {.method = method},
                                    .runtime = {.threads = 1,
                                                .time_limit = std::chrono::milliseconds(50),
                                                .max_depth = 6,
                                                .is_guest = true}});
    answer.for_each_move([](const Move&) {});  // past the referee
    return answer.outcome;
  };
  const Outcome plain = by(Method::bfs);
  const Outcome chosen = by(Method::automatic);
  require(plain.limit || chosen.limit ||
              (plain.status == chosen.status && plain.length == chosen.length),
          "the methods agree");
}

}  // namespace

void try_input(std::string_view input) {
  const std::size_t feed = std::min(input.find('\f'), input.size());
  std::vector<std::string> files{write_file(scratch_path("puzzle.tws"), input.substr(0, feed))};
  if (feed < input.size())
    files.push_back(write_file(scratch_path("puzzle.scr"), input.substr(feed + 1)));
  for (const Source& source :
       unless_refused([&] { return sources_in(files); }).value_or(std::vector<Source>()))
    try_puzzle(source);
  try_puzzle({write_file(scratch_path("puzzle.toml"), input), std::nullopt});
}

}  // namespace geodesic::fuzz
