#include "cli/options/options.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_split.h>

#include "engine/model/errors.h"
#include "puzzles/input/config/toml.h"

namespace geodesic::cli {
namespace {

constexpr std::int64_t kLongestRange = 100'000;

// Empty unless the text is a range or a list of whole numbers.
std::vector<std::int64_t> values_in(const std::string& key, const std::string& text) {
  std::vector<std::int64_t> values;
  const std::pair<std::string, std::string> ends = absl::StrSplit(text, absl::MaxSplits("..", 1));
  std::int32_t first = 0;
  std::int32_t last = 0;
  if (absl::SimpleAtoi(ends.first, &first) && absl::SimpleAtoi(ends.second, &last)) {
    if (last < first) {
      const bool may_be_run = absl::StrContains(key, '.');  // as in goal.C=3..1
      throw InputError(
          absl::StrCat("a range runs from the lower number to the higher",
                       may_be_run ? R"(; a run of disks needs quotes, as in '"3..1"')" : ""));
    }
    if (std::int64_t{last} - first >= kLongestRange)
      throw InputError(absl::StrCat("a range can have at most ", kLongestRange, " values"));
    for (std::int64_t value = first; value <= last; ++value) values.push_back(value);
    return values;
  }
  // Under these keys, 1,3 is a position or a name.
  for (const char* name : {"start", "goal", "title", "description", "labels", "output"}) {
    if (absl::StartsWithIgnoreCase(key, name)) return {};
  }
  for (const auto item : absl::StrSplit(text, ',')) {
    if (!absl::SimpleAtoi(item, &first)) return {};
    values.push_back(first);
  }
  if (values.size() == 1) values.clear();
  return values;
}

}  // namespace

std::optional<Range> range_in(const std::vector<std::string>& overrides) {
  std::optional<Range> range;
  for (std::size_t index = 0; index < overrides.size(); ++index) {
    const std::pair<std::string, std::string> setting =
        absl::StrSplit(overrides[index], absl::MaxSplits('=', 1));
    const std::string key(absl::StripAsciiWhitespace(setting.first));
    try {
      std::vector<std::int64_t> values = values_in(key, setting.second);
      if (values.empty()) continue;
      if (range) throw InputError("only one key can have a range");
      range = {index, key, std::move(values), !absl::StrContains(setting.second, "..")};
    } catch (const InputError& error) {
      throw InputError(absl::StrCat("--set ", overrides[index], ": ", error.what()));
    }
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
