#include <absl/strings/str_format.h>

#include "cli/report/report.h"
#include "engine/model/outcome.h"
#include "puzzles/input/text/text.h"
#include "puzzles/model/json_text.h"
#include "puzzles/model/move_text.h"

namespace geodesic::cli {
namespace {

// More would push the verdict off the screen.
constexpr std::size_t kFewLayers = 20;

std::string lower_bound_of(const Outcome& outcome) {
  return absl::StrCat("No solution is shorter than ",
                      counted(digits_of(outcome.lower_bound), "move"), ".\n");
}

bool states_length(const std::optional<LineTemplate>& line) {
  return line && line->uses(&LineTemplate::Values::length);
}

// Results only. What a search cost differs from run to run, and goes to stderr.
class TextReport : public Report {
 public:
  explicit TextReport(const ReportTarget& target) : target_(target), out_(target.out) {}

  void write(Answer& answer) override {
    if (answer.is_census()) return census(answer);
    const Outcome& outcome = answer.outcome;
    if (outcome.status == Status::solved && suits_wording(answer)) return worded_solution(answer);
    heading();
    if (outcome.status == Status::solved) plain_solution(answer);
    if (outcome.status == Status::unsolvable) out_.print(answer_in_brief(outcome));
    if (outcome.status == Status::limit) {
      out_.print(answer_in_brief(outcome));
      out_.print(lower_bound_of(outcome));
      if (layer_count(outcome) <= kFewLayers) layers(outcome);
    }
  }

  void census(const Answer& answer) {
    const Puzzle& puzzle = *answer.loaded().puzzle;
    const Outcome& outcome = answer.outcome;
    heading();
    if (answer.loaded().lacks_start) {
      whole_space(puzzle, answer.survey);
      if (const auto limit = answer.cut ? answer.cut : outcome.limit)
        out_.print(stopped_by(*limit), "\n");
      return;
    }
    std::string verdict = answer_in_brief(outcome);
    if (outcome.status == Status::limit) {
      absl::StrAppend(&verdict, "The finished layers hold ",
                      counted(digits_of(outcome.states), "state"), "; the radius is at least ",
                      digits_of(outcome.radius), ".\n");
    }
    out_.print(verdict);
    layers(outcome);
    const bool is_stopped = outcome.status == Status::limit || answer.cut;
    if (const auto mean = mean_distance(outcome))
      out_.print(absl::StrFormat("The mean distance from the start is %.3f.\n", *mean));
    if (outcome.status == Status::complete) farthest(puzzle, outcome);
    if (is_stopped && layer_count(outcome) > kFewLayers) out_.print(verdict);
    whole_space(puzzle, answer.survey);
    if (answer.cut) out_.print(stopped_by(*answer.cut), "\n");
  }

  void needs(const Needs& needs) override {
    heading();
    out_.print("Method: ", needs.method,
               "\nStates: ", needs.states ? "about " + rounded_count(*needs.states) : "unknown",
               "\nMemory: ",
               needs.memory_bytes ? "about " + rounded_bytes(*needs.memory_bytes) : "unknown",
               "\n");
  }

  void verdict(const Verdict& verdict) override {
    if (verdict.fault) {
      out_.print("Wrong: ", *verdict.fault, ".\n");
    } else if (verdict.is_of_certificate) {
      out_.print("Verified: the puzzle has no solution.\n");
    } else {
      out_.print("Verified: the goal is reached in ",
                 counted(std::to_string(verdict.legal_moves), "legal move"), ".\n");
    }
    if (!verdict.optimum) return;
    const auto& [least, most] = *verdict.optimum;
    if (least == verdict.legal_moves) {
      out_.print("No solution is shorter.\n");
    } else if (least == most) {
      out_.print("That is ", digits_of(verdict.legal_moves - most), " more than the optimum of ",
                 digits_of(most), ".\n");
    } else {
      out_.print("A limit stopped the search. The optimum is from ", digits_of(least), " to ",
                 digits_of(most), ".\n");
    }
  }

  void scaling(const Scaling& scaling) override {
    if (target_.row && !scaling.is_weak)
      out_.print("# ", target_.row->key, "=", target_.row->value, "\n");
    out_.print(answer_in_brief(scaling.outcome));
    if (scaling.timings.empty()) return;
    out_.print("Method ", scaling.outcome.method, " on ", scaling.hardware.in_words(), ".\n",
               "threads  runs     seconds  speed-up  efficiency  serial fraction  peak memory",
               "  CPU seconds  spread", scaling.is_weak ? "  " + target_.row->key : "", "\n");
    for (const Timing& timing : scaling.timings) {
      const auto& serial = timing.serial_fraction;
      absl::StrAppendFormat(
          &out_.pending(), "%7d %5d %11.4f %9.2f %10.0f%% %16s %12s %12.4f %6.0f%%", timing.threads,
          timing.samples.size(), timing.seconds, timing.speedup, 100 * timing.efficiency,
          serial ? absl::StrFormat("%.3f", *serial) : "-", rounded_bytes(timing.peak_memory_bytes),
          timing.cpu_seconds, 100 * timing.spread);
      if (timing.size)
        out_.print(
            absl::StrFormat(" %*d", static_cast<int>(target_.row->key.size()) + 1, *timing.size));
      out_.print("\n");
    }
    out_.print("Every finished run gave the same answer.\n");
  }

  void failure(const Failure& failure) override {
    out_.pending().clear();
    if (!failure.limit) return;
    heading();
    out_.print(stopped_by(*failure.limit), "\n");
  }

 private:
  // A wording has no way to say "not proven shortest" or how many there are, and --no-moves
  // promises the length.
  static bool suits_wording(const Answer& answer) {
    const std::optional<Wording>& wording = answer.loaded().wording;
    return wording && !answer.next_moves && !answer.solutions && !answer.lists_solutions() &&
           !answer.cut && answer.outcome.optimal &&
           (answer.has_moves() || states_length(wording->before) || states_length(wording->after));
  }

  void heading() {
    if (!target_.one_of_several) return;
    append_name(out_.pending() += "# ", target_.source.config);
    if (const auto& scramble = target_.source.scramble)
      append_name(out_.pending() += ' ', scramble->name());
    out_.print("\n");
  }

  void plain_solution(Answer& answer) {
    out_.print(answer_in_brief(answer.outcome));
    if (answer.solutions) out_.print(kCountLead, digits_of(*answer.solutions), ".\n");
    if (answer.cut) out_.print(kCountLead, "unknown. ", stopped_by(*answer.cut), "\n");
    const std::string kind = answer.loaded().puzzle->piece_kind().name;
    if (answer.next_moves) {
      out_.print("Best next moves: ", answer.next_moves->size(), ".\n");
      for (const Move& move : *answer.next_moves) {
        append_move(out_.pending() += "  ", kind, move);
        out_.pending() += '\n';
      }
    }
    std::uint64_t step = 0;
    const auto write = [&](const Move& move) {
      out_.flush_if_full();
      out_.print(++step, ". ");
      append_move(out_.pending(), kind, move);
      out_.pending() += '\n';
    };
    const auto begin = [&](std::uint64_t number) {
      out_.print("\n", kEachLead, number, ":\n");
      step = 0;
    };
    const bool is_whole = answer.lists_solutions() ? answer.for_each_solution(begin, write)
                                                   : answer.for_each_move(write);
    if (!is_whole) end_incomplete(answer);
  }

  void end_incomplete(const Answer& answer) {
    out_.print(stopped_by(answer.cut.value()), "\n", kIncomplete, answer_in_brief(answer.outcome));
  }

  void farthest(const Puzzle& puzzle, const Outcome& outcome) {
    if (outcome.farthest.empty()) return;
    const std::size_t depths = layer_count(outcome);
    const bool all = depths > 0 && layer_in_digits(outcome, depths - 1) ==
                                       std::to_string(outcome.farthest.size());
    out_.print(all ? "The farthest states:\n" : "Some of the farthest states:\n");
    for (const State& state : outcome.farthest) {
      out_.print("  ", json_state(puzzle, state), "\n");
      out_.flush_if_full();
    }
  }

  void whole_space(const Puzzle& puzzle, const Survey& survey) {
    if (survey.states) {
      out_.print("The whole space has ", counted(digits_of(*survey.states), "state"));
      if (survey.components)
        out_.print(" in ", counted(digits_of(*survey.components), "component"));
      if (survey.strong_components)
        out_.print(", or ", counted(digits_of(*survey.strong_components), "strong component"));
      out_.print(".\n");
    }
    if (!survey.farthest_pair) return;
    const FarPair& pair = *survey.farthest_pair;
    out_.print("Its diameter is ", survey.has_diameter() ? "" : "at least ", pair.distance);
    if (!survey.has_diameter()) {
      if (survey.diameter_at_most) out_.print(" and at most ", digits_of(*survey.diameter_at_most));
      return out_.print(".\n");
    }
    out_.print(":\n  from ", json_state(puzzle, pair.start), "\n  to   ",
               json_state(puzzle, pair.goal), "\n");
  }

  void worded_solution(Answer& answer) {
    const Wording& wording = *answer.loaded().wording;
    LineTemplate::Values values;
    values.length = digits_of(answer.outcome.length);
    const auto write = [&](const std::optional<LineTemplate>& line) {
      if (!line) return;
      line->append_to(out_.pending(), values);
      out_.pending() += '\n';
    };
    std::uint64_t step = 0;
    const auto write_move = [&](const Move& move) {
      out_.flush_if_full();
      values.step = std::to_string(++step);
      values.from = move.from;
      values.to = move.to;
      values.piece = move.piece;
      values.name = move.name;
      if (answer.loaded().puzzle->piece_kind().style == MoveStyle::cells) {
        values.direction = direction_of(move.from, move.to);
        values.blank_direction = direction_of(move.to, move.from);
      }
      write(!move.name.empty()  ? wording.move
            : move.from.empty() ? wording.add
            : move.to.empty()   ? wording.remove
                                : wording.move);
    };
    write(wording.before);
    if ((wording.move || wording.add || wording.remove) && !answer.for_each_move(write_move))
      return end_incomplete(answer);
    write(wording.after);
  }

  void layers(const Outcome& outcome) {
    if (layer_count(outcome) == 0) return;
    out_.print(absl::StrFormat("%8s %15s\n", "depth", "states"));
    for (std::size_t depth = 0; depth < layer_count(outcome); ++depth) {
      absl::StrAppendFormat(&out_.pending(), "%8d %15s\n", depth, layer_in_digits(outcome, depth));
      out_.flush_if_full();
    }
  }

  ReportTarget target_;
  Output& out_;
};

}  // namespace

std::string stopped_by(Limit limit) {
  if (limit == Limit::interrupt) return absl::StrCat(kStoppedLead, "an interrupt.");
  return absl::StrCat(kStoppedLead, "the ", limit_name(limit), " limit.");
}

std::string answer_in_brief(const Outcome& outcome) {
  if (outcome.status == Status::limit) return stopped_by(outcome.limit.value()) + '\n';
  if (outcome.status == Status::unsolvable)
    return absl::StrCat(kUnsolvableLead, outcome.proof, ".\n");
  if (outcome.status == Status::complete) {
    return absl::StrCat("Explored ", counted(digits_of(outcome.states), "state"),
                        "; the radius is ", digits_of(outcome.radius), ".\n");
  }
  const std::string solved = kSolvedLead + counted(digits_of(outcome.length), "move");
  if (outcome.optimal) return solved + " (optimal).\n";
  return absl::StrCat(solved, " (not proven shortest). ",
                      outcome.limit ? stopped_by(*outcome.limit) + ' ' : "",
                      lower_bound_of(outcome));
}

std::unique_ptr<Report> make_text_report(const ReportTarget& target) {
  return std::make_unique<TextReport>(target);
}

}  // namespace geodesic::cli
