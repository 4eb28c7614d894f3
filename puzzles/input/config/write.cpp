#include "puzzles/input/config/toml.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace geodesic {
namespace {

constexpr std::size_t kColumns = 100;

Document convert(const Value& value) {
  Document converted;
  switch (value.kind()) {
    case Value::Kind::table:
      converted = Document::object();
      for (const Value& entry : value.entries())
        add_new_key(converted, entry.key(), convert(entry));
      return converted;
    case Value::Kind::list:
      converted = Document::array();
      for (const Value& item : value.list("a list")) converted.push_back(convert(item));
      return converted;
    case Value::Kind::text:
      return value.text();
    default:
      return Document::parse(value.literal());
  }
}

// JSON spells numbers and strings as TOML does, but that it lets the character DEL stand.
std::string scalar(const Document& value) {
  return absl::StrReplaceAll(value.dump(-1, ' ', false, Document::error_handler_t::replace),
                             {{"\x7f", "\\u007f"}});
}

std::string key(const std::string& name) {
  const auto is_bare = [](char letter) {
    return absl::ascii_isalnum(letter) || letter == '_' || letter == '-';
  };
  return !name.empty() && std::ranges::all_of(name, is_bare) ? name : scalar(name);
}

std::string in_line(const Document& value) {
  if (!value.is_structured()) return scalar(value);
  std::vector<std::string> items;
  for (const auto& item : value.items()) {
    items.push_back((value.is_object() ? key(item.key()) + " = " : "") + in_line(item.value()));
  }
  return absl::StrCat(value.is_object() ? "{ " : "[", absl::StrJoin(items, ", "),
                      value.is_object() ? " }" : "]");
}

void append_entry(std::string& text, const std::string& name, const Document& value) {
  const std::string line = absl::StrCat(key(name), " = ", in_line(value), "\n");
  if (line.size() <= kColumns || !value.is_array()) {
    text += line;
    return;
  }
  absl::StrAppend(&text, key(name), " = [");
  std::size_t used = kColumns;
  for (const Document& item : value) {
    const std::string word = absl::StrCat(" ", in_line(item), ",");
    if (used + word.size() > kColumns) {
      text += "\n ";
      used = 1;
    }
    text += word;
    used += word.size();
  }
  text += "\n]\n";
}

}  // namespace

std::string toml_in_line(const Document& value) { return in_line(value); }

void add_new_key(Document& table, const std::string& name, Document value) {
  table.get_ref<Document::object_t&>().emplace_back(name, std::move(value));
}

Document document_of(const Value& config) {
  Document document = Document::object();
  for (const Value& entry : config.entries()) {
    const std::string name = absl::AsciiStrToLower(entry.key());
    if (name != "generated") document[name] = convert(entry);
  }
  return document;
}

std::string write_toml(const Document& config) {
  std::string text;
  std::string tables;
  for (const auto& [name, value] : config.items()) {
    if (!value.is_object() ||
        (name != "generated" && name.size() + in_line(value).size() + 3 <= kColumns)) {
      append_entry(text, name, value);
      continue;
    }
    absl::StrAppend(&tables, "\n[", key(name), "]\n");
    for (const auto& [inner, item] : value.items()) append_entry(tables, inner, item);
  }
  return text + tables;
}

}  // namespace geodesic
