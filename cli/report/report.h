#pragma once

#include <absl/functional/function_ref.h>

#include <memory>
#include <optional>
#include <string>

#include "cli/failure.h"
#include "cli/io/output.h"
#include "cli/report/format.h"
#include "cli/scale/scaling.h"
#include "cli/verify/verdict.h"
#include "engine/graph/survey.h"
#include "puzzles/load.h"

namespace geodesic::cli {

// One value of a range.
struct Row {
  std::string key;
  std::int64_t value = 0;
  bool is_first = false;
  std::vector<std::string> columns;  // of the table that text makes of them
};

// What was asked for beside a solution or a census.
struct Extras {
  std::optional<Integer> solutions;  // how many are shortest

  // Visits the shortest solutions, in a fixed order.
  std::function<void(absl::FunctionRef<void(const MoveStream&)>)> all;

  Survey survey;

  // A limit that struck after the search. Its outcome stands, but the answer is not whole.
  std::optional<Limit> cut;
};

struct ReportTarget {
  Output& out;
  std::string config;                // as the user named it
  std::optional<std::string> graph;  // of a CoRe Challenge pair, whose tokens are `config`
  bool one_of_several = false;
  std::optional<Row> row = std::nullopt;
};

// Writes the result for one config in one format. A new format is a subclass, a name in Format and
// a row of the table in report.cpp.
class Report {
 public:
  virtual ~Report() = default;

  // Before any search: throws InputError if the format cannot show a solution of this puzzle.
  virtual void check(const LoadedPuzzle& /*loaded*/) const {}

  // If a limit strikes while the moves stream, it is noted in extras.cut.
  virtual void solution(const LoadedPuzzle& loaded, Solution& solution, const Runtime& runtime) = 0;
  virtual void census(const Puzzle& puzzle, const Outcome& outcome, const Runtime& runtime) = 0;
  virtual void verdict(const Verdict& verdict) = 0;
  virtual void scaling(const Scaling& scaling) = 0;

  // Stands in for a result, even one that has begun. The message has gone to stderr already.
  virtual void failure(const Failure& failure) = 0;

  Extras extras;  // set before solution() or census(), which write them

 protected:
  // Calls `write` on each move, and flushes between moves, so memory stays constant. Returns
  // whether all were written.
  bool stream_moves(const Solution& solution, const Runtime& runtime, Output& out,
                    absl::FunctionRef<void(const Move&)> write);

  // The same for each of extras.all, after `begin`, which is told the solution's number from 1.
  bool stream_all(const Runtime& runtime, Output& out, absl::FunctionRef<void(std::uint64_t)> begin,
                  absl::FunctionRef<void(const Move&)> write);
};

std::unique_ptr<Report> make_report(Format format, const ReportTarget& target);
std::unique_ptr<Report> make_text_report(const ReportTarget& target);
std::unique_ptr<Report> make_table_report(const ReportTarget& target);  // text, for a row
std::unique_ptr<Report> make_json_report(const ReportTarget& target);
std::unique_ptr<Report> make_core_report(const ReportTarget& target);  // for solutions only

// "Stopped by the time limit."
std::string stopped_by(Limit limit);

// One line that says what was found.
std::string answer_in_brief(const Outcome& outcome);

// The layers of an outcome, whichever of its two lists holds them.
std::size_t layer_count(const Outcome& outcome);
std::string layer_in_digits(const Outcome& outcome, std::size_t depth);

// "memory", "time", "depth" or "interrupt".
const char* limit_name(Limit limit);

}  // namespace geodesic::cli
