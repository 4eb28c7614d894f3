#include "puzzles/input/config/toml.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_format.h>
#include <absl/strings/str_split.h>
#include <toml++/toml.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string_view>
#include <system_error>
#include <utility>

#include "engine/model/errors.h"

namespace geodesic {

// Makes Values from one source: a file or an override.
class ValueBuilder {
 public:
  ValueBuilder(std::string source, bool is_override)
      : source_(std::move(source)), is_override_(is_override) {}

  Value convert(const toml::node& node, const std::string& key) const {
    return convert(node,
                   std::make_shared<Value::Origin>(Value::Origin{source_, key, is_override_}));
  }

  Value convert(const Document& document, const std::string& key, int depth) const {
    constexpr int kDeepest = 256;
    if (depth > kDeepest) throw InputError(source_ + ": its lists are nested too deeply");
    Value value;
    value.origin_ = std::make_shared<Value::Origin>(Value::Origin{source_, key, is_override_});
    const bool is_huge = document.is_number_unsigned() && document.get<std::uint64_t>() > INT64_MAX;
    value.kind_ = document.is_object()                       ? Value::Kind::table
                  : document.is_array()                      ? Value::Kind::list
                  : document.is_string()                     ? Value::Kind::text
                  : document.is_boolean()                    ? Value::Kind::boolean
                  : document.is_null()                       ? Value::Kind::other
                  : document.is_number_integer() && !is_huge ? Value::Kind::integer
                                                             : Value::Kind::real;
    if (document.is_primitive()) {
      value.text_ = document.is_string() ? document.get<std::string>() : document.dump();
      return value;
    }
    for (auto item = document.begin(); item != document.end(); ++item)
      value.items_.push_back(convert(*item, document.is_object() ? item.key() : key, depth + 1));
    return value;
  }

  // What a dotted key of `root` stands for. It makes the tables on the way.
  Value& place_of(Value& root, const std::vector<std::string>& path) const {
    Value* value = &root;
    for (const std::string& key : path) {
      if (key.empty()) throw InputError(source_ + ": the key is empty");
      if (value->kind_ != Value::Kind::table) {
        throw InputError(absl::StrCat(source_, ": '", value->key(), "' is not a table"));
      }
      // Other tables are by the user's names, which keep their case.
      value = &entry(*value, key, value == &root || absl::EqualsIgnoreCase(value->key(), "output"));
    }
    return *value;
  }

 private:
  Value& entry(Value& table, const std::string& key, bool in_any_case) const {
    auto found = std::ranges::find(table.items_, key, &Value::key);
    if (found == table.items_.end() && in_any_case) {
      found = std::ranges::find_if(
          table.items_, [&](const Value& item) { return absl::EqualsIgnoreCase(item.key(), key); });
    }
    if (found != table.items_.end()) return *found;
    return table.items_.emplace_back(convert(toml::table(), key));
  }

  Value convert(const toml::node& node, const std::shared_ptr<const Value::Origin>& origin) const {
    Value value;
    value.origin_ = origin;
    value.line_ = std::max<std::uint32_t>(node.source().begin.line, 1);
    if (const auto* integer = node.as_integer()) {
      value.kind_ = Value::Kind::integer;
      value.text_ = std::to_string(integer->get());
      const toml::source_region& written = node.source();
      value.is_respelt_ = written.end.column - written.begin.column != value.text_.size() ||
                          integer->flags() != toml::value_flags::none;
    } else if (const auto* real = node.as_floating_point()) {
      value.kind_ = Value::Kind::real;
      value.text_ = absl::StrFormat("%.15g", real->get());
    } else if (const auto* truth = node.as_boolean()) {
      value.kind_ = Value::Kind::boolean;
      value.text_ = truth->get() ? "true" : "false";
    } else if (const auto* text = node.as_string()) {
      value.kind_ = Value::Kind::text;
      value.text_ = text->get();
    } else if (const auto* list = node.as_array()) {
      value.kind_ = Value::Kind::list;
      value.items_.reserve(list->size());
      for (const toml::node& item : *list) value.items_.push_back(convert(item, origin));
    } else if (const auto* table = node.as_table()) {
      value.kind_ = Value::Kind::table;
      for (const toml::key* key : keys_as_written(*table)) {
        value.items_.push_back(convert(*table->get(*key), std::string(key->str())));
      }
    } else {
      value.kind_ = Value::Kind::other;
      value.text_ = (std::ostringstream() << "a " << node.type() << " value").str();
    }
    return value;
  }

  static std::vector<const toml::key*> keys_as_written(const toml::table& table) {
    std::vector<const toml::key*> keys;
    for (const auto& [key, item] : table) keys.push_back(&key);
    std::ranges::sort(keys, [](const toml::key* a, const toml::key* b) {
      return a->source().begin < b->source().begin;
    });
    return keys;
  }

  std::string source_;
  bool is_override_;
};

namespace {

constexpr int kMostKeyParts = 8;

[[noreturn]] void refuse_long_key(const std::string& place) {
  throw InputError(
      absl::StrCat(place, ": a dotted key can have at most ", kMostKeyParts, " parts"));
}

// The index just past the string that opens at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  const char quote = text[at];
  const std::string fence(text.substr(at, 3) == std::string(3, quote) ? 3 : 1, quote);
  for (at += fence.size(); at < text.size() && !text.substr(at).starts_with(fence); ++at) {
    if (quote == '"' && text[at] == '\\') ++at;
  }
  // The text of a string in triple quotes may itself end in quotes.
  return fence.size() == 1 ? at + 1 : text.find_first_not_of(quote, at);
}

// The line of the first key with too many parts. toml++ bounds the nesting of lists but not that of
// keys, and would run out of stack.
std::optional<std::size_t> line_of_long_key(std::string_view text) {
  int parts = 1;
  for (std::size_t at = 0; at < text.size();) {
    const char letter = text[at];
    if (letter == '"' || letter == '\'') {
      at = end_of_string(text, at);
    } else if (letter == '#') {
      at = text.find('\n', at);
    } else if (letter == '.' && ++parts > kMostKeyParts) {
      return 1 + std::ranges::count(text.substr(0, at), '\n');
    } else {
      if (letter == '=' || letter == ',' || letter == '\n') parts = 1;
      ++at;
    }
  }
  return std::nullopt;
}

// A table whose "value" is `text` read as TOML or, where it is not TOML, the text itself.
toml::table parse_override(const std::string& text) {
  if (line_of_long_key(text)) return toml::table{{"value", text}};
  try {
    toml::table table = toml::parse(absl::StrCat("value = ", text, "\n"));  // it may end in CR
    const bool is_cut = table["value"].is_number() && absl::StrContains(text, '#');  // as in 1#2
    if (table.size() == 1 && !is_cut) return table;
  } catch (const toml::parse_error&) {
  }
  return toml::table{{"value", text}};
}

// The parts of a dotted key, as TOML reads it or, where it is not TOML, as the dots divide it.
std::vector<std::string> parse_key(const std::string& text) {
  std::vector<std::string> parts;
  try {
    const toml::table root = toml::parse(absl::StrCat(text, " = 0"));
    for (const toml::table* table = &root; table != nullptr && table->size() == 1;) {
      const auto entry = table->cbegin();
      parts.emplace_back(entry->first.str());
      table = entry->second.as_table();
    }
  } catch (const toml::parse_error&) {
  }
  if (!parts.empty()) return parts;
  for (const absl::string_view part : absl::StrSplit(text, '.')) {
    parts.emplace_back(absl::StripAsciiWhitespace(part));
  }
  return parts;
}

// What to do about the commonest slips, by the words in which toml++ reports them.
std::string advice_on(std::string_view cause) {
  constexpr const char* kQuoteText = R"(; text needs straight quotes, as in "A")";
  constexpr const char* kKeepBackslashes = "; text in single quotes keeps its backslashes";
  constexpr const char* kOtherLanguage = "; a config has lines of KEY = VALUE, not YAML or JSON";
  constexpr const char* kQuoteKey =
      "; write KEY = VALUE on one line, with straight quotes round a key that has spaces or "
      "accents";
  constexpr std::array<std::pair<std::string_view, const char*>, 13> kAdvice{
      {{"utf-8", "; save the file as UTF-8"},
       {"could not determine value type", kQuoteText},
       {"parsing boolean", kQuoteText},  // a bare word that begins like true, false, nan or inf
       {"expected 'nan'", kQuoteText},
       {"expected 'inf'", kQuoteText},
       {"string: unescaped control", "; does the text end in a straight quote?"},
       {"escape sequence", kKeepBackslashes},
       {"unicode scalar", kKeepBackslashes},
       {R"(after '\r')", "; lines must end in LF or CRLF"},
       {"expected '=', saw ':'", kOtherLanguage},
       {"comments, saw '{'", kOtherLanguage},
       {"expected '='", kQuoteKey},
       {"expected key", kQuoteKey}}};
  for (const auto& [words, advice] : kAdvice) {
    if (cause.find(words) != std::string_view::npos) return advice;
  }
  return "";
}

void check_size(std::uintmax_t bytes, const std::string& file) {
  if (bytes <= kMostConfigBytes) return;
  throw InputError(absl::StrCat(file, ": a config can be at most ", kMostConfigBytes >> 20,
                                " MiB; put a larger graph in a file of its own"));
}

toml::table parse_file(const std::string& text, const std::string& file) {
  check_size(text.size(), file);
  if (const auto line = line_of_long_key(text)) refuse_long_key(absl::StrCat(file, ":", *line));
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const toml::source_position& place = error.source().begin;
    const std::string cause(error.description());
    throw InputError(absl::StrCat(file, ":", place.line, ": not valid TOML at column ",
                                  place.column, ": ", cause, advice_on(cause)));
  }
}

}  // namespace

Value parse_toml(const std::string& text, const std::string& file,
                 const std::vector<std::string>& overrides) {
  Value root = ValueBuilder(file, false).convert(parse_file(text, file), "");
  for (const std::string& setting : overrides) {
    const std::string source = absl::StrCat(file, ": --set ", setting);
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos) throw InputError(source + ": expected KEY=VALUE");
    const std::string path = setting.substr(0, equals);
    if (std::ranges::count(path, '.') >= kMostKeyParts) refuse_long_key(source);
    const std::string given = setting.substr(equals + 1);
    const toml::table parsed = parse_override(given);
    const ValueBuilder builder(source, true);
    Value& value = builder.place_of(root, parse_key(path));
    // Results give states as JSON, whose objects are not TOML.
    const bool is_json =
        parsed["value"].is_string() && given.find_first_of("{[") == 0 && Document::accept(given);
    value = is_json ? builder.convert(Document::parse(given), value.key(), 0)
                    : builder.convert(*parsed.get("value"), value.key());
  }
  return root;
}

Value config_of(const Document& document, const std::string& name) {
  return ValueBuilder(name, true).convert(document, "", 0);
}

Value read_toml(TextFile& file, const std::vector<std::string>& overrides) {
  std::error_code unknown;  // as that of a pipe is
  const std::uintmax_t bytes = std::filesystem::file_size(file.name(), unknown);
  if (!unknown) check_size(bytes, file.name());
  return parse_toml(file.rest(kMostConfigBytes), file.name(), overrides);
}

bool is_same_key(const std::string& first, const std::string& second) {
  if (line_of_long_key(first) || line_of_long_key(second)) return false;  // parse_toml refuses it
  return std::ranges::equal(parse_key(first), parse_key(second), absl::EqualsIgnoreCase);
}

}  // namespace geodesic
