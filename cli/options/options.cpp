#include "cli/options/options.h"

#include <absl/strings/str_cat.h>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include <algorithm>
#include <sstream>

#include "engine/model/errors.h"
#include "puzzles/input/config/value.h"

namespace geodesic::cli {
namespace {

namespace po = boost::program_options;

constexpr unsigned kHelpColumns = 80;

po::options_description description_of(const OptionGroups& groups) {
  po::options_description description("Options", kHelpColumns);
  for (const Option& option : options_in(groups)) {
    const std::string names = option.letter == 0 ? option.name : option.name + ',' + option.letter;
    if (option.value_name.empty()) {
      description.add_options()(names.c_str(), option.help.c_str());
    } else {
      description.add_options()(names.c_str(),
                                po::value<std::string>()->value_name(option.value_name),
                                option.help.c_str());
    }
  }
  return description;
}

[[noreturn]] void refuse_option(const std::string& typed, const OptionGroups& groups) {
  const std::string name = typed.substr(0, typed.find('='));
  std::vector<std::string> known;
  for (const Option& option : options_in(groups)) known.push_back("--" + option.name);
  for (const Option& option : all_options()) {
    if (name == "--" + option.name) {
      throw InputError(absl::StrCat("this command does not take ", name));
    }
  }
  throw InputError(absl::StrCat("unknown option '", name, "'", suggestion(name, known)));
}

std::vector<po::option> split_words(const std::vector<std::string>& words,
                                    const OptionGroups& groups) {
  // No abbreviations: a new option would change what they mean.
  constexpr int kStyle =
      po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  const po::options_description description = description_of(groups);
  try {
    return po::command_line_parser(words).options(description).style(kStyle).run().options;
  } catch (const po::unknown_option& error) {
    refuse_option(error.get_option_name(), groups);
  } catch (const po::error& error) {
    throw InputError(error.what());
  }
}

}  // namespace

Options parse_options(const std::vector<std::string>& words, const OptionGroups& groups) {
  const std::vector<Option> known = options_in(groups);
  Options options;
  for (const po::option& given : split_words(words, groups)) {
    const std::string value = given.value.empty() ? "" : given.value.front();
    if (given.position_key >= 0) {
      options.files.push_back(value);
      continue;
    }
    const auto option = std::ranges::find(known, given.string_key, &Option::name);
    if (option == known.end()) refuse_option(given.original_tokens.at(0), groups);
    try {
      option->apply(options, value);
    } catch (const InputError& error) {
      throw InputError(absl::StrCat("--", option->name, " '", value, "': ", error.what()));
    }
    if (option->group == OptionGroup::generation && option->name != "steps") {
      options.generate.words.push_back("--" + option->name +
                                       (given.value.empty() ? "" : "=" + value));
    }
  }
  if (std::ranges::count(options.files, "-") > 1) {
    throw InputError("'-' is given twice, but standard input can be read only once");
  }
  return options;
}

std::string describe_options(const OptionGroups& groups) {
  std::ostringstream table;
  table << description_of(groups);
  return table.str();
}

}  // namespace geodesic::cli
