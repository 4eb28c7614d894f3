#include "cli/options/options.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include "engine/model/errors.h"
#include "puzzles/input/config/toml.h"

namespace geodesic::cli {

std::optional<Range> range_in(const std::vector<std::string>& overrides) {
  constexpr std::int64_t kLongestRange = 100'000;
  std::optional<Range> range;
  for (std::size_t index = 0; index < overrides.size(); ++index) {
    const std::pair<std::string, std::string> setting =
        absl::StrSplit(overrides[index], absl::MaxSplits('=', 1));
    const std::pair<std::string, std::string> ends =
        absl::StrSplit(setting.second, absl::MaxSplits("..", 1));
    std::int32_t first = 0;
    std::int32_t last = 0;
    if (!absl::SimpleAtoi(ends.first, &first) || !absl::SimpleAtoi(ends.second, &last)) continue;
    const auto refuse = [&](const std::string& cause) {
      throw InputError(absl::StrCat("--set ", overrides[index], ": ", cause));
    };
    if (range) refuse("only one key can have a range");
    range = {index, std::string(absl::StripAsciiWhitespace(setting.first)), first, last};
    if (last < first) {
      const bool may_be_run = absl::StrContains(range->key, '.');  // as in goal.C=3..1
      refuse(absl::StrCat("a range runs from the lower number to the higher",
                          may_be_run ? R"(; a run of disks needs quotes, as in '"3..1"')" : ""));
    }
    if (range->last - range->first >= kLongestRange)
      refuse(absl::StrCat("a range can have at most ", kLongestRange, " values"));
  }
  for (std::size_t index = range ? range->index + 1 : overrides.size(); index < overrides.size();
       ++index) {
    if (is_same_key(overrides[index].substr(0, overrides[index].find('=')), range->key)) {
      throw InputError(absl::StrCat("--set ", overrides[index], ": this key already has a range"));
    }
  }
  return range;
}

}  // namespace geodesic::cli
