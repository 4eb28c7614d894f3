#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <map>

#include "cli/report/report.h"
#include "puzzles/model/csv_text.h"

namespace geodesic::cli {
namespace {

// A heading, and a row for each result or timing. The columns have the names of the JSON's fields.
class CsvReport final : public Report {
 public:
  explicit CsvReport(ReportTarget target) : target_(std::move(target)) {}

  void write(Answer& answer) override {
    const Outcome& outcome = answer.outcome;
    Cells cells = cells_of(outcome, answer.is_census(), answer.cut);
    add_cost(cells, answer.runtime().threads(), outcome.cost, answer.runtime().seconds(),
             answer.runtime().peak_bytes());
    if (const auto mean = mean_distance(outcome)) cells["mean_distance"] = decimal(*mean);
    if (answer.loaded().lacks_start)
      cells["states"] = cells["radius"] = cells["mean_distance"] = "";
    const Survey& survey = answer.survey;
    for (const auto& [name, count] : {std::pair("solutions", answer.solutions),
                                      {"all_states", survey.states},
                                      {"components", survey.components},
                                      {"strong_components", survey.strong_components},
                                      {"diameter_upper_bound", survey.diameter_at_most}}) {
      if (count) cells[name] = digits_of(*count);
    }
    if (survey.has_diameter()) cells["diameter"] = absl::StrCat(survey.farthest_pair->distance);
    if (survey.farthest_pair)
      cells["diameter_lower_bound"] = absl::StrCat(survey.farthest_pair->distance);
    row(cells);
  }

  void needs(const Needs& needs) override {
    const auto cell = [](std::optional<double> number) {
      return number ? absl::StrFormat("%.0f", *number) : "";
    };
    row({{"status", "planned"},
         {"method", needs.method},
         {"estimated_states", cell(needs.states)},
         {"estimated_memory_bytes", cell(needs.memory_bytes)}});
  }

  void scaling(const Scaling& scaling) override {
    const Cells shared = cells_of(scaling.outcome, scaling.explores, std::nullopt);
    if (scaling.timings.empty()) row(shared);
    for (const Timing& timing : scaling.timings) {
      Cells cells = shared;
      add_cost(cells, timing.threads, timing.cost, timing.seconds, timing.peak_memory_bytes);
      cells.insert({{"runs", absl::StrCat(timing.samples.size())},
                    {"cpu_seconds", decimal(timing.cpu_seconds)},
                    {"spread", decimal(timing.spread)},
                    {"speedup", decimal(timing.speedup)},
                    {"efficiency", decimal(timing.efficiency)},
                    {"processor", csv_text(scaling.hardware.processor)},
                    {"cores", absl::StrCat(scaling.hardware.cores)}});
      if (timing.serial_fraction) cells["serial_fraction"] = decimal(*timing.serial_fraction);
      if (timing.size) target_.row->value = *timing.size;
      row(cells);
    }
  }

  void failure(const Failure& failure) override {
    row({{"status", failure.limit ? "limit" : "error"},
         {"limit", failure.limit ? limit_name(*failure.limit) : ""},
         {"message", csv_text(failure.message)}});
  }

 private:
  using Cells = std::map<std::string, std::string>;

  static std::string decimal(double number) { return absl::StrFormat("%.6f", number); }

  static Cells cells_of(const Outcome& outcome, bool is_census, std::optional<Limit> cut) {
    Cells cells{{"status", status_name(cut ? Status::limit : outcome.status)},
                {"method", outcome.method}};
    if (const auto limit = cut ? cut : outcome.limit) cells["limit"] = limit_name(*limit);
    cells["proof"] = csv_text(outcome.proof);
    if (is_census) {
      cells.insert({{"states", digits_of(outcome.states)}, {"radius", digits_of(outcome.radius)}});
    } else if (outcome.status != Status::unsolvable) {
      cells["lower_bound"] = digits_of(outcome.lower_bound);
    }
    if (outcome.status == Status::solved)
      cells.insert(
          {{"length", digits_of(outcome.length)}, {"optimal", outcome.optimal ? "true" : "false"}});
    return cells;
  }

  static void add_cost(Cells& cells, int threads, const Cost& cost, double seconds,
                       std::size_t bytes) {
    cells.insert({{"threads", absl::StrCat(threads)},
                  {"expanded", absl::StrCat(cost.expanded)},
                  {"generated", absl::StrCat(cost.generated)},
                  {"seconds", decimal(seconds)},
                  {"peak_memory_bytes", absl::StrCat(bytes)}});
  }

  void row(Cells cells) {
    cells["version"] = version();
    if (target_.source.scramble) cells["scramble"] = csv_text(target_.source.scramble->name());
    if (loaded != nullptr) {
      std::vector<std::string> overrides = loaded->overrides;
      if (target_.row)
        std::erase_if(overrides, [&](const std::string& each) {
          return each.starts_with(target_.row->key + "=");
        });
      cells.insert({{"puzzle", loaded->family},
                    {"rule", loaded->rule()},
                    {"overrides", csv_text(absl::StrJoin(overrides, " "))}});
    }
    std::vector<std::string> names{"config"}, values{csv_text(target_.source.config)};
    if (target_.row) {
      names.push_back(csv_text(target_.row->key));
      values.push_back(absl::StrCat(target_.row->value));
    }
    std::vector<std::string> columns = target_.columns;
    columns.insert(columns.end(),
                   {"status", "limit", "message", "puzzle", "rule", "overrides", "version"});
    for (const std::string& column : columns) values.push_back(cells[names.emplace_back(column)]);
    Output& out = target_.out;
    if (target_.is_first && out.bytes_written() == 0 && out.pending().empty())
      out.print(absl::StrJoin(names, ","), "\n");
    out.print(absl::StrJoin(values, ","), "\n");
  }

  ReportTarget target_;
};

}  // namespace

std::unique_ptr<Report> make_csv_report(const ReportTarget& target) {
  return std::make_unique<CsvReport>(target);
}

}  // namespace geodesic::cli
