#include <algorithm>
#include <stdexcept>

#include "cli/report/report.h"
#include "engine/model/errors.h"
#include "puzzles/input/text/text.h"
#include "puzzles/input/text/text_file.h"
#include "puzzles/model/move_text.h"

namespace geodesic::cli {
namespace {

// The CoRe Challenge's answer. What it has no line for, such as a limit, goes in a comment.
class CoreReport : public Report {
 public:
  explicit CoreReport(const ReportTarget& target) : target_(target), out_(target.out) {}

  void check(const LoadedPuzzle& puzzle) const override {
    const std::string place = target_.one_of_several ? "" : target_.source.config + ": ";
    if (!puzzle.tokens || !puzzle.tokens->is_plain() || puzzle.tokens->coloured()) {
      throw InputError(
          place + "--format core is for uncoloured tokens under the plain rules; use text or json");
    }
    for (const std::string& name : puzzle.tokens->graph->names().all()) {
      if (std::ranges::none_of(name, is_space)) continue;
      throw InputError(absl::StrCat(place, "--format core cannot write the vertex ", excerpt(name),
                                    ", whose name has a space; use text or json"));
    }
  }

  void write(Answer& answer) override {
    const Tokens& tokens = answer.loaded().tokens.value();
    const Outcome& outcome = answer.outcome;
    if (target_.one_of_several) {
      append_name(out_.pending() += "c ", target_.source.config);
      out_.print("\n");
    }
    state('s', occupied_vertices(tokens.start), tokens.graph->names());
    state('t', occupied_vertices(tokens.goal), tokens.graph->names());
    if (outcome.status == Status::unsolvable) out_.print("a NO\n");
    if (outcome.status == Status::solved) out_.print("a YES\n");
    const bool is_whole = !answer.has_moves() || states(tokens, answer);

    const bool says_all =
        outcome.status == Status::unsolvable ||
        (outcome.status == Status::solved && outcome.optimal && answer.has_moves());
    if (!says_all || !is_whole) out_.print("c ", answer_in_brief(outcome));
    if (!is_whole) out_.print("c ", stopped_by(answer.cut.value()), "\nc ", kIncomplete);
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

  bool states(const Tokens& tokens, Answer& answer) {
    const Names& names = tokens.graph->names();
    std::vector<Vertex> now = occupied_vertices(tokens.start);
    state('a', now, names);
    return answer.for_each_move([&](const Move& move) {
      out_.flush_if_full();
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
