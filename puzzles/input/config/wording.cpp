#include "puzzles/input/config/wording.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>

#include <map>
#include <vector>

#include "puzzles/input/config/value.h"

namespace geodesic {
namespace {

using Values = LineTemplate::Values;
using Placeholders = std::map<std::string, std::string Values::*>;

std::string Values::*placeholder_named(const std::string& name, const Placeholders& placeholders,
                                       const Value& line) {
  const auto found = placeholders.find(absl::AsciiStrToLower(absl::StripAsciiWhitespace(name)));
  if (found != placeholders.end()) return found->second;
  std::vector<std::string> names;
  for (const auto& [known, member] : placeholders) names.push_back(known);
  line.fail(
      absl::StrCat("'", line.key(), "' has no placeholder {", name, "}", suggestion(name, names)));
}

std::optional<LineTemplate> read_line(const Value* line, const Placeholders& placeholders) {
  if (line == nullptr) return std::nullopt;
  const std::string& text = line->text();
  std::vector<LineTemplate::Part> parts(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter != '{' && letter != '}') {
      parts.back().text += letter;
    } else if (text[at + 1] == letter) {
      parts.back().text += text[++at];
    } else {
      const std::size_t close = text.find('}', at);
      if (letter == '}' || close == std::string::npos) {
        line->fail("'" + line->key() + "' has a lone brace; write {{ or }} to print one");
      }
      parts.back().placeholder =
          placeholder_named(text.substr(at + 1, close - at - 1), placeholders, *line);
      parts.emplace_back();
      at = close;
    }
  }
  return LineTemplate(std::move(parts));
}

}  // namespace

std::optional<Wording> read_wording(const Value& config, const std::string& piece,
                                    bool adds_and_removes, MoveStyle style) {
  const Value* output = config.find("output");
  if (output == nullptr || output->entries().empty()) return std::nullopt;
  if (adds_and_removes) {
    output->allow_only({"before", "add", "remove", "after"});
  } else {
    output->allow_only({"before", "move", "after"});
  }

  const Placeholders anywhere = {{"length", &Values::length}};
  Placeholders in_a_move = anywhere;
  in_a_move["step"] = &Values::step;
  if (style == MoveStyle::named) in_a_move["name"] = &Values::name;
  if (style != MoveStyle::named) in_a_move.insert({{"from", &Values::from}, {"to", &Values::to}});
  if (style == MoveStyle::cells) in_a_move["direction"] = &Values::direction;
  if (piece == "tile") in_a_move["blank_direction"] = &Values::blank_direction;
  if (!piece.empty()) in_a_move[piece] = &Values::piece;
  Placeholders in_an_addition = in_a_move;
  Placeholders in_a_removal = in_a_move;
  in_an_addition.erase("from");
  in_a_removal.erase("to");
  return Wording{.before = read_line(output->find("before"), anywhere),
                 .move = read_line(output->find("move"), in_a_move),
                 .after = read_line(output->find("after"), anywhere),
                 .add = read_line(output->find("add"), in_an_addition),
                 .remove = read_line(output->find("remove"), in_a_removal)};
}

}  // namespace geodesic
