#include "cli/options/options.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <initializer_list>
#include <string>

#include "engine/model/errors.h"

namespace geodesic::cli {

void check_generate_options(const Options& options) {
  const GenerateOptions& asked = options.generate;
  const auto refuse_unless = [&](bool fits, std::initializer_list<const char*> names,
                                 const std::string& why) {
    for (const std::string name : names) {
      const auto is_it = [&](const std::string& word) {
        return word.substr(0, word.find('=')) == name;
      };
      if (!fits && std::ranges::any_of(asked.words, is_it))
        throw InputError(absl::StrCat(name, " ", why));
    }
  };
  const bool has_config = !options.files.empty();
  if (!has_config && !asked.graphs && asked.spec.vertices == 0) {
    throw InputError(
        "generate needs --vertices N, --graphs FILE or a config; see 'geodesic generate --help'");
  }
  if (!has_config && !options.overrides.empty()) throw InputError("--set needs a config");
  refuse_unless(!has_config, {"--rule"}, "does not go with a config; use --set rule=...");
  refuse_unless(!has_config,
                {"--vertices", "--tokens", "--colours", "--connected", "--planar", "--max-degree",
                 "--graphs", "--random", "--pack"},
                "does not go with a config, whose board is kept");
  refuse_unless(!asked.graphs, {"--vertices", "--random", "--pack"}, "does not go with --graphs");
  if (asked.random && asked.spec.steps)
    throw InputError("--steps does not go with --random, which does not search");
  refuse_unless(!asked.random, {"--pack"}, "does not go with --random");
  refuse_unless(!has_config && !asked.graphs && !asked.random && !asked.pack, {"--narrow"},
                "goes only with a single board of --vertices N");
  refuse_unless(!asked.graphs && !asked.random, {"--unique"},
                "does not go with --graphs or --random");
  refuse_unless(asked.random.has_value(), {"--edges", "--scramble"}, "needs --random");
  refuse_unless(!asked.scramble, {"--moves"},
                "does not go with --scramble, which leaves the optimum unknown");
}

}  // namespace geodesic::cli
