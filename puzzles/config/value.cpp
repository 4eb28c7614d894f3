#include "puzzles/config/value.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>

#include <algorithm>
#include <cmath>

#include "engine/core/input_error.h"
#include "puzzles/config/suggest.h"
#include "puzzles/text/name.h"

namespace geodesic {

void Value::fail(const std::string& cause) const {
  if (!origin_->is_override) {
    throw InputError(absl::StrCat(origin_->source, ":", line_, ": ", cause));
  }
  // A shell takes the quotes out of start=["A","B"], and what is left is not TOML.
  const bool meant_as_list = kind_ == Kind::text && text_.starts_with('[');
  throw InputError(absl::StrCat(
      origin_->source, ": ", cause,
      meant_as_list ? R"( (a list must be TOML, with its quotes: 'key=["a", "b"]'))" : ""));
}

void Value::fail_expecting(const std::string& expected) const {
  std::string found = text_;
  if (kind_ == Kind::real) found = "a floating-point value (" + text_ + ")";
  if (kind_ == Kind::boolean) found = "a boolean value";
  if (kind_ == Kind::text) found = absl::StrCat("the text \"", text_, "\"");
  if (kind_ == Kind::list) found = absl::StrCat("a list of ", items_.size());
  if (kind_ == Kind::table) found = "a table";
  fail(absl::StrCat("'", key(), "' needs ", expected, ", not ", found));
}

void Value::fail_inside(const Value& table) const {
  fail(absl::StrCat("'", key(), "' is inside [", table.key(), "]; move it above that table"));
}

std::int64_t Value::integer(std::int64_t least, std::int64_t most) const {
  if (kind_ == Kind::integer) {
    const std::int64_t number = std::stoll(text_);
    if (least <= number && number <= most) return number;
  }
  fail_expecting(absl::StrCat("a whole number from ", least, " to ", most));
}

double Value::number(int largest) const {
  double value = 0;
  const bool is_number = kind_ == Kind::integer || kind_ == Kind::real;
  if (is_number && absl::SimpleAtod(text_, &value) && std::abs(value) <= largest) return value;
  fail_expecting(absl::StrCat("a number from ", -largest, " to ", largest));
}

bool Value::boolean() const {
  if (kind_ == Kind::text) return keyword({"true", "false"}) == "true";  // --set partial=True
  if (kind_ != Kind::boolean) fail_expecting("true or false");
  return text_ == "true";
}

const std::string& Value::literal() const {
  if (kind_ == Kind::integer || kind_ == Kind::real || kind_ == Kind::boolean) return text_;
  fail_expecting("a number, true or false");
}

const std::string& Value::text() const {
  if (kind_ != Kind::text && kind_ != Kind::integer) fail_expecting("text in quotes");
  return text_;
}

std::string Value::name() const {
  if (is_respelt_) {
    fail(absl::StrCat("TOML reads this name as the number ", text_,
                      "; write those digits, or put the name in quotes"));
  }
  if (kind_ == Kind::integer) return text_;
  if (kind_ != Kind::text) fail_expecting("a name in quotes or a whole number");
  return checked_name(text_);
}

std::string Value::key_as_name() const { return checked_name(key()); }

std::string Value::checked_name(const std::string& text) const {
  std::string name(absl::StripAsciiWhitespace(text));
  if (const auto fault = fault_in_name(name)) fail(*fault);
  return name;
}

std::string Value::keyword(const std::vector<std::string>& choices) const {
  for (const std::string& choice : choices) {
    if (absl::EqualsIgnoreCase(absl::StripAsciiWhitespace(text()), choice)) return choice;
  }
  fail(absl::StrCat("'", key(), "' cannot be '", text_, "'", suggestion(text_, choices)));
}

const std::vector<Value>& Value::list(const std::string& expected) const {
  if (kind_ != Kind::list) fail_expecting(expected);
  return items_;
}

const std::vector<Value>& Value::entries() const {
  if (kind_ != Kind::table) fail_expecting("a table");
  return items_;
}

const Value* Value::find(const std::string& key) const {
  const Value* found = nullptr;
  for (const Value& entry : entries()) {
    if (!absl::EqualsIgnoreCase(entry.key(), key)) continue;
    if (found != nullptr) entry.fail("'" + key + "' is given twice");
    found = &entry;
  }
  return found;
}

const Value& Value::require(const std::string& key) const {
  if (const Value* found = find(key)) return *found;
  // In TOML, a key added at the end of a file falls into the last table.
  for (const Value& table : entries()) {
    if (const Value* stray = table.kind() == Kind::table ? table.find(key) : nullptr) {
      stray->fail_inside(table);
    }
  }
  fail("the key '" + key + "' is missing");
}

void Value::allow_only(const std::vector<std::string>& keys) const {
  for (const Value& entry : entries()) {
    if (std::ranges::count(keys, absl::AsciiStrToLower(entry.key())) != 0) continue;
    entry.fail(absl::StrCat("unknown key '", entry.key(), "'",
                            key().empty() ? "" : " in [" + key() + "]",
                            suggestion(entry.key(), keys)));
  }
}

}  // namespace geodesic
