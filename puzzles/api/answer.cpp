#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <optional>
#include <utility>

#include "engine/cluster/cluster.h"
#include "engine/model/errors.h"
#include "engine/plan/planner.h"
#include "engine/runtime/machine.h"
#include "engine/work/work_folder.h"
#include "puzzles/api/answer.h"
#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

// The number of ranks that leave an entry of this name in a work folder.
std::optional<int> ranks_that_leave(const std::string& name) {
  if (name == WorkFolder::kLabelName) return 1;
  const std::vector<std::string> parts = absl::StrSplit(name, '-');
  int ranks = 0;
  const bool is_ours = parts.size() == 4 && parts[0] == "rank" && parts[2] == "of" &&
                       absl::SimpleAtoi(parts[3], &ranks);
  return is_ours ? std::optional(ranks) : std::nullopt;
}

// Another number of ranks would have the states elsewhere.
std::filesystem::path folder_of_rank(const std::filesystem::path& folder, Cluster* cluster) {
  const int ranks = cluster == nullptr ? 1 : cluster->ranks();
  std::error_code if_missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, if_missing)) {
    const int before = ranks_that_leave(entry.path().filename()).value_or(ranks);
    if (before == ranks) continue;
    throw InputError(
        absl::StrCat(folder.string(), " holds the work of ",
                     before == 1 ? "a single process; go on without mpirun"
                                 : absl::StrCat(before, " ranks; go on with mpirun -n ", before),
                     ", or give this run a work folder of its own"));
  }
  if (cluster == nullptr) return folder;
  cluster->share({});  // so that none makes its subfolder if another refuses
  return folder / absl::StrCat("rank-", cluster->rank(), "-of-", ranks);
}

// Nothing, unless it is known and passes the limit.
std::optional<double> bytes_needed(Verb verb, const Problem& problem, Request request,
                                   Runtime& runtime) {
  request.work_folder = nullptr;
  if (request.method == Method::automatic && verb == Verb::explore && problem.ranking)
    request.method = Method::dense;  // which `auto` takes once it fits
  std::optional<double> bytes;
  limit_met_by([&] { bytes = dry_run({verb, problem, request}, runtime).memory_bytes; });
  return bytes > runtime.memory().ceiling().value_or(runtime.memory().limit()) ? bytes
                                                                               : std::nullopt;
}

}  // namespace

Answer::Answer(SharedPuzzle puzzle, const SearchOptions& options, bool is_census)
    : puzzle_(std::move(puzzle)), is_census_(is_census), most_listed_(options.most_listed) {
  if (options.work_dir) {
    folder_ = open_work_folder(*options.work_dir, options.is_one_of_several,
                               is_census ? "explore" : "solve", loaded(), options.request);
  }
  runtime_ = std::make_unique<Runtime>(options.runtime);
  if (folder_ && !folder_->is_locked()) {
    runtime_->notice(folder_->path().string() +
                     " is on a file system without locks; start no second run in it");
  }
}

bool Answer::search(const SearchOptions& options, absl::FunctionRef<void(const Request&)> work) {
  Request request = options.request;
  if (folder_) request.work_folder = folder_.get();
  outcome.method = name_of(request.method);
  const MemoryBudget& memory = runtime_->memory();
  const std::size_t held = memory.ceiling() ? resident_bytes() : 0;
  const std::optional<Limit> limit =
      held > memory.ceiling().value_or(0) ? Limit::memory : limit_met_by([&] { work(request); });
  if (limit) outcome.limit = limit;
  if (outcome.limit == Limit::memory && 2 * memory.limit() < memory.ceiling()) {
    runtime_->notice(absl::StrCat("the program and the puzzle take ", rounded_bytes(held),
                                  ", which leaves the search ", rounded_bytes(memory.limit()),
                                  " of the memory limit"));
  }
  if (outcome.limit == Limit::memory && request.cluster == nullptr && !runtime_->is_brief() &&
      request.method != Method::disk && 2 * memory.limit() >= memory.ceiling()) {
    needed_bytes = bytes_needed(is_census_ ? Verb::explore : Verb::solve,
                                loaded().puzzle->problem(), request, *runtime_);
    if (needed_bytes)
      runtime_->notice("the whole search needs about " + rounded_bytes(*needed_bytes));
  }
  return !options.after_search || options.after_search(outcome, *runtime_);
}

bool Answer::for_each_move(VisitMove visit) {
  // A short sequence is worth having whole, and so is one that a limit has made the best there is.
  constexpr std::uint64_t kMovesPerPoll = 1024;
  std::uint64_t moves = 0;
  const std::optional<Limit> limit = limit_met_by([&] {
    if (!moves_) return;
    moves_([&](const Move& move) {
      if (++moves % kMovesPerPoll == 0 && !outcome.limit) runtime_->poll();
      visit(move);
    });
  });
  if (limit) cut = limit;
  return !limit;
}

bool Answer::for_each_solution(absl::FunctionRef<void(std::uint64_t)> begin, VisitMove visit) {
  if (!lists_solutions()) return true;
  std::uint64_t number = 0;
  cut = limit_met_by([&] {
    all_->for_each([&](const MoveStream& moves) {
      begin(++number);
      moves([&](const Move& move) {
        runtime_->poll();
        visit(move);
      });
      return number < most_listed_;
    });
  });
  outcome.cost += std::exchange(*further_cost_, {});
  return !cut;
}

Answer solve(SharedPuzzle puzzle, const SearchOptions& options) {
  puzzle->require_ends();
  Answer answer(std::move(puzzle), options, /*is_census=*/false);
  Outcome& outcome = answer.outcome;
  const bool goes_on = answer.search(options, [&](const Request& request) {
    Solution solution = answer.loaded().puzzle->solve(request, answer.runtime());
    outcome = std::move(solution.outcome);
    answer.moves_ = std::move(solution.moves);
  });
  if (options.count && outcome.status == Status::unsolvable) answer.solutions = 0;
  if (!goes_on || outcome.status != Status::solved ||
      (!options.count && !options.next_moves && options.most_listed == 0))
    return answer;
  answer.cut = limit_met_by([&] {
    if (!outcome.optimal) throw LimitReached(outcome.limit.value_or(Limit::time));
    auto all = std::make_unique<Solutions>(answer.loaded(), Solution{outcome, nullptr},
                                           answer.runtime(), answer.further_cost_.get());
    if (options.count) answer.solutions = all->count();
    if (options.next_moves) answer.next_moves = all->first_moves();
    answer.all_ = std::move(all);
  });
  outcome.cost += std::exchange(*answer.further_cost_, {});
  return answer;
}

Answer explore(SharedPuzzle puzzle, const SearchOptions& options) {
  const Problem problem = puzzle->puzzle->problem();
  const bool surveys = options.components || options.diameter;
  if (surveys) check_can_survey(problem);
  if (puzzle->lacks_start && !surveys)
    throw InputError("without a 'start', explore needs --components or --diameter");
  Answer answer(std::move(puzzle), options, /*is_census=*/true);
  Outcome& outcome = answer.outcome;
  Request alone;
  const bool goes_on = answer.search(options, [&](const Request& request) {
    alone = request;
    outcome = explore(problem, request, answer.runtime());
  });
  if (!goes_on || !surveys || outcome.status != Status::complete) return answer;
  if (std::exchange(alone.cluster, nullptr) != nullptr) alone.work_folder = nullptr;
  if (!problem.like_components && outcome.states > WholeGraph::kMostStates) {
    throw InputError(absl::StrCat("--components and --diameter take at most ",
                                  WholeGraph::kMostStates, " states"));
  }
  answer.cut = limit_met_by([&] {
    geodesic::survey(problem, options.diameter, alone, answer.runtime(), outcome, answer.survey);
  });
  return answer;
}

Needs dry_run(Verb verb, const LoadedPuzzle& loaded, const SearchOptions& options) {
  Runtime runtime(options.runtime);
  // It works in any memory, and no folder is to be made now.
  if (options.request.method == Method::disk && options.work_dir) return {"disk"};
  const Problem problem = loaded.puzzle->problem();
  Needs needs = dry_run({verb, problem, options.request}, runtime);
  // What these need depends on the states on shortest paths, which only the search can tell.
  if ((options.count || options.most_listed > 0) && needs.states > 0) needs.memory_bytes.reset();
  if ((options.components || options.diameter) && !problem.like_components && needs.memory_bytes) {
    const double moves = problem.domain->neighbours(problem.start, Direction::forward).size();
    *needs.memory_bytes += problem.domain->state_bound() * (60 + 4 * moves);
  }
  return needs;
}

std::unique_ptr<WorkFolder> open_work_folder(std::filesystem::path folder, bool is_for_several,
                                             const std::string& command, const LoadedPuzzle& loaded,
                                             const Request& request) {
  std::string identity = absl::StrCat(command, request.symmetry ? " with" : " without", " symmetry",
                                      command == "solve" && request.path ? ", with moves\n" : "\n",
                                      identity_of(loaded));
  if (is_for_several) {
    folder /= absl::StrCat(
        absl::Hex(fingerprint_of(std::as_bytes(std::span(identity))), absl::kZeroPad16));
  }
  WorkFolder::Agreement agreement;
  if (Cluster* cluster = request.cluster) {
    absl::StrAppend(&identity, "\nrank ", cluster->rank(), " of ", cluster->ranks());
    agreement = [cluster](std::uint64_t value) { return cluster->least(value); };
  }
  return std::make_unique<WorkFolder>(folder_of_rank(folder, request.cluster), identity,
                                      std::move(agreement));
}

}  // namespace geodesic
