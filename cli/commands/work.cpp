#include "cli/commands/work.h"

#include <absl/strings/str_cat.h>

#include <utility>

#include "cli/ranks/rank_folder.h"
#include "engine/cluster/cluster.h"
#include "puzzles/identity.h"

namespace geodesic::cli {

Work::Work(const Job& job, std::string_view command) : request_(job.options.request) {
  if (!job.options.work_dir) return;
  std::string identity = absl::StrCat(
      std::string(command), request_.symmetry ? " with" : " without", " symmetry",
      command == "solve" && request_.path ? ", with moves\n" : "\n", identity_of(job.loaded));
  std::filesystem::path path = *job.options.work_dir;
  const bool is_one_of_several = !job.label.empty();
  if (is_one_of_several) {
    path /= absl::StrCat(
        absl::Hex(fingerprint_of(std::as_bytes(std::span(identity))), absl::kZeroPad16));
  }
  path = folder_of_rank(path, request_.cluster);
  WorkFolder::Agreement agreement;
  if (Cluster* cluster = request_.cluster) {
    absl::StrAppend(&identity, "\nrank ", cluster->rank(), " of ", cluster->ranks());
    agreement = [cluster](std::uint64_t value) { return cluster->least(value); };
  }
  folder_ = std::make_unique<WorkFolder>(path, identity, std::move(agreement));
  request_.work_folder = folder_.get();
  if (!folder_->is_locked() && !job.options.quiet) {
    job.console.messages.notice(absl::StrCat(
        job.label, path.string(), " is on a file system without locks; start no second run in it"));
  }
}

void Work::advise(const Outcome& outcome, Runtime& runtime) const {
  constexpr std::size_t kLeastForDisk = std::size_t{4} << 20;
  if (outcome.limit != Limit::memory || request_.cluster != nullptr) return;
  if (runtime.memory().limit() < kLeastForDisk) return;
  // A puzzle may take astar for `auto`, and the engine then sees a named method.
  const bool would_move =
      request_.method == Method::disk ||
      (request_.method == Method::automatic && outcome.method != name_of(Method::astar));
  if (folder_ && would_move) return;
  runtime.notice(absl::StrCat("to search past the memory limit, on disk, add",
                              would_move ? "" : " --method disk",
                              folder_ ? "" : " --work-dir FOLDER"));
}

}  // namespace geodesic::cli
