#pragma once

#include <optional>
#include <string>
#include <vector>

namespace geodesic {

// The choice that `word` is most likely a slip for, if any is close.
std::optional<std::string> nearest(const std::string& word,
                                   const std::vector<std::string>& choices);

// How to end a message about an unknown `word`: with the near choice, or else all, if they are few.
std::string suggestion(const std::string& word, const std::vector<std::string>& choices);

}  // namespace geodesic
