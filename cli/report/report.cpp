#include "cli/report/report.h"

#include <absl/strings/str_cat.h>

#include "puzzles/api/json.h"
#include "puzzles/model/json_text.h"

namespace geodesic::cli {
namespace {

class JsonReport final : public Report {
 public:
  explicit JsonReport(const ReportTarget& target) : line_(target.out) {
    line_.field("config", json_string(target.config));
    if (target.graph) line_.field("graph", json_string(*target.graph));
    if (const auto& row = target.row)
      line_.field("set", absl::StrCat("{", json_string(row->key), ":", row->value, "}"));
  }

  void write(Answer& answer) override { line_.write(answer); }
  void verdict(const Verdict& verdict) override { line_.write(verdict); }
  void scaling(const Scaling& scaling) override { line_.write(scaling); }
  void failure(const Failure& failure) override {
    line_.write_failure(failure.message, failure.limit);
  }

 private:
  JsonLine line_;
};

}  // namespace

std::unique_ptr<Report> make_report(Format format, const ReportTarget& target) {
  if (format == Format::json) return std::make_unique<JsonReport>(target);
  if (format == Format::core) return make_core_report(target);
  return target.row ? make_table_report(target) : make_text_report(target);
}

}  // namespace geodesic::cli
