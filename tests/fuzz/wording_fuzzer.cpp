#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <map>

#include "puzzles/input/config/toml.h"
#include "puzzles/input/config/wording.h"
#include "puzzles/model/json_text.h"
#include "tests/fuzz/fuzz.h"

// The input is a line of a config's [output] table, under each key. It must be refused or filled in
// just as the plain rules below say.

namespace geodesic::fuzz {
namespace {

using Fillings = std::map<std::string, std::string>;

// They look like placeholders, and must stay text.
const LineTemplate::Values kValues{"{step}", "{{", "{to}", "}", "{length"};

std::optional<std::string> filled_in(std::string_view rest, const Fillings& fillings) {
  std::string line;
  while (!rest.empty()) {
    if (rest.starts_with("{{") || rest.starts_with("}}")) {
      line += rest[0];
      rest.remove_prefix(2);
    } else if (rest[0] == '{' && rest.find('}') != std::string_view::npos) {
      const std::string name(rest.substr(1, rest.find('}') - 1));
      const auto found = fillings.find(absl::AsciiStrToLower(absl::StripAsciiWhitespace(name)));
      if (found == fillings.end()) return std::nullopt;
      line += found->second;
      rest.remove_prefix(name.size() + 2);
    } else if (rest[0] == '{' || rest[0] == '}') {
      return std::nullopt;
    } else {
      line += rest[0];
      rest.remove_prefix(1);
    }
  }
  return line;
}

void try_key(const std::string& key, std::optional<LineTemplate> Wording::*member,
             Fillings fillings, const std::string& quoted) {
  const auto config =
      unless_refused([&] { return parse_toml(absl::StrCat("output.", key, "=", quoted), "", {}); });
  if (!config) return;
  const auto line = unless_refused([&] {
    const std::string piece = fillings.contains("disk") ? "disk" : "";
    const Wording wording = read_wording(*config, piece, key == "add" || key == "remove").value();
    std::string text;
    (wording.*member).value().append_to(text, kValues);
    return text;
  });
  fillings["length"] = kValues.length;
  require(line == filled_in(config->require("output").require(key).text(), fillings),
          "'" + key + "' is filled in by the plain rules");
}

}  // namespace

void try_input(std::string_view input) {
  const std::string quoted = json_string(std::string(input));
  const Fillings::value_type step{"step", kValues.step}, from{"from", kValues.from},
      to{"to", kValues.to};
  try_key("before", &Wording::before, {}, quoted);
  try_key("after", &Wording::after, {}, quoted);
  try_key("move", &Wording::move, {step, from, to, {"disk", kValues.piece}}, quoted);
  try_key("add", &Wording::add, {step, to}, quoted);
  try_key("remove", &Wording::remove, {step, from}, quoted);
}

}  // namespace geodesic::fuzz
