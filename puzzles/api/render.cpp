#include "puzzles/api/render.h"

#include <absl/strings/ascii.h>

#include "puzzles/render/page.h"
#include "puzzles/render/picture.h"
#include "puzzles/render/sheets.h"

namespace geodesic {
namespace {

// A Level or a Printed. Either is of use without its optimum, so a limit leaves one that says what
// it lacks.
template <class Shown>
Shown with_answer(const Puzzle& puzzle, const Caption& caption, const SearchOptions& options) {
  constexpr std::chrono::seconds kDefaultSearchTime{30};
  RuntimeSettings settings = options.runtime;
  settings.time_limit = std::nullopt;
  std::optional<Runtime> runtime(settings);
  Shown shown(puzzle, caption, *runtime);
  settings.time_limit = options.runtime.time_limit.value_or(kDefaultSearchTime);
  runtime.emplace(settings);
  Solution solution;
  const auto limit = limit_met_by([&] { solution = puzzle.solve(options.request, *runtime); });
  if (limit) solution.outcome.limit = limit;
  limit_met_by([&] { shown.learn(solution); });
  if (settings.interrupt != nullptr && *settings.interrupt) throw LimitReached(Limit::interrupt);
  return shown;
}

}  // namespace

std::vector<std::string> Renderer::add(const LoadedPuzzle& loaded, const std::string& name,
                                       const SearchOptions& options) {
  const Puzzle& puzzle = *loaded.puzzle;
  loaded.require_ends();
  Caption caption{loaded.title.value_or(name), loaded.description};
  last_title_ = caption.title;
  // Sheets number their puzzles, and so do the names of a pack's files.
  if (medium_ == Medium::sheets && !loaded.title && std::ranges::all_of(name, absl::ascii_isdigit))
    caption.title.clear();
  settings_.interrupt = options.runtime.interrupt;
  if (medium_ == Medium::page) {
    const auto level = with_answer<Level>(puzzle, caption, options);
    parts_.push_back(level.json());
    return level.shortcomings();
  }
  if (medium_ == Medium::sheets) {
    printed_.push_back(with_answer<Printed>(puzzle, caption, options));
    return printed_.back().notes;
  }
  Runtime runtime(options.runtime);
  parts_ = {medium_ == Medium::picture
                ? draw_picture(puzzle.scene(runtime), puzzle.problem(), caption.title, runtime)
                : draw_state_graph(puzzle, caption.title, runtime)};
  return {};
}

std::string Renderer::text(const std::string& name, const Preface& preface) const {
  const bool is_pack = parts_.size() + printed_.size() > 1;
  const Caption caption{preface.title.value_or(is_pack ? name : last_title_), preface.introduction};
  if (medium_ == Medium::page)
    return write_page(caption, preface.title || !preface.introduction.empty(), parts_);
  if (medium_ != Medium::sheets) return parts_.at(0);
  return write_sheets(caption, printed_, Runtime(settings_));
}

std::string render(const LoadedPuzzle& loaded, Medium medium, const SearchOptions& options) {
  Renderer renderer(medium);
  renderer.add(loaded, "Puzzle", options);
  return renderer.text("");
}

}  // namespace geodesic
