#pragma once

#include <functional>
#include <string>
#include <vector>

#include "cli/options.h"

// Each option is declared once, in this table. The parser, --help, the man page and the shells'
// completions all read it.

namespace geodesic::cli {

struct Option {
  OptionGroup group;
  std::string name;
  char letter;             // or 0
  std::string value_name;  // empty for a switch
  std::string help;
  std::function<void(Options&, const std::string&)> apply;  // throws InputError with the cause
  std::vector<std::string> values = {};  // if they are a fixed few, too many for `value_name`

  // The values that it takes, if they are a fixed few.
  std::vector<std::string> choices() const;
};

const std::vector<Option>& all_options();
std::vector<Option> options_in(const OptionGroups& groups);

}  // namespace geodesic::cli
