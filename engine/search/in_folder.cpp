#include "engine/search/in_folder.h"

#include <absl/strings/str_cat.h>
#include <malloc.h>

#include <algorithm>
#include <utility>

#include "engine/core/input_error.h"
#include "engine/layered/checkpoints.h"
#include "engine/work/work_folder.h"

namespace geodesic {
namespace {

bool keeps_checkpoints(Method method) {
  return method != Method::idastar && method != Method::astar && method != Method::symbolic;
}

// A search goes on by the method of its checkpoint. If that is a lane of a race, the race goes on.
Choice resuming(const Choice& choice, const std::vector<Attempt>& attempts,
                const SavedSearch& saved, const Request& request) {
  if (request.method == Method::automatic) {
    const bool is_racing = choice.method == Method::automatic && !saved.has_won &&
                           saved.method != name_of(Method::stubborn) &&
                           std::ranges::count(attempts, saved.method, &Attempt::method) != 0;
    if (is_racing) return choice;
    return {method_named(saved.method), "the work folder holds its checkpoint"};
  }
  if (!keeps_checkpoints(request.method) || saved.method == name_of(request.method) ||
      request.method == Method::disk) {
    return choice;
  }
  throw InputError(absl::StrCat(request.work_folder->path().string(), " holds a checkpoint of ",
                                saved.method, "; go on with --method ", saved.method,
                                ", or give this run a work folder of its own"));
}

// A checkpoint that `disk` cannot take over may be days of work, and stays for a run with more
// memory. `disk` then gets a subfolder, and otherwise this is null.
std::unique_ptr<WorkFolder> folder_for_disk(WorkFolder& folder, const Problem& problem,
                                            Runtime& runtime) {
  const std::optional<SavedSearch> saved = saved_search(folder);
  if (!saved || saved->method == name_of(Method::disk)) return nullptr;
  const bool has_merged_goals = !problem.goal && saved->method == name_of(Method::bidirectional);
  if (saved->can_go_to_disk && !has_merged_goals) return nullptr;
  std::unique_ptr<WorkFolder> apart = folder.subfolder("on-disk");
  runtime.notice(absl::StrCat("disk cannot take over this checkpoint of ", saved->method,
                              "; it leaves it, and works in ", apart->path().string()));
  return apart;
}

}  // namespace

Outcome run_in_folder(Choice choice, AttemptMaker attempts_of, const Problem& problem,
                      const Request& request, Runtime& runtime) {
  WorkFolder& folder = *request.work_folder;
  if (const std::optional<SavedSearch> saved = saved_search(folder)) {
    choice = resuming(choice, attempts_of(choice.method, problem, request), *saved, request);
  }
  Request chosen = request;
  const auto run_chosen = [&](const Choice& each) {
    const std::unique_ptr<WorkFolder> apart =
        each.method == Method::disk ? folder_for_disk(folder, problem, runtime) : nullptr;
    chosen.method = each.method;
    chosen.work_folder = apart ? apart.get() : &folder;
    return run_choice(each, attempts_of(each.method, problem, chosen), runtime);
  };
  if (!keeps_checkpoints(choice.method)) {
    runtime.notice(absl::StrCat(std::string(name_of(choice.method)),
                                " has no layers, so it keeps no checkpoints"));
  }
  Outcome outcome = run_chosen(choice);
  if (choice.method == Method::automatic && !outcome.limit) note_win(outcome.method, folder);

  const bool may_move = request.method == Method::automatic && choice.method != Method::disk &&
                        request.cluster == nullptr;
  if (!may_move || outcome.limit != Limit::memory || is_final(outcome)) return outcome;
  malloc_trim(0);  // what was freed is back in the budget, so it must not stay resident
  Outcome on_disk = run_chosen({Method::disk, "the memory has run out"});
  if (is_final(on_disk)) return on_disk;
  outcome = best_of({std::move(outcome), std::move(on_disk)}, runtime);
  if (outcome.method.empty()) outcome.method = name_of(Method::disk);
  return outcome;
}

}  // namespace geodesic
