#include <algorithm>
#include <stdexcept>

#include "cli/report/move_text.h"
#include "cli/report/report.h"
#include "engine/core/input_error.h"
#include "puzzles/text/text_file.h"
#include "puzzles/tokens/config.h"

namespace geodesic::cli {
namespace {

// The CoRe Challenge's answer. What it has no line for, such as a limit, goes in a comment.
class CoreReport : public Report {
 public:
  explicit CoreReport(const ReportTarget& target) : target_(target), out_(target.out) {}

  void check(const LoadedPuzzle& loaded) const override {
    const std::string place = target_.one_of_several ? "" : target_.config + ": ";
    if (!loaded.tokens || loaded.tokens->coloured()) {
      throw InputError(
          place + "--format core is for uncoloured tokens under the plain rules; use text or json");
    }
    for (const std::string& name : loaded.tokens->graph->names().all()) {
      if (std::ranges::none_of(name, is_space)) continue;
      throw InputError(absl::StrCat(place, "--format core cannot write the vertex ", excerpt(name),
                                    ", whose name has a space; use text or json"));
    }
  }

  void solution(const LoadedPuzzle& loaded, Solution& solution, const Runtime& runtime) override {
    const Tokens& tokens = loaded.tokens.value();
    const Outcome& outcome = solution.outcome;
    if (target_.one_of_several) {
      append_name(out_.pending() += "c ", target_.config);
      out_.print("\n");
    }
    state('s', occupied_vertices(tokens.start), tokens.graph->names());
    state('t', occupied_vertices(tokens.goal), tokens.graph->names());
    if (outcome.status == Status::unsolvable) out_.print("a NO\n");
    if (outcome.status == Status::solved) out_.print("a YES\n");
    const bool is_whole = !solution.moves || states(tokens, solution, runtime);

    const bool says_all = outcome.status == Status::unsolvable ||
                          (outcome.status == Status::solved && outcome.optimal && solution.moves);
    if (!says_all || !is_whole) out_.print("c ", answer_in_brief(outcome));
    if (!is_whole) out_.print("c ", stopped_by(extras.cut.value()), "\nc ", kIncomplete);
  }

  void census(const Puzzle& /*puzzle*/, const Outcome& /*outcome*/,
              const Runtime& /*runtime*/) override {
    throw std::logic_error("the core format has no census");
  }
  void scaling(const Scaling& /*scaling*/) override {
    throw std::logic_error("the core format has no timings");
  }
  void verdict(const Verdict& /*verdict*/) override {
    throw std::logic_error("the core format has no verdict");
  }

  void failure(const Failure& failure) override {
    out_.pending().clear();
    if (failure.limit) out_.print("c ", stopped_by(*failure.limit), "\n");
  }

 private:
  void state(char kind, const std::vector<Vertex>& vertices, const Names& names) {
    std::string& text = out_.pending();
    text += kind;
    for (const Vertex vertex : vertices) (text += ' ') += names[vertex];
    text += '\n';
  }

  bool states(const Tokens& tokens, Solution& solution, const Runtime& runtime) {
    const Names& names = tokens.graph->names();
    std::vector<Vertex> now = occupied_vertices(tokens.start);
    state('a', now, names);
    return stream_moves(solution, runtime, out_, [&](const Move& move) {
      const Vertex to = names.find(move.to).value();
      std::erase(now, names.find(move.from).value());
      now.insert(std::ranges::lower_bound(now, to), to);
      state('a', now, names);
    });
  }

  ReportTarget target_;
  Output& out_;
};

}  // namespace

std::unique_ptr<Report> make_core_report(const ReportTarget& target) {
  return std::make_unique<CoreReport>(target);
}

}  // namespace geodesic::cli
