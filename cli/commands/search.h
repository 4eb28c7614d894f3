#pragma once

#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>

#include "cli/commands/job.h"
#include "cli/failure.h"
#include "cli/quantity.h"
#include "engine/runtime/machine.h"

namespace geodesic::cli {

// The runtime of one job, and all that it tells the user on stderr.
class Search {
 public:
  Search(const Job& job, bool notices)
      : job_(job), notices_(notices && !job.options.quiet), runtime_(settings()) {}

  Runtime& runtime() { return runtime_; }

  // Shows progress while `search` runs. A limit that it lets through is noted in `outcome`.
  void run(Outcome& outcome, absl::FunctionRef<void()> search) {
    outcome.method = name_of(job_.options.request.method);
    const std::optional<std::size_t>& ceiling = runtime_.memory().ceiling();
    if (ceiling && held_at_first_ > *ceiling) {
      outcome.limit = Limit::memory;
    } else if (const auto limit = go_on(search)) {
      outcome.limit = limit;
    }
    if (ceiling && outcome.limit == Limit::memory && runtime_.memory().limit() < *ceiling / 2) {
      notice(absl::StrCat("the program and the puzzle take ", rounded_bytes(held_at_first_),
                          ", which leaves the search ", rounded_bytes(runtime_.memory().limit()),
                          " of the memory limit"));
    }
  }

  // Shows progress while `work` runs, and says which limit stopped it, if any.
  std::optional<Limit> go_on(absl::FunctionRef<void()> work) {
    const auto progress = job_.console.messages.show_progress(!job_.options.quiet);
    return limit_met_by(work);
  }

  ExitCode finish(const Outcome& outcome) {
    job_.console.out.flush();
    notice(absl::StrFormat("%s, %s: %d expanded, %d generated, %.3f s, %s", outcome.method,
                           counted(std::to_string(runtime_.threads()), "thread"),
                           outcome.cost.expanded, outcome.cost.generated, runtime_.seconds(),
                           rounded_bytes(peak_resident_bytes())));
    return job_.report.extras.cut ? ExitCode::stopped : exit_code_of(outcome);
  }

 private:
  void notice(const std::string& line) const {
    if (notices_) job_.console.messages.notice(job_.label + line);
  }

  RuntimeSettings settings() const {
    RuntimeSettings settings = job_.settings();
    settings.on_notice = [this](const std::string& line) { notice(line); };
    return settings;
  }

  const Job& job_;
  bool notices_;
  Runtime runtime_;
  std::size_t held_at_first_ = resident_bytes();
};

}  // namespace geodesic::cli
