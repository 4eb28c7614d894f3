#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace geodesic {

// Letters that come along unseen when text is pasted or files are joined.
struct InvisibleLetter {
  const char* bytes;
  const char* name;
};
inline constexpr std::array kInvisibleLetters{InvisibleLetter{"\u00A0", "no-break space"},
                                              InvisibleLetter{"\u200B", "zero-width space"},
                                              InvisibleLetter{"\uFEFF", "byte order mark"}};

// A piece of a file as a message shows it: in quotes, short and printable.
std::string excerpt(std::string_view text);

// A word as a shell must be given it.
std::string for_shell(const std::string& word);

// Why a user's name for a peg, a vertex or a colour will not do, once the spaces around it are
// dropped. A name must survive being written on a line of a solution, or in JSON, and read back.
std::optional<std::string> fault_in_name(std::string_view name);

// One spelling for names that look the same: accents are composed, any run of spaces is one plain
// space, and what has no width is left out. `name` has no fault.
std::string as_seen(const std::string& name);

// The same, and with its case and width folded.
std::string as_seen_in_any_case(const std::string& name);

std::string rounded_count(double count);  // "67.1M"
std::string rounded_bytes(double bytes);  // "1.5 GiB"

// "1 move", "25 moves". The count is in digits because it may be of any size.
std::string counted(const std::string& digits, const std::string& noun);

}  // namespace geodesic
