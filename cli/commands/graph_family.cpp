#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "cli/commands/commands.h"
#include "cli/commands/job.h"
#include "cli/report/report.h"
#include "puzzles/api/graph_family.h"
#include "puzzles/model/csv_text.h"
#include "puzzles/model/json_text.h"

namespace geodesic::cli {
namespace {

std::string heading_for(const GraphFamily& family, Format format) {
  if (format == Format::json) return "";
  if (format == Format::csv) {
    return absl::StrCat("line,graph6,vertices,edges,rule,tokens,states,components,sizes",
                        family.wants_diameter ? ",diameter\n" : "\n");
  }
  return absl::StrCat("#   line graph6       tokens   states components",
                      family.wants_diameter ? " diameter" : "", " sizes\n");
}

void append_row(std::string& out, const GraphRow& row, const GraphFamily& family, Format format) {
  const boards::Census& census = row.census;
  const char* rule = family.rule == Tokens::Movement::jump ? "jump" : "slide";
  const std::string sizes = absl::StrJoin(census.sizes, format == Format::json ? "," : " ");
  const std::string diameter = census.diameter
                                   ? absl::StrCat(*census.diameter)
                                   : std::array{"-", "null", ""}[static_cast<int>(format)];
  if (format == Format::json) {
    absl::StrAppend(&out, R"({"line":)", row.line, R"(,"graph6":)", json_string(row.graph6),
                    R"(,"vertices":)", row.vertices, R"(,"edges":)", row.edges, R"(,"rule":")",
                    rule, R"(","tokens":)", row.tokens, R"(,"states":)", census.states,
                    R"(,"components":)", census.sizes.size(), R"(,"sizes":[)", sizes, "]");
    if (family.wants_diameter) absl::StrAppend(&out, R"(,"diameter":)", diameter);
    out += "}\n";
  } else if (format == Format::csv) {
    absl::StrAppend(&out, row.line, ",", csv_text(row.graph6), ",", row.vertices, ",", row.edges,
                    ",", rule, ",", row.tokens, ",", census.states, ",", census.sizes.size(), ",",
                    sizes, family.wants_diameter ? "," + diameter : "", "\n");
  } else {
    absl::StrAppendFormat(&out, "%8d %-12s %6d %8d %10d", row.line, row.graph6, row.tokens,
                          census.states, census.sizes.size());
    if (family.wants_diameter) absl::StrAppendFormat(&out, " %8s", diameter);
    absl::StrAppend(&out, sizes.empty() ? "" : " ", sizes, "\n");
  }
}

}  // namespace

ExitCode explore_graph_family(const Options& options, Console& console) {
  if (!options.files.empty() || options.dry_run || options.plot || options.export_file ||
      options.search.work_dir || options.search.runtime.max_depth || console.ranks != nullptr)
    throw InputError(
        "--graphs does not go with a config, a launcher, or the options of a single search");
  GraphFamily family{.file = *options.graphs, .wants_diameter = options.search.diameter};
  const std::optional<Range> range = range_in(options.overrides);
  for (std::size_t at = 0; at < options.overrides.size(); ++at) {
    const bool is_range = range && range->index == at;
    for (const std::int64_t value : is_range ? range->values : std::vector<std::int64_t>{0})
      family.set(is_range ? absl::StrCat(range->key, "=", value) : options.overrides[at]);
  }
  if (family.tokens.empty())
    throw InputError("--graphs needs --tokens, as in --tokens 3 or --tokens 2..5");
  if (options.results_file) check_spared(family.file, *options.results_file);

  Runtime runtime(console.connect(options.search.runtime));
  const auto progress =
      console.messages.show_progress(options.quiet, options.progress, "line", "rows");
  console.out.print(heading_for(family, options.format));
  take_censuses(
      family, runtime,
      [&](std::string& out, const GraphRow& row) { append_row(out, row, family, options.format); },
      [&](const std::string& rows) {
        console.out.print(rows);
        console.out.note_result();
        console.out.flush();
      });
  return ExitCode::success;
}

}  // namespace geodesic::cli
