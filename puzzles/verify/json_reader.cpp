#include <absl/strings/ascii.h>
#include <absl/strings/str_cat.h>
#include <nlohmann/json.hpp>

#include <iterator>

#include "engine/model/errors.h"
#include "puzzles/verify/readers.h"

namespace geodesic {
namespace {

// The bytes of a file, less the digits of a number past the first 300. The parser refuses a number
// that no double can hold, though a count of solutions may be one, and a replay needs none so long.
class ShortNumbers {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  ShortNumbers() = default;  // the end
  explicit ShortNumbers(TextFile& file) : file_(&file), block_(file.next_block()) {}

  char operator*() const { return block_.front(); }
  bool operator==(const ShortNumbers& other) const { return block_.size() == other.block_.size(); }

  ShortNumbers& operator++() {
    const char letter = take();
    if (letter == '"' && !is_escaped_) is_quoted_ = !is_quoted_;
    is_escaped_ = letter == '\\' && !is_escaped_;
    digits_ = !is_quoted_ && absl::ascii_isdigit(letter) ? digits_ + 1 : 0;
    while (digits_ == kMostDigits && !block_.empty() && absl::ascii_isdigit(block_.front())) take();
    return *this;
  }

 private:
  static constexpr int kMostDigits = 300;

  char take() {
    const char letter = block_.front();
    block_.remove_prefix(1);
    if (block_.empty()) block_ = file_->next_block();
    return letter;
  }

  TextFile* file_ = nullptr;
  std::string_view block_;
  bool is_quoted_ = false;
  bool is_escaped_ = false;
  int digits_ = 0;
};

// Follows the parser's events, so that no document is built and a long integer keeps its digits.
// Fields that a replay does not need are passed over.
class SolutionEvents final : public nlohmann::json::json_sax_t {
 public:
  SolutionEvents(std::string file, const PieceKind& kind, PlayMove play)
      : file_(std::move(file)),
        are_named_(kind.style == MoveStyle::named),
        kind_(are_named_ ? "name" : kind.name),
        play_(play) {}

  StatedLength finish() const {
    if (!has_moves_) refuse("it holds no \"moves\"; was it written with --no-moves?");
    return stated_;
  }

  bool null() override { return value(Type::null); }
  bool boolean(bool /*truth*/) override { return value(Type::other); }
  bool binary(binary_t& /*bytes*/) override { return value(Type::other); }
  bool string(string_t& text) override { return value(Type::string, text); }
  bool number_integer(number_integer_t number) override {
    return value(Type::integer, std::to_string(number));
  }
  bool number_unsigned(number_unsigned_t number) override {
    return value(Type::integer, std::to_string(number));
  }
  bool number_float(number_float_t /*rounded*/, const string_t& text) override {
    const bool whole = text.find_first_not_of("0123456789") == std::string::npos;
    return value(whole ? Type::integer : Type::other, text);
  }

  bool key(string_t& name) override {
    if (depth_ == kResult) field_ = name;
    if (depth_ == kMove) move_field_ = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(Type::object); }
  bool start_array(std::size_t /*size*/) override { return open(Type::list); }
  bool end_array() override {
    --depth_;
    return true;
  }
  bool end_object() override {
    if (in_moves_at(kMove) && are_named_) {
      if (piece_.empty()) refuse_move("needs a \"name\"");
      play_(Move::named(piece_));
    } else if (in_moves_at(kMove)) {
      if (!from_ || !to_ || (from_->empty() && to_->empty()))
        refuse_move("needs \"from\" and \"to\"");
      play_({*from_, *to_, piece_});
    }
    --depth_;
    return true;
  }

  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    if (depth_ == 0) refuse("more follows the first JSON object; verify takes one solution");
    const std::string message = error.what();  // "[json.exception.NAME] CAUSE"
    refuse(message.substr(message.find(' ') + 1));
  }

 private:
  enum class Type { string, integer, object, list, null, other };

  // How many brackets are open inside the result, its list of moves, and one move.
  static constexpr std::size_t kResult = 1;
  static constexpr std::size_t kMoves = 2;
  static constexpr std::size_t kMove = 3;

  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(absl::StrCat(file_, ": ", cause));
  }
  [[noreturn]] void refuse_move(const std::string& cause) const {
    refuse(absl::StrCat("move ", moves_, " ", cause));
  }

  bool in_moves_at(std::size_t depth) const { return depth_ == depth && field_ == "moves"; }

  bool open(Type type) {
    value(type);
    ++depth_;
    return true;
  }

  bool value(Type type, const std::string& text = "") {
    if (depth_ == kResult) result_value(type, text);
    if (in_moves_at(kMoves)) begin_move(type);
    if (in_moves_at(kMove)) move_value(type, text);
    return true;
  }

  void result_value(Type type, const std::string& text) {
    if (field_ == "status" && text != "solved") {
      refuse(absl::StrCat("this result is not a solution: its status is '", text, "'"));
    } else if (field_ == "length") {
      if (type != Type::integer || stated_) refuse("\"length\" must be one whole number");
      stated_ = text;
    } else if (field_ == "moves") {
      if (type != Type::list || has_moves_) refuse("\"moves\" must be one list");
      has_moves_ = true;
    }
  }

  void begin_move(Type type) {
    ++moves_;
    if (type != Type::object)
      refuse_move(are_named_ ? "must be an object with a \"name\""
                             : "must be an object with \"from\" and \"to\"");
    from_ = to_ = std::nullopt;
    piece_.clear();
  }

  void move_value(Type type, const std::string& text) {
    if ((move_field_ == "from" && from_) || (move_field_ == "to" && to_) ||
        (move_field_ == kind_ && !piece_.empty())) {
      refuse_move(absl::StrCat("has \"", move_field_, "\" twice"));
    }
    if (move_field_ == "from") {
      from_ = text;
    } else if (move_field_ == "to") {
      to_ = text;
    } else if (move_field_ == kind_) {
      piece_ = text;
    } else {
      return;
    }
    if (type == Type::null && move_field_ != kind_) return;  // an addition or a removal
    if (type != Type::string && type != Type::integer) {
      refuse_move(absl::StrCat("needs a name or a whole number for \"", move_field_, "\""));
    }
  }

  std::string file_;
  bool are_named_;
  std::string kind_;  // the field of the piece, or of the name
  PlayMove play_;

  std::size_t depth_ = 0;
  std::string field_;
  StatedLength stated_;
  bool has_moves_ = false;
  std::uint64_t moves_ = 0;

  std::string move_field_;
  std::optional<std::string> from_;
  std::optional<std::string> to_;
  std::string piece_;
};

}  // namespace

StatedLength read_json_solution(TextFile& file, const PieceKind& kind, PlayMove play) {
  SolutionEvents events(file.name(), kind, play);
  nlohmann::json::sax_parse(ShortNumbers(file), ShortNumbers(), &events);
  return events.finish();
}

}  // namespace geodesic
