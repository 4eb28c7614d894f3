#pragma once

#include <absl/functional/function_ref.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>

#include "engine/analysis/survey.h"
#include "engine/plan/dry_run.h"
#include "engine/work/work_folder.h"
#include "puzzles/api/load.h"
#include "puzzles/api/solutions.h"

namespace geodesic {

// A loaded puzzle that any number of answers can share.
class SharedPuzzle : public std::shared_ptr<const LoadedPuzzle> {
 public:
  SharedPuzzle(LoadedPuzzle loaded)
      : shared_ptr(std::make_shared<const LoadedPuzzle>(std::move(loaded))) {}
};

struct SearchOptions {
  Request request = {};
  RuntimeSettings runtime = {};
  std::optional<std::filesystem::path> work_dir = std::nullopt;

  // For solve(): whether to count the shortest solutions, and how many of them to list.
  bool count = false;
  std::uint64_t most_listed = 0;

  // For explore(): facts of the whole space.
  bool components = false;
  bool diameter = false;

  bool is_one_of_several = false;  // puzzles that share the work_dir

  // Called when the search proper has ended. If it returns false, no more is done.
  std::function<bool(const Outcome&, Runtime&)> after_search = nullptr;

  bool next_moves = false;  // for solve(): whether to find all that begin a shortest solution
};

// What solve() or explore() found. It owns its puzzle and its runtime, so its moves can be read for
// as long as it lives.
class Answer {
 public:
  using VisitMove = absl::FunctionRef<void(const Move&)>;

  Answer(Answer&&) noexcept = default;
  // Not member by member: what it holds must go before the runtime that it draws on.
  Answer& operator=(Answer other) noexcept {
    std::destroy_at(this);
    return *std::construct_at(this, std::move(other));
  }

  const LoadedPuzzle& loaded() const { return *puzzle_; }
  Runtime& runtime() const { return *runtime_; }
  bool is_census() const { return is_census_; }
  // No limit but that of depth has struck.
  bool is_whole() const { return !cut && outcome.limit.value_or(Limit::depth) == Limit::depth; }
  bool has_moves() const { return moves_ != nullptr; }
  bool lists_solutions() const { return all_ && most_listed_ > 0; }

  // The moves are made as they are read, so a limit may strike among them. Both functions then
  // return false, and note it in `cut`. `begin` is told the number of each solution, from 1.
  bool for_each_move(VisitMove visit);
  bool for_each_solution(absl::FunctionRef<void(std::uint64_t)> begin, VisitMove visit);

  friend Answer solve(SharedPuzzle puzzle, const SearchOptions& options);
  friend Answer explore(SharedPuzzle puzzle, const SearchOptions& options);

 private:
  Answer(SharedPuzzle puzzle, const SearchOptions& options, bool is_census);

  // Returns whether to go on.
  bool search(const SearchOptions& options, absl::FunctionRef<void(const Request&)> work);

  SharedPuzzle puzzle_;
  bool is_census_;
  std::uint64_t most_listed_;
  std::unique_ptr<WorkFolder> folder_;
  std::unique_ptr<Runtime> runtime_;
  MoveStream moves_;
  std::unique_ptr<Cost> further_cost_ = std::make_unique<Cost>();
  std::unique_ptr<Solutions> all_;

 public:
  Outcome outcome;
  std::optional<Integer> solutions;  // how many are shortest, if that was asked
  Survey survey;

  // A limit that struck after the search. Its outcome stands, but the answer is not whole.
  std::optional<Limit> cut;

  // If the memory limit stopped the search: about what it needs, where that is known.
  std::optional<double> needed_bytes;

  std::optional<std::vector<Move>> next_moves;
};

// Both throw InputError for what the puzzle cannot support. A limit is part of the answer.
Answer solve(SharedPuzzle puzzle, const SearchOptions& options = {});
Answer explore(SharedPuzzle puzzle, const SearchOptions& options = {});

// What either would take. Throws InputError as they do, and LimitReached.
Needs dry_run(Verb verb, const LoadedPuzzle& loaded, const SearchOptions& options = {});

// Opens the folder for one command on one puzzle. If `folder` is for several puzzles, each gets a
// subfolder, and so does each rank of a cluster; all ranks call this together. Throws InputError
// if it holds other work.
std::unique_ptr<WorkFolder> open_work_folder(std::filesystem::path folder, bool is_for_several,
                                             const std::string& command, const LoadedPuzzle& loaded,
                                             const Request& request);

}  // namespace geodesic
