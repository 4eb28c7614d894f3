#include "cli/report/report.h"

#include <absl/strings/str_cat.h>

#include "puzzles/api/json.h"
#include "puzzles/model/json_text.h"

namespace geodesic::cli {
namespace {

class JsonReport final : public Report {
 public:
  explicit JsonReport(ReportTarget target) : target_(std::move(target)) {}

  void write(Answer& answer) override { begin().write(answer), line_.reset(); }
  void needs(const Needs& needs) override { begin().write(needs), line_.reset(); }
  void verdict(const Verdict& verdict) override { begin().write(verdict), line_.reset(); }
  void scaling(const Scaling& scaling) override {
    if (scaling.is_weak) target_.row.reset();
    begin().write(scaling), line_.reset();
  }
  void failure(const Failure& failure) override {
    (line_ ? *line_ : begin()).write_failure(failure.message, failure.limit);
  }

 private:
  JsonLine& begin() {
    JsonLine& line = line_.emplace(target_.out);
    line.about(loaded);
    line.field("config", json_string(target_.source.config));
    if (const auto& graph = target_.source.graph) line.field("graph", json_string(*graph));
    if (const auto& scramble = target_.source.scramble) {
      line.field("scrambles", json_string(scramble->file));
      line.field("scramble", json_string(scramble->name()));
    }
    if (const auto& row = target_.row)
      line.field("set", absl::StrCat("{", json_string(row->key), ":", row->value, "}"));
    return line;
  }

  ReportTarget target_;
  std::optional<JsonLine> line_;  // while one is being written
};

}  // namespace

std::unique_ptr<Report> make_report(Format format, const ReportTarget& target) {
  if (format == Format::json) return std::make_unique<JsonReport>(target);
  if (format == Format::core) return make_core_report(target);
  if (format == Format::csv) return make_csv_report(target);
  return target.row && !target.columns.empty() ? make_table_report(target)
                                               : make_text_report(target);
}

}  // namespace geodesic::cli
