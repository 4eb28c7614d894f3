#include "puzzles/api/work.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <optional>

#include "engine/cluster/cluster.h"
#include "engine/model/errors.h"
#include "engine/work/work_folder.h"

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

}  // namespace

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
