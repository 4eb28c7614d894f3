#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "cli/io/failure.h"
#include "cli/io/output.h"
#include "cli/options/options.h"
#include "puzzles/verify/verify.h"

namespace geodesic::cli {

// One value of a range.
struct Row {
  std::string key;
  std::int64_t value = 0;
  bool is_first = false;
};

struct ReportTarget {
  Output& out;
  Source source;
  bool one_of_several = false;
  std::optional<Row> row = std::nullopt;
  std::vector<std::string> columns = {};  // of the table that text makes of a range, or of CSV
  bool is_first = true;                   // of the results
};

// Writes the result for one config in one format. The options keep a format from the results that
// it has no place for.
class Report {
 public:
  virtual ~Report() = default;

  // Before any search: throws InputError if the format cannot show a solution of this puzzle.
  virtual void check(const LoadedPuzzle& /*puzzle*/) const {}

  virtual void write(Answer& answer) = 0;
  virtual void needs(const Needs& /*needs*/) { throw std::logic_error("this format has no plans"); }
  virtual void verdict(const Verdict& /*verdict*/) {
    throw std::logic_error("this format has no verdicts");
  }
  virtual void scaling(const Scaling& /*scaling*/) {
    throw std::logic_error("this format has no timings");
  }

  // Stands in for a result, even one that has begun. The message has gone to stderr already.
  virtual void failure(const Failure& failure) = 0;

  const LoadedPuzzle* loaded = nullptr;  // once it is read
};

std::unique_ptr<Report> make_report(Format format, const ReportTarget& target);
std::unique_ptr<Report> make_text_report(const ReportTarget& target);
std::unique_ptr<Report> make_table_report(const ReportTarget& target);  // text, for a row
std::unique_ptr<Report> make_csv_report(const ReportTarget& target);
std::unique_ptr<Report> make_core_report(const ReportTarget& target);

// "Stopped by the time limit."
std::string stopped_by(Limit limit);

// One line that says what was found.
std::string answer_in_brief(const Outcome& outcome);

}  // namespace geodesic::cli
