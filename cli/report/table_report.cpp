#include <absl/strings/str_format.h>

#include <map>
#include <stdexcept>

#include "cli/report/report.h"
#include "engine/model/outcome.h"
#include "puzzles/model/move_text.h"

namespace geodesic::cli {
namespace {

constexpr const char* kUnknown = "-";

// One line of the table for a range. Each cell is one word, and the heading is a comment.
class TableReport : public Report {
 public:
  explicit TableReport(const ReportTarget& target) : target_(target), row_(*target_.row) {}

  void write(Answer& answer) override {
    if (answer.is_census()) return census(answer);
    const Outcome& outcome = answer.outcome;
    std::string length = digits_of(outcome.length);
    if (outcome.status == Status::unsolvable) length = "unsolvable";
    if (outcome.status == Status::limit)
      length = absl::StrCat(">=", digits_of(outcome.lower_bound));
    if (outcome.status == Status::solved && !outcome.optimal) length = absl::StrCat("<=", length);
    line({{"moves", length},
          {"solutions", answer.solutions ? digits_of(*answer.solutions) : kUnknown}});
  }

  void census(const Answer& answer) {
    const Outcome& outcome = answer.outcome;
    const char* sign = outcome.farthest.empty() ? ">=" : "";
    const Survey& survey = answer.survey;
    const std::string diameter =
        survey.farthest_pair
            ? absl::StrCat(survey.has_diameter() ? "" : ">=", survey.farthest_pair->distance)
            : kUnknown;
    const bool is_whole = answer.loaded().lacks_start;
    line({{"states", !is_whole       ? absl::StrCat(sign, digits_of(outcome.states))
                     : survey.states ? digits_of(*survey.states)
                                     : kUnknown},
          {"radius", is_whole ? kUnknown : absl::StrCat(sign, digits_of(outcome.radius))},
          {"components", survey.components ? digits_of(*survey.components) : kUnknown},
          {"diameter", diameter}});
  }

  void needs(const Needs& needs) override {
    const auto cell = [](std::optional<double> number) {
      return number ? absl::StrFormat("%.3g", *number) : kUnknown;
    };
    line({{"method", needs.method},
          {"states", cell(needs.states)},
          {"bytes", cell(needs.memory_bytes)}});
  }

  void failure(const Failure& failure) override {
    target_.out.pending().clear();
    line({}, failure.limit ? kUnknown : "error");
  }

 private:
  void line(const std::map<std::string, std::string>& cells, const char* otherwise = kUnknown) {
    std::string& text = target_.out.pending();
    if (row_.is_first) {
      if (target_.one_of_several) {
        append_name(text += "# ", target_.source.config);
        text += '\n';
      }
      absl::StrAppendFormat(&text, "# %6s", row_.key);
      for (const std::string& column : target_.columns)
        absl::StrAppendFormat(&text, " %15s", column);
      text += '\n';
    }
    absl::StrAppendFormat(&text, "%*d", 2 + std::max<int>(6, row_.key.size()), row_.value);
    for (const std::string& column : target_.columns) {
      absl::StrAppendFormat(&text, " %15s", cells.empty() ? otherwise : cells.at(column));
    }
    text += '\n';
  }

  ReportTarget target_;
  const Row& row_;
};

}  // namespace

std::unique_ptr<Report> make_table_report(const ReportTarget& target) {
  return std::make_unique<TableReport>(target);
}

}  // namespace geodesic::cli
