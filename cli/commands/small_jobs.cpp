#include "cli/commands/small_jobs.h"

#include <absl/strings/str_split.h>

#include <algorithm>
#include <atomic>
#include <sstream>

#include "cli/io/last_words.h"

namespace geodesic::cli {

SmallJobs::SmallJobs(std::size_t jobs, const RuntimeSettings& asked, Console& console, Try attempt)
    : jobs_(jobs), settings_(console.connect(asked)), console_(console), attempt_(attempt) {
  settings_.interrupt = nullptr;
  settings_.on_progress = nullptr;
  settings_.time_limit = std::nullopt;
}

std::optional<ExitCode> SmallJobs::take(std::size_t job) {
  if (job >= first_ + results_.size()) try_from(job);
  const Result& result = results_[job - first_];
  if (!result.code) return std::nullopt;
  ++successes_;
  console_.out.print(result.out);
  console_.out.note_result();
  console_.out.flush();
  for (const auto line : absl::StrSplit(result.messages, '\n', absl::SkipEmpty()))
    console_.messages.notice(std::string(line));
  return result.code;
}

// It looks further ahead the more jobs have been small.
void SmallJobs::try_from(std::size_t first) {
  const LastWords working("the work on small puzzles");
  Runtime runtime(settings_);
  const std::size_t threads = runtime.threads();
  first_ = first;
  results_.assign(std::min({jobs_ - first, threads + successes_, 256 * threads}), {});
  const RuntimeSettings brief = brief_try(settings_);
  if (runtime.memory().available() < 2 * threads * brief.memory_limit.value()) return;
  std::atomic<std::size_t> next = 0;
  runtime.parallel_for(threads, [&](std::size_t, int) {
    for (std::size_t at = next++; at < results_.size() && !console_.interrupted; at = next++) {
      std::ostringstream messages;
      Console held{Output(Output::kHeldBack, console_.interrupted), Messages(messages, false),
                   console_.interrupted};
      held.for_small_job = brief;
      results_[at] = {attempt_(first + at, held), std::move(held.out.pending()), messages.str()};
    }
  });
}

}  // namespace geodesic::cli
