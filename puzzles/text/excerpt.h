#pragma once

#include <array>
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

}  // namespace geodesic
