#include <absl/strings/str_format.h>

#include <array>
#include <utility>

#include "cli/report/json_text.h"
#include "cli/report/report.h"
#include "engine/runtime/machine.h"

namespace geodesic::cli {
namespace {

// In the order of the enumeration.
constexpr std::array kStatusNames{"solved", "unsolvable", "complete", "limit"};

// One object on one line. The moves come before the status, because a limit or a fault can still
// strike while they stream, and what has been written cannot be taken back.
class JsonReport : public Report {
 public:
  explicit JsonReport(const ReportTarget& target) : out_(target.out) {
    out_.print("{\"config\":", json_string(target.config));
  }

  void solution(const LoadedPuzzle& loaded, Solution& solution, const Runtime& runtime) override {
    if (solution.moves) moves(loaded.puzzle->piece_kind(), solution, runtime);
    const Outcome& outcome = solution.outcome;
    status(outcome);
    if (outcome.status == Status::solved) {
      field("length", outcome.length.str());
      field("optimal", outcome.optimal ? "true" : "false");
    }
    if (outcome.status == Status::unsolvable) field("proof", json_string(outcome.proof));
    if (outcome.limit) field("lower_bound", outcome.lower_bound.str());
    if (outcome.status == Status::limit) layers(outcome);
    close_with_cost(outcome, runtime);
  }

  void census(const Puzzle& puzzle, const Outcome& outcome, const Runtime& runtime) override {
    status(outcome);
    field("states", outcome.states.str());
    field("radius", outcome.radius.str());
    layers(outcome);
    if (outcome.status == Status::complete) {
      open_list("farthest");
      for (const State& state : outcome.farthest) out_.print(comma(), json_state(puzzle, state));
      close_list();
    }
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

  void failure(const std::string& message) override {
    if (in_list_) close_list();
    field("status", json_string("error"));
    field("message", json_string(message));
    out_.print("}\n");
  }

 private:
  template <class Json>
  void field(const char* name, const Json& value) {
    out_.print(",\"", name, "\":", value);
  }

  void open_list(const char* name) {
    field(name, "[");
    in_list_ = true;
    comma_ = "";
  }
  const char* comma() { return std::exchange(comma_, ","); }
  void close_list() {
    out_.print("]");
    in_list_ = false;
  }

  void moves(const PieceKind& kind, Solution& solution, const Runtime& runtime) {
    const std::string piece_key = absl::StrCat(",", json_string(kind.name), ":");
    std::string& json = out_.pending();
    open_list("moves");
    stream_moves(solution, runtime, out_, [&](const Move& move) {
      json += comma();
      append_json_string(json += "{\"from\":", move.from);
      append_json_string(json += ",\"to\":", move.to);
      if (!move.piece.empty()) {
        json += piece_key;
        if (kind.numbered) {
          json += move.piece;
        } else {
          append_json_string(json, move.piece);
        }
      }
      json += '}';
    });
    close_list();
  }

  void status(const Outcome& outcome) {
    field("status", json_string(kStatusNames.at(static_cast<std::size_t>(outcome.status))));
    if (outcome.limit) field("limit", json_string(limit_name(*outcome.limit)));
  }

  void layers(const Outcome& outcome) {
    open_list("layers");
    for (const std::uint64_t states : outcome.layers) {
      out_.print(comma(), states);
      if (out_.full()) out_.flush();
    }
    close_list();
  }

  void close_with_cost(const Outcome& outcome, const Runtime& runtime) {
    field("method", json_string(outcome.method));
    field("threads", runtime.threads());
    field("expanded", outcome.cost.expanded);
    field("generated", outcome.cost.generated);
    field("seconds", absl::StrFormat("%.6f", runtime.seconds()));
    field("peak_memory_bytes", peak_resident_bytes());
    out_.print("}\n");
  }

  Output& out_;
  bool in_list_ = false;
  const char* comma_ = "";
};

}  // namespace

std::unique_ptr<Report> make_json_report(const ReportTarget& target) {
  return std::make_unique<JsonReport>(target);
}

}  // namespace geodesic::cli
