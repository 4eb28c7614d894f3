#include "cli/ranks/rank_folder.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include <optional>

#include "engine/core/input_error.h"
#include "engine/work/work_folder.h"

namespace geodesic::cli {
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

}  // namespace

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

}  // namespace geodesic::cli
