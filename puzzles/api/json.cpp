#include "puzzles/api/json.h"

#include <absl/strings/str_format.h>
#include <absl/strings/str_join.h>

#include "engine/runtime/machine.h"
#include "puzzles/model/json_text.h"

namespace geodesic {
namespace {

std::string decimal(double number) { return absl::StrFormat("%.6f", number); }

std::string whole(std::optional<double> number) {
  return number ? absl::StrFormat("%.0f", *number) : "null";
}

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

}  // namespace

void JsonLine::about(const LoadedPuzzle* loaded) {
  if (loaded != nullptr) run_ = WhatWasRun{loaded->family, loaded->rule(), loaded->overrides};
}

void JsonLine::write(Answer& answer, bool with_moves) {
  const Outcome& outcome = answer.outcome;
  about(&answer.loaded());
  if (with_moves && answer.has_moves()) moves(answer);
  status(outcome, answer.cut);
  if (answer.is_census()) {
    census(answer);
  } else {
    solution(outcome);
    if (answer.solutions) field("solutions", digits_of(*answer.solutions));
    if (answer.next_moves) {
      open_list("next_moves");
      for (const Move& each : *answer.next_moves) move(each, answer.loaded().puzzle->piece_kind());
      close_list();
    }
    if (lacks_proof(outcome) || answer.cut)
      field("lower_bound", digits_of(outcome.optimal ? outcome.length : outcome.lower_bound));
    if (outcome.status == Status::limit || answer.cut) layers(outcome);
  }
  field("method", json_string(outcome.method));
  field("threads", answer.runtime().threads());
  cost(outcome.cost, answer.runtime().seconds(), answer.runtime().peak_bytes());
  if (answer.needed_bytes) field("estimated_memory_bytes", whole(answer.needed_bytes));
  end();
}

void JsonLine::write(const Needs& needs) {
  field("status", json_string("planned"));
  field("method", json_string(needs.method));
  field("estimated_states", whole(needs.states));
  field("estimated_memory_bytes", whole(needs.memory_bytes));
  end();
}

void JsonLine::write(const Verdict& verdict) {
  field("status", json_string(verdict.fault ? "wrong" : "verified"));
  if (verdict.is_of_certificate) {
    field("certificate", "true");
    if (verdict.fault) field("message", json_string(*verdict.fault));
  } else if (verdict.fault) {
    field("legal_moves", verdict.legal_moves);
    field("message", json_string(*verdict.fault));
  } else {
    field("length", verdict.legal_moves);
  }
  if (const auto& optimum = verdict.optimum) {
    field(optimum->least == optimum->most ? "optimum" : "lower_bound", digits_of(optimum->least));
    field("optimal", optimum->least == verdict.legal_moves ? "true" : "false");
  }
  end();
}

void JsonLine::write(const Scaling& scaling) {
  const Outcome& outcome = scaling.outcome;
  status(outcome);
  solution(outcome);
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
  end();
}

void JsonLine::write(const GeneratedConfig& config, const Generation& generation) {
  field("status", json_string("complete"));
  field("length", digits_of(config.moves));
  field("optimal", config.optimal ? "true" : "false");
  field("hardest", config.hardest ? "true" : "false");
  if (config.steps) field("steps", *config.steps);
  if (config.files.empty()) field("text", json_string(config.text));
  open_list("files");
  for (const std::string& file : config.files) out_.print(comma(), json_string(file));
  close_list();
  field("threads", generation.threads);
  field("seconds", decimal(generation.seconds));
  field("peak_memory_bytes", peak_resident_bytes());
  end();
}

void JsonLine::write_failure(const std::string& message, std::optional<Limit> limit) {
  while (open_lists_ > 0) close_list();
  field("status", json_string(limit ? "limit" : "error"));
  if (limit) field("limit", json_string(limit_name(*limit)));
  field("message", json_string(message));
  end();
}

void JsonLine::end() {
  field("version", json_string(version()));
  if (run_) {
    field("puzzle", json_string(run_->family));
    field("rule", run_->rule.empty() ? "null" : json_string(run_->rule));
    open_list("overrides");
    for (const std::string& each : run_->overrides) out_.print(comma(), json_string(each));
    close_list();
  }
  out_.print("}\n");
}

void JsonLine::open_list(const char* name) {
  field(name, "");
  begin_list();
}

void JsonLine::begin_list() {
  out_.print("[");
  ++open_lists_;
  comma_ = "";
}

void JsonLine::close_list() {
  out_.print("]");
  --open_lists_;
}

void JsonLine::move(const Move& move, const PieceKind& kind) {
  out_.flush_if_full();
  std::string& json = out_.pending() += comma();
  if (kind.style == MoveStyle::named) {
    append_json_string(json += "{\"name\":", move.name);
  } else {
    append_place(json += "{\"from\":", move.from);
    append_place(json += ",\"to\":", move.to);
  }
  if (!move.piece.empty()) {
    append_json_string(json += ',', kind.name);
    json += ':';
    kind.numbered ? void(json += move.piece) : append_json_string(json, move.piece);
  }
  json += '}';
}

void JsonLine::moves(Answer& answer) {
  const PieceKind kind = answer.loaded().puzzle->piece_kind();
  const auto write = [&](const Move& each) { move(each, kind); };
  open_list("moves");
  const bool is_whole = answer.for_each_move(write);
  close_list();
  if (!answer.lists_solutions() || !is_whole) return;
  open_list("all");
  answer.for_each_solution(
      [&](std::uint64_t number) {
        if (number > 1) close_list();
        out_.print(number > 1 ? "," : "");
        begin_list();
      },
      write);
  while (open_lists_ > 0) close_list();
}

void JsonLine::census(const Answer& answer) {
  const Outcome& outcome = answer.outcome;
  const Puzzle& puzzle = *answer.loaded().puzzle;
  if (answer.loaded().lacks_start) return whole_space(puzzle, answer.survey);
  field("states", digits_of(outcome.states));
  field("radius", digits_of(outcome.radius));
  if (const auto mean = mean_distance(outcome)) field("mean_distance", decimal(*mean));
  const bool counted_without_layers = outcome.states > 0 && layer_count(outcome) == 0;
  if (!counted_without_layers) layers(outcome);
  if (outcome.status == Status::complete) {
    open_list("farthest");
    for (const State& state : outcome.farthest) out_.print(comma(), json_state(puzzle, state));
    close_list();
  }
  whole_space(puzzle, answer.survey);
}

void JsonLine::whole_space(const Puzzle& puzzle, const Survey& survey) {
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

void JsonLine::status(const Outcome& outcome, std::optional<Limit> cut) {
  const Status shown = cut ? Status::limit : outcome.status;
  field("status", json_string(status_name(shown)));
  if (const auto limit = cut ? cut : outcome.limit) field("limit", json_string(limit_name(*limit)));
}

void JsonLine::solution(const Outcome& outcome) {
  if (outcome.status == Status::solved) {
    field("length", digits_of(outcome.length));
    field("optimal", outcome.optimal ? "true" : "false");
  }
  if (outcome.status == Status::unsolvable) field("proof", json_string(outcome.proof));
}

void JsonLine::timing(const Timing& timing) {
  out_.print(comma(), "{\"threads\":", timing.threads);
  cost(timing.cost, timing.seconds, timing.peak_memory_bytes);
  field("cpu_seconds", decimal(timing.cpu_seconds));
  field("spread", decimal(timing.spread));
  if (timing.size) field("size", *timing.size);
  field("speedup", decimal(timing.speedup));
  field("efficiency", decimal(timing.efficiency));
  field("serial_fraction", timing.serial_fraction ? decimal(*timing.serial_fraction) : "null");
  const auto append = [](std::string* json, double seconds) { *json += decimal(seconds); };
  field("samples", absl::StrCat("[", absl::StrJoin(timing.samples, ",", append), "]"));
  out_.print("}");
}

void JsonLine::cost(const Cost& cost, double seconds, std::size_t peak_memory_bytes) {
  field("expanded", cost.expanded);
  field("generated", cost.generated);
  field("seconds", decimal(seconds));
  field("peak_memory_bytes", peak_memory_bytes);
}

void JsonLine::layers(const Outcome& outcome) {
  open_list("layers");
  for (std::size_t depth = 0; depth < layer_count(outcome); ++depth) {
    out_.print(comma(), layer_in_digits(outcome, depth));
    out_.flush_if_full();
  }
  close_list();
}

}  // namespace geodesic
