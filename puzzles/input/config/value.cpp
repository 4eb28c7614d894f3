#include "puzzles/input/config/value.h"

#include <absl/strings/ascii.h>
#include <absl/strings/match.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_cat.h>
#include <absl/strings/str_join.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "engine/model/errors.h"
#include "puzzles/input/text/text.h"

namespace geodesic {
namespace {

constexpr std::size_t kLongestCompared = 32;  // comparing is quadratic
constexpr std::size_t kMostListed = 24;

// Edit distance, without regard to case.
std::size_t edits_between(const std::string& a, const std::string& b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at <= b.size(); ++at) {
      const bool same = absl::ascii_tolower(letter) == absl::ascii_tolower(b[at - 1]);
      const std::size_t edits = std::min({row[at] + 1, row[at - 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[at], edits);
    }
  }
  return row.back();
}

}  // namespace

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

std::optional<std::string> nearest(const std::string& word,
                                   const std::vector<std::string>& choices) {
  if (word.size() > kLongestCompared) return std::nullopt;
  // Every short name is an edit or two from every other.
  std::size_t too_far = std::clamp<std::size_t>(word.size(), 2, 4) - 1;
  std::optional<std::string> best;
  for (const std::string& choice : choices) {
    if (choice.size() >= word.size() + too_far) continue;
    if (const std::size_t edits = edits_between(word, choice); edits < too_far) {
      too_far = edits;
      best = choice;
    }
  }
  return best;
}

std::string suggestion(const std::string& word, const std::vector<std::string>& choices) {
  if (const auto near = nearest(word, choices)) return "; did you mean '" + *near + "'?";
  if (choices.empty() || choices.size() > kMostListed) return "";
  return "; the choices are " + absl::StrJoin(choices, ", ");
}

}  // namespace geodesic
