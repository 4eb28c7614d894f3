#include "puzzles/api/render.h"

#include "puzzles/render/page.h"
#include "puzzles/render/picture.h"

namespace geodesic {

std::vector<std::string> Renderer::add(const Puzzle& puzzle, const std::string& title,
                                       const SearchOptions& options) {
  last_title_ = title;
  RuntimeSettings settings = options.runtime;
  if (medium_ != Medium::page) {
    Runtime runtime(settings);
    parts_ = {medium_ == Medium::picture
                  ? draw_picture(puzzle.scene(runtime), puzzle.problem(), title, runtime)
                  : draw_state_graph(puzzle, title, runtime)};
    return {};
  }

  // A page is of use without its optimum, so a limit leaves one that says what it lacks.
  constexpr std::chrono::seconds kDefaultSearchTime{30};
  settings.time_limit = std::nullopt;
  std::optional<Runtime> runtime(settings);
  Level level(puzzle, title, *runtime);
  settings.time_limit = options.runtime.time_limit.value_or(kDefaultSearchTime);
  runtime.emplace(settings);
  Solution solution;
  const auto limit = limit_met_by([&] { solution = puzzle.solve(options.request, *runtime); });
  if (limit) solution.outcome.limit = limit;
  limit_met_by([&] { level.learn(solution); });
  if (settings.interrupt != nullptr && *settings.interrupt) throw LimitReached(Limit::interrupt);
  parts_.push_back(level.json());
  return level.shortcomings();
}

std::string Renderer::text(const std::string& title) const {
  if (medium_ != Medium::page) return parts_.at(0);
  return write_page(parts_.size() > 1 ? title : last_title_, parts_);
}

std::string render(const LoadedPuzzle& loaded, Medium medium, const SearchOptions& options) {
  Renderer renderer(medium);
  renderer.add(*loaded.puzzle, loaded.title.value_or("Puzzle"), options);
  return renderer.text("");
}

}  // namespace geodesic
