#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace geodesic {

// A value in a config, which knows where it was written. Readers ask it for the type that they
// expect, and whatever is wrong becomes an InputError with the place and the cause.
class Value {
 public:
  enum class Kind : std::uint8_t { integer, real, boolean, text, list, table, other };

  Kind kind() const { return kind_; }

  // The key that holds this value, or the list that it is in.
  const std::string& key() const { return origin_->key; }

  [[noreturn]] void fail(const std::string& cause) const;
  // `expected` completes "'key' needs ...".
  [[noreturn]] void fail_expecting(const std::string& expected) const;
  [[noreturn]] void fail_inside(const Value& table) const;  // it belongs above that

  std::int64_t integer(std::int64_t least, std::int64_t most) const;
  double number(int largest) const;  // whole or not, and of either sign
  bool boolean() const;
  const std::string& text() const;

  // A number or a boolean, spelt as TOML and JSON both spell it.
  const std::string& literal() const;

  // A user's name for something: text or an integer, so that 7 and "7" are the same name.
  std::string name() const;
  std::string key_as_name() const;

  // Which of `choices` this is, in any case.
  std::string keyword(const std::vector<std::string>& choices) const;

  const std::vector<Value>& list(const std::string& expected) const;

  // A table's values, in the order that they were written.
  const std::vector<Value>& entries() const;

  // Keys match in any case.
  const Value* find(const std::string& key) const;
  const Value& require(const std::string& key) const;
  void allow_only(const std::vector<std::string>& keys) const;

 private:
  friend class ValueBuilder;

  struct Origin {
    std::string source;  // the file, and the override if there is one
    std::string key;
    bool is_override = false;
  };

  std::string checked_name(const std::string& text) const;

  Kind kind_ = Kind::table;
  bool is_respelt_ = false;  // an integer that was not written as its plain digits
  std::uint32_t line_ = 1;
  std::string text_;  // a literal, the text itself, or what an `other` is
  std::vector<Value> items_;
  std::shared_ptr<const Origin> origin_;
};

// The choice that `word` is most likely a slip for, if any is close.
std::optional<std::string> nearest(const std::string& word,
                                   const std::vector<std::string>& choices);

// How to end a message about an unknown `word`: with the near choice, or else all, if they are few.
std::string suggestion(const std::string& word, const std::vector<std::string>& choices);

}  // namespace geodesic
