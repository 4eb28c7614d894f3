#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include <array>
#include <utility>

#include "cli/report/json_text.h"
#include "cli/report/report.h"
#include "engine/core/digits.h"
#include "engine/runtime/machine.h"

namespace geodesic::cli {
namespace {

// In the order of the enumeration.
constexpr std::array kStatusNames{"solved", "unsolvable", "complete", "limit"};

std::string decimal(double number) { return absl::StrFormat("%.6f", number); }

bool lacks_proof(const Outcome& outcome) {
  return outcome.limit || (outcome.status == Status::solved && !outcome.optimal);
}

// A token that is added comes from nowhere, and one that is removed goes there.
void append_place(std::string& json, const std::string& place) {
  if (place.empty()) {
    json += "null";
  } else {
    append_json_string(json, place);
  }
}

// One object on one line. The moves come before the status, because a limit or a fault can still
// strike while they stream, and what has been written cannot be taken back.
class JsonReport : public Report {
 public:
  explicit JsonReport(const ReportTarget& target) : out_(target.out) {
    out_.print("{\"config\":", json_string(target.config));
    if (target.graph) field("graph", json_string(*target.graph));
    if (target.row)
      field("set", absl::StrCat("{", json_string(target.row->key), ":", target.row->value, "}"));
  }

  void solution(const LoadedPuzzle& loaded, Solution& solution, const Runtime& runtime) override {
    if (solution.moves) moves(loaded.puzzle->piece_kind(), solution, runtime);
    const Outcome& outcome = solution.outcome;
    status(outcome);
    answer(outcome);
    if (extras.solutions) field("solutions", digits_of(*extras.solutions));
    if (lacks_proof(outcome) || extras.cut)
      field("lower_bound", digits_of(outcome.optimal ? outcome.length : outcome.lower_bound));
    if (outcome.status == Status::limit || extras.cut) layers(outcome);
    close_with_cost(outcome, runtime);
  }

  void census(const Puzzle& puzzle, const Outcome& outcome, const Runtime& runtime) override {
    status(outcome);
    field("states", digits_of(outcome.states));
    field("radius", digits_of(outcome.radius));
    const bool counted_without_layers = outcome.states > 0 && layer_count(outcome) == 0;
    if (!counted_without_layers) layers(outcome);
    if (outcome.status == Status::complete || !outcome.farthest.empty()) {
      open_list("farthest");
      for (const State& state : outcome.farthest) out_.print(comma(), json_state(puzzle, state));
      close_list();
    }
    whole_space(puzzle, extras.survey);
    close_with_cost(outcome, runtime);
  }

  void verdict(const Verdict& verdict) override {
    field("status", json_string(verdict.fault ? "wrong" : "verified"));
    if (verdict.fault) {
      field("legal_moves", verdict.legal_moves);
      field("message", json_string(*verdict.fault));
    } else {
      field("length", verdict.legal_moves);
    }
    out_.print("}\n");
  }

  void scaling(const Scaling& scaling) override {
    const Outcome& outcome = scaling.outcome;
    status(outcome);
    answer(outcome);
    if (scaling.explores) {
      field("states", digits_of(outcome.states));
      field("radius", digits_of(outcome.radius));
    } else if (lacks_proof(outcome)) {
      field("lower_bound", digits_of(outcome.lower_bound));
    }
    field("hardware", "{\"processor\":" + json_string(scaling.hardware.processor));
    field("cores", scaling.hardware.cores);
    field("memory_bytes", scaling.hardware.memory_bytes);
    out_.print("}");
    open_list("runs");
    for (const Timing& each : scaling.timings) timing(each);
    close_list();
    field("method", json_string(outcome.method));
    field("threads", scaling.most_threads);
    cost(scaling.cost, scaling.seconds, scaling.peak_memory_bytes);
    out_.print("}\n");
  }

  void failure(const Failure& failure) override {
    while (open_lists_ > 0) close_list();
    field("status", json_string(failure.limit ? "limit" : "error"));
    if (failure.limit) field("limit", json_string(limit_name(*failure.limit)));
    field("message", json_string(failure.message));
    out_.print("}\n");
  }

 private:
  template <class Json>
  void field(const char* name, const Json& value) {
    out_.print(",\"", name, "\":", value);
  }

  void open_list(const char* name) {
    field(name, "");
    begin_list();
  }
  void begin_list() {
    out_.print("[");
    ++open_lists_;
    comma_ = "";
  }
  const char* comma() { return std::exchange(comma_, ","); }
  void close_list() {
    out_.print("]");
    --open_lists_;
  }

  void moves(const PieceKind& kind, Solution& solution, const Runtime& runtime) {
    const std::string piece_key = absl::StrCat(",", json_string(kind.name), ":");
    std::string& json = out_.pending();
    const auto write = [&](const Move& move) {
      json += comma();
      append_place(json += "{\"from\":", move.from);
      append_place(json += ",\"to\":", move.to);
      if (!move.piece.empty()) {
        json += piece_key;
        if (kind.numbered) {
          json += move.piece;
        } else {
          append_json_string(json, move.piece);
        }
      }
      json += '}';
    };
    open_list("moves");
    const bool is_whole = stream_moves(solution, runtime, out_, write);
    close_list();
    if (!extras.all || !is_whole) return;
    open_list("all");
    stream_all(
        runtime, out_,
        [&](std::uint64_t number) {
          if (number > 1) close_list();
          out_.print(number > 1 ? "," : "");
          begin_list();
        },
        write);
    while (open_lists_ > 0) close_list();
  }

  void whole_space(const Puzzle& puzzle, const Survey& survey) {
    const auto if_known = [&](const char* name, const std::optional<Integer>& count) {
      if (count) field(name, digits_of(*count));
    };
    if_known("all_states", survey.states);
    if_known("components", survey.components);
    if_known("strong_components", survey.strong_components);
    if (survey.has_diameter()) {
      field("diameter", survey.farthest_pair->distance);
      field("diameter_start", json_state(puzzle, survey.farthest_pair->start));
      field("diameter_goal", json_state(puzzle, survey.farthest_pair->goal));
    } else if (survey.farthest_pair) {
      field("diameter_lower_bound", survey.farthest_pair->distance);
      if_known("diameter_upper_bound", survey.diameter_at_most);
    }
  }

  void status(const Outcome& outcome) {
    const Status shown = extras.cut ? Status::limit : outcome.status;
    field("status", json_string(kStatusNames.at(static_cast<std::size_t>(shown))));
    if (const auto limit = extras.cut ? extras.cut : outcome.limit)
      field("limit", json_string(limit_name(*limit)));
  }

  void answer(const Outcome& outcome) {
    if (outcome.status == Status::solved) {
      field("length", digits_of(outcome.length));
      field("optimal", outcome.optimal ? "true" : "false");
    }
    if (outcome.status == Status::unsolvable) field("proof", json_string(outcome.proof));
  }

  void timing(const Timing& timing) {
    out_.print(comma(), "{\"threads\":", timing.threads);
    cost(timing.cost, timing.seconds, timing.peak_memory_bytes);
    field("speedup", decimal(timing.speedup));
    field("efficiency", decimal(timing.efficiency));
    field("serial_fraction", timing.serial_fraction ? decimal(*timing.serial_fraction) : "null");
    const auto append = [](std::string* json, double seconds) { *json += decimal(seconds); };
    field("samples", absl::StrCat("[", absl::StrJoin(timing.samples, ",", append), "]"));
    out_.print("}");
  }

  void cost(const Cost& cost, double seconds, std::size_t peak_memory_bytes) {
    field("expanded", cost.expanded);
    field("generated", cost.generated);
    field("seconds", decimal(seconds));
    field("peak_memory_bytes", peak_memory_bytes);
  }

  void layers(const Outcome& outcome) {
    open_list("layers");
    for (std::size_t depth = 0; depth < layer_count(outcome); ++depth) {
      out_.print(comma(), layer_in_digits(outcome, depth));
      if (out_.full()) out_.flush();
    }
    close_list();
  }

  void close_with_cost(const Outcome& outcome, const Runtime& runtime) {
    field("method", json_string(outcome.method));
    field("threads", runtime.threads());
    cost(outcome.cost, runtime.seconds(), peak_resident_bytes());
    out_.print("}\n");
  }

  Output& out_;
  int open_lists_ = 0;
  const char* comma_ = "";
};

}  // namespace

std::unique_ptr<Report> make_json_report(const ReportTarget& target) {
  return std::make_unique<JsonReport>(target);
}

}  // namespace geodesic::cli
