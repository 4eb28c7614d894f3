#include "cli/ranks/ranks.h"

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_cat.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "engine/model/errors.h"
#include "engine/plan/plan.h"
#include "engine/runtime/machine.h"
#include "engine/work/work_folder.h"
#include "puzzles/api/load.h"
#include "puzzles/input/text/text.h"
#include "puzzles/input/text/text_file.h"

namespace geodesic::cli {
namespace {

constexpr std::size_t kMostInputBytes = std::size_t{256} << 20;

bool is_input(const std::string& file) { return file == "-" || file == "/dev/stdin"; }

}  // namespace

bool Ranks::begin_job(bool is_willing) {
  has_disbanded_ = has_disbanded_ || cluster_.any(!is_willing);
  is_in_job_ = !has_disbanded_;
  return is_in_job_;
}

ExitCode Ranks::disband(ExitCode own) {
  begin_job(false);
  return static_cast<ExitCode>(cluster_.share({static_cast<Word>(own)}).front().front());
}

void Ranks::share_input(const Source& source, const Console& console) {
  if (!is_input(source.config) && !is_input(source.graph.value_or(""))) return;
  const int copy = memfd_create("stdin", 0);
  if (copy < 0) throw std::system_error(errno, std::generic_category(), "cannot copy the input");
  const absl::Cleanup close_copy = [copy] { close(copy); };
  std::optional<TextFile> input;
  if (is_first()) input.emplace("-", [&] { console.poll(); });
  Output out(copy, console.interrupted);
  for (std::size_t bytes = 0;;) {
    std::string piece(input ? input->next_block() : "");
    piece = text_of(cluster_.share(parcel_of(piece)).front());
    if (piece.empty()) break;
    bytes += piece.size();
    if (bytes > kMostInputBytes) {
      throw InputError(absl::StrCat("<stdin>: ranks share at most ", rounded_bytes(kMostInputBytes),
                                    " of it; name a file"));
    }
    out.print(piece);
    out.flush();
  }
  lseek(copy, 0, SEEK_SET);
  dup2(copy, STDIN_FILENO);
}

Cluster* Ranks::cluster_for(Verb verb, const LoadedPuzzle& loaded, const Options& options,
                            absl::FunctionRef<void(const std::string&)> notice) {
  check_all_agree(options, verb, loaded);
  const MethodEntry& method =
      entry_of(settled_method({verb, loaded.puzzle->problem(), options.search.request})
                   .value_or(Method::automatic));
  if (method.has(MethodEntry::spans_ranks) && !options.dry_run) {
    notice(absl::StrCat("method ", method.name, " on ", cluster_.ranks(), " ranks"));
    return &cluster_;
  }
  end_job(nullptr);
  notice(absl::StrCat(options.dry_run ? "a dry run" : method.name,
                      " does not use several ranks; the first runs it alone"));
  return nullptr;
}

bool Ranks::end_search(const Outcome& outcome, Runtime& runtime) {
  if (!is_in_job_) return is_first();
  end_job(outcome.limit ? std::make_exception_ptr(LimitReached(*outcome.limit)) : nullptr);
  runtime.notice(summary_);
  return is_first();
}

void Ranks::end_job(const std::exception_ptr& cause) {
  if (!std::exchange(is_in_job_, false)) return;
  cluster_.leave(cause);
  std::uint64_t sent = 0;
  std::uint64_t most_held = 0;
  for (const Parcel& each : cluster_.share({cluster_.take_bytes_sent(), peak_resident_bytes()})) {
    sent += each[0];
    most_held = std::max(most_held, each[1]);
  }
  summary_ = absl::StrCat("the ranks sent ", rounded_bytes(sent), ", and each held at most ",
                          rounded_bytes(most_held));
}

// One machine's stale copy of a config would otherwise give a wrong answer.
void Ranks::check_all_agree(const Options& options, Verb verb, const LoadedPuzzle& loaded) {
  const Request& request = options.search.request;
  const std::string identity =
      identity_of(loaded) + request.heuristic + options.results_file.value_or("");
  const std::vector<Parcel> searches =
      cluster_.share({fingerprint_of(std::as_bytes(std::span(identity))), static_cast<Word>(verb),
                      static_cast<Word>(request.method), request.symmetry, request.path,
                      request.most_farthest, options.search.runtime.max_depth.value_or(~Word{0}),
                      options.search.work_dir.has_value(), options.dry_run});
  for (std::size_t rank = 1; rank < searches.size(); ++rank) {
    if (searches[rank] == searches.front()) continue;
    throw InputError(absl::StrCat("rank ", rank,
                                  " was given another puzzle or search than rank 0; ",
                                  "all need the same files and options"));
  }
}

}  // namespace geodesic::cli
