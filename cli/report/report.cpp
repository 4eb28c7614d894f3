#include "cli/report/report.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <array>

#include "cli/failure.h"
#include "engine/core/digits.h"
#include "engine/core/input_error.h"

namespace geodesic::cli {
namespace {

struct FormatEntry {
  const char* name;
  std::unique_ptr<Report> (*make)(const ReportTarget&);
};

// Both in the order of their enumerations.
constexpr std::array kFormats{FormatEntry{"text", make_text_report},
                              FormatEntry{"json", make_json_report},
                              FormatEntry{"core", make_core_report}};
constexpr std::array kLimitNames{"memory", "time", "depth", "interrupt"};

}  // namespace

Format format_named(const std::string& name) {
  std::string names;
  for (std::size_t index = 0; index < kFormats.size(); ++index) {
    if (name == kFormats[index].name) return static_cast<Format>(index);
    absl::StrAppend(&names, names.empty() ? "" : ", ", kFormats[index].name);
  }
  throw InputError("unknown format; the formats are " + names);
}

std::unique_ptr<Report> make_report(Format format, const ReportTarget& target) {
  if (format == Format::text && target.row) return make_table_report(target);
  return kFormats.at(static_cast<std::size_t>(format)).make(target);
}

bool Report::stream_moves(const Solution& solution, const Runtime& runtime, Output& out,
                          absl::FunctionRef<void(const Move&)> write) {
  const std::optional<Limit> limit = limit_met_by([&] {
    solution.moves([&](const Move& move) {
      // Only a sequence longer than the buffer is cut short: a short one in hand is worth having.
      if (out.full()) {
        out.flush();
        if (!solution.outcome.limit) runtime.poll();
      }
      write(move);
    });
  });
  if (limit) extras.cut = limit;
  return !limit;
}

bool Report::stream_all(const Runtime& runtime, Output& out,
                        absl::FunctionRef<void(std::uint64_t)> begin,
                        absl::FunctionRef<void(const Move&)> write) {
  std::uint64_t number = 0;
  extras.cut = limit_met_by([&] {
    extras.all([&](const MoveStream& moves) {
      begin(++number);
      moves([&](const Move& move) {
        runtime.poll();
        if (out.full()) out.flush();
        write(move);
      });
    });
  });
  return !extras.cut;
}

std::size_t layer_count(const Outcome& outcome) {
  return std::max(outcome.layers.size(), outcome.large_layers.size());
}

std::string layer_in_digits(const Outcome& outcome, std::size_t depth) {
  return outcome.large_layers.empty() ? std::to_string(outcome.layers[depth])
                                      : digits_of(outcome.large_layers[depth]);
}

const char* limit_name(Limit limit) { return kLimitNames.at(static_cast<std::size_t>(limit)); }

}  // namespace geodesic::cli
